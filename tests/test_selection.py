import random
from itertools import combinations, product

import pytest

import crosssum
from crosssum import Budget
from crosssum.cluster import Cluster, Document, Phrase, Sentence
from crosssum.language.words import count_chars
from crosssum.selection.candidates import licensed_versions
from crosssum.selection.compression import grow
from crosssum.selection.concepts import concepts_of
from crosssum.selection.objective import Objective
from tests.clusters import from_texts, random_cluster

METHODS = ["pbes", "pbcs", "pbcs-plus"]


def by_hand(*documents):
    """Documents of one sentence, whose one-word phrases are given as word:source position."""

    def sentence(text):
        pairs = [part.split(":") for part in text.split()]
        phrases = tuple(Phrase(f"{word} ", (word,), int(at), int(at)) for word, at in pairs)
        return Sentence(text, None, phrases=phrases)

    made = tuple(Document(str(n), (sentence(text),)) for n, text in enumerate(documents))
    cluster = Cluster(made, "en")
    return Objective(cluster, concepts_of(cluster, "paper"), d=0.5, eta=-0.5)


def test_objective_worked_by_hand():
    objective = by_hand("dam:0 broke:1", "dam:0 broke:1 today:4", "dam:0 held:1")
    first, second = objective.version(0), objective.version(1)
    # dam 3, broke 2, "dam broke" 2
    assert objective.value([first]) == 7
    # The same again at half, today 1, "broke today" 1, and a jump of 2 words at -0.5.
    assert objective.value([first, second]) == 7 + 3.5 + 2 - 1
    assert objective.terms(second, objective.worth([first])) == (3.5, 2, -1)
    # Across a gap: dam 3, today 1, no bigram, and a jump of 3 words.
    assert objective.value([objective.version(1, [0, 2])]) == 4 - 1.5


def test_algorithm_2_worked_by_hand():
    objective = by_hand("old:0 dam:1 broke:2 today:3", "dam:0 broke:1", "dam:0 held:1")
    # With costs of 2 only dam (3/2) is a seed. broke joins if (2 + 2)/(2 + its cost) > 1.
    assert grow(objective, 0, objective.concepts.weights, [2, 2, 2, 2]) == {1: 0}
    # At a cost of 1 both are seeds; old gives (1 + 1)/2, which is not above 1.
    assert grow(objective, 0, objective.concepts.weights, [1, 1, 1, 1]) == {1: 0, 2: 0}
    objective = by_hand("dam:0 broke:1", "dam:0 broke:1", "dam:0 held:1")
    assert grow(objective, 0, objective.concepts.weights, [1, 2]) == {0: 0, 1: 1}


def brute_force(problem):
    def choices(index):
        sentence = problem.cluster.sentences[index]
        phrases = range(len(sentence.phrases))
        kept = {
            "none": [phrases],
            "rules": licensed_versions(sentence),
            "algorithm-2": [c for n in phrases for c in combinations(phrases, n + 1)],
        }[problem.preset.deletions]
        return [None, *(problem.objective.version(index, some) for some in kept)]

    values = []
    for picks in product(*map(choices, problem.candidates)):
        summary = [version for version in picks if version]
        repeats = any(
            b.sentence in problem.closed_by(a.sentence) for a, b in combinations(summary, 2)
        )
        if summary and problem.cost(summary) <= problem.budget.limit and not repeats:
            values.append(problem.objective.value(summary))
    return max(values)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(20))
def test_ilp_equals_brute_force_and_is_never_below_the_search(method, seed):
    rng = random.Random(seed)
    cluster = random_cluster(seed, documents=4 if method == "pbcs" else 6, sentences=1)
    budget = rng.choice([Budget(rng.randint(6, 12), "words"), Budget(2, "sentences"), Budget(80)])
    settings = {"d": rng.choice([0, 0.3, 1]), "eta": rng.choice([0, -0.5, -3]), "r": seed % 3}
    summary = crosssum.summarize(cluster, method, budget, **settings)
    best = crosssum.optimum(cluster, method, budget, **settings)
    assert best.proven
    assert best.objective == pytest.approx(brute_force(summary.problem)) == best.bound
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
    objective = search.problem.objective
    versions = [step.version for step in search.steps]
    assert sum(step.gain for step in search.steps) == pytest.approx(objective.value(versions))
    assert all(move.value == pytest.approx(objective.value(move.summary)) for move in search.moves)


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
