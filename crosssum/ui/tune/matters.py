"""What matters: a small curve for each parameter, its share of the variance, and the best of the runs."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from crosssum.lab import tables, tuning
from crosssum.lab.systems import Corpus
from crosssum.lab.trials import WITHOUT_REFERENCES, measures_for
from crosssum.news.methods import tunable
from crosssum.settings import PARAMETERS, Settings
from crosssum.ui.compare.corpus import choose_measure, csv_button
from crosssum.ui.figures import GREY, band, line, ring, show
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import say, settings_in_words, t
from crosssum.ui.tasks import report
from crosssum.ui.text import aside, notice
from crosssum.ui.tune.sweeping import apply, is_in_use, values_of
from crosssum.ui.view import Experiment, scope_of
from crosssum.workspace.sharing import signature

FEWEST_CLUSTERS = 5  # with fewer, a band is over 1.5 standard deviations wide on each side


def matters(visit: Visit, corpus: Corpus, base: Settings) -> None:
    """On one cluster it starts by itself. A corpus takes every core, so that waits for a click."""
    name = f"matters-{scope_of(corpus)}"

    def start() -> None:
        visit.work.run(name, corpus, tuning.survey(base), [measure])

    with st.container(horizontal=True, vertical_alignment="bottom"):
        # JSD alone only ever asks for a longer summary.
        measure = choose_measure([m for m in measures_for(corpus) if m != "jsd"], "target")
        st.button(t("matters.run"), on_click=attempt, args=(start,), type="primary")
    shown = visit.work.experiments.get(name)
    is_current = shown and (shown.corpus, shown.measures) == (corpus, [measure])
    if not is_current and len(corpus) == 1 and tunable(base):
        start()
        shown, is_current = visit.work.experiments[name], True
    if shown:
        report(shown.job, "matters", bool(is_current))
    if not (shown and is_current):
        aside(t("matters.about"))
    elif shown.job.done:
        scores = tables.finished(shown.job.results, shown.points, measure)
        if shown.points[0] in scores:
            _results(visit, shown, scores, measure)
        elif not shown.job.stopped:
            notice(t("tune.no_score"))


def _results(visit: Visit, shown: Experiment, scores: pd.DataFrame, measure: str) -> None:
    start = shown.points[0]
    names, found = tunable(start), tuning.what_matters(scores, start)

    def clicked(name: str, value: float) -> None:
        visit.change(**{name: value})

    how = [t("tune.lower" if measure in WITHOUT_REFERENCES else "tune.higher"), t("matters.how")]
    how += [t("matters.how_band")] * (len(scores) > 1)
    show(_figure(visit, scores, start, found, measure), " ".join(how), "what-matters", clicked)
    is_flat = (found["lowest"] == 0) & (found["highest"] == 0) & (not shown.job.stopped)
    flat = found["parameter"][is_flat | ~found["parameter"].isin(names)]
    said = [t("matters.no_effect", names=_symbols(flat))] * bool(len(flat))
    if len(scores) < FEWEST_CLUSTERS:
        said.append(t("matters.too_small", n=len(scores)))
    elif found["clear"].any():
        said.append(t("matters.clear", names=_symbols(found["parameter"][found["clear"]])))
    else:
        said.append(t("matters.unclear", n=len(scores)))
    said += [t("matters.unfinished")] * bool(found["share"].isna().any())
    notice(" ".join(said))
    best, _, verdict = tuning.search(scores, start, measure)
    values, signed = values_of(best, names), signature(start, shown.language, names)
    key = "matters.best" if len(scores) == 1 else "matters.best_on_corpus"
    aside(t(key, n=scores.shape[1], values=values, verdict=say(verdict)))
    with st.container(horizontal=True, gap="xsmall"):
        st.button(t("tune.apply_anyway", values=values), on_click=apply, args=(visit, best, names))
        csv_button(t("matters.shares"), found, signature(start, shown.language), "what-matters")
        csv_button(t("matters.runs"), tables.long(shown.job.results, names), signed, "runs")
    if is_in_use(visit, shown, start):
        aside(t("matters.start", settings=settings_in_words(start, shown.language)))
    else:
        notice(t("matters.start_otherwise", settings=settings_in_words(start, shown.language)))


def _symbols(names: pd.Series) -> str:
    return t("setting.comma").join(PARAMETERS[name].symbol for name in names)


def _figure(
    visit: Visit, scores: pd.DataFrame, start: Settings, found: pd.DataFrame, measure: str
) -> go.Figure:
    shares = ["?" if pd.isna(s) else t("matters.share", share=s) for s in found["share"]]
    titles = [f"<b>{p.symbol}</b>: {s}" for p, s in zip(PARAMETERS.values(), shares, strict=True)]
    drawn = make_subplots(1, 5, shared_yaxes=True, subplot_titles=titles, horizontal_spacing=0.025)
    for column, (name, parameter) in enumerate(PARAMETERS.items(), start=1):
        panel, curve = go.Figure(), tuning.changes(scores, start, name)
        xs, ys = curve.index.tolist(), curve["change"].tolist()
        if name in tunable(start):
            line(panel, xs, ys, customdata=[[name, x] for x in xs], marker_size=8)
            if len(scores) > 1:
                band(
                    panel, xs, *((curve["change"] + s * curve["margin"]).tolist() for s in (-1, 1))
                )
            if (now := getattr(visit.settings, name)) in xs:
                ring(panel, now, curve["change"][now], 14)
        else:
            line(panel, xs, ys, GREY, mode="lines", line_dash="dot", hoverinfo="skip")
        drawn.add_traces(panel.data, rows=1, cols=column)
        scale = {"type": "linear"} if parameter.step else {"type": "log", "tickvals": [0.1, 1, 10]}
        drawn.update_xaxes(title_text=parameter.symbol, col=column, fixedrange=True, **scale)
    drawn.update_yaxes(fixedrange=True, hoverformat="+.4f", zerolinecolor=GREY)
    drawn.update_yaxes(title_text=t("matters.axis", measure=say(tables.title_of(measure))), col=1)
    drawn.update_layout(height=290, margin={"l": 10, "r": 10, "t": 30, "b": 10}, showlegend=False)
    return drawn.update_annotations(font_size=14)
