"""What the lessons and the search's steps say is true of the samples."""

from dataclasses import replace

from crosssum import Budget, Edits, summarize
from crosssum.news.methods import PRESETS
from crosssum.news.summary import kept_share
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


def test_the_highest_threshold_scores_more_with_less_of_each_sentence():
    methods = (replace(PRESETS["pbcs"], threshold=threshold) for threshold in (1, 4))
    usual, strict = (summarize(sample("typhoon"), method, Budget(100)) for method in methods)
    assert strict.objective > usual.objective
    assert kept_share(strict) < kept_share(usual) / 2
