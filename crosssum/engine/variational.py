"""The variational inference of Ma and Nakagawa (2013), section 4, repaired.

The model and its symbols are those of `beta_process`. Besides,

    z̄_ij       q(z_ij = 1)                  τ = E[1/σε²] = u′/v′
    μ_i, Δ_i   mean and covariance of φ_i   λ = E[1/σφ²] = e′/f′

Each update maximises the evidence lower bound (ELBO) over one factor, so the bound never falls.

K is `Data.dimension`. With topics it is the vectors' length, as in the paper. With word counts it
is far less than the vocabulary's size V, which amounts to raising the likelihood to the power K/V.
The ELBO then bounds the evidence of that tempered model. Unlike the search, this infers the noise.
ELBOs can be compared only on the same `Data`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import betaln, digamma, entr, expit, gammaln

from crosssum.engine.arrays import Floats
from crosssum.engine.beta_process import RHO, Data, Fit, prior

MOST_SWEEPS = 50
SETTLED = 1e-3  # the rise of the ELBO, in nats, at which the sweeps stop
OFF = 1e-30  # a smaller z̄ changes Δ by less than rounding does
VAGUE = 1e-6  # the hyperpriors u, v, e and f, which the paper does not give


@dataclass(frozen=True, eq=False)
class Posterior:
    elbo: tuple[float, ...]  # after each sweep
    z: Floats  # z̄, a row for each document

    @property
    def users(self) -> dict[int, tuple[int, ...]]:
        """The sentences that any document more likely uses than not, the most used first."""
        used = self.z > 0.5
        order = np.argsort(-used.sum(axis=0), kind="stable").tolist()
        return {j: tuple(np.flatnonzero(used[:, j]).tolist()) for j in order if used[:, j].any()}


def infer(
    data: Data, gamma: float = 1.0, alpha: float = 1.0, start: Fit | None = None, seed: int = 0
) -> Posterior:
    """Update each factor in turn, from the search's `start`, or cold from a z̄ drawn by `seed`."""
    (M, N), K = data.overlap.shape, data.dimension
    z = np.zeros((M, N)) if start else np.random.default_rng(seed).random((M, N))
    for j, users in start.users.items() if start else ():
        z[list(users), j] = 1
    a, b = prior(gamma, alpha, N)
    gram = (data.sentences @ data.sentences.T).toarray()
    tau, lam = K, K / RHO  # at first, the variances that the search assumes

    elbo: list[float] = []
    while len(elbo) < MOST_SWEEPS and (len(elbo) < 2 or elbo[-1] - elbo[-2] > SETTLED):
        # Equations 10 to 12, with n_j as an expectation. ψ(α + M) cancels in the odds.
        n = z.sum(axis=0)
        prior_log_odds = digamma(a + n) - digamma(b + (M - n))

        error = float(data.documents.multiply(data.documents).sum())
        spread = log_determinant = 0.0
        for i, overlap in enumerate(data.overlap):
            phi = update_weights(data.sentences, gram, overlap, z[i], tau, lam)
            # Equation 8, for every pair: E[φ_j φ_l] s_jᵀs_l. The paper leaves out Δ_jl for l ≠ j.
            pairs = (np.outer(phi.mean, phi.mean) + phi.covariance) * gram
            # The expected squared error is ‖x_i‖² + Σ_j z̄_j alone_j + Σ_(l≠j) z̄_j z̄_l pairs_jl.
            alone = pairs.diagonal() - 2 * phi.mean * overlap
            np.fill_diagonal(pairs, 0)
            _update_switches(z[i], prior_log_odds - tau * alone / 2, pairs, tau)
            error += z[i] @ alone + z[i] @ pairs @ z[i]  # equation 18's norm, squared, plus ξ_i
            spread += phi.mean @ phi.mean + phi.covariance.trace()  # equation 19's summand
            log_determinant += phi.log_determinant

        tau, noise_term = _update_precision(M * K, error)  # equation 18
        lam, weight_term = _update_precision(M * N, spread)  # equation 19
        n = z.sum(axis=0)
        likelihood = noise_term - M * K / 2 * np.log(2 * np.pi)
        weights = weight_term + (M * N + log_determinant) / 2
        switches = (betaln(a + n, b + (M - n)) - betaln(a, b)).sum() + (entr(z) + entr(1 - z)).sum()
        elbo.append(float(likelihood + weights + switches))
    return Posterior(tuple(elbo), z)


