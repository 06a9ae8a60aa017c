"""What γ and α do: to the prior, and to the length."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln, comb

from crosssum.cluster import Cluster
from crosssum.length.beta_process import Data, prior, search, word_data
from crosssum.length.choice import source_words
from crosssum.length.topics import topic_data
from crosssum.length.variational import Posterior, infer
from crosssum.memo import once_per_cluster

Vectors = Literal["words", "topics"]

GAMMAS = (0.1, 0.3, 1.0, 3.0, 10.0, 20.0)
ALPHAS = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


def data_of(cluster: Cluster, vectors: Vectors) -> Data:
    return word_data(cluster) if vectors == "words" else topic_data(cluster)


@once_per_cluster
def length_map(cluster: Cluster, vectors: Vectors) -> list[list[int]]:
    """The words that the model chooses, before the bounds: a row for each α, a column for each γ."""
    data, words = data_of(cluster, vectors), source_words(cluster)
    return [[sum(words[row] for row in search(data, g, a).users) for g in GAMMAS] for a in ALPHAS]


@once_per_cluster
def posterior(
    cluster: Cluster, vectors: Vectors, gamma: float, alpha: float, warm: bool
) -> Posterior:
    data = data_of(cluster, vectors)
    return infer(data, gamma, alpha, search(data, gamma, alpha) if warm else None)


def draw_from_prior(
    gamma: float, alpha: float, documents: int, sentences: int, seed: int
) -> NDArray[np.bool_]:
    """One Z of equation 5, with only the sentences that some document uses, most used first."""
    random = np.random.default_rng(seed)
    pi = random.beta(*prior(gamma, alpha, sentences), size=sentences)
    z = random.random((documents, sentences)) < pi
    order = np.argsort(-z.sum(axis=0), kind="stable")
    return np.asarray(z[:, order[: z.any(axis=0).sum()]])


def expected_use(gamma: float, alpha: float, documents: int, sentences: int) -> list[float]:
    """How many sentences the prior expects exactly 1, 2, … documents to use: a beta-binomial."""
    a, b = prior(gamma, alpha, sentences)
    n = np.arange(1, documents + 1)
    share = comb(documents, n) * np.exp(betaln(a + n, b + documents - n) - betaln(a, b))
    return list(map(float, sentences * share))
