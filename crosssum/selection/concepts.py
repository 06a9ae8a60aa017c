"""Concepts are what a summary earns points for: phrases or words, and word bigrams."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.arrays import Ints
from crosssum.cluster import Cluster
from crosssum.selection.versions import Table, Version, phrases_of

NONE = -1  # in place of a concept's number


class Concept(NamedTuple):
    words: tuple[str, ...]
    is_bigram: bool = False


Inside = Callable[[tuple[str, ...]], list[Concept]]  # a phrase's words → its concepts


def bigrams(words: Sequence[str]) -> list[Concept]:
    return [Concept(pair, is_bigram=True) for pair in pairwise(words)]


def phrase_and_bigrams(words: tuple[str, ...]) -> list[Concept]:
    return [Concept(words), *bigrams(words)]


def words_and_bigrams(words: tuple[str, ...]) -> list[Concept]:
    return [Concept((word,)) for word in words] + bigrams(words)


class Concepts:
    """The concepts that have a weight, numbered, and where in the cluster they occur."""

    def __init__(self, cluster: Cluster, weights: Mapping[Concept, float], inside: Inside) -> None:
        weights = {concept: weight for concept, weight in weights.items() if weight > 0}
        self.listed = list(weights)
        self.number = {concept: number for number, concept in enumerate(weights)}
        self.weights = np.array(list(weights.values()), dtype=float)
        self.is_bigram = np.array([concept.is_bigram for concept in weights], dtype=bool)
        self.phrases = phrases_of(cluster)

        worded = [phrase.words for sentence in cluster.sentences for phrase in sentence.phrases]
        found = [[self.number[c] for c in inside(words) if c in weights] for words in worded]
        self._occurrences = np.fromiter(chain(*found), np.intp)  # phrase after phrase
        self._amounts = np.array(list(map(len, found)))
        self._ends = self._amounts.cumsum()
        rows = np.arange(len(found)).repeat(self._amounts)
        self.inside = self._count(rows, self._occurrences, len(found))  # phrases × concepts

        # Two phrases that meet make a bigram. It is looked up by the numbers of its two words.
        word = {w: n for n, w in enumerate(dict.fromkeys(chain.from_iterable(worded)))}
        self._first_word = np.array([word[words[0]] for words in worded])
        self._last_word = np.array([word[words[-1]] for words in worded]) * len(word)
        pairs = [
            (word[concept.words[0]] * len(word) + word[concept.words[1]], number)
            for concept, number in self.number.items()
            if concept.is_bigram
        ]
        self._pairs, self._bigrams = np.array([*sorted(pairs), (len(word) ** 2, NONE)]).T.copy()

    def of_phrases(self, phrases: Ints) -> Ints:
        """The concepts inside the phrases, once for each time that they occur."""
        amounts = self._amounts[phrases]
        shifts = (self._ends[phrases] - amounts.cumsum()).repeat(amounts)
        return np.asarray(self._occurrences[np.arange(len(shifts)) + shifts])

    def across(self, left: Ints, right: Ints) -> Ints:
        """The bigram that each left phrase makes with its right one, or NONE."""
        pairs = self._last_word[left] + self._first_word[right]
        at = self._pairs.searchsorted(pairs)
        return np.where(self._pairs[at] == pairs, self._bigrams[at], NONE)

    def totals(self, versions: Sequence[Version]) -> tuple[Ints, float]:
        """How often these versions together have each concept, and their distortion."""
        _, found, _, jumps = self._read(*self.phrases.listed(versions))
        return np.bincount(found, minlength=len(self.weights)), float(jumps.sum())

    def table(self, versions: Sequence[Version]) -> Table:
        return self.table_of(*self.phrases.listed(versions))

    def table_of(self, kept: Ints, rows: Ints) -> Table:
        """`kept` lists phrases in order, and `rows` says which version each belongs to."""
        is_first = rows != np.append(-1, rows[:-1])
        starts, rows = np.append(np.flatnonzero(is_first), len(rows)), is_first.cumsum() - 1
        height = len(starts) - 1
        holders, found, junctions, jumps = self._read(kept, rows)
        sizes = self.phrases.sizes
        sentences = self.phrases.sentence[kept]
        return Table(
            sentences[starts[:-1]],
            self._count(holders, found, height),
            np.bincount(junctions, jumps, height).astype(float),
            {
                "chars": np.bincount(rows, sizes["chars"][kept], height).astype(float),
                "words": np.bincount(rows, sizes["words"][kept], height).astype(float),
                "sentences": np.ones(height),
            },
            kept - self.phrases.first[sentences],
            starts,
        )

    def _read(self, kept: Ints, rows: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """The row and the concept of each occurrence; the row and the distortion of each junction."""
        meet = np.flatnonzero(rows[:-1] == rows[1:])
        left, right, junctions = kept[meet], kept[meet + 1], rows[meet]
        across = self.across(left, right)
        holders = np.append(rows.repeat(self._amounts[kept]), junctions[across != NONE])
        found = np.append(self.of_phrases(kept), across[across != NONE])
        return holders, found, junctions, self.phrases.distortion(left, right)

    def _count(self, rows: Ints, concepts: Ints, height: int) -> sparse.csr_array:
        """How often each row is paired with each concept."""
        width = max(len(self.weights), 1)
        cells, counts = np.unique(rows * width + concepts, return_counts=True)
        starts = cells.searchsorted(np.arange(height + 1) * width)
        return sparse.csr_array((counts, cells % width, starts), shape=(height, len(self.weights)))
