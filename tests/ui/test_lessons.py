"""What the lessons and the search's steps say is true of the samples."""

import re
from itertools import pairwise

import numpy as np
from streamlit.testing.v1 import AppTest

from crosssum import Edits, summarize
from crosssum.cache import APP_FOLDER
from crosssum.ui.controls import slider_values
from crosssum.ui.learn.lessons import HIGHEST_THRESHOLD
from crosssum.workspace.samples import prepared_sample


def sample(name):
    return prepared_sample(name, "zh")


def reason(search, step):
    return search.problem.plan.required.get(search.steps[step - 1].version.sentence, "best")


def test_a_step_is_explained_by_what_decided_it():
    ferry = sample("ferry")
    left_out = max(set(ferry.body) - {v.sentence for v in summarize(ferry).versions})
    pin = Edits().pin(ferry.places[left_out])
    assert [reason(summarize(ferry).search, n) for n in (1, 2, 3)] == [
        "beginning",
        "ending",
        "best",
    ]
    assert reason(summarize(ferry, "pbes").search, 1) == "best"
    assert reason(summarize(ferry, edits=pin).search, 1) == "pin"
    assert reason(summarize(sample("typhoon"), focus="measles").search, 1) == "focus"


def lesson(name):
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120).run()
    app.session_state.visit.view.choices["lesson"] = name
    return app.switch_page("pages/Learn.py").run()


def numbers(app, pattern):
    text = " ".join(element.proto.body for element in app.get("html"))
    return [float(number.replace(",", "")) for number in re.search(pattern, text).groups()]


def test_hardly_anything_grows_at_any_threshold_and_the_highest_leaves_scraps():
    app, scores, shares = lesson("fragments"), {}, {}
    for threshold in np.arange(0, HIGHEST_THRESHOLD + 0.1, 0.25).tolist():
        app.slider[0].set_value(threshold).run()
        seeds, phrases, joined = numbers(
            app, r"([\d,]+) of the ([\d,]+) phrases are seeds, and (\d+)"
        )
        assert joined < phrases / 100
        assert threshold > 1 or seeds > phrases / 2
        scores[threshold] = float(re.search(r"F = ([\d.]+)", app.latex[0].value)[1])
        [shares[threshold]] = numbers(app, r"keeps (\d+)%")
    assert all(scores[t] > scores[1] and shares[t] < shares[1] for t in scores if t > 1)
    assert shares[HIGHEST_THRESHOLD] < shares[1] / 2


def test_every_step_of_gamma_lengthens_the_summary_but_far_less_than_in_proportion():
    app, words = lesson("beta-process"), []
    for gamma in slider_values("gamma", 1.0):
        app.select_slider[0].set_value(gamma).run()
        words += numbers(app, r"keeps (\d+) words")
    assert all(a < b for a, b in pairwise(words)) and words[-1] < 2 * words[0]
    typhoon_source, serial_source, serial = numbers(
        app, r"have ([\d,]+) words.*only ([\d,]+) and gets (\d+)"
    )
    assert serial_source < typhoon_source and serial > words[slider_values("gamma", 1.0).index(1)]
