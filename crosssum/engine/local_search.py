"""Local search, which is not in the paper: swap some of a summary's versions while F rises.

Up to three versions go out, and as many come in. One of the pool's rows is nothing at all, so a
swap can also drop a sentence or add one. But it never undoes what r asks for: above 1 it drops
none, and below 1 it adds none. All the trials of a round run side by side:

    rows   the summary, as rows of the pool of versions
    out    a line for each trial, with the rows that it takes out
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crosssum.engine.arrays import Floats, Ints
from crosssum.engine.compression import Compress, Compressions
from crosssum.engine.problem import Problem, Rules
from crosssum.engine.text import NONE, Version

# These bound the work, however large the text and however long the summary.
SHORTLIST = 200  # versions that may come in
THINNEST = {1: 0, 2: 5, 3: 3}  # by a swap's size: all but one of those that go are among so many
MOST_OUT = 40  # and that one among so many
MOST_MOVES = 16
NOTHING = -1  # the pool's last row


class Move(NamedTuple):
    summary: tuple[Version, ...]  # after the move
    value: float


def improve(
    problem: Problem,
    summary: Sequence[Version],
    r: float = 1.0,
    compress: Compress | None = None,
    between_steps: Callable[[], object] = lambda: None,
) -> list[Move]:
    """The improving moves, in order. The last holds the result."""
    pool = _pool(problem, summary, compress)
    trials = _Trials(problem, pool, may_drop=r <= 1, may_add=r >= 1)
    rows, moves = np.array([pool.row_of[version] for version in summary]), list[Move]()
    while len(moves) < MOST_MOVES:
        between_steps()
        if (better := trials.better_than(rows)) is None:
            break
        rows, value = better
        moves.append(Move(tuple(pool.versions[row] for row in rows.tolist()), value))
    return moves


class _Pool:
    """The versions to choose among, and how they bear on one another. F does not enter."""

    def __init__(self, rules: Rules, versions: Sequence[Version]) -> None:
        self.versions, self.row_of = versions, {v: row for row, v in enumerate(versions)}
        self.table = table = rules.text.table(versions)
        sentences, barred = np.append(table.sentences, NONE), np.zeros_like(rules.barred)
        self.clashes = np.zeros((len(sentences), len(sentences)))
        for row, version in enumerate(versions):
            barred[:] = 0
            barred[rules.barred_by(version)] = 1
            self.clashes[row, :NOTHING] = table.total(barred) > 0
        needed = np.append(rules.needed[table.sentences], NONE)
        self.has_need = needed != NONE
        self.serves = 1.0 * ((sentences[:, None] == needed) & self.has_need)
        # What may take each row's place: a required sentence can only be cut anew.
        is_optional = ~np.isin(sentences, rules.required)
        self.replacements = (sentences[:, None] == sentences) | is_optional[:, None]

        # A concept that only one sentence has always earns the same, so the trials carry only
        # those that are shared. A column is a row's first mention of one, or its second, ….
        owner = np.zeros(len(rules.text.weights), dtype=np.intp)
        owner[table.concepts] = owners = table.sentences[table.holders]
        self.is_shared = np.isin(table.concepts, table.concepts[owner[table.concepts] != owners])
        shared = np.array([table.concepts, table.repeats])[:, self.is_shared]
        (self.concepts, self.repeats), columns = np.unique(shared, axis=1, return_inverse=True)
        self.mentions = np.zeros((len(sentences), len(self.concepts)))
        self.mentions[table.holders[self.is_shared], columns.ravel()] = 1
        self.counts = (self.mentions @ (self.concepts[:, None] == self.concepts)).astype(np.intp)


def _pool(problem: Problem, summary: Sequence[Version], compress: Compress | None) -> _Pool:
    """All that is on offer, or else the summary's sentences and what would earn most above their rate."""
    rules = problem.rules
    if not compress and len(rules.table) <= SHORTLIST:
        pool: _Pool = rules.pool or _Pool(rules, rules.versions)
        rules.pool = pool
        return pool
    counts = problem.text.totals(summary)[0]
    table = Compressions(problem, compress).offer(0 * counts) if compress else rules.table
    # Any one sentence may leave, and each concept would then be worth one repeat more.
    gains = problem.objective.gains(table, np.maximum(counts - 1, 0))
    costs = problem.costs_of(table)
    own = np.isin(table.sentences, [version.sentence for version in summary])
    rate = gains[own].sum() / max(costs[own].sum(), 1)
    best = np.argsort(rate * costs - gains, kind="stable")
    usable = table.total(rules.barred) == 0
    rows = np.append(np.flatnonzero(own & usable), best[(usable & ~own)[best]][:SHORTLIST])
    return _Pool(rules, list(dict.fromkeys([*summary, *map(table.version, rows.tolist())])))


