"""Local search: swap up to three of the summary's versions for as many others, while F rises.

The number of sentences stays what the greedy search made it, or r would have no effect. All the
trials of a round run side by side:

    rows   the summary, as rows of the pool of versions
    out    a line for each trial, with the rows that it takes out
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosssum.arrays import Ints
from crosssum.progress import checkpoint
from crosssum.selection.objective import Objective
from crosssum.selection.problem import Problem
from crosssum.selection.versions import Version

# These bound the work, however large the cluster and however long the summary.
SHORTLIST = 30  # versions of other sentences that may come in
THINNEST = {2: 12, 3: 8}  # the sentences that may go out two, and three, at a time
MOST_MOVES = 16


class Move(NamedTuple):
    summary: tuple[Version, ...]  # after the move
    value: float


def improve(problem: Problem, summary: Sequence[Version]) -> list[Move]:
    """The improving moves, in order. The last holds the result."""
    pool = _Pool(problem, [*summary, *_shortlist(problem, summary)])
    rows, moves = np.arange(len(summary)), list[Move]()
    while len(moves) < MOST_MOVES and (better := pool.better_than(rows)):
        rows, value = better
        moves.append(Move(tuple(map(pool.table.version, rows.tolist())), value))
    return moves


def _shortlist(problem: Problem, summary: Sequence[Version]) -> list[Version]:
    """Every cut of the summary's sentences, and what else would earn most above their rate."""
    objective, table = problem.objective, problem.candidates.first_offer
    # Any one sentence may leave, and each concept would then be worth one repeat more.
    gains = objective.gains(table, objective.worth(np.maximum(problem.counts(summary) - 1, 0)))
    costs = table.sizes[problem.budget.unit]
    own = np.isin(table.sentences, [version.sentence for version in summary])
    rate = gains[own].sum() / max(costs[own].sum(), 1)
    best = np.argsort(rate * costs - gains, kind="stable")
    has, meets = problem.needs.of(table)
    is_ready = ~(has @ (own @ meets == 0))
    others = best[(problem.eligible[table.sentences] & is_ready & ~own)[best]][:SHORTLIST]
    return [table.version(row) for row in np.append(np.flatnonzero(own), others).tolist()]


class _Pool:
    """The versions to choose among. A summary is some rows."""

    def __init__(self, problem: Problem, versions: Sequence[Version]) -> None:
        table, full = problem.concepts.table(versions), problem.objective
        cells = table.counts
        rows = np.arange(len(versions)).repeat(np.diff(cells.indptr))
        # A concept that only one sentence has always earns the same. Such points are settled
        # here, with the distortion's, and the trials carry only the concepts that are shared.
        owner = np.zeros(cells.shape[1], dtype=np.intp)
        owner[cells.indices] = table.sentences[rows]
        shared = np.unique(cells.indices[owner[cells.indices] != table.sentences[rows]])
        private = full.weights.copy()
        private[shared] = 0
        self.table = replace(table, counts=cells[:, shared], distortion=full.gains(table, private))
        self.objective = Objective(full.weights[shared], full.d, eta=1)
        self.counts = self.table.counts.toarray()
        self.costs, self.limit = table.sizes[problem.budget.unit], problem.budget.limit
        same = table.sentences[:, None] == table.sentences
        self.clashes = same | problem.conflicts[table.sentences].toarray()[:, table.sentences]
        has, meets = (matrix.toarray() for matrix in problem.needs.of(table))
        self.has, self.meets = (
            matrix[:, has.any(axis=0)].astype(np.float32) for matrix in (has, meets)
        )
        # What may take each row's place: a pin can only be cut anew.
        self.heirs = same | ~np.isin(table.sentences, list(problem.pinned))[:, None]

    def better_than(self, rows: Ints) -> tuple[Ints, float] | None:
        """The best swap of one, or else of two, or else of three, with its F."""
        totals = self.counts[rows].sum(axis=0), self.table.distortion[rows].sum()
        value, singles = float(self.objective.value(*totals)), rows[:, None]
        without = self.objective.value(
            totals[0] - self.counts[rows], totals[1] - self.table.distortion[rows]
        )
        density = (value - without) / self.costs[rows]
        thinnest = rows[np.argsort(density, kind="stable")].tolist()
        groups = (np.array(list(combinations(thinnest[:n], size))) for size, n in THINNEST.items())
        for out in filter(len, chain([singles], groups)):
            checkpoint()
            swapped, reached = self._refill(rows, out, price=float(density.mean()) / 2)
            if reached > value + 1e-9:
                return swapped, reached
        return None

    def _refill(self, rows: Ints, out: Ints, price: float) -> tuple[Ints, float]:
        """Fill each trial's places again. All but the last pay a `price` for their room."""
        trials = np.arange(len(out))
        counts, room = _left(self.counts, rows, out), self.limit - _left(self.costs, rows, out)
        values = self.objective.value(counts, _left(self.table.distortion, rows, out))
        blocked = _left(self.clashes, rows, out) > 0
        blocked[trials, out[:, 0]] = True  # or the same summary would come back
        needed, met = _left(self.has, rows, out), _left(self.meets, rows, out)
        picks = out.copy()
        for place in range(out.shape[1]):
            spare = self.costs.min() * (out.shape[1] - 1 - place)
            allowed = ~blocked & self.heirs[out[:, place]] & (self.costs <= room[:, None] - spare)
            allowed &= (met == 0) @ self.has.T == 0
            if not spare:  # the last to come in must meet what the others still need
                allowed &= ((needed > 0) & (met == 0)) @ (1 - self.meets.T) == 0
            gains = self.objective.gains(self.table, self.objective.worth(counts))
            gains[~allowed] = -np.inf
            picks[:, place] = pick = (gains - price * self.costs * bool(spare)).argmax(axis=1)
            values += gains[trials, pick]
            counts, room = counts + self.counts[pick], room - self.costs[pick]
            met = met + self.meets[pick]
            blocked |= self.clashes[pick]
        best = values.argmax()
        leaving = out[best].tolist()
        staying = [row for row in rows.tolist() if row not in leaving]
        return np.array([*staying, *picks[best]]), float(values[best])


def _left(amounts: NDArray[Any], rows: Ints, out: Ints) -> NDArray[Any]:
    """For each trial, the total over the rows that stay."""
    left: NDArray[Any] = reduce(
        np.subtract, (amounts[column] for column in out.T), amounts[rows].sum(axis=0)
    )
    return left
