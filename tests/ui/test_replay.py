import numpy as np
import pytest

import crosssum
from crosssum import Budget
from crosssum.engine.beta_process import prior
from crosssum.lab.lengths import curves, draw_from_prior
from crosssum.settings import Settings
from crosssum.ui.optimum.solving import solving
from crosssum.ui.optimum.stepper import candidates, frames
from crosssum.ui.state import Visit


@pytest.mark.parametrize("method", ["pbes", "pbcs", "pbcs-plus"])
def test_a_replay_shows_the_choices_that_the_search_made(typhoon, method):
    summary = crosssum.summarize(typhoon, method, Budget(80), r=0.7)
    shown = frames(summary.search)
    assert shown[-1].value == pytest.approx(summary.objective)
    for before, step in zip(shown, summary.search.steps, strict=False):
        if step.version.sentence in summary.problem.rules.required:
            continue
        offered = candidates(summary.search, before.summary)
        assert offered[0][:2] == (step.version, pytest.approx(step.gain))
        first, *others = (gain / cost**0.7 for _, gain, cost in offered)
        assert all(other <= first + 1e-9 for other in others)


def test_a_point_of_the_curve_comes_back_at_its_budget(typhoon):
    for method, points in curves(typhoon, Settings()).items():
        assert crosssum.summarize(typhoon, method, points[3].budget).text == points[3].text


def test_draws_from_the_prior_average_to_its_expectation():
    draws = [draw_from_prior(*prior(3, 2, 100), 5, 100, seed) for seed in range(500)]
    assert np.mean([z.sum() for z, _ in draws]) == pytest.approx(5 * 3, rel=0.05)  # γ a document
    assert np.mean([z.shape[1] for z, _ in draws]) == pytest.approx(draws[0][1], rel=0.05)


def test_a_proof_is_reused_only_for_the_same_problem():
    visit = Visit()
    for r in 1, 0.5:
        visit.change(focus="water", r=r)
        solve = solving(visit, visit.solve(), "any")
        solve.wait(60)
        expected = crosssum.optimum(visit.cluster, focus="water", r=r).objective
        assert solve.results[0].objective == pytest.approx(expected)
