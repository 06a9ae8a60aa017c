"""chrF of the dictionary translator: python -m benchmarks.translation FOLDER

The folder holds news.en.txt and its translation news.zh.txt, a sentence a line, such as NTREX-128
(Federmann, Kocmi and Xin 2022). The rules were developed on the first half only.
"""

import argparse
from pathlib import Path

from sacrebleu.metrics.chrf import CHRF

from crosssum.translation.dictionary import draft


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    english = (folder / "news.en.txt").read_text(encoding="utf-8").splitlines()
    references = (folder / "news.zh.txt").read_text(encoding="utf-8").splitlines()
    drafts = [draft(sentence) for sentence in english]

    chrf, half = CHRF(), len(english) // 2
    parts = {"first half": slice(half), "second half": slice(half, None), "all": slice(None)}
    for name, part in parts.items():
        score = chrf.corpus_score(drafts[part], [references[part]]).score
        print(f"{name:12} {len(drafts[part]):5} sentences  chrF {score:.1f}")
    print(chrf.get_signature())


if __name__ == "__main__":
    main()
