"""A summary in the making, and what could be added to it next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crosssum.arrays import Floats, Mask
from crosssum.selection.problem import Problem
from crosssum.selection.versions import Table, Version

FAR_MORE = 3.0  # times as much for its length


class Options(NamedTuple):
    """For each version on offer: its gain, its cost, and whether the summary can take it."""

    table: Table
    gains: Floats
    costs: Floats
    allowed: Mask


class Partial:
    def __init__(self, problem: Problem, versions: Sequence[Version] = ()) -> None:
        self.problem = problem
        self.versions: list[Version] = []
        self.counts = np.zeros(len(problem.concepts.weights), dtype=np.intp)
        self.room: float = problem.budget.limit
        self.open = problem.eligible.copy()  # the sentences that may still be added
        self.unmet = np.ones(len(problem.needs.listed), dtype=bool)
        self.pins_to_place = dict(problem.pinned)
        if versions:
            table = problem.concepts.table(versions)
            for row in range(len(versions)):
                self.add(table, row)

    def add(self, table: Table, row: int) -> None:
        version, cells = table.version(row), slice(*table.counts.indptr[row : row + 2])
        self.versions.append(version)
        self.counts[table.counts.indices[cells]] += table.counts.data[cells]
        self.room -= table.sizes[self.problem.budget.unit][row]
        self.open[version.sentence] = self.open[self.problem.rivals(version.sentence)] = False
        if self.unmet.size:
            meets = self.problem.needs.of(table)[1]
            self.unmet[meets.indices[slice(*meets.indptr[row : row + 2])]] = False
        self.pins_to_place.pop(version.sentence, None)

    def options(self) -> Options:
        problem, worth = self.problem, self.problem.objective.worth(self.counts)
        table = problem.candidates.offer(worth)
        gains, costs = problem.objective.gains(table, worth), table.sizes[problem.budget.unit]
        if self.pins_to_place:  # pins go first, and each leaves room for the others
            pin, *others = self.pins_to_place
            room = self.room - sum(self.pins_to_place[other] for other in others)
            return Options(table, gains, costs, (table.sentences == pin) & (costs <= room))
        allowed = self.open[table.sentences] & (costs <= self.room)
        if self.unmet.size:
            allowed &= ~(problem.needs.of(table)[0] @ self.unmet)
        return Options(table, gains, costs, allowed)

    def way_to_much_more(self, options: Options, r: float) -> int | None:
        """A row that meets the needs of one worth far more than any that is allowed now.

        Taking the best at each step would never find it, if that row itself gains little.
        """
        if not self.unmet.size or self.pins_to_place:
            return None
        table, gains, costs, allowed = options
        ratios = gains / costs**r
        waiting = np.where(self.open[table.sentences] & ~allowed & (costs < self.room), ratios, 0)
        best = int(waiting.argmax())
        if waiting[best] <= FAR_MORE * ratios[allowed].max(initial=0):
            return None
        has, meets = self.problem.needs.of(table)
        lacking = has[[best]].toarray()[0] & self.unmet
        ways = allowed & (meets @ lacking.astype(np.intp) == lacking.sum())
        ways &= costs <= self.room - costs[best]
        sentence = table.sentences[best]
        ways &= ~np.isin(table.sentences, [sentence, *self.problem.rivals(sentence)])
        return int(np.where(ways, ratios, -np.inf).argmax()) if ways.any() else None
