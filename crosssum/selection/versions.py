"""A version is a sentence with some of its phrases kept. A table holds many, one in each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.arrays import Floats, Ints
from crosssum.cluster import Cluster
from crosssum.language.words import count_chars
from crosssum.memo import once_per_cluster
from crosssum.settings import Unit

DISTORTION_LIMIT = 6  # δ. In the paper it belonged to the translator; a word aligner has none.


class Version(NamedTuple):
    sentence: int
    kept: tuple[int, ...]  # counted within the sentence


def whole(cluster: Cluster, sentence: int) -> Version:
    return Version(sentence, tuple(range(len(cluster.sentences[sentence].phrases))))


class Phrases:
    """All of a cluster's phrases in one row, as arrays. A phrase is known by its place in it."""

    def __init__(self, cluster: Cluster) -> None:
        phrases = [phrase for sentence in cluster.sentences for phrase in sentence.phrases]
        lengths = [len(sentence.phrases) for sentence in cluster.sentences]
        self.first = np.cumsum([0, *lengths])  # of each sentence
        self.sentence = np.repeat(np.arange(len(lengths)), lengths)
        self.start = np.array([phrase.start for phrase in phrases])
        self.end = np.array([phrase.end for phrase in phrases])
        words = (p.text.split() if cluster.language == "en" else p.words for p in phrases)
        self.sizes = {
            "chars": np.array([count_chars(phrase.text) for phrase in phrases]),
            "words": np.array(list(map(len, words))),
        }

    def of(self, version: Version) -> Ints:
        return self.listed([version])[0]

    def distortion(self, left: Ints, right: Ints) -> Ints:
        """|start(right) − 1 − end(left)|: how far the English jumps between two phrases."""
        jumps: Ints = np.abs(self.start[right] - 1 - self.end[left])
        return np.minimum(jumps, DISTORTION_LIMIT)

    def listed(self, versions: Sequence[Version]) -> tuple[Ints, Ints]:
        """The versions' phrases one after another, and the row that each belongs to."""
        rows = np.repeat(np.arange(len(versions)), [len(version.kept) for version in versions])
        firsts = self.first[[version.sentence for version in versions]]
        kept = np.fromiter(chain.from_iterable(version.kept for version in versions), np.intp)
        return np.asarray(kept + firsts[rows]), rows


@once_per_cluster
def phrases_of(cluster: Cluster) -> Phrases:
    return Phrases(cluster)


def size(cluster: Cluster, versions: Sequence[Version], unit: Unit) -> int:
    if unit == "sentences":
        return len(versions)
    phrases = phrases_of(cluster)
    return int(phrases.sizes[unit][phrases.listed(versions)[0]].sum())


@once_per_cluster
def sentence_sizes(cluster: Cluster, unit: Unit) -> list[int]:
    """The length of each of `cluster.body`, uncut."""
    return [size(cluster, [whole(cluster, sentence)], unit) for sentence in cluster.body]


@dataclass(frozen=True, eq=False)
class Table:
    """Versions as the objective sees them, so that all their gains are one matrix product."""

    sentences: Ints
    counts: sparse.csr_array  # how often each row has each concept
    distortion: Floats
    sizes: dict[Unit, Floats]
    kept: Ints  # the rows' phrases one after another, each counted within its sentence
    starts: Ints  # of each row in `kept`, and then the end

    def version(self, row: int) -> Version:
        kept = self.kept[self.starts[row] : self.starts[row + 1]]
        return Version(int(self.sentences[row]), tuple(kept.tolist()))

    def versions_of(self, sentence: int) -> list[Version]:
        return [self.version(row) for row in np.flatnonzero(self.sentences == sentence).tolist()]
