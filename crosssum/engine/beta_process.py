"""The beta-process model of Ma and Nakagawa (2013), collapsed and searched greedily.

Each document is rebuilt from the few sentences that it switches on (their equation 5):

    x_i = S(φ_i ∘ z_i) + ε_i      z_ij ~ Bernoulli(π_j)      π_j ~ Beta(a, b)

    M, N   documents, sentences          a = αγ/N,  b = α(1 − γ/N)
    S_i    the sentences of document i   n_j   how many documents use sentence j
    K      the likelihood's dimension    ρ     σφ² / σε²

The paper infers z variationally, and the noise with it. Here the noise is fixed at the documents' own
variance, σε² = 1/K. If it were inferred, it would shrink with every sentence, and the next would gain
more, until a short text came back whole. With φ and π integrated out, ln p(X, Z) is a constant plus

    J(Z) = −(K/2) R − ½ Σ_i ln|I + ρ S_iᵀS_i| + Σ_j c(n_j)
    R    = Σ_i x_iᵀ (I + ρ S_i S_iᵀ)⁻¹ x_i
    c(n) = ln B(a + n, b + M − n) − ln B(a, b + M)

Two documents tell of a dam, and one of them of rain too. One sentence rebuilds both well enough,
but there is some chance that a second is needed, so the expected length is a little longer:

>>> sentences = np.array([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
>>> documents = np.array([[3, 3, 0, 0], [3, 3, 1, 0]])
>>> fit = search(from_counts(sentences, documents, dimension=6), gamma=0.5)
>>> fit.users, [round(words, 1) for words in fit.length([10, 10, 5, 5])]
({0: (0, 1)}, [10.7, 10, 10.7])
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import betaln, softmax

from crosssum.engine.arrays import Floats, Matrix, unit_rows

# Neither is in the paper. Both were calibrated so that lengths on DUC 2004 come out near its own.
DIMENSION_PER_LOG_TOKEN = 11.0
RHO = 5.0
DEPTH = 12.0  # so far below the best J, a choice has less than 1/100,000 of its probability
Users = dict[int, tuple[int, ...]]  # each chosen sentence, in order, with the documents that use it


@dataclass(frozen=True)
class Data:
    """What the model sees: unit vectors, one a row."""

    sentences: sparse.csr_array
    documents: sparse.csr_array
    dimension: float  # K

    @cached_property
    def overlap(self) -> Floats:
        """x_i · s_j"""
        return np.asarray((self.documents @ self.sentences.T).toarray())

    def similarity(self, j: int) -> Floats:
        """s_j · s_l for each l. Indexing a sparse matrix would take longer than all the rest."""
        S, dense = self.sentences, np.zeros(self.sentences.shape[1])
        own = slice(S.indptr[j], S.indptr[j + 1])
        dense[S.indices[own]] = S.data[own]
        return np.asarray(S @ dense)


class Fit(NamedTuple):
    """The greedy path. Each of its prefixes is a choice of sentences, Z."""

    path: Users
    values: Floats  # J after each step

    @property
    def users(self) -> Users:
        """The likeliest prefix."""
        return dict(list(self.path.items())[: self.values.argmax() + 1])

    @property
    def value(self) -> float:
        return float(self.values.max())

    def length(self, sizes: Sequence[float]) -> tuple[float, float, float]:
        """The posterior mean and the central 80%, if a prefix has a probability ∝ exp J."""
        lengths, chances = np.cumsum([sizes[j] for j in self.path]), softmax(self.values)
        mean = float(lengths @ chances)
        low, high = lengths[chances.cumsum().searchsorted([0.1, 0.9])].tolist()
        return mean, min(low, mean), max(high, mean)


def from_counts(sentences: Matrix, documents: Matrix, dimension: float | None = None) -> Data:
    """From a row of word counts for each sentence and each document. K is calibrated unless given."""
    S, X = sparse.csr_array(sentences, dtype=float), sparse.csr_array(documents, dtype=float)
    K = dimension or DIMENSION_PER_LOG_TOKEN * np.log(max(S.sum(), 2))
    return Data(unit_rows(S), unit_rows(X), K)


def prior(gamma: float, alpha: float, sentences: int) -> tuple[float, float]:
    """a and b of equation 1. It needs γ < N, so γ is clamped."""
    share = min(gamma / sentences, 0.95)
    return alpha * share, alpha * (1 - share)


def prices(gamma: float, alpha: float, M: int, N: int) -> Floats:
    """c(n), from n = 1 to M."""
    (a, b), n = prior(gamma, alpha, N), np.arange(1, M + 1)
    return np.asarray(betaln(a + n, b + M - n) - betaln(a, b + M))


def search(data: Data, gamma: float = 1.0, alpha: float = 1.0) -> Fit:
    """Switch on, one at a time, the sentence that raises J most, in the documents that gain.

    Let A = I + ρ S_i S_iᵀ. Giving document i the sentence s adds ρ s sᵀ to A. Write

        r = x_iᵀ A⁻¹ s        what s could still explain of the document
        d = 1/ρ + sᵀ A⁻¹ s    what is still new in s

    By Sherman and Morrison, A⁻¹ loses A⁻¹ s sᵀ A⁻¹ / d, so R falls by r²/d. By the matrix
    determinant lemma, |A| grows by the factor 1 + ρ sᵀ A⁻¹ s = ρd. So that document gains

        K r² / (2d) − ½ ln(ρd)

    and the best n documents to give s to are the n that gain most, at the prior's price c(n).
    """
    M, N = data.overlap.shape
    c = prices(gamma, alpha, M, N)

    r = data.overlap.copy()  # for each document and each sentence, while A = I
    d = np.full((M, N), 1 + 1 / RHO)
    columns: list[list[Floats]] = [[] for _ in range(M)]  # each v of A⁻¹ = I − Σ v vᵀ, times S
    path: Users = {}
    J, values = -data.dimension / 2 * data.documents.power(2).sum(), list[float]()

    while len(path) < N and max(values, default=J) - DEPTH < J:
        gain = data.dimension * r**2 / (2 * d) - np.log(RHO * d) / 2
        score = np.sort(gain, axis=0)[::-1].cumsum(axis=0) + c[:, None]  # of the n best documents
        score[:, list(path)] = -np.inf
        last, j = divmod(int(score.argmax()), N)
        path[j] = tuple(sorted(np.argsort(-gain[:, j], kind="stable")[: last + 1].tolist()))
        values.append(J := J + score[last, j])
        similarity = data.similarity(j)
        for i in path[j]:
            scale = np.sqrt(d[i, j])
            v = (similarity - sum(earlier[j] * earlier for earlier in columns[i])) / scale
            r[i] -= r[i, j] / scale * v
            d[i] -= v**2
            columns[i].append(v)
    return Fit(path, np.array(values))
