import gc
import random
import weakref
from dataclasses import replace
from functools import partial
from itertools import combinations, product

import pytest

import crosssum
from crosssum import Budget, Edits, Method
from crosssum.cluster import Cluster, Document, Phrase, Sentence
from crosssum.engine.text import Version
from crosssum.news.methods import PRESETS
from crosssum.text.words import count_chars
from tests import oracles
from tests.clusters import from_texts, random_cluster

METHODS = ["pbes", "pbcs", "pbcs-plus"]


def by_hand(*documents):
    """Documents of one sentence, whose phrases are given as word+word:source position."""

    def phrase(text):
        words, at = text.split(":")
        words = tuple(words.split("+"))
        return Phrase(" ".join(words) + " ", words, int(at), int(at) + len(words) - 1)

    sentences = (Sentence(t, None, phrases=tuple(map(phrase, t.split()))) for t in documents)
    return Cluster(tuple(Document(str(n), (s,)) for n, s in enumerate(sentences)), "en")


def test_objective_worked_by_hand():
    cluster = by_hand("dam:0 broke:1", "dam:0 broke:1 today:4", "old+dam:0 held:2")
    value = crosssum.summarize(cluster, "pbes", Budget(99)).problem.value
    first, second = Version(0, (0, 1)), Version(1, (0, 1, 2))
    assert value([first]) == 7  # dam 3, broke 2, "dam broke" 2
    # The same again at half, today 1, "broke today" 1, and a jump of 2 words at -0.5.
    assert value([first, second]) == 7 + 3.5 + 2 - 1
    # Across a gap: dam 3, today 1, no bigram, and a jump of 3 words.
    assert value([Version(1, (0, 2))]) == 4 - 1.5
    # The mean of old 1 and dam 3, and the bigram inside the phrase.
    assert value([Version(2, (0,))]) == 2 + 1


@pytest.mark.parametrize("method", ["pbes", "pbcs"])
@pytest.mark.parametrize("seed", range(40))
def test_the_search_equals_a_naive_reading_of_the_paper(method, seed):
    rng = random.Random(seed)
    cluster = random_cluster(seed, documents=4, sentences=2, most_phrases=5)
    budget = rng.choice([Budget(rng.randint(10, 24), "words"), Budget(3, "sentences"), Budget(150)])
    d, eta, r = rng.choice([0, 0.3, 0.5, 1]), rng.choice([0, -0.5, -3]), rng.choice([0, 0.5, 1, 2])
    threshold = rng.choice([1, 2, 3])
    paper = oracles.paper(cluster, d, eta)
    found = crosssum.summarize(
        cluster, replace(PRESETS[method], threshold=threshold), budget, d=d, eta=eta, r=r
    )
    cost = partial(oracles.size, cluster, unit=budget.unit)
    naive = paper.algorithm_1(budget.limit, cost, r, threshold if found.problem.compress else None)
    assert list(found.search.greedy) == naive
    assert found.objective == pytest.approx(paper.F(found.versions))


def test_the_worked_example_of_the_docs():
    cluster = by_hand("dam:0 broke:1", "dam:0 broke:1 today:2", "dam:0 held:1")
    arguments = cluster, "pbes", Budget(5, "words")
    assert [step.gain for step in crosssum.summarize(*arguments).search.steps] == [7, 5.5]
    assert [f(*arguments, d=0).objective for f in (crosssum.summarize, crosssum.optimum)] == [9, 11]


def test_line_12_prefers_one_rich_sentence_to_a_dense_scrap():
    rich = "dam:0 broke:1 after:2 rain:3"
    cluster = by_hand("flood:0", "flood:0", "flood:0", "flood:0", rich)
    summary = crosssum.summarize(cluster, "pbes", Budget(4, "words"), d=0)
    assert [(step.version.sentence, step.gain) for step in summary.search.steps] == [(0, 4)]
    assert (summary.text, summary.objective) == ("Dam broke after rain.", 4 + 3)


def test_local_search_swaps_a_dense_sentence_for_one_that_uses_the_room():
    cluster = by_hand("flood:0", "storm:0", "dam:0 broke:1 overnight:2")
    own = {"flood": 9, "storm": 3, "dam": 2, "broke": 2, "overnight": 2}
    method = Method(
        weights=lambda _, concepts: [own.get(c.text, 0) for c in concepts], self_contained=False
    )
    search = crosssum.summarize(cluster, method, Budget(4, "words")).search
    assert [version.sentence for version in search.greedy] == [0, 1]
    assert [([v.sentence for v in move.summary], move.value) for move in search.moves] == [
        ([0, 2], 15)
    ]


def brute_force(summary):
    problem, rules = summary.problem, summary.problem.rules

    def choices(index):
        phrases = range(len(problem.cluster.sentences[index].phrases))
        if problem.method.deletions == "algorithm-2":
            return [Version(index, c) for n in phrases for c in combinations(phrases, n + 1)]
        return rules.cuts[index]

    summaries = product(*([None, *choices(index)] for index in rules.eligible))
    value = oracles.objective_of(problem)
    return max(
        value(picks)
        for picks in ([version for version in some if version] for some in summaries)
        if picks and oracles.size(problem.cluster, picks, problem.unit) <= problem.budget
        if oracles.keeps_the_rules(rules, picks)
    )


