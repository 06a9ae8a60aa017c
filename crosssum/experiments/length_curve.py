"""Length against rate-distortion and ROUGE (Ma and Nakagawa 2013, Figures 1 to 5)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.evaluation.rate_distortion import LARGEST_SHARE, RateDistortion, rate_distortion
from crosssum.evaluation.rouge import rouge_for
from crosssum.language.words import NATURAL_UNIT
from crosssum.memo import once_per_cluster
from crosssum.pipeline import run
from crosssum.selection.versions import sentence_sizes
from crosssum.settings import Budget, Settings

SYSTEMS = ("linear", "mmr", "lexrank", "random")
LONGEST = {"chars": 1200, "words": 600}
POINTS = 14


class Point(NamedTuple):
    budget: Budget  # which gives this summary again
    length: int
    score: RateDistortion
    text: str


def curves(cluster: Cluster, settings: Settings) -> dict[str, tuple[Point, ...]]:
    """The paper's systems, and the current method."""
    systems = {method: curve(cluster, Settings(method)) for method in SYSTEMS}
    return systems | {settings.method: curve(cluster, settings)}


def curve(cluster: Cluster, settings: Settings) -> tuple[Point, ...]:
    """A method's summaries at growing budgets, while the measure holds."""
    if settings.method == "bnp":  # it has one summary, and γ and α choose it
        point = _point(cluster, replace(settings, budget=None))
        return (point,) if point else ()
    return _curve(cluster, settings.with_defaults_for(["budget", "gamma", "alpha"]))


@once_per_cluster
def _curve(cluster: Cluster, settings: Settings) -> tuple[Point, ...]:
    unit = NATURAL_UNIT[cluster.language]
    sizes = sentence_sizes(cluster, unit)
    longest = max(min(LONGEST[unit], sum(sizes) * LARGEST_SHARE), 1)
    # Below the length of most sentences, a budget only picks whichever happens to fit.
    limits = np.geomspace(min(np.quantile(sizes, 0.9), longest), longest, POINTS).round()
    points = (_point(cluster, replace(settings, budget=Budget(int(n), unit))) for n in limits)
    distinct = {point.length: point for point in points if point}  # a click names only the length
    return tuple(sorted(distinct.values(), key=lambda point: point.length))


def _point(cluster: Cluster, settings: Settings) -> Point | None:
    with suppress(InputError):  # no sentence fits
        summary = run(cluster, settings)
        score = rate_distortion(cluster, summary.versions)
        if score.share <= LARGEST_SHARE:
            return Point(summary.budget, summary.size(), score, summary.text)
    return None


@once_per_cluster
def rouge_along(cluster: Cluster, points: tuple[Point, ...], metric: str) -> list[float]:
    return [rouge_for(cluster).score(point.text, [metric])[metric].f for point in points]


def inner_minimum(points: Sequence[Point], beta: float = 1.0) -> Point | None:
    """The lowest point, unless it is at an end of the curve, where it tells nothing."""
    lowest = min(points, key=lambda point: point.score.total(beta), default=None)
    return lowest if lowest in points[1:-1] else None
