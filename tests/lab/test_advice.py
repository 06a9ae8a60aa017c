"""A setting is recommended only if it holds on clusters that were kept aside."""

from math import nan

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import crosssum
from crosssum.cli import commands
from crosssum.lab import tuning
from crosssum.lab.advice import advise, clusters_needed, holds_up
from crosssum.lab.rouge import Score
from crosssum.lab.trials import Trial
from crosssum.settings import Budget, Settings

POINTS = [Settings(d=n / 10) for n in range(3)]


def advised(*columns, measure="rouge-2", points=POINTS):
    trials = [
        Trial(f"c{n}", point, {measure: Score(nan, nan, f)}, 100 + 10 * points.index(point))
        for point, column in zip(points, columns, strict=False)
        for n, f in enumerate(column)
    ]
    return advise(trials[::-1], points[: len(columns)], measure)  # in whatever order they finish


def test_the_best_is_chosen_without_the_clusters_kept_aside_and_judged_on_them():
    start, overfit, sound = (1,) * 6, (9, 0, 9, 1, 9, 0), (2, 2, 2, 2.1, 2, 1.9)
    better, message = advised(start, sound)
    assert better == POINTS[1]
    assert "3 clusters that were kept aside" in message and "from 100 to 110" in message
    assert advised(start, overfit, sound).better is None
    assert advised(sound, start).better is None
    assert advised(sound, start, measure="rate-distortion").better == POINTS[1]
    better, message = advised(start[:4], sound[:4])
    assert better is None and "too few" in message and "as good" not in message


def test_there_is_no_advice_from_one_cluster_another_length_or_a_measure_with_no_better_end():
    start, higher = (1,) * 6, (2,) * 6
    assert "One cluster" in advised((1,), (2,)).message
    assert (
        "different lengths"
        in advised(start, higher, points=[Settings(), Settings(gamma=9)]).message
    )
    counted = [Settings(budget=Budget(5, "sentences"), d=d) for d in (0.5, 1)]
    assert advised(start, higher, points=counted).better is None
    assert advised(start, higher, measure="sentences").better is None
    assert {(p.gamma, p.alpha, p.budget) for p in tuning.spread(Settings())} == {(1, 1, None)}


def simulated(seed, clusters, gain):
    """The start's own noise is in every difference."""
    scores = np.random.default_rng(seed).normal(0, 0.01, (clusters, 64))
    return pd.DataFrame(scores[:, 1:] - scores[:, :1] + gain, columns=range(1, 64))


@pytest.mark.parametrize("clusters", [6, 15, 50])
def test_pure_noise_is_recommended_in_at_most_one_run_of_twenty(clusters):
    assert sum(bool(holds_up(simulated(seed, clusters, 0))) for seed in range(300)) <= 15


def test_as_many_clusters_as_it_asks_for_find_the_gain_four_times_in_five():
    needed = clusters_needed(simulated(0, 200, 0), 0.01)
    found = sum(bool(holds_up(simulated(seed, needed, 0.01))) for seed in range(300))
    assert 0.72 < found / 300 < 0.9


def test_a_run_with_no_rate_distortion_has_a_blank_cell_and_a_reason():
    words = [
        "sweep",
        "--sample=ferry",
        "--vary=d",
        "--measure=rouge-2",
        "--measure=rate-distortion",
    ]
    result = CliRunner().invoke(commands, words)
    assert result.exit_code == 0 and result.stdout.count(" – ") == 11
    assert "more than half of the articles" in result.stderr


def test_what_needs_no_references_is_counted_as_by_hand():
    cluster = crosssum.from_texts(["Floods closed roads. Floods closed schools.", "Rain fell."])
    edits = crosssum.Edits(banned=[("02", 0)])
    measures = ["repetition", "cut", "sentences", "coverage"]
    table = crosssum.evaluate(cluster, ["lead"], Budget(9, "words"), measures, edits=edits)
    assert table["f"].tolist() == pytest.approx([2 / 6, 0, 2, 6 / 8])
