"""A typed example for the length, and every number of the beta process's search on it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from crosssum.engine import beta_process
from crosssum.engine.arrays import Floats
from crosssum.engine.beta_process import RHO, Data, Fit, Users, from_counts, search
from crosssum.errors import InputError
from crosssum.settings import Settings
from crosssum.text.words import count_rows

MOST_ARTICLES, MOST_SENTENCES, MOST_WORDS = 4, 8, 60


@dataclass(frozen=True)
class LengthExample:
    text: str  # an article a line
    gamma: float = 1.0
    alpha: float = 1.0


class Offer(NamedTuple):
    """What one more sentence would do to J."""

    gains: Floats  # in each article
    users: tuple[int, ...]  # the articles that are best given it
    price: float  # c(n) for that many
    change: float


class Step(NamedTuple):
    """The search after it has chosen these sentences."""

    chosen: Users
    J: float
    weights: list[dict[int, float]]  # for each article, φ of each sentence that it uses
    unexplained: list[float]  # for each article, the squared length of ε
    offers: dict[int, Offer]  # by sentence


class WorkedLength(NamedTuple):
    sentences: list[str]
    sizes: list[int]  # in words
    data: Data
    fit: Fit
    prices: Floats  # c(n), from n = 1
    steps: list[Step]  # the first has no sentence

    @property
    def chances(self) -> Floats:
        """Of each step but the first."""
        return np.asarray(softmax(self.fit.values))


@lru_cache(64)
def worked_length(example: LengthExample) -> WorkedLength:
    Settings(gamma=example.gamma, alpha=example.alpha)  # it checks their ranges
    articles = _articles(example.text)
    sentences = [sentence for article in articles for sentence in article]
    counts = count_rows(map(_words, sentences))[0].toarray()
    ends = np.cumsum([len(article) for article in articles])
    documents = np.array([own.sum(axis=0) for own in np.split(counts, ends[:-1])])
    data = from_counts(counts, documents)
    fit = search(data, example.gamma, example.alpha)

    M, N = data.overlap.shape
    prices = beta_process.prices(example.gamma, example.alpha, M, N)
    values = [-data.dimension * M / 2, *fit.values]  # at first, all of each unit vector is noise
    path = list(fit.path.items())
    steps = [_step(data, dict(path[:count]), J, prices) for count, J in enumerate(values)]
    return WorkedLength(sentences, [len(_words(s)) for s in sentences], data, fit, prices, steps)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _articles(text: str) -> list[list[str]]:
    lines = (re.split(r"[.!?](?!\d)|[。！？|｜]", line) for line in text.splitlines())
    articles = [own for line in lines if (own := [s.strip() for s in line if _words(s)])]
    is_long = len(_words(text)) > MOST_WORDS or len(text) > 12 * MOST_WORDS
    if (
        not 0 < len(articles) <= MOST_ARTICLES
        or sum(map(len, articles)) > MOST_SENTENCES
        or is_long
    ):
        raise InputError(
            "This example has 1 to {articles} articles, with at most {sentences} sentences and {words} words in all.",
            articles=MOST_ARTICLES,
            sentences=MOST_SENTENCES,
            words=MOST_WORDS,
        )
    return articles


def _step(data: Data, chosen: Users, J: float, prices: Floats) -> Step:
    """In the symbols of `beta_process.search`, which keeps only the best offer of each step."""
    sentences, gains = data.sentences.toarray(), []
    weights, unexplained = [], []
    for i, x in enumerate(data.documents.toarray()):
        used = [j for j in chosen if i in chosen[j]]
        S = sentences[used].T
        inverse = np.linalg.inv(np.eye(len(x)) + RHO * S @ S.T)
        phi = RHO * S.T @ inverse @ x  # its posterior mean
        weights.append(dict(zip(used, phi.tolist(), strict=True)))
        unexplained.append(float(np.sum((x - S @ phi) ** 2)))
        r, d = sentences @ inverse @ x, 1 / RHO + np.sum(sentences @ inverse * sentences, axis=1)
        gains.append(data.dimension * r**2 / (2 * d) - np.log(RHO * d) / 2)
    offers = {
        j: _offer(own, prices) for j, own in enumerate(np.transpose(gains)) if j not in chosen
    }
    return Step(chosen, float(J), weights, unexplained, offers)


def _offer(gains: Floats, prices: Floats) -> Offer:
    best_first = np.argsort(-gains, kind="stable")
    changes = gains[best_first].cumsum() + prices
    last = int(changes.argmax())
    users = tuple(sorted(best_first[: last + 1].tolist()))
    return Offer(gains, users, float(prices[last]), float(changes[last]))
