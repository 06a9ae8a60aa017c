"""Which settings to try, and what their scores say: the best of them, and which parameter matters.

`scores` has a row for each cluster and a column for each setting. A score is never F: d and η are
part of F's definition, so its values do not compare.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crosssum.errors import InputError, Message
from crosssum.lab.tables import against, margins
from crosssum.lab.trials import WITHOUT_REFERENCES
from crosssum.news.methods import ignored, tunable
from crosssum.settings import PARAMETERS, Settings

Axes = Mapping[str, Sequence[float]]

FIGURE_2A: Axes = {"d": (1 / 5, 1 / 4, 1 / 3, 1 / 2, 1.0)}  # of Yao et al.
FIGURE_2B: Axes = {"eta": (-3.0, -1.0, -0.5, -0.2, 0.0)}
RUNS = 64  # a power of 2 keeps Sobol's points balanced
CURVE = 7  # points along each parameter
DEGREE = 3  # of the polynomial that stands for one parameter's effect


def steps(name: str, count: int = 11, through: float | None = None) -> tuple[float, ...]:
    """Even steps on the parameter's slider, with the nearest moved to `through` or the default."""
    values = [float(f"{_value_at(name, place):.2g}") for place in np.linspace(0, 1, count)]
    through = PARAMETERS[name].default if through is None else through
    values[round(_place_of(name, through) * (count - 1))] = through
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


def moved_to(settings: Settings, point: Settings, names: Collection[str]) -> Settings:
    """With the point's values of the parameters that were varied, and nothing else of it."""
    return _with(starting_point(settings, names), names, (getattr(point, n) for n in names))


def along(start: Settings, name: str) -> list[Settings]:
    return grid(start, {name: steps(name, CURVE, getattr(start, name))})


def spread(start: Settings, count: int = RUNS) -> list[Settings]:
    """Sobol's points fill the space of all the parameters in use, and so do their first few."""
    from scipy.stats import qmc  # slow to import, and not always needed

    if not (names := tunable(start)):
        raise InputError("{method} has nothing to tune under a fixed budget.", method=start.method)
    cube = qmc.Sobol(len(names), rng=0).random_base2((count - 1).bit_length())[:count]
    rows = (map(_value_at, names, row) for row in cube)
    return [_with(start, names, (round(value, 2) for value in row)) for row in rows]


def survey(start: Settings, count: int = RUNS) -> list[Settings]:
    """The runs behind the curves, the shares and the search. The curves come first."""
    curves = (point for name in tunable(start) for point in along(start, name))
    return list(dict.fromkeys([start, *curves, *spread(start, count)]))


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
    names, points = tunable(start), [point for point in spread(start, count) if point in scores]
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
    """Some of 30 points would leave their bands by chance, so `clear` is corrected for them all."""
    curves = {name: along(start, name) for name in tunable(start)}
    points = dict.fromkeys(point for own in curves.values() for point in own if point in scores)
    tests = against(scores[list(points)], start)["p"] if start in scores else {}
    rows = []
    for name, share in shares(scores, start, count).items():
        change = changes(scores, start, name)["change"].to_numpy()
        is_clear = any(tests.get(point, 1) < 0.05 for point in curves.get(name, ()))
        rows.append((name, share, change.min(initial=0), change.max(initial=0), is_clear))
    return pd.DataFrame(rows, columns=["parameter", "share", "lowest", "highest", "clear"])


class Verdict(NamedTuple):
    best: Settings
    is_better: bool  # than the start, beyond chance
    message: Message


def _top(scores: pd.DataFrame, start: Settings, measure: str) -> Settings:
    """A tie goes to the start."""
    found = scores.mean().round(12) * (-1 if measure in WITHOUT_REFERENCES else 1)
    top: Settings = start if found.get(start) == found.max() else found.idxmax()
    return top


def judge(scores: pd.DataFrame, start: Settings, measure: str) -> Verdict:
    """The top of many tries wins partly by luck, so its p is multiplied by their number."""
    best = _top(scores, start, measure)
    if len(scores) == 1:
        return Verdict(best, False, Message("One cluster cannot tell a gain from luck."))
    if start not in scores:
        return Verdict(best, False, Message("The starting settings have no score to test against."))
    if best == start:
        return Verdict(best, False, Message("No point beats the starting settings."))
    gain, p = against(scores, start).loc[[best], ["difference", "p"]].abs().iloc[0]
    if p < 0.05:
        said = Message("It beats the start by {gain:.4f} (p = {p:.3f}).", gain=gain, p=p)
    else:
        said = Message("Its lead of {gain:.4f} may well be chance (p = {p:.2f}).", gain=gain, p=p)
    return Verdict(best, p < 0.05, said)


def search(scores: pd.DataFrame, start: Settings, measure: str) -> Verdict:
    """The best on two thirds of the clusters, tested against the start on the others."""
    unseen = scores.iloc[1::3]
    best = _top(scores.drop(index=unseen.index), start, measure)
    if unseen.empty or best == start or start not in scores:
        return judge(scores[[best]], start, measure)
    pair = unseen[[start, best]]
    outcome = judge(pair, start, measure)
    old, new = pair.mean()
    said = Message(
        "On the clusters kept aside ({n}) it scores {new:.4f}, and the starting settings {old:.4f}. {verdict}",
        n=len(unseen),
        new=new,
        old=old,
        verdict=outcome.message if outcome.best == best else Message("Keep the starting settings."),
    )
    return Verdict(best, outcome.is_better, said)
