"""The length's worked example, against J computed directly."""

import random

import numpy as np
import pytest

from crosssum import InputError
from crosssum.engine.beta_process import RHO
from crosssum.engine.naive_length import Model
from crosssum.lab.worked_length import LengthExample, worked_length

WORDS = ["dam", "broke", "town", "flood", "road", "shut", "rain"]


def random_example(seed):
    rng = random.Random(seed)

    def article():
        sentences = (rng.choices(WORDS, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 2)))
        return ". ".join(map(" ".join, sentences))

    text = "\n".join(article() for _ in range(rng.randint(1, 4)))
    return LengthExample(text, rng.choice([0.1, 1, 20]), rng.choice([0.1, 1, 30]))


@pytest.mark.parametrize("seed", range(30))
def test_every_number_agrees_with_the_naive_J(seed):
    example = random_example(seed)
    found = worked_length(example)
    sentences, documents = found.data.sentences.toarray(), found.data.documents.toarray()
    gamma = min(example.gamma, 0.95 * len(sentences))
    model = Model(sentences, documents, found.data.dimension, RHO, gamma, example.alpha)
    for step in found.steps:
        z, J = step.chosen, model.J(step.chosen)
        assert pytest.approx(step.J) == J
        for j, offer in step.offers.items():
            assert offer.change == pytest.approx(model.J(z | {j: offer.users}) - J, abs=1e-9)
            assert offer.change == pytest.approx(offer.gains[list(offer.users)].sum() + offer.price)
            alone = [model.J(z | {j: (i,)}) - J - found.prices[0] for i in range(len(documents))]
            assert offer.gains == pytest.approx(alone, abs=1e-9)
        if step.offers:
            best = max(offer.change for offer in step.offers.values())
            assert best == pytest.approx(model.J(model.best_step(z)) - J, abs=1e-9)
    odds = np.exp([model.J(step.chosen) for step in found.steps[1:]])
    words = [sum(found.sizes[j] for j in step.chosen) for step in found.steps[1:]]
    assert found.fit.length(found.sizes)[0] == pytest.approx(odds @ words / odds.sum())


def test_an_article_that_is_its_one_sentence_is_rebuilt_as_ridge_regression_would():
    step = worked_length(LengthExample("大坝 决口。")).steps[1]
    assert step.weights == [{0: pytest.approx(5 / 6)}]
    assert step.unexplained == [pytest.approx(1 / 36)]


@pytest.mark.parametrize("text", ["", "...", "a\n" * 5, "a. " * 9, "a " * 61])
def test_an_empty_or_oversized_example_is_explained(text):
    with pytest.raises(InputError, match="1 to 4 articles"):
        worked_length(LengthExample(text))
