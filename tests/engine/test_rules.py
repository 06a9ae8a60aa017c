"""Every search keeps to a problem's rules, and the ILP finds the best summary that does."""

import random
from dataclasses import replace
from itertools import combinations, product

import pytest

from crosssum import engine
from crosssum.engine.compression import Compressions, among_proposed
from crosssum.engine.local_search import improve
from crosssum.engine.naive import Paper
from crosssum.engine.objective import Objective, powers
from crosssum.engine.problem import Problem, Rules, Span
from crosssum.engine.text import Phrase, Text, Version, paper_weights
from tests.engine.test_public import naive, random_articles


def ruled(seed):
    """Five sentences with a few cuts each. One or two are required, one needs another, two conflict."""
    rng = random.Random(seed)
    toy = engine.example(random_articles(seed, 5), 17, rng.choice([0, 0.5, 1]), rng.choice([0, -1]))

    def some_cuts(sentence):
        kept = toy.text.whole(sentence).kept
        every = [cut for size in kept for cut in combinations(kept, size + 1)]
        return [Version(sentence, cut) for cut in rng.sample(every, min(len(every), 3))]

    cuts = {sentence: some_cuts(sentence) for sentence in range(5)}
    conflict = Span(3, 0, 1), Span(4, 0, len(toy.text.sentences[4]))
    return replace(
        toy, rules=Rules(toy.text, None, cuts, {}, [0, 1][: 1 + seed % 2], {2: 3}, [conflict])
    )


def is_allowed(problem, summary):
    rules, used = problem.rules, {version.sentence for version in summary}
    return (
        len(used) == len(summary)
        and problem.cost(summary) <= problem.budget
        and all(version in rules.cuts[version.sentence] for version in summary)
        and used >= {*rules.required, *(rules.needs.get(sentence, sentence) for sentence in used)}
        and not any(all(any(map(span.is_in, summary)) for span in pair) for pair in rules.conflicts)
    )


def best_value(problem):
    picks = product(*([None, *own] for own in problem.rules.cuts.values()))
    summaries = ([version for version in some if version] for some in picks)
    return max(naive(problem).F(own) for own in summaries if own and is_allowed(problem, own))


@pytest.mark.parametrize("seed", range(20))
def test_each_search_keeps_the_rules_and_the_ilp_equals_brute_force(seed):
    problem = ruled(seed)
    run, paper = engine.greedy(problem), naive(problem)
    moves = improve(problem, [step.version for step in run.steps])
    best = engine.ilp(problem, known=run.summary)
    for found in run, *moves, best:
        assert is_allowed(problem, found.summary)
        assert found.value == pytest.approx(paper.F(found.summary))
    assert best.proven and best.value == pytest.approx(best_value(problem))


def test_a_required_sentence_leaves_room_for_the_next():
    toy = engine.example(["dam|broke|today", "rain|fell"], budget=4, eta=0)
    cuts = {0: [Version(0, (0, 1, 2)), Version(0, (0, 1))], 1: [Version(1, (0, 1))]}
    run = engine.greedy(replace(toy, rules=Rules(toy.text, None, cuts, required=[0, 1])), r=0)
    assert run.summary == ((0, (0, 1)), (1, (0, 1)))


def test_line_12_prefers_one_rich_sentence_and_a_swap_finds_it_too():
    toy = engine.example([*["flood"] * 4, "dam|broke|after|rain"], budget=4, d=0)
    run = engine.greedy(toy)
    assert ([gain for _, gain in run.steps], run.value) == ([4], 4 + 3)
    assert [move.value for move in improve(toy, [run.steps[0].version])] == [7]


@pytest.mark.parametrize("seed", range(20))
def test_the_optimum_among_proposed_cuts_equals_brute_force(seed):
    toy = engine.example(random_articles(seed), 9)
    steps = [step.version for step in engine.greedy(toy, compress=engine.grow).steps]
    proposed, paper = among_proposed(toy, engine.grow, steps), naive(toy)
    for n, own in proposed.rules.cuts.items():
        grown = (paper.algorithm_2(n, steps[:done], 1) for done in range(len(steps) + 1))
        assert set(own) == {toy.text.whole(n), *(version for version in grown if version[1])}
    value = engine.ilp(proposed).value
    assert value == pytest.approx(best_value(proposed))
    assert toy.value(steps) - 1e-9 <= value <= engine.ilp(toy, compress=True).value + 1e-9


@pytest.mark.parametrize("seed", range(30))
def test_algorithm_2_equals_the_naive_one_where_the_source_is_reordered(seed):
    rng = random.Random(seed)

    def phrase():
        start = rng.randrange(4)
        return Phrase((rng.choice(["dam", "dam", "rain", str(rng.random())]),), start, start, 1)

    articles = [[[phrase() for _ in range(6)]] for _ in range(4)]
    text = Text([sentence for [sentence] in articles], paper_weights(articles))
    problem = Problem(text, Objective(text.weights, powers(0.7), -0.3), 99, None, Rules(text))
    paper, summary = Paper(articles, 0.7, -0.3), [text.whole(0)][: seed % 2]
    for threshold in 0.6, 1, 1.3, 1.7, 2.2:
        offer = Compressions(problem, engine.Grow(threshold)).offer(text.totals(summary)[0])
        grown = (paper.algorithm_2(n, summary, threshold) for n in range(4))
        assert [*map(offer.version, range(len(offer)))] == [own for own in grown if own[1]]


def test_forced_phrases_and_listed_cuts_bind_the_searches_that_may_cut():
    toy = engine.example(["dam|broke|today", "dam|broke", "dam|held"], budget=2)
    listed, forced = {0: [Version(0, (2,))]}, {(0, 0): False, (0, 2): True}
    problem = replace(toy, rules=Rules(toy.text, None, listed, forced, required=[0]))
    assert engine.ilp(problem, compress=True).summary[0] == (0, (2,))
    offer = Compressions(problem, engine.grow).offer(toy.text.totals([])[0])
    assert offer.sentences.tolist() == [1, 2, 0]