def _update_switches(z: Floats, log_odds: Floats, pairs: Floats, tau: float) -> None:
    """Equations 7 and 9, in place. One at a time: all at once, the bound could fall."""
    for j, (own, others) in enumerate(zip(log_odds.tolist(), pairs, strict=True)):
        z[j] = expit(own - tau * others.dot(z))


def _update_precision(count: float, squares: float) -> tuple[float, float]:
    """E[1/σ²] for `count` Gaussian values with this expected sum of squares, and σ²'s ELBO terms.

    Those are (count/2) E[ln 1/σ²] − (squares/2) E[1/σ²] − KL(q(σ²) ‖ p(σ²)). Just after the update
    they come to the log of the ratio of the two inverse gamma distributions' normalisers.
    """
    shape, scale = VAGUE + count / 2, VAGUE + squares / 2
    terms = gammaln(shape) - shape * np.log(scale) - gammaln(VAGUE) + VAGUE * np.log(VAGUE)
    return shape / scale, float(terms)


class Weights(NamedTuple):
    mean: Floats  # μ_i
    covariance: Floats  # Δ_i
    log_determinant: float  # ln|Δ_i|


def update_weights(
    sentences: sparse.csr_array, gram: Floats, overlap: Floats, z: Floats, tau: float, lam: float
) -> Weights:
    """The posterior of one document's weights φ_i (equations 13 to 17).

    `sentences` is Sᵀ, `gram` is SᵀS and `overlap` is Sᵀx_i. With Z = diag(z̄_i), equations 16 and 17
    split the precision of equation 13 in two:

        Δ⁻¹ = D + τ Z SᵀS Z        D = diag(λ + τ z̄(1 − z̄) ‖s‖²)
    """
    D = lam + tau * z * (1 - z) * gram.diagonal()
    on = np.flatnonzero(z > OFF)  # the others' weights keep their prior
    block = np.ix_(on, on)

    # Scaled by √D on both sides, the precision is I + UUᵀ, where U = diag(u) Sᵀ.
    u = z[on] * np.sqrt(tau / D[on])
    if sentences.shape[1] < len(on):
        inverse, log_determinant = woodbury(u[:, None] * sentences[on].toarray())
    else:  # with words there are more dimensions than sentences, and Woodbury's matrix is larger
        precision = np.eye(len(on)) + gram[block] * np.outer(u, u)
        inverse = np.asarray(np.linalg.inv(precision), dtype=float)
        log_determinant = float(np.linalg.slogdet(precision).logabsdet)

    covariance = np.diag(1 / D)
    covariance[block] = inverse * np.outer(D[on] ** -0.5, D[on] ** -0.5)  # equation 13
    mean = covariance @ (tau * z * overlap)  # equations 14 and 15
    return Weights(mean, covariance, -log_determinant - float(np.log(D).sum()))


def woodbury(U: Floats) -> tuple[Floats, float]:
    """(I + UUᵀ)⁻¹ = I − U(I + UᵀU)⁻¹Uᵀ, and ln|I + UUᵀ| = ln|I + UᵀU|: K × K, not N × N."""
    # U's singular vectors make I + UᵀU diagonal. Inverting it as it stands loses so many digits,
    # when a document is rebuilt almost exactly, that the ELBO can fall.
    directions, values, _ = np.linalg.svd(U, full_matrices=False)
    explained = directions * (values**2 / (1 + values**2)) @ directions.T
    return np.eye(len(U)) - explained, float(np.log1p(values**2).sum())
