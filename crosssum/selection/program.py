"""A mixed-integer program over variables from 0 to 1, written a row at a time."""

from time import monotonic
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.arrays import Floats

Row = list[tuple[int, int]]  # (variable, coefficient)


class Outcome(NamedTuple):
    values: Floats | None  # None if the time ran out before any solution
    bound: float
    proven: bool


class Program:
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

    def maximise(self, floor: float, time_limit: float) -> Outcome:
        """Solve, given that some solution is known to earn `floor`."""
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
            return Outcome(None, float(earnings.clip(0).sum()), False)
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
        return Outcome(result.x, float(bound), result.status == 0)

    def _matrix(self, rows: list[Row]) -> sparse.csr_array:
        entries = [(number, v, value) for number, row in enumerate(rows) for v, value in row]
        numbers, variables, values = zip(*entries, strict=True)
        shape = (len(rows), len(self._variables))
        return sparse.csr_array((values, (numbers, variables)), shape=shape, dtype=float)
