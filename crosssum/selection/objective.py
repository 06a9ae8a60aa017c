"""The objective of Yao et al. (2015), section 3.1.

    F(S) = Σ_c w_c (1 + d + … + d^(n_c − 1))  +  η Σ_junctions |start(next) − 1 − end(previous)|

    c     a concept: a phrase, a word or a bigram      n_c   how often it occurs in the summary S
    w_c   its weight                                   d, η  damping, and the price of distortion

Unlike in the paper, bigrams are damped too, and a junction's distortion is capped.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.cluster import Cluster, Phrase
from crosssum.selection.concepts import Concepts

DISTORTION_LIMIT = 6  # δ. In the paper it belonged to the translator; a word aligner has none.


class Version(NamedTuple):
    """A sentence with some of its phrases kept."""

    sentence: int
    kept: tuple[int, ...]
    concepts: tuple[int, ...]  # once for each occurrence
    distortion: int


class Terms(NamedTuple):
    phrase: float
    bigram: float
    distortion: float


def distortion(left: Phrase, right: Phrase) -> int:
    return min(abs(right.start - 1 - left.end), DISTORTION_LIMIT)


def make_version(
    cluster: Cluster, concepts: Concepts, sentence: int, kept: Iterable[int] | None = None
) -> Version:
    """The sentence with the phrases `kept`, or whole."""
    phrases = cluster.sentences[sentence].phrases
    kept = tuple(range(len(phrases)) if kept is None else sorted(kept))
    found = [concept for index in kept for concept in concepts.inside[sentence][index]]
    total = 0
    for left, right in pairwise(phrases[index] for index in kept):
        found += concepts.across(left, right)
        total += distortion(left, right)
    return Version(sentence, kept, tuple(found), total)


@dataclass(frozen=True)
class Objective:
    cluster: Cluster
    concepts: Concepts
    d: float
    eta: float

    def version(self, sentence: int, kept: Iterable[int] | None = None) -> Version:
        return make_version(self.cluster, self.concepts, sentence, kept)

    def value(self, summary: Sequence[Version]) -> float:
        """F(S), straight from the definition."""
        counts = Counter(concept for version in summary for concept in version.concepts)
        earned = sum(
            self.concepts.weights[concept] * sum(self.d**k for k in range(count))
            for concept, count in counts.items()
        )
        return float(earned + self.eta * sum(version.distortion for version in summary))

    def worth(self, summary: Sequence[Version]) -> Floats:
        """w_c · d^n_c: what one more occurrence of each concept would earn."""
        worth = self.concepts.weights.copy()
        self.spend(worth, [concept for version in summary for concept in version.concepts])
        return worth

    def spend(self, worth: Floats, concepts: Sequence[int]) -> None:
        np.multiply.at(worth, np.array(concepts, dtype=np.intp), self.d)

    def terms(self, version: Version, worth: Floats) -> Terms:
        """The parts of F(S ∪ {version}) − F(S), where `worth` is that of S."""
        phrase = bigram = 0.0
        left: dict[int, float] = {}  # the worth of the concepts that this version has used
        for concept in version.concepts:
            earned = left.get(concept, worth.item(concept))
            if self.concepts.is_bigram[concept]:
                bigram += earned
            else:
                phrase += earned
            left[concept] = earned * self.d
        return Terms(phrase, bigram, self.eta * version.distortion)

    def gain(self, version: Version, worth: Floats) -> float:
        return sum(self.terms(version, worth))
