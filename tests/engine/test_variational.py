from itertools import product

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.special import betaln, digamma, entr, expit, gammaln

from crosssum.engine import variational
from crosssum.engine.beta_process import RHO, Data, Fit, from_counts, prior
from crosssum.engine.variational import VAGUE, Posterior, infer, update_weights, woodbury


def dense_weights(S, x, z, tau, lam):
    """Equations 13 to 17, as printed."""
    expected = (S.T @ S) * (np.outer(z, z) + np.diag(z * (1 - z)))
    covariance = np.linalg.inv(tau * expected + lam * np.eye(len(z)))
    return covariance @ (tau * (S * z).T @ x), covariance


@pytest.mark.parametrize(("K", "N"), [(3, 12), (12, 6)])
@pytest.mark.parametrize("seed", range(4))
def test_the_woodbury_form_equals_the_dense_one(K, N, seed):
    rng = np.random.default_rng(seed)
    S, x, z = rng.random((K, N)), rng.random(K), rng.random(N)
    z[:3] = 0, 1, 1e-40
    found = update_weights(sparse.csr_array(S.T), S.T @ S, S.T @ x, z, 40, 3)
    mean, covariance = dense_weights(S, x, z, 40, 3)
    assert found.mean == pytest.approx(mean)
    assert found.covariance == pytest.approx(covariance)
    assert found.log_determinant == pytest.approx(np.linalg.slogdet(covariance)[1])
    assert woodbury(S.T)[0] == pytest.approx(np.linalg.inv(np.eye(N) + S.T @ S))


def test_the_elbo_equals_its_definition(monkeypatch):
    """After one sweep, term by term, with the expected error summed over every z."""
    monkeypatch.setattr(variational, "MOST_SWEEPS", 1)
    monkeypatch.setattr(variational, "VAGUE", vague := 0.3)  # so that its terms count
    M, N, K = 2, 4, 3
    rng = np.random.default_rng(1)
    S, X = rng.random((K, N)), rng.random((M, K))
    posterior = infer(Data(sparse.csr_array(S.T), sparse.csr_array(X), K), 2, 8, None, seed=5)

    error = spread = total = 0
    for x, first, z in zip(X, np.random.default_rng(5).random((M, N)), posterior.z, strict=True):
        mean, covariance = dense_weights(S, x, first, K, K / RHO)
        for on in product([0, 1], repeat=N):
            squares = np.sum((x - S * on @ mean) ** 2) + np.trace(S * on @ covariance @ (S * on).T)
            error += np.where(on, z, 1 - z).prod() * squares
        spread += mean @ mean + covariance.trace()
        total += stats.multivariate_normal(mean, covariance).entropy()
    for count, squares in (M * K, error), (M * N, spread):
        shape, rate = vague + count / 2, vague + squares / 2
        log, precision = digamma(shape) - np.log(rate), shape / rate
        total += count / 2 * (log - np.log(2 * np.pi)) - precision * squares / 2
        total += vague * np.log(vague) - gammaln(vague) + (vague - 1) * log - vague * precision
        total += stats.gamma(shape, scale=1 / rate).entropy()
    a, b = prior(2, 8, N)
    for z in posterior.z.T:
        p, q = a + z.sum(), b + M - z.sum()
        total += (p - 1) * digamma(p) + (q - 1) * digamma(q) - (p + q - 2) * digamma(p + q)
        total += stats.beta(p, q).entropy() - betaln(a, b) + (entr(z) + entr(1 - z)).sum()
    assert posterior.elbo == pytest.approx([total])


def test_the_read_out_is_the_union_over_documents():
    z = np.array([[0.9, 0.4, 0.6], [0.1, 0.4, 0.7], [0.0, 0.4, 0.2]])
    assert list(Posterior((), z).users.items()) == [(2, (0, 1)), (0, (0,))]
    assert Posterior((), z / 2).users == {}


@pytest.mark.parametrize("is_warm", [False, True])
def test_three_sweeps_equal_the_updates_written_out(monkeypatch, is_warm):
    """Each switch is set from the expected error with it on and off, summed over every other z."""
    monkeypatch.setattr(variational, "MOST_SWEEPS", 3)
    monkeypatch.setattr(variational, "SETTLED", -np.inf)
    M, N, K = 2, 4, 6
    rng = np.random.default_rng(2)
    S, X = rng.random((3, N)) / 2, rng.random((M, 3)) / 2
    data = Data(sparse.csr_array(S.T), sparse.csr_array(X), K)
    start = Fit({2: (0, 1), 0: (1,)}, np.array([0.0, 1.0])) if is_warm else None
    Z = (
        np.array([[0.0, 0, 1, 0], [1, 0, 1, 0]])
        if is_warm
        else np.random.default_rng(0).random((M, N))
    )

    def expected_error(x, z, mean, covariance):
        return sum(
            np.where(on, z, 1 - z).prod()
            * (np.sum((x - S * on @ mean) ** 2) + np.trace(S * on @ covariance @ (S * on).T))
            for on in product([0, 1], repeat=N)
        )

    (a, b), tau, lam = prior(2, 8, N), K, K / RHO
    for _ in range(3):
        odds = digamma(a + Z.sum(axis=0)) - digamma(b + M - Z.sum(axis=0))
        error = spread = 0
        for x, z in zip(X, Z, strict=True):
            phi = dense_weights(S, x, z, tau, lam)
            for j in range(N):
                on, off = (
                    expected_error(x, np.where(np.arange(N) == j, v, z), *phi) for v in (1, 0)
                )
                z[j] = expit(odds[j] - tau / 2 * (on - off))
            error += expected_error(x, z, *phi)
            spread += phi[0] @ phi[0] + phi[1].trace()
        tau, lam = ((VAGUE + n / 2) / (VAGUE + s / 2) for n, s in ((M * K, error), (M * N, spread)))
    assert infer(data, 2, 8, start).z == pytest.approx(Z)


def test_the_sweeps_stop_once_the_bound_has_settled():
    counts = np.random.default_rng(0).poisson(0.6, (6, 15))
    data = from_counts(counts, counts.reshape(2, 3, 15).sum(axis=1), dimension=4)
    *rises, last = np.diff(infer(data).elbo)
    assert min(rises) > variational.SETTLED and last > -1e-9
    assert last <= variational.SETTLED or len(rises) + 2 == variational.MOST_SWEEPS
