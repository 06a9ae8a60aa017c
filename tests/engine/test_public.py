"""The engine by itself, as docs/engine.md shows it."""

import random
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest

from crosssum import engine
from crosssum.engine.naive import Paper

DAM = ["dam|broke", "dam|broke|today", "dam|held"]
WORDS = ["dam", "broke", "rain", "town", "fled", "old", "today"]


def random_articles(seed, count=4):
    rng = random.Random(seed)

    def phrase():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 2)))

    return ["|".join(phrase() for _ in range(rng.randint(1, 4))) for _ in range(count)]


def naive(toy):
    return Paper([[s] for s in toy.text.sentences], toy.objective.damping(1), toy.objective.eta)


def test_it_loads_nothing_else_of_the_package_and_only_numpy_and_scipy():
    code = (
        "import sys, numpy, scipy.sparse, scipy.special; before = set(sys.modules);"
        "from crosssum import engine; engine.greedy(engine.example(['a|b'], 2));"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    allowed = {*sys.stdlib_module_names, "numpy", "scipy"}
    others = {name for name in loaded if name.split(".")[0] not in allowed}
    assert {name for name in others if not name.startswith("crosssum.engine")} == {"crosssum"}


@pytest.mark.parametrize("seed", range(60))
def test_greedy_equals_the_naive_reading(seed):
    rng = random.Random(seed)
    d, eta, r = rng.choice([0, 0.5, 1]), rng.choice([0, -0.5, -2]), rng.choice([0, 1, 2])
    toy, threshold = engine.example(random_articles(seed), 10, d, eta), rng.choice([None, 1, 1.25])
    run = engine.greedy(toy, r, threshold and engine.Grow(threshold))
    assert list(run.summary) == naive(toy).algorithm_1(10, toy.cost, r, threshold)
    assert run.value == pytest.approx(naive(toy).F(run.summary))


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_the_ilp_equals_brute_force_under_another_damping(seed, compress):
    toy = engine.example(random_articles(seed, 3), 8, damping=lambda n: 1 / (n + 1))

    def choices(n):
        whole = toy.text.whole(n)
        cuts = (c for size in whole.kept for c in combinations(whole.kept, size + 1))
        return [None, *(whole._replace(kept=cut) for cut in cuts)] if compress else [None, whole]

    summaries = (list(filter(None, picks)) for picks in product(*map(choices, range(3))))
    best = max(toy.value(summary) for summary in summaries if summary and toy.cost(summary) <= 8)
    assert engine.ilp(toy, compress).value == pytest.approx(best)


@pytest.mark.parametrize(("bonds", "kept"), [([2, 0], [1, 1, 0]), ([0, 2], [0, 1, 1])])
def test_a_bond_lets_a_compression_grow_leftwards_or_rightwards(bonds, kept):
    scores, costs = np.array([1.0, 3.0, 1.0]), np.ones(3, dtype=int)
    assert engine.grow(scores, costs, np.array(bonds)).tolist() == kept


def test_a_damping_of_ones_own_worked_by_hand():
    toy = engine.example(DAM, budget=7, eta=0, damping=lambda n: 1 / (n + 1))
    # dam three times; broke and "dam broke" twice; today, held and their bigrams once.
    expected = 3 * (1 + 1 / 2 + 1 / 3) + 2 * 2 * (1 + 1 / 2) + 4
    assert engine.greedy(toy).value == pytest.approx(expected)


def test_a_compression_of_ones_own_sees_one_sentence_at_a_time():
    def densest_phrase(scores, costs, bonds):
        assert len(bonds) == len(scores) - 1 <= 2
        return np.arange(len(scores)) == (scores / costs).argmax()

    run = engine.greedy(engine.example(DAM, budget=2), compress=densest_phrase)
    assert (run.summary, run.value) == (((0, (0,)), (1, (1,))), 3 + 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: engine.example("dam|broke", 5), "a list of strings"),
        (lambda: engine.example(["dam||broke"], 5), "no word in: dam"),
        (lambda: engine.example([" "], 5), "no sentence"),
        (lambda: engine.example(DAM, 5, d=2), "d is from 0 to 1"),
        (lambda: engine.greedy(engine.example(DAM, 1)), "fits the budget"),
        (lambda: engine.ilp(engine.example(DAM, 1)), "fits the budget"),
        (
            lambda: engine.greedy(engine.example(["a|b"], 5), compress=engine.grow),
            "keeps no phrase",
        ),
        (lambda: engine.greedy(engine.example(DAM, 5), engine.grow), "Call it like"),
        (lambda: engine.ilp(engine.example(DAM, 5), engine.grow), "True or False"),
        (lambda: engine.ilp(engine.example(DAM, 2), known=[(1, (0, 1, 2))]), "exceeds the budget"),
        (lambda: engine.grow([1, 3, 1], [1, 1, 1], [1]), "n - 1 bonds"),
        (lambda: engine.ilp(engine.example(DAM, 5, damping=float)), "never rises"),
        (lambda: engine.greedy(engine.example(DAM, 5), compress=lambda *_: [0]), "True or False"),
    ],
)
def test_what_cannot_be_used_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
