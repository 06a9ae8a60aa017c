"""How much each concept is worth.

"paper" (Yao et al., section 3.1): phrases and word bigrams, by document frequency.
"positional": words and word bigrams, by how many documents have them and how early.
A function of the user's own gets the same words and bigrams, and gives a number for each.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import inf, log, sqrt
from numbers import Real
from typing import Literal

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.text import Concept, Text, paper_weights, phrase_and_bigrams, words_and_bigrams
from crosssum.errors import InputError
from crosssum.news.spelling import SpelledConcept, spelled
from crosssum.news.steering import steered
from crosssum.news.story import story_of
from crosssum.settings import Emphasis
from crosssum.text.numbers import numbers
from crosssum.text.words import closeness, is_stop, words_of

Weights = (
    Literal["paper", "positional"] | Callable[[Cluster, list[SpelledConcept]], Iterable[float]]
)

# Tuned on the corpora of docs/benchmarks.md.
LEAD_BONUS = 2.0
HEADLINE_BONUS = 3.0
NEAR_THE_LEAD = 3  # sentences
STOP_WORD_SHARE = 0.75
BIGRAM_SHARE = 1.6
FIGURE_VOTE = 4.0  # for a current figure, from each report that it supersedes
SCALE = 0.2  # brings the weights near the paper's, against which η was chosen


def weighed_text(
    cluster: Cluster, weights: Weights, focus: str = "", emphasis: Emphasis = ()
) -> Text:
    if not callable(weights):  # a function may answer differently next time, so it is asked anew
        return _built_in(cluster, weights, focus, emphasis)
    usual = positional_weights(cluster)
    given: object = weights(cluster, [spelled(cluster, *pair) for pair in usual.items()])
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else []
    # A weight below 0 would make a repeat better than a first mention.
    are_weights = all(isinstance(n, Real) and 0 <= float(n) < inf for n in values)
    if len(values) != (count := len(usual)) or not are_weights:
        raise InputError(
            "The weights must be a number from 0 up for each of the {count} concepts.", count=count
        )
    own = dict(zip(usual, map(float, values), strict=True))
    own = steered(cluster, own, focus, emphasis)
    return Text(story_of(cluster).phrases, own, words_and_bigrams)


@once_per_cluster
def _built_in(cluster: Cluster, name: str, focus: str, emphasis: Emphasis) -> Text:
    phrases = story_of(cluster).phrases
    articles = [[phrases[index] for index in article] for article in cluster.articles]
    weights = paper_weights(articles) if name == "paper" else positional_weights(cluster)
    inside = phrase_and_bigrams if name == "paper" else words_and_bigrams
    return Text(phrases, steered(cluster, weights, focus, emphasis), inside)


@once_per_cluster
def positional_weights(cluster: Cluster) -> dict[Concept, float]:
    """w_c ∝ v · (v / M)^¼, where v sums the votes of the M documents. An aside gets 0.

    A document's vote is larger if it has c early, often, in its headline, or in a central sentence.
    The chance that a reference summary uses a word grows faster than its votes, hence the power.
    """
    centrality = closeness(cluster, cluster.language)
    votes: defaultdict[Concept, float] = defaultdict(float)
    mentions: Counter[Concept] = Counter()
    for article in cluster.articles:
        positions: defaultdict[Concept, list[int]] = defaultdict(list)
        for position, index in enumerate(article):
            for concept in _concepts_in(cluster, index):
                positions[concept].append(position)
        above = range(article[0] - cluster.places[article[0]].number, article[0])
        top = next((index for index in above if not cluster.sentences[index].furniture), None)
        headline = {} if top is None else _concepts_in(cluster, top)
        for concept, found in positions.items():
            early = LEAD_BONUS / (1 + found[0]) + HEADLINE_BONUS * (concept in headline)
            central = max(centrality[article[position]] for position in found)
            votes[concept] += (1 + early + log(len(found))) * sqrt(central)
            # Once is enough for a bigram in the lead, and for a word near it.
            is_near = found[0] < (1 if concept.is_bigram else NEAR_THE_LEAD)
            mentions[concept] += len(found) + is_near
    # The latest figure is often said only once, though every article counts the same thing.
    for series in story_of(cluster).series:
        _, index, phrases, _ = series.current
        words = {word for p in phrases for word in cluster.sentences[index].phrases[p].words}
        figure = {word for word in words if any(numbers(word, cluster.language))}
        count = sum(map(series.is_superseded, series.reports))
        for concept in _concepts_in(cluster, index):
            if figure.intersection(concept.words):
                votes[concept] += FIGURE_VOTE * count
                mentions[concept] += count

    def weight(concept: Concept, vote: float) -> float:
        stop = STOP_WORD_SHARE if all(map(is_stop, concept.words)) else 1
        share = stop * (BIGRAM_SHARE if concept.is_bigram else 1)
        return float(SCALE * share * vote * (vote / len(cluster.articles)) ** 0.25)

    return {c: weight(c, vote) if mentions[c] > 1 else 0.0 for c, vote in votes.items()}


def _concepts_in(cluster: Cluster, index: int) -> dict[Concept, None]:
    words = words_of(cluster.sentences[index], cluster.language, cluster)
    return dict.fromkeys(words_and_bigrams(words))