class _Trials:
    def __init__(self, problem: Problem, pool: _Pool, may_drop: bool, may_add: bool) -> None:
        self.objective, self.pool, table = problem.objective, pool, pool.table
        self.may_drop, self.may_add = may_drop, may_add
        self.costs, self.budget = np.append(problem.costs_of(table), 0), problem.budget
        alone = self.objective.points(table, np.zeros(len(problem.text.weights), dtype=np.intp))
        private = np.bincount(table.holders, alone * ~pool.is_shared, len(table))
        self.settled = np.append(private + self.objective.eta * table.distortion, 0)
        weights = self.objective.weights[pool.concepts]
        self.first_weights, self.worths = weights * (pool.repeats == 0), (pool.mentions * weights).T

    def better_than(self, rows: Ints) -> tuple[Ints, float] | None:
        """The best swap of one, or else of two, or else of three, with its F."""
        singles = np.append(rows, NOTHING)[:, None]
        *without, value = self._value(*self._left(rows, singles)[1:])
        density = (value - np.array(without)) / self.costs[rows]
        thinnest = np.append(
            [NOTHING] if self.may_add else rows[:0], rows[density.argsort(kind="stable")]
        )
        for size in range(1, min(len(thinnest), 3) + 1):
            out = thinnest[_swaps(len(thinnest), size)]
            swapped, reached = self._refill(rows, out, price=density.mean() / 2)
            if reached > value + 1e-9:
                return swapped, reached
        return None

    def _left(self, rows: Ints, out: Ints) -> tuple[Floats, Ints, Floats]:
        """For each trial: 1 for each row that stays, and their counts and their settled points."""
        stay = 1.0 * (out[:, :, None] != rows).all(axis=1)
        return stay, (stay @ self.pool.counts[rows]).astype(np.intp), stay @ self.settled[rows]

    def _value(self, counts: Ints, settled: Floats) -> Floats:
        return np.asarray(self.objective.series(counts) @ self.first_weights + settled)

    def _refill(self, rows: Ints, out: Ints, price: float) -> tuple[Ints, float]:
        """Fill each trial's places again. All but the last pay a `price` for their room."""
        pool, trials, picks = self.pool, np.arange(len(out)), out.copy()
        stay, counts, settled = self._left(rows, out)
        values, room = self._value(counts, settled), self.budget - stay @ self.costs[rows]
        blocked, served = stay @ pool.clashes[rows], stay @ pool.serves[rows]
        blocked[trials, out[:, 0]] = 1  # or the same summary would come back
        blocked[:, NOTHING] = not self.may_drop
        counts += pool.repeats
        for place in range(out.shape[1]):
            is_last = place == out.shape[1] - 1
            allowed = (blocked == 0) & pool.replacements[out[:, place]]
            allowed &= (self.costs <= room[:, None]) & (served >= pool.has_need)
            if is_last:  # it must be what those that stay still need
                lacking = stay * (served[:, rows] < pool.has_need[rows])
                allowed &= lacking @ (1 - pool.serves[:, rows].T) == 0
                allowed[:, NOTHING] &= room < self.budget  # a summary is never empty
            gains = self.objective.share(counts) @ self.worths + self.settled
            gains[~allowed] = -np.inf
            net = gains if is_last else gains - price * self.costs
            picks[:, place] = pick = net.argmax(axis=1)
            values += gains[trials, pick]
            if not is_last:
                counts, room = counts + pool.counts[pick], room - self.costs[pick]
                blocked, served = blocked + pool.clashes[pick], served + pool.serves[pick]
        best = values.argmax()
        coming = picks[best][picks[best] < len(pool.versions)]
        return np.append(rows[stay[best] > 0], coming), float(values[best])


@cache
def _swaps(count: int, size: int) -> Ints:
    """Of `count` rows, thinnest first, the sets to take out: some of the thinnest, and one more."""
    groups = combinations(range(min(count, THINNEST[size])), size - 1)
    rest = range(min(count, MOST_OUT))
    return np.array([(*g, last) for g in groups for last in rest if last > max(g, default=-1)])
