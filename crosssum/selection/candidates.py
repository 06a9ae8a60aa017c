"""Which sentences can stand in a summary, alone and together, and which versions each has."""

from functools import cache
from statistics import median
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from crosssum.cluster import Cluster, Sentence
from crosssum.language.counts import word_counts
from crosssum.language.rules import ALWAYS_DROPPED
from crosssum.language.words import count_chars
from crosssum.memo import once_per_cluster

Deletions = Literal["none", "algorithm-2", "rules"]

# Two sentences tell the same fact if this share of the shorter one's content words is in both.
SAME_FACT = 0.7
SHORTEST_SHARE = 1 / 3  # of the median sentence


@once_per_cluster
def self_contained(cluster: Cluster) -> tuple[int, ...]:
    """The sentences that a reader can follow without the ones before them.

    One that is far shorter than the others would only fill a gap in the budget, and says little.
    """
    sizes = {i: count_chars(cluster.sentences[i].text(cluster.language)) for i in cluster.body}
    fewest = SHORTEST_SHARE * median(sizes.values())
    return tuple(
        i for i in cluster.body if sizes[i] >= fewest and cluster.sentences[i].stands_alone
    )


def licensed_versions(sentence: Sentence) -> list[frozenset[int]]:
    """Every set of phrases that the rules allow to remain."""
    versions = [frozenset(range(len(sentence.phrases)))]
    for start, stop, rule in sentence.deletions:
        shorter = [kept.difference(range(start, stop)) for kept in versions]
        versions = shorter if rule in ALWAYS_DROPPED else versions + shorter
    return [kept for kept in dict.fromkeys(versions) if kept]


class Repeats:
    """Finds the sentences that tell a sentence's fact again. All pairs would be quadratic."""

    def __init__(self, cluster: Cluster) -> None:
        self._body = np.array(cluster.body)
        self._has = word_counts(cluster, cluster.language).sentences.sign()
        self._sizes = np.maximum(self._has.sum(axis=1), 1)
        self.of = cache(self._of)

    def _of(self, sentence: int) -> NDArray[np.intp]:
        row = int(np.searchsorted(self._body, sentence))
        shared = self._has @ self._has[[row]].toarray()[0]
        alike = shared / np.minimum(self._sizes, self._sizes[row]) >= SAME_FACT
        alike[row] = True
        return np.asarray(self._body[alike])


@once_per_cluster
def repeats(cluster: Cluster) -> Repeats:
    return Repeats(cluster)
