"""Local search: take out one or two sentences, fill the room again, and keep what improves.

All the trials of a round run side by side, as the columns of one matrix.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crosssum.length.vectors import Floats
from crosssum.selection.objective import Version
from crosssum.selection.problem import Problem

# These bound the work on long summaries, where only the thinnest sentences are taken out.
MOST_SINGLES = 16
MOST_PAIRED = 8
MOST_MOVES = 12


class Move(NamedTuple):
    summary: tuple[Version, ...]  # after the move
    value: float


def improve(problem: Problem, summary: Sequence[Version]) -> list[Move]:
    """The improving moves, in order. The last holds the result."""
    versions = problem.table.versions
    rows, value = [versions.index(version) for version in summary], problem.objective.value(summary)
    moves: list[Move] = []
    while len(moves) < MOST_MOVES:
        trials = _Trials(problem, rows, _ways_to_take_out(problem, rows))
        trials.fill()
        best = int(trials.values.argmax())
        if trials.values[best] <= value + 1e-9:
            break
        rows, value = trials.rows[best], float(trials.values[best])
        moves.append(Move(tuple(versions[row] for row in rows), value))
    return moves


def _ways_to_take_out(problem: Problem, rows: list[int]) -> list[tuple[int, ...]]:
    singles = _Trials(problem, rows, [(row,) for row in rows])
    loss = problem.objective.value([problem.table.versions[row] for row in rows]) - singles.values
    density = loss / problem.table.sizes(problem.budget.unit)[rows]
    thinnest = [rows[index] for index in np.argsort(density, kind="stable")]
    ways = [*combinations(thinnest[:MOST_SINGLES], 1), *combinations(thinnest[:MOST_PAIRED], 2)]
    return ways * 2  # once for each way to fill


class _Trials:
    """Copies of a summary, each with some of its rows taken out."""

    def __init__(self, problem: Problem, rows: list[int], ways: list[tuple[int, ...]]) -> None:
        self.problem, self.ways = problem, ways
        table, objective = problem.table, problem.objective
        self.rows = [[row for row in rows if row not in out] for out in ways]
        stays = np.array([[row not in out for out in ways] for row in rows], dtype=float)

        counts = (table.counts[rows].T @ stays).astype(np.intp)  # concepts × trials
        powers = objective.d ** np.arange(counts.max(initial=0) + 1)
        weights = objective.concepts.weights
        self.worth: Floats = weights[:, None] * powers[counts]
        earned = weights @ (np.cumsum(powers) - powers)[counts]
        self.values: Floats = earned + objective.eta * table.distortion[rows] @ stays
        self.room = problem.budget.limit - table.sizes(problem.budget.unit)[rows] @ stays
        self.closed = np.zeros((len(problem.cluster.sentences), len(ways)), dtype=bool)
        for row, trials in zip(rows, stays > 0, strict=True):
            self.closed[problem.closed_by(table.sentences[row])] |= trials

    def fill(self) -> None:
        """Algorithm 1 in every trial: by the largest gain in one half, by density in the other."""
        problem, table = self.problem, self.problem.table
        costs = table.sizes(problem.budget.unit)[:, None]
        divisor = np.ones((len(costs), len(self.ways)))
        divisor[:, len(self.ways) // 2 :] = table.sizes(problem.length_unit)[:, None]
        for trial, out in enumerate(self.ways):  # or the same summary would come back
            divisor[out[0], trial] = np.inf

        active = np.arange(len(self.ways))
        while len(active):
            gains = problem.offer(self.worth[:, active]).gains
            allowed = ~self.closed[:, active][table.sentences] & (costs <= self.room[active])
            ratios = gains * allowed / divisor[:, active]
            best, columns = ratios.argmax(axis=0), np.flatnonzero(ratios.max(axis=0) > 0)
            for column in columns:
                self._add(active[column], best[column], gains[best[column], column])
            active = active[columns]

        for trial, rows in enumerate(self.rows):
            if not rows or not problem.pinned.keys() <= set(table.sentences[rows].tolist()):
                self.values[trial] = -np.inf

    def _add(self, trial: int, row: int, gain: float) -> None:
        problem, version = self.problem, self.problem.table.versions[row]
        self.rows[trial].append(row)
        self.values[trial] += gain
        self.room[trial] -= problem.table.sizes(problem.budget.unit)[row]
        self.closed[problem.closed_by(version.sentence), trial] = True
        problem.objective.spend(self.worth[:, trial], version.concepts)