@pytest.mark.parametrize("method", [*METHODS, Method(deletions="algorithm-2", no_repeats=False)])
@pytest.mark.parametrize("seed", range(16))
def test_ilp_equals_brute_force_and_is_never_below_the_search(method, seed):
    rng = random.Random(seed)
    cluster = random_cluster(
        seed, documents=6 if method in ("pbes", "pbcs-plus") else 4, sentences=1
    )
    budget = rng.choice([Budget(rng.randint(6, 12), "words"), Budget(2, "sentences"), Budget(80)])
    settings = {"d": rng.choice([0, 0.3, 1]), "eta": rng.choice([0, -0.5, -3]), "r": seed % 3}
    if seed % 2:
        a, b, c = rng.sample(range(4), 3)
        forced = (cluster.places[c], 0, cluster.sentences[c].phrases[0].text, seed % 4 == 1)
        settings["edits"] = Edits([cluster.places[a]], [cluster.places[b]], [forced])
    summary = crosssum.summarize(cluster, method, budget, **settings)
    best = crosssum.optimum(cluster, method, budget, **settings)
    assert best.proven and oracles.keeps_the_rules(summary.problem.rules, summary.versions)
    assert best.objective == pytest.approx(brute_force(summary)) == best.bound
    assert best.objective >= summary.objective
    assert max(best.summary.size(), summary.size()) <= budget.limit


def test_an_ilp_out_of_time_gives_the_search_and_a_bound(typhoon):
    best = crosssum.optimum(typhoon, "pbcs", Budget(200), time_limit=0)
    assert not best.proven
    assert best.bound > best.objective == crosssum.summarize(typhoon, "pbcs", Budget(200)).objective


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("d", [0, 0.5, 1])
def test_the_steps_gains_add_up_to_the_objective(typhoon, method, d):
    search = crosssum.summarize(typhoon, method, Budget(120), d=d).search
    value = oracles.objective_of(search.problem)
    versions = [step.version for step in search.steps]
    assert sum(step.gain for step in search.steps) == pytest.approx(value(versions))
    assert all(move.value == pytest.approx(value(move.summary)) for move in search.moves)


def test_local_search_never_undoes_what_r_asks_for(typhoon):
    for limit in range(100, 500, 40):
        long, short = (
            crosssum.summarize(typhoon, budget=Budget(limit), r=r).search for r in (0, 2)
        )
        assert len(long.result) <= len(long.steps) and len(short.result) >= len(short.steps)


def test_r_and_eta_do_what_their_labels_say(typhoon):
    def at(**settings):
        return crosssum.summarize(typhoon, budget=Budget(300), **settings)

    def distortion(summary):
        return summary.problem.text.table(summary.versions).distortion.sum()

    assert len(at(r=2).versions) >= 1.25 * len(at(r=0).versions)
    assert distortion(at(eta=-3)) < 0.8 * distortion(at(eta=0))


def test_the_papers_method_keeps_most_of_each_sentence(typhoon, ferry):
    summary = crosssum.summarize(typhoon, "pbcs", Budget(300))
    assert 0.65 < summary.size() / sum(count_chars(s.source.chinese) for s in summary.sentences) < 1
    assert crosssum.summarize(ferry, "pbcs").objective > 0.6 * crosssum.optimum(ferry, "pbcs").bound


def test_a_cluster_is_freed_with_all_that_was_worked_out_for_it():
    cluster = from_texts("The dam broke on Monday. Nine died.", "The dam broke, killing nine.")
    gc.disable()  # the app collects no garbage after a run
    try:
        assert all(crosssum.summarize(cluster, method).sentences for method in [*METHODS, "mmr"])
        alive, cluster = weakref.ref(cluster), None
        assert alive() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "ends", [{"d": 0, "eta": -3, "r": 2, "gamma": 0.1}, {"d": 1, "eta": 0, "r": 0, "alpha": 30}]
)
def test_the_clean_text_is_within_the_budget_at_both_ends_of_the_sliders(typhoon, method, ends):
    summary = crosssum.summarize(typhoon, method, **ends)
    assert 0 < count_chars(summary.text) == summary.size() <= summary.budget.limit
    assert len({sentence.place for sentence in summary.sentences}) == len(summary.sentences)


@pytest.mark.parametrize("method", METHODS)
def test_english_words_are_counted_between_spaces(method):
    cluster = crosssum.load("sample_data/library", language="en")
    summary = crosssum.summarize(cluster, method, Budget(50, "words"))
    assert 25 < len(summary.text.split()) <= 50


@pytest.mark.parametrize("method", METHODS)
def test_one_sentence_is_its_own_summary(method):
    assert crosssum.summarize(from_texts("It rained."), method, eta=-3).text == "It rained."


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"budget": Budget(2)}, "the shortest needs"),
        ({"d": 1.5}, "d must be from 0 to 1"),
        ({"eta": float("nan")}, "eta must be"),
        ({"method": "best"}, "no method called best"),
        ({"budget": 300}, "budget looks like"),
    ],
)
def test_unusable_settings_name_their_cause(ferry, settings, cause):
    with pytest.raises(crosssum.InputError, match=cause):
        crosssum.summarize(ferry, **settings)


def test_the_papers_method_is_near_the_best_of_its_own_cuts(typhoon):
    summary = crosssum.summarize(typhoon, "pbcs", Budget(150))
    fair, free = (
        crosssum.optimum(typhoon, "pbcs", Budget(150), cuts=c) for c in ("proposed", "any")
    )
    assert 0.85 * fair.objective < summary.objective <= fair.objective < 0.9 * free.objective
    assert {p.reason for s in fair.summary.sentences for p in s.phrases} == {None, "density"}
    with pytest.raises(crosssum.InputError, match="cuts"):
        crosssum.optimum(typhoon, "pbcs", cuts="some")
