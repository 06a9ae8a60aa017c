"""The chosen length, beside rate-distortion and along γ and α."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.lab import lengths
from crosssum.news.length import Length, length_for
from crosssum.pipeline import run
from crosssum.settings import Settings
from crosssum.text.words import NATURAL_UNIT
from crosssum.ui.controls import choice, recall, slider_values
from crosssum.ui.figures import (
    AMBER,
    BLUE,
    GREY,
    figure,
    label_ends,
    line,
    ring,
    show,
    upright,
)
from crosssum.ui.keeping import write_address
from crosssum.ui.phrase_view import phrase_view
from crosssum.ui.small_plot import SmallPlot
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, say, t
from crosssum.ui.text import quotation, title

_TERMS = ("score", "rate", "distortion")


@st.fragment(key="announcement")
def announcement(visit: Visit) -> None:
    write_address(visit)
    length = length_for(visit.cluster, visit.settings.gamma, visit.settings.alpha)
    overruled = t("length.overruled") if visit.settings.budget else ""
    title(t("title.length"), chosen_in_words(length), *map(say, length.notes), overruled)


def chosen_in_words(length: Length) -> str:
    (low, high), budget = length.band, budget_in_words(length.budget)
    key = "length.chosen_exactly" if low == high else "length.chosen"
    return t(key, budget=budget, low=low, high=high)


@st.fragment(key="loss")
def length_and_loss(visit: Visit) -> None:
    """The page's main figure, and beside it what γ and α would do."""
    cluster, settings, beta = visit.cluster, visit.settings, st.session_state.get("beta", 1.0)
    names = _TERMS + ("rouge-1", "rouge-2") * bool(cluster.references_in_language)
    measure = recall("curve_measure", "score")
    measure = measure if measure in names else "score"
    found, drawn = (
        lengths.curves(cluster, settings),
        length_figure(cluster, settings, measure, beta),
    )
    method, at = visit.view.curve_point
    if picked := next((point for point in found.get(method, ()) if point.length == at), None):
        ring(drawn, at, lengths.height(cluster, picked, measure, beta))

    def pick(method: str, at: int) -> None:
        visit.view.curve_point = method, at

    left, right = st.columns([2, 1], gap="medium")
    with left.container(gap="xsmall"):
        show(drawn, _caption(cluster, found["linear"], measure, beta), "curve", pick)
        if picked:
            _picked(visit, replace(settings, method=method, budget=picked.budget))
        first, second = st.columns(2, vertical_alignment="center")
        titles = {name: _title(name) for name in names}
        choice(first.selectbox, t("tune.measure"), titles, "curve_measure")
        second.slider(t("length.beta"), 0.25, 4.0, 1.0, 0.25, key="beta", persist_state="session")
    with right.container(gap="xsmall"):
        phrase_view((_along(cluster, settings, name) for name in ("gamma", "alpha")), "along")


def _caption(cluster: Cluster, points: tuple[lengths.Point, ...], measure: str, beta: float) -> str:
    how = t(f"length.how_{measure.partition('-')[0]}")
    if measure != "score":
        return how
    lowest, unit = lengths.inner_minimum(points, beta), t(f"unit.{NATURAL_UNIT[cluster.language]}")
    where = t("length.lowest", length=lowest.length, unit=unit) if lowest else t("length.too_small")
    return f"{where} {how}"


def _picked(visit: Visit, settings: Settings) -> None:
    summary = run(visit.cluster, settings)
    unit = t(f"unit.{summary.budget.unit}")
    name = t("length.picked", method=method_name(settings.method), size=summary.size(), unit=unit)
    quotation(summary.text, visit.language, name)
    if visit.language != visit.cluster.source_language:
        quotation(" ".join(entry.text for entry in summary.timeline("en")), "en", t("language.en"))
    with st.container(horizontal=True):
        if st.button(t("length.take")):
            visit.overrule(settings)
            st.rerun()  # the sidebar is outside this fragment
        st.button(t("length.close"), on_click=setattr, args=(visit.view, "curve_point", ("", 0)))


def _title(measure: str) -> str:
    return t(f"length.{measure}") if measure in _TERMS else measure.upper()


def length_figure(
    cluster: Cluster, settings: Settings, measure: str = "score", beta: float = 1
) -> go.Figure:
    found, unit = lengths.curves(cluster, settings), NATURAL_UNIT[cluster.language]
    drawn = figure(t("length.axis", unit=t(f"unit.{unit}")), _title(measure), 400)
    for method, points in found.items():
        xs = [point.length for point in points]
        ys = [lengths.height(cluster, point, measure, beta) for point in points]
        colour, size = (BLUE, 7) if method == settings.method else (GREY, 5)
        dots = [[method, x] for x in xs]
        line(drawn, xs, ys, colour, name=method_name(method), customdata=dots, marker_size=size)
    # A length far beyond the curves is drawn nearer, lest it squash them.
    farthest = 3 * max((point.length for points in found.values() for point in points), default=1)
    length = length_for(cluster, settings.gamma, settings.alpha)
    low, high = (min(end, farthest) for end in length.band)
    shade = {"fillcolor": AMBER, "opacity": 0.15, "line_width": 0, "layer": "below"}
    drawn.add_shape(type="rect", x0=low, x1=high, y0=0, y1=1, yref="paper", **shade)
    label = t("length.marker", size=length.budget.limit)
    upright(drawn, min(length.budget.limit, farthest), label, AMBER)
    if budget := settings.budget:
        with suppress(InputError):  # in another unit it lies where its summary ends, if it has one
            at = budget.limit if budget.unit == unit else run(cluster, settings).size(unit)
            label = t("length.budget", size=budget_in_words(budget))
            upright(drawn, min(at, farthest), label, GREY, row=1)
    return label_ends(drawn).update_xaxes(rangemode="tozero")


def _along(cluster: Cluster, settings: Settings, name: str) -> str:
    """The length and its band at each position of one slider."""
    now = {"gamma": settings.gamma, "alpha": settings.alpha}
    xs = slider_values(name, now[name])
    found = [length_for(cluster, *(now | {name: x}).values()) for x in xs]
    ys, unit = [length.budget.limit for length in found], t(f"unit.{found[0].budget.unit}")
    logs = np.log10(xs).tolist()
    lows, highs = ([*zip(logs, (own.band[end] for own in found), strict=True)] for end in (0, 1))
    plot = SmallPlot([*highs, (logs[0], 0)], height=190, right=12)
    plot.area([*lows, *reversed(highs)])
    plot.line([*zip(logs, ys, strict=True)], "chosen")
    plot.dot((logs[xs.index(now[name])], ys[xs.index(now[name])]), "chosen")
    key = "length.held" if len(set(ys)) == 1 else f"length.along_{name}"
    finding = t(key, first=ys[0], last=ys[-1], unit=unit)
    picture = plot.svg(finding, t(f"axis.{name}"), {-1: "0.1", 0: "1", 1: "10"})
    return f'<section class="cs-view"><p>{finding}</p>{picture}</section>'
