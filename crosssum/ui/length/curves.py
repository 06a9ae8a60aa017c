"""Rate-distortion and ROUGE against the summary's length."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from crosssum.cluster import Cluster
from crosssum.experiments.length_curve import Point, curves, inner_minimum, rouge_along
from crosssum.length.choice import Length
from crosssum.ui.controls import recall, remembered
from crosssum.ui.figures import figure, line, ring, rule, show
from crosssum.ui.length.chosen import MARGIN, marker
from crosssum.ui.state import Visit
from crosssum.ui.strings import interface_language, t
from crosssum.ui.text import aside, notice, quotation

Curves = Mapping[str, Sequence[Point]]
_METRICS = ("rouge-1", "rouge-2", "rouge-l", "rouge-su4")


def against_length(
    found: Curves,
    title: str,
    values: Callable[[Sequence[Point]], Sequence[float]],
    unit: str,
    height: int = 340,
) -> go.Figure:
    drawn = figure(t("length.axis", unit=t(f"unit.{unit}")), title, height)
    for method, points in found.items():
        clicks = [[method, point.length] for point in points]
        line(drawn, [point.length for point in points], values(points), method, customdata=clicks)
    return drawn


def total_figure(found: Curves, length: Length, beta: float) -> go.Figure:
    drawn = against_length(
        found, t("length.score"), lambda ps: [p.score.total(beta) for p in ps], length.budget.unit
    )
    rule(drawn, "x", length.budget.limit, t("length.marker"), "bnp")
    return drawn


def length_curves(visit: Visit, unit: str) -> None:
    found, beta = curves(visit.cluster, visit.settings), recall("beta", 1.0)

    def pick(method: str, at: int) -> None:
        visit.view.curve_point = method, at

    def plot(measure: str, ringed: Point | None = None) -> go.Figure:
        return visit.shelf.get(
            _plot, tuple(found.items()), measure, beta, unit, ringed, interface_language()
        )

    def show_marked(drawn: go.Figure, how_to_read: str, key: str) -> None:
        with st.container(gap=None):
            marker(visit, drawn.layout.xaxis.range[1], drawn.layout.height)
            show(drawn, how_to_read, key, pick)

    method, at = visit.view.curve_point
    picked = next((point for point in found.get(method, ()) if point.length == at), None)
    show_marked(plot("score", picked), t("length.how"), "curve")
    with st.container():
        if picked:
            title = t(
                "length.picked",
                method=method,
                length=at,
                unit=t(f"unit.{unit}"),
                score=picked.score.total(beta),
            )
            quotation(picked.text, visit.language, title)
            st.button(
                t("length.use", limit=picked.budget.limit, unit=t(f"unit.{unit}")),
                on_click=partial(visit.change, budget=picked.budget),
            )
    left, right = st.columns(2, vertical_alignment="center")
    left.slider(t("length.beta"), 0.25, 4.0, step=0.25, **remembered("beta", 1.0))
    with right:
        if lowest := inner_minimum(found["linear"], beta):
            aside(t("length.lowest", length=lowest.length, unit=t(f"unit.{unit}")))
        else:
            notice(t("length.too_small"))

    for column, name in zip(st.columns(2), ("rate", "distortion"), strict=True):
        with column:
            show(plot(name), t(f"length.how_{name}"), name, pick)
    if not visit.cluster.references_in_language:
        aside(t("length.no_references"))
        return
    metric = st.radio(
        t("length.metric"),
        _METRICS,
        format_func=str.upper,
        horizontal=True,
        **remembered("curve_metric", "rouge-1"),
    )
    show_marked(plot(metric), t("length.how_rouge"), "rouge")


def _plot(
    cluster: Cluster,
    found: tuple[tuple[str, tuple[Point, ...]], ...],
    measure: str,
    beta: float,
    unit: str,
    ringed: Point | None,
    interface: str,  # of the titles
) -> go.Figure:
    """Kept, since γ and α change none of it. Visitors share it, so it must not be altered."""

    def values(points: Sequence[Point]) -> list[float]:
        if measure == "score":
            return [point.score.total(beta) for point in points]
        if measure == "rate":
            return [point.score.rate for point in points]
        if measure == "distortion":
            return [beta * point.score.distortion for point in points]
        return rouge_along(cluster, tuple(points), measure)

    title = f"{measure.upper()} (F)" if measure in _METRICS else t(f"length.{measure}")
    drawn = against_length(dict(found), title, values, unit)
    if ringed:
        ring(drawn, ringed.length, values([ringed])[0])
    if measure in ("rate", "distortion"):
        return drawn.update_layout(showlegend=False, height=260)
    longest = max((point.length for _, points in found for point in points), default=1)
    drawn.update_xaxes(range=[0, 1.03 * longest], automargin=False)
    return drawn.update_yaxes(automargin=False).update_layout(margin=MARGIN)
