"""Step or play through the search."""

from collections.abc import Sequence
from itertools import accumulate
from math import e
from typing import Any, Literal, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from crosssum.engine.text import Version
from crosssum.news.problem import Search
from crosssum.news.summary import Summary
from crosssum.ui.concept_map import concept_map, gain_parts
from crosssum.ui.controls import redraw
from crosssum.ui.figures import GREEN, GREY, figure, label_ends, line, ring, show
from crosssum.ui.optimum.solving import Optima, optimum_name
from crosssum.ui.phrase_view import phrase_view, struck
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, t
from crosssum.ui.text import Markup, aside, heading, paragraph, table
from crosssum.ui.view import Playback

SECONDS_A_STEP = 1.5
MAP_ROWS, CANDIDATES = 10, 3
CLAIMED_FLOOR = (1 - 1 / e) / 2  # Theorem 1 of Yao et al., as a share of the optimum
_SYMBOLS = {"greedy": "circle", "single": "square", "local": "circle-open"}


class Frame(NamedTuple):
    """The summary after one step."""

    kind: Literal["start", "greedy", "single", "local"]
    summary: tuple[Version, ...]
    value: float


def frames(search: Search) -> list[Frame]:
    chosen = tuple(step.version for step in search.steps)
    values = accumulate(step.gain for step in search.steps)
    return [
        Frame("start", (), 0.0),
        *(Frame("greedy", chosen[:n], value) for n, value in enumerate(values, start=1)),
        *[Frame("single", search.greedy, search.problem.value(search.greedy))]
        * (search.greedy != chosen),  # line 12
        *(Frame("local", move.summary, move.value) for move in search.moves),
    ]


def candidates(search: Search, summary: Sequence[Version]) -> list[tuple[Version, float, float]]:
    """What Algorithm 1 could add, best first: one version of each sentence, its gain and its cost."""
    options = search.problem.after(summary).options()
    best: dict[int, int] = {}
    for row in np.argsort(-options.ratios(search.r), kind="stable")[: options.allowed.sum()]:
        best.setdefault(options.table.sentences[row], row)
    return [(*options.step(row), options.costs[row]) for row in best.values()][:CANDIDATES]


def stepper(visit: Visit, summary: Summary, search: Search, optima: Optima, bar: Any) -> None:
    """Its buttons go in `bar`, beside the page's tabs, so that all of a step fits a projector."""
    steps = frames(search)
    last = len(steps) - 1
    playback = visit.view.playback
    step = playback.step = min(playback.step, last)

    def go_to(number: int) -> None:
        playback.step, playback.is_playing = number, False

    def play() -> None:
        playback.step, playback.is_playing = step if step < last else 1, not playback.is_playing

    with bar:
        label = t("optimum.pause" if playback.is_playing else "optimum.play")
        st.button(label, on_click=play, type="primary")
        st.button(t("optimum.back"), on_click=go_to, args=(step - 1,), disabled=step == 1)
        st.button(t("optimum.next"), on_click=go_to, args=(step + 1,), disabled=step == last)
    before, frame = steps[step - 1], steps[step]
    used, budget = search.problem.cost(frame.summary), budget_in_words(summary.budget)
    left, right = st.container(key="step-view").columns([6, 5], gap="medium")
    with left.container(gap=None):
        drawn = trace(summary, search, optima)
        ring(drawn, step, frame.value)
        show(drawn, t("optimum.how"), "trace", go_to)
    with right.container(gap="xsmall"):
        heading(t("optimum.used", step=step, used=used, budget=budget, value=frame.value))
        _explain(search, before, frame)
    left, right = st.columns([6, 5], gap="medium")
    with left:
        _so_far(search, before, frame)
    with right:
        heading(t("optimum.earned"))
        markup = concept_map(search.problem, frame.summary, before.summary, most=MAP_ROWS)
        phrase_view([markup], "step-map")
    if playback.is_playing:
        playback.has_rested = False
        st.fragment(_tick, run_every=SECONDS_A_STEP)(playback, last)


def _tick(playback: Playback, last: int) -> None:
    """Runs once with the page, which it lets pass, and then on the timer."""
    if playback.has_rested:
        playback.step += 1
        playback.is_playing = playback.step < last
        redraw()
    playback.has_rested = True


def _so_far(search: Search, before: Frame, frame: Frame) -> None:
    cluster = search.problem.cluster
    heading(t("optimum.so_far"))
    shown = [(v, "cs-new" if v not in before.summary else "") for v in frame.summary]
    shown += [(v, "cs-gone") for v in before.summary if v not in frame.summary]
    shown.sort(key=lambda pair: not pair[1])  # what this step changed comes first
    items = "".join(f'<li class="{style}">{struck(cluster, *v[:2])}</li>' for v, style in shown)
    st.html(f'<ul class="cs-so-far" tabindex="0" aria-label="{t("optimum.so_far")}">{items}</ul>')


def _explain(search: Search, before: Frame, frame: Frame) -> None:
    if frame.kind == "greedy":
        added = frame.summary[-1]
        reason = search.problem.plan.required.get(added.sentence, "best")
        aside(t(f"step_reason.{reason}", r=search.r))
        if reason == "best":
            _candidate_table(search, before.summary)
        else:
            st.html(f"<p>{struck(search.problem.cluster, *added)}</p>")
        phrase_view([gain_parts(search.problem, before.summary, added)], "step-parts")
    elif frame.kind == "single":
        paragraph(t("optimum.single_step", single=frame.value, greedy=before.value))
    else:
        old, new = set(before.summary), set(frame.summary)
        counts = {"out": len(old - new), "added": len(new - old)}
        paragraph(t("optimum.local_step", gain=frame.value - before.value, **counts))


def _candidate_table(search: Search, summary: Sequence[Version]) -> None:
    rows = []
    for version, gain, cost in candidates(search, summary):
        text = f'<div class="cs-clipped">{struck(search.problem.cluster, *version[:2])}</div>'
        rows.append([Markup(text), f"{gain:,.1f}", f"{cost:.0f}", f"{gain / cost**search.r:,.2f}"])
    cost_title = t("term.cost", unit=t(f"unit.{search.problem.unit}"))
    table([t("optimum.candidate"), t("term.gain"), cost_title, t("term.ratio")], rows, best=0)


def trace(summary: Summary, search: Search, optima: Optima) -> go.Figure:
    """The objective along the search, against the optimum (Yao et al., Figure 2c)."""
    _, *steps = frames(search)
    drawn = figure(t("optimum.step"), t("optimum.objective"), height=400)
    drawn.update_xaxes(tickvals=list(range(0, len(steps) + 1, 1 + len(steps) // 10)))

    def level(value: float, name: str, colour: str, dash: str) -> None:
        style = {"name": f"{name} {value:,.0f}", "mode": "lines", "line_dash": dash}
        line(drawn, [0, len(steps)], [value, value], colour, **style)

    xs, ys = list(range(1, len(steps) + 1)), [frame.value for frame in steps]
    name = t("optimum.with_swaps" if search.moves else "optimum.greedy")
    marker = {"symbol": [_SYMBOLS[frame.kind] for frame in steps], "size": 9}
    line(drawn, xs, ys, name=f"{name} {ys[-1]:,.0f}", marker=marker, customdata=list(zip(xs)))
    for number, (cuts, best) in enumerate(optima.items()):
        level(best.objective, optimum_name(summary, cuts, best), GREEN, ("dash", "dot")[number])
    if "any" in optima:
        level(CLAIMED_FLOOR * optima["any"].objective, t("optimum.floor"), GREY, "dot")
    return label_ends(drawn).update_yaxes(rangemode="tozero")
