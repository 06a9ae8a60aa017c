"""What a summary earns points for, and how many.

"paper" (Yao et al., section 3.1): phrases and word bigrams, weighted by document frequency.
"positional": words and word bigrams that documents share, weighted by how early they appear.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from crosssum.cluster import Cluster, Phrase, once_per_cluster
from crosssum.language.words import is_stop
from crosssum.length.vectors import words_of

Weighting = Literal["paper", "positional"]

LEAD_BONUS = 2.0
STOP_WORD_SHARE = 0.5


class Concept(NamedTuple):
    words: tuple[str, ...]
    is_bigram: bool = False


class Concepts:
    """A cluster's concepts, numbered."""

    def __init__(self, cluster: Cluster, weighting: Weighting) -> None:
        weights = _paper_weights(cluster) if weighting == "paper" else _positional_weights(cluster)
        self.number = {concept: number for number, concept in enumerate(weights)}
        self.weights = np.array(list(weights.values()), dtype=float)
        self.is_bigram = np.array([concept.is_bigram for concept in weights], dtype=bool)
        self.inside = [
            [self._numbers(_inside(phrase, weighting)) for phrase in sentence.phrases]
            for sentence in cluster.sentences
        ]

    def across(self, left: Phrase, right: Phrase) -> tuple[int, ...]:
        """The bigram that two phrases make when they meet, if it is worth anything."""
        return self._numbers(_bigrams([left.words[-1], right.words[0]]))

    def _numbers(self, concepts: Sequence[Concept]) -> tuple[int, ...]:
        return tuple(self.number[concept] for concept in concepts if concept in self.number)


@once_per_cluster
def concepts_of(cluster: Cluster, weighting: Weighting) -> Concepts:
    return Concepts(cluster, weighting)


def _bigrams(words: Sequence[str]) -> list[Concept]:
    return [Concept(pair, is_bigram=True) for pair in pairwise(words)]


def _words_and_bigrams(words: Sequence[str]) -> list[Concept]:
    return [Concept((word,)) for word in words] + _bigrams(words)


def _inside(phrase: Phrase, weighting: Weighting) -> list[Concept]:
    if weighting == "paper":
        return [Concept(phrase.words), *_bigrams(phrase.words)]
    return _words_and_bigrams(phrase.words)


def _paper_weights(cluster: Cluster) -> dict[Concept, float]:
    phrases = {
        phrase.words for index in cluster.body for phrase in cluster.sentences[index].phrases
    }
    lengths = sorted(set(map(len, phrases)))

    def concepts_in(index: int) -> Iterator[Concept]:
        words = words_of(cluster.sentences[index], cluster.language, cluster)
        yield from _bigrams(words)
        # A phrase counts wherever its words stand together, however they were cut there.
        runs = (words[start : start + n] for n in lengths for start in range(len(words) - n + 1))
        yield from (Concept(run) for run in runs if run in phrases)

    frequency: Counter[Concept] = Counter()
    for article in cluster.articles:
        frequency.update(dict.fromkeys((c for index in article for c in concepts_in(index)), 1))
    return dict(frequency)


def _positional_weights(cluster: Cluster) -> dict[Concept, float]:
    few = len(cluster.articles) < 3  # too few to vote, so each sentence votes
    votes: defaultdict[Concept, list[float]] = defaultdict(list)
    for article in cluster.articles:
        seen: set[Concept] = set()
        for position, index in enumerate(article):
            words = words_of(cluster.sentences[index], cluster.language, cluster)
            for concept in dict.fromkeys(_words_and_bigrams(words)):
                if few or concept not in seen:
                    seen.add(concept)
                    votes[concept].append(1 + LEAD_BONUS / (1 + position))
    return {
        concept: sum(cast) * (STOP_WORD_SHARE if all(map(is_stop, concept.words)) else 1)
        for concept, cast in votes.items()
        if len(cast) >= 2
    }
