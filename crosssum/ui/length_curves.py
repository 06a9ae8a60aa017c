"""Rate-distortion and ROUGE against the summary's length."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from crosssum.experiments.length_curve import Point, curves, inner_minimum, rouge_along
from crosssum.length.choice import Length
from crosssum.ui.controls import remembered
from crosssum.ui.figures import figure, line, ring, rule, show
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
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


def length_curves(now: Visit, length: Length) -> None:
    found, unit = curves(now.cluster, now.settings), length.budget.unit
    beta = now.view.get("beta", 1.0)

    def pick(method: str, at: int) -> None:
        now.view["point"] = method, at

    total = total_figure(found, length, beta)
    method, at = now.view.get("point", ("", 0))
    picked = next((point for point in found.get(method, ()) if point.length == at), None)
    if picked:
        ring(total, picked.length, picked.score.total(beta))
    show(total, t("length.how"), "curve", pick)
    with st.container():
        if picked:
            title = t(
                "length.picked",
                method=method,
                length=at,
                unit=t(f"unit.{unit}"),
                score=picked.score.total(beta),
            )
            quotation(picked.text, now.language, title)
            st.button(
                t("length.use", limit=picked.budget.limit, unit=t(f"unit.{unit}")),
                on_click=partial(now.change, budget=picked.budget),
            )
    left, right = st.columns(2, vertical_alignment="center")
    left.slider(t("length.beta"), 0.25, 4.0, step=0.25, **remembered("beta", 1.0))
    with right:
        if lowest := inner_minimum(found["linear"], beta):
            aside(t("length.lowest", length=lowest.length, unit=t(f"unit.{unit}")))
        else:
            notice(t("length.too_small"))

    parts = {
        "rate": lambda points: [point.score.rate for point in points],
        "distortion": lambda points: [beta * point.score.distortion for point in points],
    }
    for column, (name, values) in zip(st.columns(2), parts.items(), strict=True):
        with column:
            drawn = against_length(found, t(f"length.{name}"), values, unit, 260)
            show(drawn.update_layout(showlegend=False), t(f"length.how_{name}"), name, pick)
    if not now.cluster.references_in_language:
        aside(t("length.no_references"))
        return
    metric = st.radio(
        t("length.metric"),
        _METRICS,
        format_func=str.upper,
        horizontal=True,
        **remembered("curve_metric", "rouge-1"),
    )
    rouge = against_length(
        found, f"{metric.upper()} (F)", lambda ps: rouge_along(now.cluster, tuple(ps), metric), unit
    )
    rule(rouge, "x", length.budget.limit, t("length.marker"), "bnp")
    show(rouge, t("length.how_rouge"), "rouge", pick)
