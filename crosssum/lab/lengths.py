"""Experiments on length (Ma and Nakagawa 2013): against rate-distortion, γ and α, and the input."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln

from crosssum.cache import once_per_cluster
from crosssum.cluster import MOST_SENTENCES, Cluster, Document
from crosssum.engine.rate_distortion import LARGEST_SHARE, RateDistortion
from crosssum.engine.text import Version
from crosssum.engine.variational import Posterior
from crosssum.errors import InputError
from crosssum.lab.rouge import rouge_for
from crosssum.news.baselines import linear
from crosssum.news.length import length_for, loss, posterior_of, source_words, topic_data, word_data
from crosssum.news.versions import sentence_sizes, whole
from crosssum.pipeline import run
from crosssum.reading import limits
from crosssum.reading.names import numbered
from crosssum.settings import Budget, Settings
from crosssum.text.words import NATURAL_UNIT

SYSTEMS = ("linear", "mmr", "lexrank", "random")
LONGEST = 2.2  # times the length that is chosen at the default γ and α
POINTS = 12


class Point(NamedTuple):
    budget: Budget  # which gives this summary again
    length: int
    score: RateDistortion
    text: str


Curves = dict[str, tuple[Point, ...]]


def curves(cluster: Cluster, settings: Settings, others: Sequence[str] = SYSTEMS) -> Curves:
    """The paper's systems, and the current method."""
    systems = {method: Settings(method).with_choices_of(settings) for method in others}
    systems[settings.method] = settings
    return {method: curve(cluster, own) for method, own in systems.items()}


def small_curves(cluster: Cluster, tasks: Sequence[Settings]) -> Iterator[Curves]:
    """For each of the settings, its method's curve between a good system's and a poor one's."""
    return (curves(cluster, settings, ("linear", "random")) for settings in tasks)


def curve(cluster: Cluster, settings: Settings) -> tuple[Point, ...]:
    """A method's summaries at growing budgets, while the measure holds."""
    if settings.method == "bnp":  # it has one summary, and γ and α choose it
        point = _point(cluster, replace(settings, budget=None))
        return (point,) if point else ()
    return _curve(cluster, settings.with_defaults_for(["budget", "gamma", "alpha"]))


@once_per_cluster
def _curve(cluster: Cluster, settings: Settings) -> tuple[Point, ...]:
    unit = NATURAL_UNIT[cluster.language]
    sizes = sentence_sizes(cluster, unit)
    usual = length_for(cluster, settings.gamma, settings.alpha).budget.limit
    longest = max(min(LONGEST * usual, sum(sizes) * LARGEST_SHARE), 1)
    # Below the length of most sentences, a budget only picks whichever happens to fit.
    limits = np.linspace(min(np.quantile(sizes, 0.9), longest), longest, POINTS).round()
    points = (_point(cluster, replace(settings, budget=Budget(int(n), unit))) for n in limits)
    # A click names only the length, which goes with the smallest budget that gives it.
    distinct = {point.length: point for point in reversed([*points]) if point}
    return tuple(sorted(distinct.values(), key=lambda point: point.length))


def _point(cluster: Cluster, settings: Settings) -> Point | None:
    with suppress(InputError):  # no sentence fits
        summary = run(cluster, settings)
        score = loss(summary.problem.cluster, summary.versions)
        if score.share <= LARGEST_SHARE:
            return Point(summary.budget, summary.size(), score, summary.text)
    return None


def height(cluster: Cluster, point: Point, measure: str, beta: float) -> float:
    """The loss, one of its two terms, or a ROUGE."""
    score = point.score
    terms = {"score": score.total(beta), "rate": score.rate, "distortion": beta * score.distortion}
    if measure in terms:
        return terms[measure]
    return rouge_for(cluster).score(point.text, [measure])[measure].f


def inner_minimum(points: Sequence[Point], beta: float = 1.0) -> Point | None:
    """The lowest point, unless it is at an end of the curve, where it tells nothing."""
    lowest = min(points, key=lambda point: point.score.total(beta), default=None)
    return lowest if lowest in points[1:-1] else None


# What γ and α do: to the prior, and to the length.

VECTORS = {"words": word_data, "topics": topic_data}


@once_per_cluster
def posterior(cluster: Cluster, vectors: str, gamma: float, alpha: float, warm: bool) -> Posterior:
    return posterior_of(VECTORS[vectors](cluster), gamma, alpha, warm)


