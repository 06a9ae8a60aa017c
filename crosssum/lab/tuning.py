"""Which settings to try, and what their scores say about each parameter.

`scores` has a row for each cluster and a column for each setting. A score is never F: d and η are
part of F's definition, so its values do not compare.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from crosssum.errors import InputError
from crosssum.lab.tables import against, margins
from crosssum.news.methods import ignored, tunable
from crosssum.settings import PARAMETERS, SHAPING, Settings

Axes = Mapping[str, Sequence[float]]

FIGURE_2A: Axes = {"d": (1 / 5, 1 / 4, 1 / 3, 1 / 2, 1.0)}  # of Yao et al.
FIGURE_2B: Axes = {"eta": (-3.0, -1.0, -0.5, -0.2, 0.0)}
RUNS = 64  # a power of 2 keeps Sobol's points balanced
CURVE = 7  # points along each parameter
DEGREE = 3  # of the polynomial that stands for one parameter's effect


def steps(name: str, count: int = 11) -> tuple[float, ...]:
    """Even steps on the parameter's slider, with the nearest moved to the default."""
    values = [float(f"{_value_at(name, place):.2g}") for place in np.linspace(0, 1, count)]
    default = PARAMETERS[name].default
    values[round(_place_of(name, default) * (count - 1))] = default
    return tuple(values)


def _value_at(name: str, place: float) -> float:
    _, low, high, _, step, *_ = PARAMETERS[name]
    return float(low + place * (high - low) if step else low * (high / low) ** place)


def _place_of(name: str, value: float) -> float:
    _, low, high, _, step, *_ = PARAMETERS[name]
    return float((value - low) / (high - low) if step else np.log(value / low) / np.log(high / low))


def starting_point(base: Settings, names: Container[str]) -> Settings:
    """γ and α act through the length, so a sweep of either lifts a fixed budget."""
    return replace(base, budget=None) if "gamma" in names or "alpha" in names else base


def _with(base: Settings, names: Iterable[str], values: Iterable[Any]) -> Settings:
    return replace(base, **dict(zip(names, values, strict=True)))


def grid(base: Settings, axes: Axes) -> list[Settings]:
    base = starting_point(base, axes)
    for name in axes.keys() & ignored(base):
        raise InputError("{method} does not use {name}.", method=base.method, name=name)
    return list(dict.fromkeys(_with(base, axes, values) for values in product(*axes.values())))


def along(start: Settings, name: str) -> list[Settings]:
    """The parameter alone, through its default and its present value."""
    return grid(start, {name: sorted({*steps(name, CURVE), getattr(start, name)})})


def curves(start: Settings) -> list[Settings]:
    return list(dict.fromkeys([start, *(p for name in tunable(start) for p in along(start, name))]))


def searched(start: Settings) -> list[str]:
    """γ and α are not searched. A longer summary scores differently without being any better."""
    return [name for name in tunable(start) if name in SHAPING]


def spread(start: Settings, count: int = RUNS) -> list[Settings]:
    """The start, and then Sobol's points, which fill the space evenly however few they are."""
    from scipy.stats import qmc  # slow to import, and not always needed

    if not (names := searched(start)):
        raise InputError("{method} has nothing to tune at a fixed length.", method=start.method)
    cube = qmc.Sobol(len(names), rng=0).random_base2((count - 1).bit_length())[: count - 1]
    rows = (map(_value_at, names, row) for row in cube)
    return [start, *(_with(start, names, (round(value, 2) for value in row)) for row in rows)]


def survey(start: Settings, count: int = RUNS) -> list[Settings]:
    """The runs behind the curves, the shares and the search. The curves come first."""
    return list(dict.fromkeys([*curves(start), *spread(start, count)]))


def changes(scores: pd.DataFrame, start: Settings, name: str) -> pd.DataFrame:
    """By the parameter's value: the mean change from the start, and its paired margin."""
    if name not in tunable(start):
        return pd.DataFrame(0.0, PARAMETERS[name][1:3], ["change", "margin"])
    points = [point for point in along(start, name) if point in scores and start in scores]
    gains = scores[points].sub(scores.get(start, 0), axis=0)
    found = pd.DataFrame({"change": gains.mean(), "margin": margins(gains)})
    return found.set_axis([getattr(point, name) for point in points])


def shares(scores: pd.DataFrame, start: Settings, count: int = RUNS) -> pd.Series:
    """The share of the mean score's variance that each parameter explains alone (Sobol's first order).

    The score is fitted as a sum of one polynomial for each parameter. They are orthonormal, so a
    parameter's variance is the sum of its squared coefficients, less what noise puts into those.
    """
    names, points = searched(start), [p for p in spread(start, count)[1:] if p in scores]
    found = pd.Series(0.0, list(PARAMETERS))
    if len(points) < 2 * (DEGREE * len(names) + 1):
        return found.mask(found.index.isin(names))
    places = np.array([[_place_of(name, getattr(p, name)) for name in names] for p in points])
    norms = np.sqrt(2 * np.arange(DEGREE + 1) + 1)
    basis = np.polynomial.legendre.legvander(2 * places - 1, DEGREE) * norms
    x = np.column_stack([np.ones(len(points)), basis[:, :, 1:].reshape(len(points), -1)])
    y = scores[points].mean().to_numpy()
    if np.ptp(y) > 1e-12:
        fit = np.linalg.lstsq(x, y)[0]
        noise = np.sum((y - x @ fit) ** 2) / (len(y) - len(fit))
        squares = fit**2 - noise * np.linalg.pinv(x.T @ x).diagonal()
        variances = squares[1:].reshape(-1, DEGREE).sum(axis=1).clip(0)
        found[names] = variances / (variances.sum() + noise)
    return found


def what_matters(scores: pd.DataFrame, start: Settings, count: int = RUNS) -> pd.DataFrame:
    """Some of 18 points would leave their bands by chance, so `clear` is corrected for them all."""
    own = {name: along(start, name) for name in searched(start)}
    points = dict.fromkeys(point for curve in own.values() for point in curve if point in scores)
    tests = against(scores[list(points)], start)["p"] if start in scores else {}
    rows = []
    for name, share in shares(scores, start, count).items():
        change = changes(scores, start, name)["change"].to_numpy()
        is_clear = any(tests.get(point, 1) < 0.05 for point in own.get(name, ()))
        rows.append((name, share, change.min(initial=0), change.max(initial=0), is_clear))
    return pd.DataFrame(rows, columns=["parameter", "share", "lowest", "highest", "clear"])
