"""What a summary earns points for, and how many.

"paper" (Yao et al., section 3.1): phrases and word bigrams, weighted by document frequency.
"positional": words and word bigrams that recur or open an article, weighted by how many
documents have them and how early.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log, sqrt
from typing import Literal, NamedTuple

import numpy as np

from crosssum.cluster import Cluster, Phrase
from crosssum.language.counts import unit_rows, word_counts, words_of
from crosssum.language.words import is_stop
from crosssum.memo import once_per_cluster

Weighting = Literal["paper", "positional"]

# Tuned on the corpora of docs/benchmarks.md.
LEAD_BONUS = 2.0
HEADLINE_BONUS = 3.0
STOP_WORD_SHARE = 0.75
BIGRAM_SHARE = 2.5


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
    """w_c = v · (v / M)^¼, where v sums the votes of the M documents.

    A document's vote is larger if it has c early, often, in its headline, or in a central sentence.
    The chance that a reference summary uses a word grows faster than its votes, hence the power.
    """
    centrality = _centrality(cluster)
    votes: defaultdict[Concept, float] = defaultdict(float)
    mentions: Counter[Concept] = Counter()
    for article in cluster.articles:
        positions: defaultdict[Concept, list[int]] = defaultdict(list)
        for position, index in enumerate(article):
            for concept in _concepts_in(cluster, index):
                positions[concept].append(position)
        top = article[0] - cluster.places[article[0]].number
        headline = _concepts_in(cluster, top) if top != article[0] else {}
        for concept, found in positions.items():
            early = LEAD_BONUS / (1 + found[0]) + HEADLINE_BONUS * (concept in headline)
            central = max(centrality[article[position]] for position in found)
            votes[concept] += (1 + early + log(len(found))) * sqrt(central)
            mentions[concept] += len(found) + (found[0] == 0)  # once in a lead is enough

    def share(concept: Concept) -> float:
        stop = STOP_WORD_SHARE if all(map(is_stop, concept.words)) else 1
        return stop * (BIGRAM_SHARE if concept.is_bigram else 1)

    return {
        concept: share(concept) * vote * (vote / len(cluster.articles)) ** 0.25
        for concept, vote in votes.items()
        if mentions[concept] > 1
    }


def _centrality(cluster: Cluster) -> dict[int, float]:
    """Each sentence's cosine with the average document, scaled to a mean of about 1."""
    counts = word_counts(cluster, cluster.language)
    closeness = unit_rows(counts.sentences) @ unit_rows(counts.documents).sum(axis=0) + 1e-6
    return dict(zip(cluster.body, (closeness / closeness.mean()).tolist(), strict=True))


def _concepts_in(cluster: Cluster, index: int) -> dict[Concept, None]:
    words = words_of(cluster.sentences[index], cluster.language, cluster)
    return dict.fromkeys(_words_and_bigrams(words))
