"""Rate-distortion and ROUGE against the summary's length."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

import plotly.graph_objects as go
import streamlit as st

from crosssum.cluster import Cluster, once_per_cluster
from crosssum.experiments.length_curve import Point, curves, inner_minimum, rouge_along
from crosssum.length.choice import Length
from crosssum.ui.controls import remembered
from crosssum.ui.figures import colour, figure, line, ring, rule, show
from crosssum.ui.state import Visit
from crosssum.ui.strings import interface_language, t
from crosssum.ui.text import aside, notice, quotation

Curves = Mapping[str, Sequence[Point]]
_METRICS = ("rouge-1", "rouge-2", "rouge-l", "rouge-su4")
# In pixels, and fixed, so that the marker finds its place.
_MARGIN = {"l": 70, "r": 15, "t": 40, "b": 55}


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
    beta, limit = now.view.get("beta", 1.0), length.budget.limit
    label = (
        f"γ = {now.settings.gamma:.3g}, α = {now.settings.alpha:.3g}: {limit} {t(f'unit.{unit}')}"
    )

    def pick(method: str, at: int) -> None:
        now.view["point"] = method, at

    def plot(measure: str, ringed: Point | None = None) -> go.Figure:
        return _plot(
            now.cluster, tuple(found.items()), measure, beta, unit, ringed, interface_language()
        )

    method, at = now.view.get("point", ("", 0))
    picked = next((point for point in found.get(method, ()) if point.length == at), None)
    _show_marked(plot("score", picked), limit, label, t("length.how"), "curve", pick)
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

    for column, name in zip(st.columns(2), ("rate", "distortion"), strict=True):
        with column:
            show(plot(name), t(f"length.how_{name}"), name, pick)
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
    _show_marked(plot(metric), limit, label, t("length.how_rouge"), "rouge", pick)


@once_per_cluster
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
    return drawn.update_yaxes(automargin=False).update_layout(margin=_MARGIN)


def _show_marked(
    drawn: go.Figure, limit: int, label: str, how: str, key: str, pick: Callable[[str, int], None]
) -> None:
    """The marker lies over the figure, since Streamlit draws a figure anew if any of it changes."""
    end = drawn.layout.xaxis.range[1]
    share, left, right = min(limit / end, 1), _MARGIN["l"], _MARGIN["r"]
    side = "left" if share < 0.5 else "right"  # of its label, which points away from the edge
    style = (
        f"position:absolute; z-index:1; pointer-events:none; white-space:nowrap; padding:0 4px;"
        f"top:{_MARGIN['t']}px; height:{drawn.layout.height - _MARGIN['t'] - _MARGIN['b']}px;"
        f"left:calc({left}px + (100% - {left + right}px) * {share:.4f}); font-size:0.85rem;"
        f"translate:{0 if side == 'left' else -100}%; border-{side}:2px dashed {colour('bnp')}"
    )
    label = escape(label) + " →" * (limit > end)
    with st.container(gap=None):
        st.html(
            f'<div style="position:relative"><div class="cs-marker" style="{style}">{label}</div></div>'
        )
        show(drawn, how, key, pick)
