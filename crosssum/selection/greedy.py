"""Algorithm 1 of Yao et al. (2015): add the version with the best gain for its cost, and repeat.

Unlike in the paper, a sentence is used once, and the run stops when no gain is positive.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.selection.objective import Version
from crosssum.selection.problem import Offer, Problem


class Step(NamedTuple):
    version: Version
    gain: float


class Draft:
    """A summary in the making, with what is needed to rank the next choices."""

    def __init__(self, problem: Problem, versions: Sequence[Version] = ()) -> None:
        self.problem = problem
        self.versions: list[Version] = []
        self.worth = problem.objective.concepts.weights.copy()
        self.room = problem.budget.limit
        self.open = np.ones(len(problem.cluster.sentences), dtype=bool)
        self.pins_to_place = dict(problem.pinned)
        for version in versions:
            self.add(version)

    def add(self, version: Version) -> None:
        self.versions.append(version)
        self.problem.objective.spend(self.worth, version.concepts)
        self.room -= self.problem.cost([version])
        self.open[self.problem.closed_by(version.sentence)] = False
        self.pins_to_place.pop(version.sentence, None)

    def ratios(self, r: float) -> tuple[Offer, Floats]:
        """Line 5's gain / cost^r for each version on offer; −∞ for those that cannot be added."""
        table, gains = offer = self.problem.offer(self.worth)
        costs = table.sizes(self.problem.budget.unit)
        if self.pins_to_place:  # pins go first, and each leaves room for the others
            pin, *others = self.pins_to_place
            room = self.room - sum(self.pins_to_place[other] for other in others)
            allowed = (table.sentences == pin) & (costs <= room)
        else:
            allowed = self.open[table.sentences] & (costs <= self.room) & (gains > 0)
        return offer, np.where(allowed, gains / table.sizes(self.problem.length_unit) ** r, -np.inf)

    def best(self, r: float) -> Step | None:
        (table, gains), ratios = self.ratios(r)
        if ratios.max(initial=-np.inf) == -np.inf:
            return None
        row = int(ratios.argmax())
        return Step(table.versions[row], float(gains[row]))

    def fill(self, r: float) -> list[Step]:
        """Lines 4–11."""
        steps = []
        while step := self.best(r):
            self.add(step.version)
            steps.append(step)
        return steps


def single_best(problem: Problem) -> Step:
    """Line 3. Its gain may be negative: a summary is never empty."""
    table, gains = problem.offer(problem.objective.concepts.weights)
    fits = table.sizes(problem.budget.unit) <= problem.budget.limit
    row = int(np.where(fits, gains, -np.inf).argmax())
    return Step(table.versions[row], float(gains[row]))
