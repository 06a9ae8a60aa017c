"""A whole run of a method: a search, with the record of how it went, or else a ranking."""

from dataclasses import dataclass
from time import perf_counter

from crosssum.edits import as_place
from crosssum.errors import InputError, not_a_value
from crosssum.selection.greedy import Step, greedy
from crosssum.selection.local_search import Move, improve
from crosssum.selection.methods import Ranking
from crosssum.selection.problem import Problem
from crosssum.selection.versions import Version

# Looking further down a ranking for a sentence that fits would only find scraps.
MOST_MISSES = 10


@dataclass(frozen=True)
class Search:
    problem: Problem
    r: float
    greedy: tuple[Version, ...]  # Algorithm 1's result
    steps: tuple[Step, ...]
    single: Step  # the best summary of one sentence
    moves: tuple[Move, ...]
    seconds: float

    @property
    def result(self) -> tuple[Version, ...]:
        return self.moves[-1].summary if self.moves else self.greedy


def run_search(problem: Problem, r: float) -> Search:
    began = perf_counter()
    found = greedy(problem, r)
    # It starts from the steps, since line 12's single sentence would leave it nothing to swap.
    start = [step.version for step in found.steps]
    moves = improve(problem, start) if problem.method.local_search else []
    if len(found.summary) < len(start):
        moves = [move for move in moves if move.value > found.single.gain]
    return Search(problem, r, *found, tuple(moves), perf_counter() - began)


def fill(problem: Problem, ranking: Ranking) -> list[Version]:
    """The pins, and then each sentence of the ranking that still fits."""
    table, costs = (
        problem.candidates.first_offer,
        problem.candidates.first_offer.sizes[problem.budget.unit],
    )
    usable = [row for row, index in enumerate(table.sentences) if problem.eligible[index]]
    row_of = {int(table.sentences[row]): row for row in usable}
    ranked = dict.fromkeys([*problem.pinned, *_ranked(problem, ranking)])
    rows = [row_of[index] for index in ranked if index in row_of]
    if not rows:
        raise InputError("The ranking names no sentence that a summary may use.")
    summary: list[Version] = []
    room, misses = float(problem.budget.limit), 0
    for row in rows:
        if costs[row] <= room:
            summary.append(table.version(row))
            room -= costs[row]
        elif summary and (misses := misses + 1) == MOST_MISSES:
            break
    return summary or [table.version(min(usable, key=costs.__getitem__))]


def _ranked(problem: Problem, ranking: Ranking) -> list[int]:
    index_of = {place: index for index, place in enumerate(problem.cluster.places)}
    given = ranking(problem.cluster)
    if not hasattr(given, "__iter__"):
        raise not_a_value("ranking", given)
    places = [as_place(place, "ranking") for place in given]
    if unknown := next((place for place in places if place not in index_of), None):
        raise InputError("The ranking names {place}, which is no sentence.", place=tuple(unknown))
    return [index_of[place] for place in places]
