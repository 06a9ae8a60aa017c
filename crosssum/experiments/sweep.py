"""One or two parameters over a grid."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import isnan
from statistics import fmean
from typing import Any

import numpy as np

from crosssum.errors import InputError
from crosssum.experiments.comparison import title_of
from crosssum.experiments.sheets import Sheet
from crosssum.experiments.trials import WITHOUT_REFERENCES, Failure, Trial
from crosssum.selection.methods import ignored
from crosssum.settings import PARAMETERS, Settings

Axes = Mapping[str, Sequence[float]]

FIGURE_2A: Axes = {"d": (1 / 5, 1 / 4, 1 / 3, 1 / 2, 1.0)}  # of Yao et al.
FIGURE_2B: Axes = {"eta": (-3.0, -1.0, -0.5, -0.2, 0.0)}


def steps(name: str, count: int = 11) -> tuple[float, ...]:
    """Even steps over a parameter's range, on its slider's scale."""
    parameter = PARAMETERS[name]
    space = np.linspace if parameter.step else np.geomspace
    return tuple(float(f"{value:.2g}") for value in space(parameter.low, parameter.high, count))


def grid(base: Settings, axes: Axes) -> list[Settings]:
    """γ and α act through the length, so a sweep of either lifts a fixed budget."""
    if "gamma" in axes or "alpha" in axes:
        base = replace(base, budget=None)
    for name in axes:
        if name in ignored(base):
            raise InputError("{method} does not use {name}.", method=base.method, name=name)
    changes: list[dict[str, Any]] = [
        dict(zip(axes, values, strict=True)) for values in product(*axes.values())
    ]
    return list(dict.fromkeys(replace(base, **change) for change in changes))


def means(
    outcomes: Iterable[Trial | Failure], measure: str, clusters: int
) -> dict[Settings, float]:
    """The mean of each point that is finished.

    A cluster with no score at any point is left out. A point that lacks another cluster's score has
    no mean, since it could not be compared with the rest.
    """
    tried: defaultdict[Settings | None, int] = defaultdict(int)
    scored: defaultdict[Settings, dict[str, float]] = defaultdict(dict)
    for outcome in outcomes:
        tried[outcome.settings] += 1
        if isinstance(outcome, Trial) and not isnan(outcome.scores[measure]):
            scored[outcome.settings][outcome.cluster] = outcome.scores[measure]
    usable = set().union(*scored.values())
    return {
        point: fmean(own.values())
        for point, own in scored.items()
        if tried[point] >= clusters and len(own) == len(usable)
    }


def best_of(found: Mapping[Settings, float], measure: str) -> Settings:
    return (min if measure in WITHOUT_REFERENCES else max)(found, key=found.__getitem__)


def as_sheet(found: Mapping[Settings, float], names: Iterable[str], measure: str) -> Sheet:
    names = list(names)
    rows = [[*(getattr(point, name) for name in names), mean] for point, mean in found.items()]
    return Sheet([*(PARAMETERS[name].symbol for name in names), title_of(measure)], rows)
