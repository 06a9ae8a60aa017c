"""From a cluster, a method and settings to the engine's problem, and a whole run on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from time import perf_counter

import numpy as np

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.arrays import Ints
from crosssum.engine.compression import Compressions, Grow
from crosssum.engine.greedy import greedy
from crosssum.engine.local_search import Move, improve
from crosssum.engine.objective import Objective, powers
from crosssum.engine.partial import Partial, Step
from crosssum.engine.problem import Problem, Rules
from crosssum.engine.text import Text, Version
from crosssum.errors import InputError, Message, checkpoint, not_a_value
from crosssum.news.demands import Demands
from crosssum.news.methods import Method, Ranking
from crosssum.news.offers import Request
from crosssum.news.plan import Plan, plan
from crosssum.news.story import story_of
from crosssum.settings import UNIT_NAMES, Budget, Settings, Unit, as_place

MOST_MISSES = 10  # looking further down a ranking for a sentence that fits would only find scraps
_KEPT_WHOLE = Message("No phrase is dense enough for Algorithm 2, so sentences are kept whole.")
_ALL_BANNED = Message("Every sentence is banned, or has a superseded figure. Allow at least one.")
_remembered_plan = once_per_cluster(plan)


@dataclass(frozen=True, eq=False)
class ClusterProblem(Problem):
    """The engine's problem, with what it was made from."""

    cluster: Cluster
    method: Method
    unit: Unit
    demands: Demands
    plan: Plan
    compress: Grow | None
    notes: tuple[Message, ...]

    @cached_property
    def has_an_answer(self) -> bool:
        return bool(self.rules.required or self.after(()).options().allowed.any())

    def counts(self, summary: Sequence[Version]) -> Ints:
        """How often the summary has each concept."""
        return self.text.totals(summary)[0]

    def after(self, summary: Sequence[Version]) -> Partial:
        so_far, table = Partial(self, self.compress), self.text.table(summary)
        for row in range(len(table)):
            so_far.add(table, row)
        return so_far


def build_problem(
    cluster: Cluster,
    text: Text,
    method: Method,
    settings: Settings,
    budget: Budget,
    demands: Demands,
) -> ClusterProblem:
    """With Algorithm 2, sentences are kept whole if it offers none that fits."""
    objective = Objective(text.weights, powers(settings.d), settings.eta)
    # A plan is remembered by the parts that it reads, so the weights and the ranking are left out.
    request = Request(text, replace(method, weights="paper", ranking=None), budget, demands)
    problem = _planned(cluster, method, objective, request)
    if method.compress and not problem.has_an_answer:
        uncut = request._replace(method=replace(request.method, deletions="none"))
        problem = _planned(cluster, method, objective, uncut)
        problem = replace(problem, notes=(_KEPT_WHOLE, *problem.notes))
    if problem.has_an_answer:
        return problem
    if not problem.rules.versions:
        raise InputError(_ALL_BANNED)
    raise InputError(
        "No sentence fits a budget of {limit} {unit}: the shortest needs {least}.",
        limit=budget.limit,
        unit=UNIT_NAMES[budget.unit],
        least=int(problem.costs_of(problem.rules.table).min()),
    )


def _planned(
    cluster: Cluster, method: Method, objective: Objective, request: Request
) -> ClusterProblem:
    text, budget, demands = request.text, request.budget, request.demands
    common = text, objective, budget.limit, story_of(cluster).costs.get(budget.unit)
    if compress := request.method.compress:
        asked = chain(demands.wanted, *(holders for _, holders in demands.topics))
        bare = Problem(*common, Rules(text, sorted(dict(asked))))
        offer = Compressions(bare, compress).offer(np.zeros_like(text.weights, np.intp))
        request = request._replace(grown=tuple(map(offer.version, range(len(offer)))))
    # A user's function may answer differently next time, so its plan is made anew.
    made = (plan if callable(request.method.deletions) else _remembered_plan)(cluster, request)
    notes = (*dict.fromkeys(made.refused), *made.notes, *demands.notes)
    return ClusterProblem(
        *common, made.rules, cluster, method, budget.unit, demands, made, compress, notes
    )


@dataclass(frozen=True)
class Search:
    """The record of how a run went."""

    problem: ClusterProblem
    r: float
    greedy: tuple[Version, ...]  # Algorithm 1's result
    steps: tuple[Step, ...]
    moves: tuple[Move, ...]
    seconds: float

    @property
    def result(self) -> tuple[Version, ...]:
        return self.moves[-1].summary if self.moves else self.greedy


def run_search(problem: ClusterProblem, r: float) -> Search:
    began = perf_counter()
    run = greedy(problem, r, problem.compress, checkpoint)
    # It starts from the steps, since line 12's single sentence would leave it nothing to swap.
    start = [step.version for step in run.steps]
    moves: tuple[Move, ...] = ()
    if problem.method.local_search:
        found = improve(problem, start, r, problem.compress, checkpoint)
        moves = tuple(move for move in found if move.value > run.value)
    return Search(problem, r, run.summary, run.steps, moves, perf_counter() - began)


def fill(problem: ClusterProblem, ranking: Ranking) -> list[Version]:
    """The pins, and then each sentence of the ranking that still fits."""
    index_of = {place: index for index, place in enumerate(problem.cluster.places)}
    if not hasattr(given := ranking(problem.cluster), "__iter__"):
        raise not_a_value("ranking", given)
    places = [as_place(place, "ranking") for place in given]
    if unknown := next((place for place in places if place not in index_of), None):
        raise InputError("The ranking names {place}, which is no sentence.", place=tuple(unknown))
    rules = problem.rules
    row_of = {version.sentence: row for row, version in enumerate(rules.versions)}
    ranked = dict.fromkeys([*rules.required, *map(index_of.__getitem__, places)])
    if not (rows := [row_of[index] for index in ranked if index in row_of]):
        raise InputError("The ranking names no sentence that a summary may use.")
    summary, prices, room, misses = [], problem.costs_of(rules.table), problem.budget, 0
    for row in rows:
        if prices[row] <= room:
            summary.append(rules.versions[row])
            room -= prices[row]
        elif summary:
            misses += 1
            if misses == MOST_MISSES:
                break
    return summary or [rules.versions[min(row_of.values(), key=prices.__getitem__)]]
