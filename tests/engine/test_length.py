"""The second paper's search and its measure, against their formulas."""

import numpy as np
import pytest

from crosssum import engine
from crosssum.engine.beta_process import DEPTH, RHO, Fit, prior
from crosssum.engine.naive_length import Model
from crosssum.engine.rate_distortion import jensen_shannon


def random_data(seed, documents=3, each=4):
    counts = np.random.default_rng(seed).gamma(0.3, 2, (documents * each, 10))
    return engine.from_counts(counts, counts.reshape(documents, each, -1).sum(axis=1))


@pytest.mark.parametrize("seed", range(12))
def test_every_step_is_the_one_that_raises_the_naive_j_most(seed):
    data, (gamma, alpha) = random_data(seed), [(1, 1), (0.1, 10), (4, 0.3)][seed % 3]
    model = Model(
        data.sentences.toarray(), data.documents.toarray(), data.dimension, RHO, gamma, alpha
    )
    fit, z = engine.choose_sentences(data, gamma, alpha), {}
    for step, value in zip(fit.path.items(), fit.values, strict=True):
        z = model.best_step(z)
        assert (list(z.items())[-1], model.J(z)) == (step, pytest.approx(value))
    assert fit.value == pytest.approx(model.J(fit.users)) == max(fit.values)


def test_the_path_ends_at_the_first_step_that_is_far_below_the_best():
    values = engine.choose_sentences(random_data(0, each=10), gamma=0.1).values
    assert values[-1] <= values.max() - DEPTH < values[values.argmax() : -1].min()


def test_the_length_is_the_posterior_mean_with_its_central_four_fifths():
    fit = Fit({3: (0,), 0: (0,), 2: (0,), 1: (0,)}, np.log([0.05, 0.5, 0.4, 0.05]) + 7)
    # The prefixes have 10, 30, 60 and 100 words.
    assert fit.length([20, 40, 30, 10]) == pytest.approx((0.5 + 15 + 24 + 5, 30, 60))
    assert list(fit.users) == [3, 0]


def test_the_prior_expects_gamma_sentences_of_each_document():
    assert prior(gamma=2, alpha=5, sentences=10) == pytest.approx((1, 4))
    assert prior(gamma=20, alpha=1, sentences=10) == pytest.approx((0.95, 0.05))


def test_the_data_are_unit_vectors_whose_dimension_grows_with_the_words():
    data = engine.from_counts(np.array([[3, 4], [0, 13]]), np.array([[3, 17]]))
    assert data.sentences.toarray() == pytest.approx(np.array([[0.6, 0.8], [0, 1]]))
    assert data.dimension == pytest.approx(11 * np.log(20))


def test_rate_and_distortion_worked_by_hand():
    score = engine.rate_distortion(np.array([3, 1]), np.array([2, 0]), share=0.25)
    assert score.rate == pytest.approx(0.25 * np.log(4) + 0.75 * np.log(4 / 3))
    # Half of each one's divergence from their mean, (7/8, 1/8).
    distortion = (0.75 * np.log(6 / 7) + 0.25 * np.log(2) + np.log(8 / 7)) / 2
    assert score.distortion == pytest.approx(distortion)
    assert score.total(beta=3) == pytest.approx(score.rate + 3 * distortion)
    assert jensen_shannon(np.array([1.0, 0]), np.zeros(2)) == pytest.approx(np.log(2))
