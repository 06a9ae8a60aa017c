"""Draw compressed Chinese sentences to judge: python -m benchmarks.compressions CORPUS --seed N.

CORPUS holds a folder for each cluster. The pool is every distinct compressed sentence in the
default method's summaries, at the automatic length and at several fixed ones. A sentence passes if
it is grammatical and says nothing that the original did not; that is for a reader to say.
"""

import argparse
import random
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from crosssum import Budget, load, summarize
from crosssum.cluster import Cluster
from crosssum.selection.summary import SummarySentence

SAMPLE_SIZE = 100
BUDGETS = (None, *(Budget(size, "chars") for size in (100, 150, 200, 300, 400, 600, 800)))


def bracketed(sentence: SummarySentence) -> str:
    """The original, with what was dropped in square brackets."""
    return "".join(
        ("{}" if kept else "[{}]").format("".join(phrase.text for phrase in run))
        for kept, run in groupby(sentence.phrases, key=lambda phrase: phrase.kept)
    )


def compressions(clusters: Iterable[Cluster]) -> dict[str, str]:
    """The clean text of each compressed sentence, under its bracketed original."""
    return {
        bracketed(sentence): sentence.text
        for cluster in clusters
        for budget in BUDGETS
        for sentence in summarize(cluster, budget=budget).sentences
        if not all(phrase.kept for phrase in sentence.phrases)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    folders = sorted(path for path in arguments.corpus.iterdir() if path.is_dir())
    pool = compressions(map(load, folders))
    sample = random.Random(arguments.seed).sample(sorted(pool), min(SAMPLE_SIZE, len(pool)))
    for number, original in enumerate(sample, 1):
        print(f"{number:3} {original}\n    {pool[original]}")
    print(f"{len(sample)} of {len(pool)} compressed sentences, seed {arguments.seed}")


if __name__ == "__main__":
    main()
