"""What one slider does to six measures, on a cluster or on a corpus."""

from collections.abc import Sequence
from functools import partial
from math import nan
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from crosssum.lab import tables, tuning
from crosssum.lab.advice import advise
from crosssum.lab.measured import FOR_LANGUAGE, SLIDER_METHODS, clusters_in, measured
from crosssum.lab.systems import Corpus
from crosssum.lab.trials import TRAITS, has_references, measures_for, unscored
from crosssum.news.methods import tunable
from crosssum.settings import PARAMETERS, SHAPING, Settings
from crosssum.text.words import NATURAL_UNIT
from crosssum.ui.compare.corpus import choose_measure, csv_button
from crosssum.ui.controls import choice
from crosssum.ui.figures import GREY, band, line, ring, show
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import method_name, say, settings_in_words, t
from crosssum.ui.tasks import report
from crosssum.ui.text import aside, notice
from crosssum.ui.tune.preview import Changes
from crosssum.ui.view import Experiment, language_of
from crosssum.workspace.sharing import signature


def on_cluster(visit: Visit) -> None:
    """It starts by itself, and recommends nothing."""
    corpus, start = {visit.name: visit.cluster}, visit.settings
    if not tunable(start):
        notice(t("matters.nothing", method=method_name(start.method)))
        return
    name, shown = _choose_slider(start), visit.work.experiments.get("matters-cluster")
    if not (shown and shown.is_of(corpus) and shown.points[0] == start):
        first = "rouge-2" if has_references(corpus) else "jsd"
        visit.work.run("matters-cluster", corpus, tuning.curves(start), _panels(first))
        shown = visit.work.experiments["matters-cluster"]
    report(shown.job, "matters", True)
    if shown.job.stopped and st.button(t("matters.again")):
        del visit.work.experiments["matters-cluster"]
        st.rerun()
    if shown.job.done:
        _curves(visit, shown, name)


def on_corpus(visit: Visit, corpus: Corpus, base: Settings) -> None:
    """A corpus takes every core, so it waits for a click."""

    def begin() -> None:
        visit.work.run("matters-corpus", corpus, tuning.survey(base), _panels(measure))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = choose_measure(measures_for(corpus), "target")
        st.button(t("matters.run"), on_click=attempt, args=(begin,), type="primary")
    shown = visit.work.experiments.get("matters-corpus")
    if shown:
        report(shown.job, "matters", shown.is_of(corpus))
    if not (shown and shown.is_of(corpus)):
        aside(t("matters.about", settings=settings_in_words(base, language_of(corpus))))
    elif shown.job.done:
        _findings(visit, shown)


def _findings(visit: Visit, shown: Experiment) -> None:
    done, start, measure = shown.job.results, shown.points[0], shown.measures[0]
    better, verdict = advise(done, tuning.spread(start), measure)
    notice(verdict)
    aside(t("matters.start", settings=settings_in_words(start, shown.language)))
    _curves(visit, shown, _choose_slider(start), better)
    scores = tables.finished(done, shown.points, measure)
    if len(scores) < 2 or start not in scores:
        return
    found = tuning.what_matters(scores, start)
    shares = found.set_index("parameter")["share"][tuning.searched(start)].dropna()
    listed = [f"{PARAMETERS[name].symbol} {share:.0%}" for name, share in shares.items()]
    if listed:
        aside(t("matters.variance", shares=t("setting.comma").join(listed)))
    with st.container(horizontal=True, gap="xsmall"):
        signed, names = partial(signature, start, shown.language), tunable(start)
        csv_button(t("matters.shares"), found, signed(), "what-matters")
        csv_button(t("matters.runs"), tables.long(done, names), signed(names), "runs")


def _panels(first: str) -> list[str]:
    second = "jsd" if first == "rate-distortion" else "rate-distortion"
    return [first, second, *TRAITS]


def _choose_slider(start: Settings) -> str:
    titles = {name: f"{PARAMETERS[name].symbol} · {t(f'slider.{name}')}" for name in tunable(start)}
    row = partial(st.pills, required=True, label_visibility="collapsed")
    return choice(row, t("tune.first"), titles, "slider")


def _curves(visit: Visit, shown: Experiment, name: str, better: Settings | None = None) -> None:
    start, done, changes = shown.points[0], shown.job.results, Changes(shown)
    lengths = tables.finished(done, tuning.along(start, name), "length")
    if not (points := list(lengths)):
        return

    def clicked(name: str, value: float) -> None:
        visit.view.tuned = next(p for p in points if getattr(p, name) == value)

    notice(_finding(shown, name))
    left, right = st.columns([3, 2], gap="medium")
    with left.container(gap="xsmall"):
        show(_figure(shown, name, lengths, changes), _caption(shown, name), "what-matters", clicked)
        notice(*unscored([trial for trial in done if trial.settings in points]))
    with right.container(gap="xsmall"):
        changes.preview(visit, [*points, better or start], better)


