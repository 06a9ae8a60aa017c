from itertools import product

import pytest

import crosssum
from crosssum import Budget, Edits, Method


def places(summary):
    return [sentence.place for sentence in summary.sentences]


def test_as_it_comes_it_is_the_default(typhoon):
    assert crosssum.summarize(typhoon, Method()).text == crosssum.summarize(typhoon).text


@pytest.mark.parametrize(
    ("weights", "deletions", "filters", "local_search"),
    list(product(["paper", "positional"], ["none", "algorithm-2", "rules"], *[[False, True]] * 2)),
)
def test_its_parts_combine_freely(ferry, weights, deletions, filters, local_search):
    method = Method(
        weights=weights,
        deletions=deletions,
        self_contained=filters,
        no_repeats=filters,
        local_search=local_search,
    )
    summary, best = (f(ferry, method, Budget(80)) for f in (crosssum.summarize, crosssum.optimum))
    assert best.proven and 0 < summary.objective <= best.objective + 1e-9
    assert local_search or not summary.search.moves
    if deletions == "none":
        assert all(phrase.kept for s in best.summary.sentences for phrase in s.phrases)


def test_the_optimum_does_not_depend_on_the_threshold(ferry):
    methods = (Method(deletions="algorithm-2", threshold=threshold) for threshold in (1, 1000))
    usual, strict = (crosssum.optimum(ferry, method, Budget(30)).objective for method in methods)
    assert strict == pytest.approx(usual)


def test_each_filter_has_its_own_switch(ferry):
    def text(**switches):
        return crosssum.summarize(ferry, Method(**switches), Budget(999), d=0.8).text

    assert (text().count("海岸警卫队"), text(no_repeats=False).count("海岸警卫队")) == (1, 2)


@pytest.mark.parametrize(("language", "word"), [("zh", "雷达"), ("en", "investigators")])
def test_a_users_weights_see_words_as_they_are_written(language, word):
    cluster = crosssum.load(crosssum.sample_folder("ferry"), language)
    method = Method(weights=lambda _, concepts: [7 * (c.text == word) for c in concepts])
    summary = crosssum.summarize(cluster, method, eta=0)
    assert word in summary.text.lower() and summary.objective == 7


def test_a_users_weights_are_asked_for_each_time(ferry):
    liked = []
    method = Method(
        weights=lambda _, concepts: [c.text in liked for c in concepts], self_contained=False
    )
    for word in "雷达", "轻伤":
        liked[:] = [word]
        assert word in crosssum.summarize(ferry, method, eta=0).text


def test_a_ranking_takes_whole_sentences_and_passes_over_headings_and_bans(ferry):
    method = Method(
        ranking=lambda _: [("01", 0), ("01", 1), ("03", 3), ("02", 2), ("01", 2), ("01", 3)]
    )
    summary = crosssum.summarize(
        ferry, method, Budget(3, "sentences"), edits=Edits(banned=[("01", 1)])
    )
    assert set(places(summary)) == {("03", 3), ("02", 2), ("01", 2)}
    assert "然而" in summary.text


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"weights": "idf"}, "idf is not a value for weights"),
        ({"deletions": None}, "not a value for deletions"),
        ({"deletions": lambda _: None}, "not a value for deletions"),
        ({"deletions": lambda _: [(0, 99)]}, "not a value for deletions"),
        ({"threshold": float("nan")}, "not a value for threshold"),
        ({"no_repeats": "no"}, "not a value for no_repeats"),
        ({"ranking": [("01", 1)]}, "not a value for ranking"),
        ({"weights": lambda _, concepts: [1]}, "a number from 0 up for each"),
        ({"weights": lambda _, concepts: [-1] * len(concepts)}, "a number from 0 up for each"),
        ({"weights": lambda _, concepts: None}, "a number from 0 up for each"),
        ({"ranking": lambda _: None}, "not a value for ranking"),
        ({"ranking": lambda _: [3]}, "not a value for ranking"),
        ({"weights": lambda _, concepts: dict.fromkeys(range(len(concepts)))}, "a number from 0"),
        ({"ranking": lambda _: []}, "names no sentence that"),
        ({"ranking": lambda _: [("01", 0)]}, "names no sentence that"),
        ({"ranking": lambda _: [("09", 1)]}, "no sentence"),
    ],
)
def test_an_unusable_part_is_named(ferry, parts, cause):
    with pytest.raises(crosssum.InputError, match=cause):
        crosssum.summarize(ferry, Method(**parts))


def test_a_users_deletions_go_through_the_search_the_ilp_and_the_text(ferry):
    def without_days(sentence):
        return [(n, n + 1) for n, phrase in enumerate(sentence.phrases) if "周" in phrase.text]

    method, budget = Method(deletions=without_days, no_repeats=False), Budget(12)
    for summary in (
        crosssum.summarize(ferry, method, budget),
        crosssum.optimum(ferry, method, budget).summary,
    ):
        assert summary.text == "一艘渡轮在马洛岛附近搁浅。"
        assert [(p.text, p.reason) for p in summary.sentences[0].phrases if not p.kept] == [
            ("周一", "own")
        ]
