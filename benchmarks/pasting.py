"""Where pasted Chinese lands: python -m benchmarks.pasting EN-ZH

Each cluster is loaded in English alone, and parts of its real Chinese are pasted. NN.en.txt and
NN.zh.txt match line by line. A changed sentence is *wrong* unless four fifths of its new Chinese
stand in the translation of its own lines, and each of those lines was pasted. *Found* is the share
of the pasted lines that gave Chinese to a sentence of their own.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import crosssum
from benchmarks.corpus import BUDGETS, read_arguments
from crosssum.cluster import Cluster
from crosssum.text.pasting import supply

TRIES = 4  # of each kind, in each cluster


class Line(NamedTuple):
    english: str
    chinese: str


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def lines_of(path: Path) -> list[Line]:
    sides = (path, path.with_name(path.name.replace(".en.", ".zh.")))
    pairs = zip(*(side.read_text(encoding="utf-8").splitlines() for side in sides), strict=True)
    return [Line(bare(english), chinese) for english, chinese in pairs if bare(english)]


def holding(english: str, lines: list[Line]) -> list[Line]:
    """The lines that the sentence is part of, or else those that it was joined from."""
    text = bare(english)
    return [n for n in lines if text in n.english] or [n for n in lines if n.english in text]


def chosen(cluster: Cluster) -> list[str]:
    versions = crosssum.summarize(cluster, budget=BUDGETS["zh"]).versions
    return [cluster.sentences[version.sentence].text("en") for version in versions]


def pastes(cluster: Cluster, articles: list[list[Line]]) -> Iterator[tuple[str, list[Line]]]:
    dice, everything = random.Random(0), [line for lines in articles for line in lines]
    yield "whole", everything
    for lines in dice.sample(articles, TRIES):
        start = dice.randrange(max(len(lines) - 2, 1))
        yield "one line", [dice.choice(lines)]
        yield "one line", [dice.choice(lines)]
        yield "three lines", lines[start : start + 3]
        yield "no headline", lines[dice.choice([1, 2]) :]
        gap = dice.randrange(1, len(lines) - 1)
        yield "one skipped", lines[:gap] + lines[gap + 1 :]
        yield "two swapped", [*lines[:gap], lines[gap + 1], lines[gap], *lines[gap + 2 :]]
        yield "shuffled", dice.sample(everything, 30)
        yield "shuffled", dice.sample(lines, len(lines))
    yield "openings", [line for lines in articles for line in lines[1:6]]
    summary = list(dict.fromkeys(holding(text, everything)[0] for text in chosen(cluster)))
    summary.sort(key=everything.index)
    yield "summary", summary


def judge(cluster: Cluster, pasted: list[Line]) -> Counter[str]:
    counts, found = Counter(lines=len(pasted)), set()
    try:
        changes = supply(cluster.documents, "\n".join(line.chinese for line in pasted)).changes
    except crosssum.InputError:
        return counts
    for english, _, chinese in changes:
        own, new = holding(english, pasted), bare(chinese)
        true = bare("".join(line.chinese for line in own))
        shared = SequenceMatcher(None, new, true, autojunk=False).get_matching_blocks()
        is_covered = sum(len(line.english) for line in own) >= 0.9 * len(bare(english))
        if is_covered and sum(block.size for block in shared) >= 0.8 * len(new):
            found.update(own)
        else:
            counts["wrong"] += 1
    return counts + Counter(changed=len(changes), found=sum(line in found for line in pasted))


def main() -> None:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for folder in read_arguments(__doc__)[0]:
        paths = sorted(folder.glob("*.en.txt"))
        cluster = crosssum.load(paths, translator="dictionary")
        for kind, pasted in pastes(cluster, [lines_of(path) for path in paths]):
            totals[kind] += judge(cluster, pasted)
    for kind, n in totals.items():
        found = n["found"] / n["lines"]
        print(f"{kind:13} wrong {n['wrong']} of {n['changed']}  found {found:.1%} of {n['lines']}")


if __name__ == "__main__":
    main()
