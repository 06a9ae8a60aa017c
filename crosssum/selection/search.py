"""A whole run of a phrase-based method, with the record of how it went."""

from dataclasses import dataclass
from time import perf_counter

from crosssum.selection.greedy import Draft, Step, single_best
from crosssum.selection.local_search import Move, improve
from crosssum.selection.objective import Version
from crosssum.selection.problem import Problem


@dataclass(frozen=True)
class Search:
    problem: Problem
    r: float
    steps: tuple[Step, ...]
    single: Step  # the best summary of one sentence
    greedy: tuple[Version, ...]  # Algorithm 1's result
    moves: tuple[Move, ...]
    seconds: float

    @property
    def result(self) -> tuple[Version, ...]:
        return self.moves[-1].summary if self.moves else self.greedy


def run_search(problem: Problem, r: float, local_search: bool) -> Search:
    began = perf_counter()
    steps, single = Draft(problem).fill(r), single_best(problem)
    greedy = tuple(step.version for step in steps)
    if not steps or (single.gain > sum(step.gain for step in steps) and not problem.pinned):
        greedy = (single.version,)  # line 12
    moves = improve(problem, greedy) if local_search and problem.preset.local_search else []
    return Search(problem, r, tuple(steps), single, greedy, tuple(moves), perf_counter() - began)
