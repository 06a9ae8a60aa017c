import numpy as np
import pytest

import crosssum
from crosssum.lab.lengths import curve, inner_minimum
from crosssum.news.length import loss
from crosssum.settings import Settings
from crosssum.workspace.samples import sample_folder
from tests.clusters import from_texts


def test_the_interval_holds_the_length_and_keeps_to_the_same_bounds(typhoon, ferry):
    length = crosssum.choose_length(typhoon)
    assert 60 <= length.interval[0] < length.words < length.interval[1]
    assert length.band[0] < length.budget.limit < length.band[1]
    assert crosssum.choose_length(ferry, gamma=20).interval == (60, 60)


def test_length_rises_with_gamma(typhoon):
    words = [crosssum.choose_length(typhoon, g).words for g in (0.1, 0.2, 0.5, 1, 2, 5, 10, 20)]
    assert words == sorted(set(words))


def test_a_running_story_needs_a_longer_summary(typhoon):
    expedition = crosssum.load(sample_folder("expedition"), language="en")
    assert crosssum.choose_length(expedition).words > 1.3 * crosssum.choose_length(typhoon).words


def test_a_bound_in_force_is_reported(ferry):
    length = crosssum.choose_length(ferry, gamma=20)
    assert length.words == 60 < length.raw_words
    assert "was cut" in length.notes[0] and f"{length.budget.limit} characters" in length.notes[0]
    english = crosssum.choose_length(crosssum.load(sample_folder("ferry"), "en"), gamma=20)
    assert f"cut from {english.raw_words} to 60 words" in english.notes[0]
    assert "γ is held below" in length.notes[1]


def test_rate_distortion_worked_by_hand():
    cluster = from_texts("Rivers rose. Dams broke.")
    summary = crosssum.summarize(cluster, "pbes", crosssum.Budget(1, "sentences"))
    score = loss(cluster, summary.versions)
    assert score.rate == pytest.approx(np.log(2))
    assert score.distortion == pytest.approx(0.75 * np.log(4 / 3))


def test_only_a_large_cluster_has_an_inner_minimum(typhoon, ferry):
    assert inner_minimum(curve(typhoon, Settings("linear")))
    assert inner_minimum(curve(ferry, Settings("linear"))) is None
