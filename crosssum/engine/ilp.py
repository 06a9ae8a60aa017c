"""The exact optimum of the same objective, as an integer linear program for HiGHS.

A sentence gives nothing or one of its listed versions. If any cut is allowed, it gives nothing or
one path through its phrases, from a start to an end.

    y_s     binary: sentence s is used. It is the sum of a binary for each listed version
    u_p     phrase p is kept: the sum over the versions that have it, or else a binary of its own
    x_pq    p and q are kept, and nothing between them; it carries their bigram and distortion
    z_ck    in [0, 1]: concept c occurs a k-th time, which earns w_c · d^(k−1)

    inflow(p) = outflow(p) = u_p       Σ_k z_ck ≤ occurrences of c       cost ≤ budget
    y_s ≤ y_t if s needs t             u_p + u_q ≤ 1 if p and q are in spans that conflict

Since d ≤ 1, a solver fills z_c1 before z_c2, so z needs no ordering. r does not enter.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from time import monotonic
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.engine.arrays import Floats
from crosssum.engine.problem import Problem, Span
from crosssum.engine.text import NONE, Version

START, END = -1, 10**9  # before a sentence's first phrase, and after its last
OPTIMAL, INFEASIBLE = 0, 2  # scipy's codes
Row = Sequence[tuple[int, float]]  # (variable, coefficient)


class Solution(NamedTuple):
    summary: tuple[Version, ...]
    value: float
    bound: float  # no summary scores more
    proven: bool  # False if the time ran out


def ilp(
    problem: Problem,
    compress: bool = False,
    time_limit: float = 20.0,
    known: Sequence[Version] = (),
) -> Solution:
    """With `compress`, any phrases may be dropped. The result is never worse than a `known` one."""
    if not isinstance(compress, bool):
        raise ValueError("The ILP finds its own compressions: compress is True or False.")
    if problem.cost(known) > problem.budget:
        raise ValueError("The known summary exceeds the budget.")
    model = _Model(problem, compress)
    best, floor = tuple(known), problem.value(known) if known else -np.inf
    values, bound, proven = model.program.maximise(floor, time_limit)
    if values is not None:
        kept = {s: tuple(p for p in u if values[u[p]].sum() > 0.5) for s, u in model.u.items()}
        found = tuple(Version(sentence, phrases) for sentence, phrases in kept.items() if phrases)
        if problem.value(found) > floor + 1e-9:
            best = found
    if not best:
        raise ValueError("No sentence fits the budget." if proven else "The time ran out.")
    value = problem.value(best)
    return Solution(best, value, value if proven else max(bound, value), proven)


class _Model:
    def __init__(self, problem: Problem, compress: bool) -> None:
        self.problem, self.program = problem, _Program()
        self.y: dict[int, int] = {}
        self.u: dict[int, dict[int, list[int]]] = {}  # by sentence and phrase: the terms of u_p
        self.carriers: defaultdict[int, list[int]] = defaultdict(list)  # of each concept
        for sentence in problem.rules.eligible:
            is_required = sentence in problem.rules.required
            self.y[sentence] = self.program.variable(binary=True, low=is_required)
            self.u[sentence] = {p: [] for p in problem.text.whole(sentence).kept}
            if compress:
                self._add_path(sentence)
        if not compress:
            self._add_versions()
        self._add_earnings()
        self._add_budget()
        self._add_rules()

    def _add_versions(self) -> None:
        table, program = self.problem.rules.table, self.program
        prices = self.problem.objective.eta * table.distortion
        used = np.array([program.variable(price, binary=True) for price in prices])
        for sentence, y in self.y.items():
            program.equal_sums(used[table.sentences == sentence].tolist(), [y])
        for row, phrase in zip(table.rows, table.kept, strict=True):
            self.u[table.sentences[row]][phrase].append(used[row])
        for row, concept in zip(table.holders, table.concepts, strict=True):
            self.carriers[concept].append(used[row])

    def _add_path(self, sentence: int) -> None:
        problem, program, text = self.problem, self.program, self.problem.text
        first, u = text.first[sentence], self.u[sentence]
        arcs = [arc for arc in combinations([START, *u, END], 2) if arc != (START, END)]
        inner = [(p, q) for p, q in arcs if p != START and q != END]
        left, right = np.array(inner, dtype=np.intp).reshape(-1, 2).T + first
        prices = problem.objective.eta * text.distortion(left, right)
        x = dict(zip(inner, map(program.variable, prices), strict=True))
        x |= {arc: program.variable() for arc in arcs if arc not in x}
        for arc, bigram in zip(inner, text.across(left, right).tolist(), strict=True):
            if bigram != NONE:
                self.carriers[bigram].append(x[arc])

        program.equal_sums([x[p, q] for p, q in arcs if p == START], [self.y[sentence]])
        for phrase, kept in u.items():
            kept.append(program.variable(binary=True))
            program.equal_sums([x[p, q] for p, q in arcs if q == phrase], kept)
            program.equal_sums([x[p, q] for p, q in arcs if p == phrase], kept)
            for concept in text.inside(np.array([first + phrase])).tolist():
                self.carriers[concept] += kept

    def _add_earnings(self) -> None:
        objective = self.problem.objective
        for concept, carriers in self.carriers.items():
            earnings = objective.weights[concept] * objective.share(np.arange(len(carriers)))
            if (np.diff(earnings) > 0).any() or earnings[-1] < 0:
                raise ValueError("The ILP needs a damping that never rises, nor falls below 0.")
            z = [self.program.variable(earning) for earning in earnings[earnings > 1e-9]]
            self.program.at_most([(v, 1) for v in z] + [(v, -1) for v in carriers], 0)

    def _add_budget(self) -> None:
        costs, first = self.problem.costs, self.problem.text.first
        if costs is None:
            row: Row = [(y, 1) for y in self.y.values()]
        else:
            row = [(v, costs[first[s] + p]) for s, u in self.u.items() for p in u for v in u[p]]
        self.program.at_most(row, self.problem.budget)
        self.program.at_most([(y, -1) for y in self.y.values()], -1)  # a summary is never empty

    def _add_rules(self) -> None:
        program, rules = self.program, self.problem.rules
        for (sentence, phrase), keep in rules.forced.items():
            if sentence in self.u:
                program.equal_sums(self.u[sentence][phrase], [self.y[sentence]] * keep)
        for sentence, needed in rules.needs.items():
            program.at_most([(self.y[sentence], 1), (self.y[needed], -1)], 0)
        spans = dict.fromkeys(span for pair in rules.conflicts for span in pair)
        used = {span: self._any_kept(span) for span in spans}
        for a, b in rules.conflicts:
            program.at_most([(used[a], 1), (used[b], 1)], 1)

    def _any_kept(self, span: Span) -> int:
        """A variable that is 1 if some phrase of the span is kept."""
        u = self.u[span.sentence]
        inside = [u[p] for p in u if span.start <= p < span.stop]
        if len(inside) == len(u):
            return self.y[span.sentence]
        used = self.program.variable()
        for kept in inside:
            self.program.at_most([*((v, 1) for v in kept), (used, -1)], 0)
        return used


class _Program:
    """A mixed-integer program over variables from 0 to 1, written a row at a time."""

    def __init__(self) -> None:
        self._variables: list[tuple[float, bool, float]] = []
        self._equalities: list[Row] = []
        self._inequalities: list[Row] = []
        self._limits: list[float] = []

    def variable(self, earning: float = 0, binary: bool = False, low: float = 0) -> int:
        self._variables.append((earning, binary, low))
        return len(self._variables) - 1

    def equal_sums(self, left: list[int], right: list[int]) -> None:
        self._equalities.append([(v, 1) for v in left] + [(v, -1) for v in right])

    def at_most(self, row: Row, limit: float) -> None:
        self._inequalities.append(row)
        self._limits.append(limit)

    def maximise(self, floor: float, time_limit: float) -> tuple[Floats | None, float, bool]:
        """The best values found, if any; a bound; and whether it is proven. Some solution earns `floor`."""
        from scipy.optimize import Bounds, linprog, milp  # slow to import, and not always needed

        deadline = monotonic() + time_limit
        earnings, binary, low = np.array(self._variables, dtype=float).T
        equal, unequal = self._matrix(self._equalities), self._matrix(self._inequalities)
        high, zeros = np.ones_like(low), np.zeros(equal.shape[0])
        relaxed = linprog(
            -earnings,
            unequal,
            self._limits,
            equal,
            zeros,
            bounds=np.column_stack([low, high]),
            options={"time_limit": time_limit},
        )
        if not relaxed.success:
            return None, float(earnings.clip(0).sum()), relaxed.status == INFEASIBLE
        bound = -relaxed.fun

        # The relaxation's duals are Lagrange multipliers: switching a variable on costs at least
        # its reduced cost. Where that leads below `floor`, a binary variable stays off.
        high[(binary > 0) & (low == 0) & (bound - relaxed.lower.marginals < floor - 1e-6)] = 0
        result = milp(
            -earnings,
            integrality=binary,
            bounds=Bounds(low, high),
            constraints=[(equal, zeros, zeros), (unequal, -np.inf, self._limits)],
            options={"time_limit": max(deadline - monotonic(), 0), "mip_rel_gap": 0},
        )
        if result.mip_dual_bound is not None:
            bound = min(bound, -result.mip_dual_bound)
        return result.x, float(bound), result.status in (OPTIMAL, INFEASIBLE)

    def _matrix(self, rows: list[Row]) -> sparse.csr_array:
        entries = [(number, v, value) for number, row in enumerate(rows) for v, value in row]
        numbers, variables, values = zip(*entries, strict=True)
        shape = (len(rows), len(self._variables))
        return sparse.csr_array((values, (numbers, variables)), shape=shape, dtype=float)
