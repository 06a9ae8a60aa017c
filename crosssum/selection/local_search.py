"""Local search: take out one or two sentences, fill the room again, and keep what improves.

All the trials of a round run side by side, as the columns of one matrix.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosssum.arrays import Floats
from crosssum.selection.objective import Version
from crosssum.selection.problem import Problem

# These bound the work on long summaries, where only the thinnest sentences are taken out.
MOST_SINGLES = 16
MOST_PAIRED = 8
MOST_MOVES = 12

Indices = NDArray[np.intp]


class Move(NamedTuple):
    summary: tuple[Version, ...]  # after the move
    value: float


def improve(problem: Problem, summary: Sequence[Version]) -> list[Move]:
    """The improving moves, in order. The last holds the result."""
    versions = problem.table.versions
    rows = [versions.index(version) for version in summary]
    moves: list[Move] = []
    while len(moves) < MOST_MOVES:
        current = _Current(problem, rows)
        trials = _Trials(current, current.ways_to_take_out())
        trials.fill()
        best = int(trials.values.argmax())
        if trials.values[best] <= current.value + 1e-9:
            break
        rows = trials.rows[best]
        moves.append(Move(tuple(versions[row] for row in rows), float(trials.values[best])))
    return moves


class _Current:
    """The summary to improve. A part of it is a column with a 1 for each row that stays."""

    def __init__(self, problem: Problem, rows: list[int]) -> None:
        self.problem, self.rows = problem, rows
        table, objective = problem.table, problem.objective
        self.costs = table.sizes(problem.budget.unit)[rows]
        self._penalties = objective.eta * table.distortion[rows]
        counts = table.counts[rows]
        totals = np.bincount(counts.indices, counts.data)
        self.concepts = np.flatnonzero(totals)  # the others keep their whole worth
        self._counts = counts.T
        self._powers = objective.d ** np.arange(totals.max(initial=0) + 1)
        self.value = float(self.measure(np.ones((len(rows), 1)))[0][0])

    def measure(self, parts: Floats) -> tuple[Floats, Floats]:
        """For each part, F and the worth that is left in `concepts`."""
        counts = (self._counts @ parts)[self.concepts].astype(np.intp)
        weights = self.problem.objective.concepts.weights[self.concepts]
        series = np.cumsum(self._powers) - self._powers  # at n: 1 + d + … + d^(n−1)
        earned = weights @ series[counts]
        return earned + self._penalties @ parts, weights[:, None] * self._powers[counts]

    def ways_to_take_out(self) -> list[tuple[int, ...]]:
        without_each, _ = self.measure(1 - np.eye(len(self.rows)))
        density = (self.value - without_each) / self.costs
        thinnest = [self.rows[index] for index in np.argsort(density, kind="stable")]
        ways = [*combinations(thinnest[:MOST_SINGLES], 1), *combinations(thinnest[:MOST_PAIRED], 2)]
        return ways * 2  # once for each way to fill


class _Trials:
    """Copies of a summary, each with some of its rows taken out."""

    def __init__(self, current: _Current, ways: list[tuple[int, ...]]) -> None:
        self.problem = problem = current.problem
        self.ways = ways
        self.rows = [current.rows.copy() for _ in ways]
        stays = np.ones((len(current.rows), len(ways)))
        for trial, out in enumerate(ways):
            for row in out:
                self.rows[trial].remove(row)
                stays[current.rows.index(row), trial] = 0

        self.worth = np.repeat(problem.objective.concepts.weights[:, None], len(ways), axis=1)
        self.values, self.worth[current.concepts] = current.measure(stays)
        self.room = problem.budget.limit - current.costs @ stays
        self.closed = np.zeros((len(problem.cluster.sentences), len(ways)), dtype=bool)
        for row, trials in zip(current.rows, stays > 0, strict=True):
            self.closed[problem.closed_by(problem.table.versions[row].sentence)] |= trials

    def fill(self) -> None:
        """Algorithm 1 in every trial: by the largest gain in one half, by density in the other."""
        problem, table = self.problem, self.problem.table
        costs = table.sizes(problem.budget.unit)[:, None]
        divisor = np.ones((len(costs), len(self.ways)))
        divisor[:, len(self.ways) // 2 :] = table.sizes(problem.length_unit)[:, None]
        for trial, out in enumerate(self.ways):  # or the same summary would come back
            divisor[out[0], trial] = np.inf

        while (allowed := ~self.closed[table.sentences] & (costs <= self.room)).any():
            gains = problem.offer(self.worth).gains
            ratios = gains * allowed / divisor
            trials = np.flatnonzero(ratios.max(axis=0) > 0)
            if not len(trials):
                break
            best = ratios.argmax(axis=0)[trials]
            self.values[trials] += gains[best, trials]
            self._add(trials, best)

        pinned = problem.pinned.keys()
        for trial, rows in enumerate(self.rows):
            if not rows or (pinned and not pinned <= set(table.sentences[rows].tolist())):
                self.values[trial] = -np.inf

    def _add(self, trials: Indices, rows: Indices) -> None:
        """Each trial gets its row."""
        problem, table = self.problem, self.problem.table
        for trial, row in zip(trials.tolist(), rows.tolist(), strict=True):
            self.rows[trial].append(row)
        self.room[trials] -= table.sizes(problem.budget.unit)[rows]
        rivals = [problem.closed_by(sentence) for sentence in table.sentences[rows].tolist()]
        self.closed[_cells(rivals, trials)] = True
        concepts = [table.concepts[row] for row in rows.tolist()]
        np.multiply.at(self.worth, _cells(concepts, trials), problem.objective.d)


def _cells(rows_of_each: list[Indices], columns: Indices) -> tuple[Indices, Indices]:
    """An index into a matrix that picks some rows in each column."""
    return np.concatenate(rows_of_each), np.repeat(columns, [len(rows) for rows in rows_of_each])