def _real(shown: Experiment, name: str) -> tuple[str, str, str] | None:
    """Where the data file has this slider's effect on a real corpus, to set one cluster against."""
    method = shown.points[0].method
    is_measured = len(shown.corpus) == 1 and method in SLIDER_METHODS
    return (FOR_LANGUAGE[shown.language], method, name) if is_measured else None


def _finding(shown: Experiment, name: str) -> str:
    """What is known of this slider beyond the present articles."""
    symbol, said = PARAMETERS[name].symbol, []
    if name not in SHAPING:
        return t("matters.length", symbol=symbol)
    if not (where := _real(shown, name)):
        return ""
    values, changes = measured(*where, "values"), measured(*where, "rouge-2", "mean")
    is_clear, n = measured(*where, "p") < 0.05, clusters_in(where[0])
    for kind, own in ("better", changes > 0), ("worse", changes < 0):
        if listed := t("setting.comma").join(f"{value:g}" for value in values[is_clear & own]):
            said.append(t(f"matters.real_{kind}", n=n, values=f"{symbol} = {listed}"))
    return " ".join([*(said or [t("matters.real_same", n=n, symbol=symbol)]), t("matters.luck")])


def _caption(shown: Experiment, name: str) -> str:
    said = [t("matters.measures"), *[t("matters.jsd")] * ("jsd" in shown.measures)]
    if where := _real(shown, name):
        said.insert(0, t("matters.how_real", n=clusters_in(where[0])))
    elif len(shown.corpus) > 1:
        said.insert(0, t("matters.how_band"))
    return " ".join(said)


def _figure(shown: Experiment, name: str, lengths: pd.DataFrame, changes: Changes) -> go.Figure:
    """γ and α choose a length, so their curves run along the length."""
    start, points = shown.points[0], list(lengths)
    values = [getattr(point, name) for point in points]
    xs = values if name in SHAPING else lengths.mean().tolist()
    titles = [say(tables.title_of(measure)) for measure in shown.measures]
    drawn = make_subplots(
        3, 2, subplot_titles=titles, vertical_spacing=0.14, horizontal_spacing=0.12
    )
    pointed: dict[str, Any] = {"customdata": [[name, value] for value in values], "marker_size": 7}
    pointed |= {"hovertext": list(map(changes.hover, points)), "hoverinfo": "text"}
    for number, measure in enumerate(shown.measures):
        panel = go.Figure()
        found = tables.wide(shown.job.results, points, measure)
        scores = pd.DataFrame({n: found.get(p, nan) for n, p in enumerate(points)}, found.index)
        means = scores.mean(skipna=False)
        if (where := _real(shown, name)) and (usual := PARAMETERS[name].default) in values:
            _real_curve(panel, where, measure, xs[values.index(usual)], means[values.index(usual)])
        elif len(scores) > 1 and start in points:
            margins = tables.margins(scores.sub(scores[points.index(start)], axis=0))
            band(panel, xs, (means - margins).tolist(), (means + margins).tolist())
        line(panel, xs, means.tolist(), **pointed)
        if start in points:
            ring(panel, xs[points.index(start)], means[points.index(start)], 14)
        row, column = divmod(number, 2)
        drawn.add_traces(panel.data, rows=row + 1, cols=column + 1)
        if measure in ("repetition", "cut", "coverage"):
            drawn.update_yaxes(tickformat=".0%", row=row + 1, col=column + 1)
    drawn.update_xaxes(fixedrange=True, showgrid=False, zeroline=False)
    drawn.update_xaxes(title_text=x_title(name, shown), row=3)
    drawn.update_yaxes(fixedrange=True, nticks=4, zeroline=False)
    margin = {"l": 10, "r": 10, "t": 26, "b": 10}
    drawn.update_layout(height=470, margin=margin, showlegend=False, hoverlabel_align="left")
    return drawn.update_annotations(font_size=14)


def x_title(name: str, shown: Experiment) -> str:
    unit = t(f"unit.{NATURAL_UNIT[shown.language]}")
    return PARAMETERS[name].symbol if name in SHAPING else t("matters.length_axis", unit=unit)


def _real_curve(panel: go.Figure, where: Sequence[str], measure: str, x: float, y: float) -> None:
    """The real clusters' changes, laid through this cluster's point at the default value."""
    is_length = where[-1] not in SHAPING
    xs = (x * measured(*where, "length") if is_length else measured(*where, "values")).tolist()
    mean, low, high = (
        (y + measured(*where, measure, part)).clip(0).tolist() for part in ("mean", "low", "high")
    )
    band(panel, xs, low, high, GREY)
    line(panel, xs, mean, GREY, mode="lines", hoverinfo="skip")
