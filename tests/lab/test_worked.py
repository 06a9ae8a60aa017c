"""The worked example's moments, against the paper as printed and against brute force."""

import random
from dataclasses import asdict, replace
from itertools import combinations, product

import pytest

from crosssum import InputError
from crosssum.lab.worked import Example, budget_for, worked
from crosssum.ui import strings
from crosssum.ui.learn.example import ready_example, shown
from crosssum.ui.learn.stepping import as_link, from_link
from tests.engine.test_public import naive, random_articles


def random_example(seed):
    rng = random.Random(seed)
    d, eta, r = rng.choice([0, 0.5, 1]), rng.choice([0, -0.5, -2]), rng.choice([0, 1, 2])
    text = "\n".join([*random_articles(seed, 3), "dam broke|rain"])
    return Example(
        text, float(d), float(eta), float(r), 9, seed % 3 > 0, rng.choice([0.75, 1.0, 1.25])
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_moments_follow_the_naive_reading_and_the_optimum_is_brute_forces(seed):
    example = random_example(seed)
    run, best, moments = found = worked(example)
    paper, toy = naive(run.problem), run.problem
    threshold = example.threshold if example.compress else None
    assert list(moments[-1].summary) == paper.algorithm_1(9, toy.cost, example.r, threshold)
    for moment in moments:
        S = list(moment.summary)
        assert f"<b>{round(paper.F(S), 2) + 0:g}</b>".replace("-", "−") in shown(
            found, moment, example
        )
        if moment.kind == "grown":
            assert moment.growth.kept == paper.algorithm_2(moment.growth.sentence, S, threshold)[1]
        if moment.kind == "choose":
            s = moment.options.table.version(moment.row)
            assert moment.options.gains[moment.row] == pytest.approx(paper.F([*S, s]) - paper.F(S))

    def choices(n):
        kept = toy.text.whole(n).kept
        sizes = range(1, len(kept) + 1) if example.compress else [len(kept)]
        return [None, *((n, cut) for size in sizes for cut in combinations(kept, size))]

    summaries = (list(filter(None, picks)) for picks in product(*map(choices, range(4))))
    assert best.value == pytest.approx(max(paper.F(S) for S in summaries if S and toy.cost(S) <= 9))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_ready_examples_show_what_they_are_named_for(language, monkeypatch):
    monkeypatch.setattr(strings, "interface_language", lambda: language)
    growths = [m for m in worked(ready_example("growing")).moments if m.growth and not m.summary]
    assert [m.lines for m in growths if m.growth.sentence == 0][1:4] == [(12, 13), (15, 16), (15,)]
    missing = worked(ready_example("greedy"))
    assert (missing.run.value, missing.best.value) == (9, 11)
    assert (
        worked(ready_example("cost")).run.summary[0]
        != worked(ready_example("first")).run.summary[0]
    )
    for eta, gain in (0, 6), (-1.5, 0):  # the answer to its question lies well within η's range
        options = worked(replace(ready_example("distortion"), eta=eta)).moments[0].options
        assert (options.table.distortion[0], options.gains[0]) == (4, gain)


def test_the_budget_follows_a_typed_text():
    text = "The old dam above the town broke on Monday.\nTeams searched the town.\nThe dam was old."
    assert budget_for(text) == 11
    assert worked(Example(text, budget=budget_for(text))).run.summary


def test_a_link_gives_the_same_example_and_a_users_text_stays_text():
    example = Example("<b>dam</b>|broke & fell\n\n大坝｜决口", d=0.25, compress=True, threshold=0.5)
    assert Example(**from_link(as_link(asdict(example)), Example(""))) == example
    found = worked(example)
    assert all("<b>dam" not in shown(found, moment, example) for moment in found.moments)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"my_text": "dam||broke"}, "Sentence 1 has a phrase with no word"),
        ({"my_text": " "}, "1 to 6 sentences"),
        ({"my_text": "a\n" * 7}, "1 to 6 sentences"),
        ({"my_text": "a|" * 9 + "a"}, "at most 8 phrases"),
        ({"my_budget": "1"}, "Raise the budget"),
        ({"my_budget": "x"}, "not a value"),
        ({"my_d": "nan"}, "d must be"),
    ],
)
def test_a_malformed_or_oversized_example_is_explained(link, cause):
    with pytest.raises(InputError, match=cause):
        worked(replace(ready_example("first"), **from_link(link, Example(""))))


def test_the_loop_ends_for_its_true_reason():
    *_, last_look, ending, _ = worked(ready_example("growing")).moments
    assert (last_look.growth.kept, ending.kind) == ((), "no_seeds")
    assert worked(ready_example("first")).moments[-2].kind == "no_room"