def draw_from_prior(
    a: float, b: float, documents: int, sentences: int, seed: int = 0
) -> tuple[NDArray[np.bool_], float]:
    """One Z of equation 5 with only the sentences in use, and how many such there are on average."""
    random = np.random.default_rng(seed)
    pi = random.beta(a, b, size=sentences)
    z = random.random((documents, sentences)) < pi
    most_used = np.argsort(-z.sum(axis=0), kind="stable")[: z.any(axis=0).sum()]
    unused = np.exp(betaln(a, b + documents) - betaln(a, b))  # a beta-binomial's chance of none
    return z[:, most_used], sentences * (1 - unused)


# Does the length follow the input? (Section 5.3.)
#
# New clusters are made of prepared articles, so nothing is translated or aligned again. They have no
# references, which were written for the whole of one cluster.

PREDEFINED_BYTES = 665  # DUC 2004's limit
MOST_POINTS = 12
REACH = 700  # in words; more than 665 bytes can hold


class Prefix(NamedTuple):
    """The Linear system's first few sentences, measured in the source's language."""

    words: int
    bytes: int
    rate_distortion: float


@once_per_cluster
def split(cluster: Cluster) -> tuple[Cluster, Cluster]:
    """The paper's Separate set: the first half of the articles in use, and the rest."""
    documents = _in_use(cluster)
    if len(documents) < 2:
        raise InputError("It takes at least two articles to split a cluster.")
    half = ceil(len(documents) / 2)
    return Cluster(documents[:half], cluster.language), Cluster(documents[half:], cluster.language)


def merge(first: Cluster, second: Cluster) -> Cluster:
    """The paper's Combined sets: the articles in use of both."""
    if first.language != second.language:
        raise InputError("Only clusters with the same summary language can be merged.")
    documents = _in_use(first) + _in_use(second)
    if len(documents) > limits.MOST_DOCUMENTS:
        raise limits.too_many_documents()
    if sum(len(document.sentences) for document in documents) > MOST_SENTENCES:
        raise limits.too_many_sentences()
    names = numbered(document.name for document in documents)
    return Cluster(tuple(replace(d, name=next(names)) for d in documents), first.language)


@once_per_cluster
def growing(cluster: Cluster) -> list[Cluster]:
    """The first article in use, and ever more of them up to all (Figures 6 and 7)."""
    documents = _in_use(cluster)
    counts = np.linspace(1, len(documents), min(len(documents), MOST_POINTS))
    return [Cluster(documents[: round(count)], cluster.language) for count in counts]


def compare_lengths(
    cluster: Cluster, unchanged_words: int, gamma: float, alpha: float
) -> dict[str, tuple[int, float]]:
    """Words and rate-distortion of the Linear summary nearest to each length (Tables 2 to 4)."""
    chosen_words = length_for(cluster, gamma, alpha).words
    # Rounded up, so that most values of γ and α share one run of the Linear system.
    prefixes = linear_prefixes(cluster, REACH * ceil(max(unchanged_words, chosen_words) / REACH))
    nearest = {
        "predefined": min(prefixes, key=lambda prefix: abs(prefix.bytes - PREDEFINED_BYTES)),
        "unchanged": min(prefixes, key=lambda prefix: abs(prefix.words - unchanged_words)),
        "chosen": min(prefixes, key=lambda prefix: abs(prefix.words - chosen_words)),
    }
    return {name: (prefix.words, prefix.rate_distortion) for name, prefix in nearest.items()}


@once_per_cluster
def linear_prefixes(cluster: Cluster, reach: int) -> list[Prefix]:
    """At least one sentence, and then more until `reach` words, while the measure holds."""
    words_in = dict(zip(cluster.body, source_words(cluster), strict=True))
    summary: list[Version] = []
    prefixes: list[Prefix] = []
    words, size = 0, -1  # a space comes before each sentence but the first
    for index in linear(cluster):
        sentence = cluster.sentences[index]
        summary.append(whole(cluster, index))
        score = loss(cluster, summary)
        if prefixes and (words >= reach or score.share > LARGEST_SHARE):
            break
        words += words_in[index]
        size += 1 + len(sentence.text(cluster.source_language).encode())
        prefixes.append(Prefix(words, size, score.total()))
    return prefixes


def _in_use(cluster: Cluster) -> tuple[Document, ...]:
    names = {cluster.places[article[0]].document for article in cluster.articles}
    return tuple(document for document in cluster.documents if document.name in names)
