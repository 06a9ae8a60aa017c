"""The versions that a method may choose from: the paper's U.

Each kind offers versions to the search, gives the ILP its arcs, and says why a phrase was dropped.
"""

from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import Protocol

import numpy as np

from crosssum.arrays import Floats, Ints
from crosssum.cluster import Cluster
from crosssum.language.rules import ALWAYS_DROPPED
from crosssum.memo import once_per_cluster
from crosssum.selection.compression import DROPPED, grow
from crosssum.selection.concepts import Concepts
from crosssum.selection.objective import Objective
from crosssum.selection.versions import Table, Version, whole

START, END = -1, 10**9  # before a sentence's first phrase, and after its last

Arcs = set[tuple[int, int]]  # the pairs of phrases that may follow one another


class Candidates(Protocol):
    def offer(self, worth: Floats) -> Table:
        """The versions that could be added to a summary that leaves the concepts this worth."""

    def arcs(self, sentence: int) -> Arcs: ...

    def reason(self, version: Version, dropped: int) -> str: ...


def arcs_along(versions: Iterable[Version]) -> Arcs:
    return {arc for version in versions for arc in pairwise([START, *version.kept, END])}


class Whole:
    """Nothing is dropped. Its subclasses, too, can list their versions before the search."""

    def __init__(self, cluster: Cluster, concepts: Concepts) -> None:
        self.cluster, self._table = cluster, _listed(cluster, concepts, type(self))

    @staticmethod
    def versions(cluster: Cluster, sentence: int) -> list[Version]:
        return [whole(cluster, sentence)]

    def offer(self, worth: Floats) -> Table:
        return self._table

    def arcs(self, sentence: int) -> Arcs:
        return arcs_along(self.versions(self.cluster, sentence))

    def reason(self, version: Version, dropped: int) -> str:
        return "user"


@once_per_cluster
def _listed(cluster: Cluster, concepts: Concepts, kind: type[Whole]) -> Table:
    return concepts.table([v for index in cluster.body for v in kind.versions(cluster, index)])


class Licensed(Whole):
    """Any of the spans that the deletion rules license may be dropped."""

    @staticmethod
    def versions(cluster: Cluster, sentence: int) -> list[Version]:
        choices = [whole(cluster, sentence).kept]
        for start, stop, rule in cluster.sentences[sentence].deletions:
            shorter = [tuple(p for p in kept if not start <= p < stop) for kept in choices]
            choices = shorter if rule in ALWAYS_DROPPED else choices + shorter
        return [Version(sentence, kept) for kept in dict.fromkeys(choices) if kept]

    def reason(self, version: Version, dropped: int) -> str:
        spans = self.cluster.sentences[version.sentence].deletions
        gone = [
            span for span in spans if not any(span.start <= p < span.stop for p in version.kept)
        ]
        covering = [span for span in gone if span.start <= dropped < span.stop]
        return max(covering, key=lambda span: span.stop - span.start).rule if covering else "user"


class Grown:
    """Any phrase may be dropped. Algorithm 2 proposes one version of each sentence, at each step."""

    def __init__(
        self, cluster: Cluster, concepts: Concepts, objective: Objective, threshold: float
    ) -> None:
        self.cluster, self.concepts, self.threshold = cluster, concepts, threshold
        phrases = concepts.phrases
        left = np.arange(len(phrases.sentence) - 1)
        self._inside = objective.damp(concepts.inside)
        self._across = concepts.across(left, left + 1)
        self._jumps = objective.eta * phrases.distortion(left, left + 1)
        self._jumps[np.diff(phrases.sentence) > 0] = -np.inf  # nothing grows past a full stop
        self._in_body = np.isin(phrases.sentence, cluster.body)

    def rounds(self, worth: Floats) -> Ints:
        bonds = np.append(worth, 0)[self._across] + self._jumps  # NONE picks the 0
        return grow(
            self._inside @ worth, self.concepts.phrases.sizes["words"], bonds, self.threshold
        )

    def offer(self, worth: Floats) -> Table:
        kept = np.flatnonzero((self.rounds(worth) != DROPPED) & self._in_body)
        return self.concepts.table_of(kept, self.concepts.phrases.sentence[kept])

    def arcs(self, sentence: int) -> Arcs:
        return _arcs_of_any_cut(whole(self.cluster, sentence))

    def reason(self, version: Version, dropped: int) -> str:
        return "density"


class Ungrown(Whole):
    """For when Algorithm 2 offers nothing. The ILP may still drop any phrase."""

    def arcs(self, sentence: int) -> Arcs:
        return _arcs_of_any_cut(whole(self.cluster, sentence))

    def reason(self, version: Version, dropped: int) -> str:
        return "density"


def _arcs_of_any_cut(version: Version) -> Arcs:
    return set(combinations([START, *version.kept, END], 2)) - {(START, END)}
