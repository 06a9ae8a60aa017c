"""The user's hand on the weights: a focus, and concepts that are raised, lowered or muted."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.text import Concept, Version
from crosssum.settings import Emphasis
from crosssum.text import english
from crosssum.text.chinese import HAN, glosses, simplified
from crosssum.text.matching import english_terms, plain, sentences_with, terms_of
from crosssum.text.words import counted_forms, is_stop, word_counts, words_of

FOCUS_FACTOR = 3.0
TRANSLATES = 0.5  # Dice's coefficient, over the sentences that have a word and a term


class Topic(NamedTuple):
    """One part of a focus, as the cluster has it."""

    text: str
    holders: dict[int, frozenset[int]]  # the sentences with most of its terms, and their phrases
    words: frozenset[str]  # in the summary's language

    def is_in(self, summary: Iterable[Version]) -> bool:
        return any(s in self.holders and self.holders[s] <= {*kept} for s, kept in summary)


def steered(
    cluster: Cluster, weights: Mapping[Concept, float], focus: str, emphasis: Emphasis
) -> dict[Concept, float]:
    """A word in focus weighs as much as the heaviest, at least. Emphasis reaches its bigrams too."""
    weights, heaviest = dict(weights), max(weights.values(), default=0) or 1
    for topic in topics(cluster, focus):
        for concept, weight in weights.items():
            if not topic.words.isdisjoint(concept.words):
                is_whole = all(word in topic.words for word in concept.words)
                weights[concept] = max(FOCUS_FACTOR * weight, heaviest * is_whole)
    for text, factor in emphasis:
        words = words_in(cluster, text)
        weights |= {c: factor * w for c, w in weights.items() if not words.isdisjoint(c.words)}
    return weights


def words_in(cluster: Cluster, text: str) -> set[str]:
    """The cluster's content words in a text. Chinese is cut as the cluster was, longest word first."""
    known = word_counts(cluster, cluster.language).vocabulary
    found = set(counted_forms(english.tokens(text))) & known.keys()
    if HAN.search(text) and not found:
        text = simplified(text.lower())
        inside = sorted((word for word in known if word in text), key=len, reverse=True)
        found = set(re.findall("|".join(map(re.escape, inside)), text)) - {""}
    return found


@once_per_cluster
def topics(cluster: Cluster, focus: str) -> list[Topic]:
    """Commas part a focus into topics. One that the articles lack has no sentences."""
    parts = filter(None, map(str.strip, re.split(r"(?!(?<=\d),\d{3})[,;，；、]", focus)))
    return [_topic(cluster, part) for part in parts]


def _topic(cluster: Cluster, text: str) -> Topic:
    terms = {term for term in terms_of(text) if term.isupper() or not is_stop(term)}
    holders = {term: _sentences_with(cluster, term) for term in sorted(terms)}
    matched = Counter(index for own in holders.values() for index in own)
    most = max(matched.values(), default=0)
    # Half of "World Bank" is another subject, and so is any part of a longer name.
    if 2 * most <= len(terms) or (text.istitle() and most < len(terms)):
        return Topic(text, {}, frozenset())
    sentences = frozenset(index for index, count in matched.items() if count == most)
    found = (_words_for(cluster, term, own, sentences) for term, own in holders.items())
    words = frozenset[str]().union(*found)
    phrases = {index: _phrases_with(cluster, index, words | terms) for index in sorted(sentences)}
    return Topic(text, phrases, words)


def _phrases_with(cluster: Cluster, index: int, words: frozenset[str]) -> frozenset[int]:
    """Those that have one of the words or translate one, or else all of them."""
    sentence = cluster.sentences[index]
    source = english.tokens(sentence.text("en"))
    said = (
        {*p.words, *english_terms(" ".join(source[i] for i in p.english))} for p in sentence.phrases
    )
    found = frozenset(number for number, own in enumerate(said) if words & own)
    return found or frozenset(range(len(sentence.phrases)))


def _sentences_with(cluster: Cluster, term: str) -> set[int]:
    """Where a sentence lacks the term's language, the dictionary bridges the two."""
    if found := sentences_with(cluster, term).intersection(cluster.body):
        return found
    body = {index: cluster.sentences[index] for index in cluster.body}
    if HAN.search(term):
        meant = {index for gloss in glosses(term) for index in sentences_with(cluster, gloss)}
        return {i for i in meant & body.keys() if body[i].needs_translating}
    said = {i: words_of(s, "zh", cluster) for i, s in body.items() if not s.english}
    return {i for i, own in said.items() if any(term in glosses(word) for word in own)}


def _words_for(cluster: Cluster, term: str, holders: set[int], within: frozenset[int]) -> set[str]:
    """The term itself, or else the words that come and go with it, which are its translation."""
    counts = word_counts(cluster, cluster.language)
    spread = counts.sentences.sign().sum(axis=0)
    said = {i: words_of(cluster.sentences[i], cluster.language, cluster) for i in holders | within}
    nearby = {word for index in within for word in said[index] if word in counts.vocabulary}
    same = {word for word in nearby if plain(word).strip().lower() == term.lower()}
    if HAN.search(term):
        same = {word for word in nearby if term in word or (len(word) > 1 and word in term)}
    if same := same or {word for word in nearby if word in glosses(term) or term in glosses(word)}:
        return same
    together = Counter(word for index in holders for word in nearby.intersection(said[index]))
    dice = {w: 2 * n / (len(holders) + spread[counts.vocabulary[w]]) for w, n in together.items()}
    best = sorted(dice, key=lambda word: (-dice[word], word))[:2]
    return {word for word in best if dice[word] >= max(TRANSLATES, dice[best[0]])}
