"""A summary in the making, and what could be added to it: the S and the U of Algorithm 1."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from crosssum.engine.arrays import Floats, Mask
from crosssum.engine.compression import Compress, Compressions
from crosssum.engine.problem import Problem
from crosssum.engine.text import NONE, Table, Version


class Step(NamedTuple):
    version: Version
    gain: float


class Options(NamedTuple):
    """For each version on offer: its gain, its cost, and whether the summary can take it."""

    table: Table
    gains: Floats
    costs: Floats
    allowed: Mask

    def ratios(self, r: float) -> Floats:
        """gain / cost^r, rounded so that a tie goes to the earlier sentence on every machine."""
        return np.where(self.allowed, (self.gains / self.costs**r).round(12), -np.inf)

    def best(self, r: float) -> int:
        return int(self.ratios(r).argmax())

    def step(self, row: int) -> Step:
        return Step(self.table.version(row), float(self.gains[row]))


class Partial:
    def __init__(self, problem: Problem, compress: Compress | None = None) -> None:
        self.problem, rules = problem, problem.rules
        self._compressions = Compressions(problem, compress) if compress else None
        self.counts = np.zeros(len(problem.text.weights), dtype=np.intp)
        self.room = problem.budget
        self._barred, self._costs = rules.barred.copy(), problem.costs_of(rules.table)
        self._has = np.zeros(len(rules.needed) + 1, dtype=bool)  # by sentence
        self._has[NONE] = True  # what a sentence with no need needs

    def add(self, table: Table, row: int) -> None:
        version = table.version(row)
        start, stop = table.holders.searchsorted([row, row + 1])
        np.add.at(self.counts, table.concepts[start:stop], 1)
        self.room -= self.problem.cost([version])
        self._barred[self.problem.rules.barred_by(version)] = 1
        self._has[version.sentence] = True

    def options(self) -> Options:
        problem, table, costs = self.problem, self.problem.rules.table, self._costs
        if self._compressions:
            table = self._compressions.offer(self.counts)
            costs = problem.costs_of(table)
        allowed = (table.total(self._barred) == 0) & (costs <= self.room)
        allowed &= self._has[problem.rules.needed[table.sentences]]
        return Options(table, problem.objective.gains(table, self.counts), costs, allowed)

    def add_required(self, r: float) -> Iterable[Step]:
        """Each sentence that the rules require, in its best version that leaves room for the rest."""
        rules = self.problem.rules
        least = [self._costs[rules.table.sentences == s].min() for s in rules.required]
        for done, sentence in enumerate(rules.required, start=1):
            U = self.options()
            fits = (U.table.sentences == sentence) & (U.costs <= self.room - sum(least[done:]))
            row = U._replace(allowed=U.allowed & fits).best(r)
            self.add(U.table, row)
            yield U.step(row)
