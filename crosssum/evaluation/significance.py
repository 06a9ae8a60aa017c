"""Is a difference between systems real? Student's t over clusters."""

from collections.abc import Sequence
from math import nan, sqrt
from statistics import fmean, stdev

from scipy.special import stdtr, stdtrit


def margin(values: Sequence[float]) -> float:
    """Half the width of the mean's 95% confidence interval."""
    if len(values) < 2:
        return nan
    return float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / sqrt(len(values))


def paired_p(first: Sequence[float], second: Sequence[float], tests: int = 1) -> float:
    """The two-sided p-value of a paired test, times the number of `tests` (Bonferroni)."""
    differences = [a - b for a, b in zip(first, second, strict=True)]
    if len(differences) < 2:
        return nan
    if not (spread := stdev(differences)):
        return 0.0 if differences[0] else 1.0
    t = fmean(differences) / spread * sqrt(len(differences))
    return min(2 * float(stdtr(len(differences) - 1, -abs(t))) * tests, 1.0)
