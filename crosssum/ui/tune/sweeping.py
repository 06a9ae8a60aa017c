"""A sweep: one parameter for a curve, or two for a heat map."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from crosssum.lab import tables, tuning
from crosssum.lab.advice import advise
from crosssum.lab.systems import Corpus, own_systems
from crosssum.lab.trials import WITHOUT_REFERENCES, measures_for, unscored
from crosssum.news.methods import METHODS, ignored
from crosssum.settings import PARAMETERS, SHAPING, Settings
from crosssum.ui.compare.corpus import choose_measure, cluster_scores, downloads, score_axis
from crosssum.ui.controls import choice, several
from crosssum.ui.figures import BLUE, GREY, band, figure, heat_map, label_ends, line, ring, show
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import method_name, settings_in_words, t
from crosssum.ui.tasks import report
from crosssum.ui.text import aside, heading, notice
from crosssum.ui.tune.matters import x_title
from crosssum.ui.tune.preview import Changes
from crosssum.ui.view import Experiment, language_of, scope_of
from crosssum.workspace.sharing import signature

_PAPERS = {"tune.figure_2a": tuning.FIGURE_2A, "tune.figure_2b": tuning.FIGURE_2B}


def sweeping(visit: Visit, corpus: Corpus, base: Settings) -> None:
    name = f"sweep-{scope_of(corpus)}"
    axes, measure, others = _choose(corpus, base)

    def start(axes: tuning.Axes, measure: str, base: Settings, others: Sequence[str]) -> None:
        own = tuning.grid(base, axes)
        overlaid = [replace(point, method=method) for method in others for point in own]
        points = [tuning.starting_point(base, axes), *own, *overlaid]
        visit.work.run(name, corpus, list(dict.fromkeys(points)), [measure], axes)

    with st.container(horizontal=True):
        chosen = (start, axes, measure, base, others)
        st.button(t("tune.sweep"), on_click=attempt, args=chosen, type="primary")
        papers = "rouge-2" if "rouge-2" in measures_for(corpus) else measure
        pbcs = Settings("pbcs", base.budget, gamma=base.gamma, alpha=base.alpha).with_choices_of(
            base
        )
        for label, own in _PAPERS.items():
            st.button(t(label), on_click=attempt, args=(start, own, papers, pbcs, others))
    if shown := visit.work.experiments.get(name):
        report(shown.job, "sweep", shown.is_of(corpus))
    if shown is None or not shown.is_of(corpus):
        aside(t("tune.about_sweep", settings=settings_in_words(base, language_of(corpus))))
        return
    scores = tables.finished(shown.job.results, shown.points, shown.measures[0])
    if any(point in scores for point in tuning.grid(shown.points[0], shown.axes)):
        _results(visit, shown, scores)
    elif shown.job.done and not shown.job.stopped:
        notice(*unscored(shown.job.results))


def _choose(corpus: Corpus, base: Settings) -> tuple[tuning.Axes, str, list[str]]:
    """The axes, the measure, and the systems to overlay."""
    unused = ignored(replace(base, budget=None))
    names = {name: p.symbol for name, p in PARAMETERS.items() if name not in unused}
    columns, scope = st.columns([2, 3, 3, 5]), scope_of(corpus)
    with columns[0]:
        first = choice(st.selectbox, t("tune.first"), names, "sweep_first")
    with columns[1]:
        # A heat map compares its cells, so all of them must have one length.
        others = [n for n in names if n != first and {first, n} <= set(SHAPING)]
        seconds = {"": t("tune.nothing")} | {name: names[name] for name in others}
        usual = "eta" if scope == "cluster" else ""
        second = choice(st.selectbox, t("tune.second"), seconds, "sweep_second", usual)
    with columns[2]:
        measure = choose_measure(measures_for(corpus), "measure")
    axes = {name: tuning.steps(name) for name in (first, second) if name}
    if second:  # nothing can be laid over a heat map
        return axes, measure, []
    with columns[3]:
        systems = [*own_systems(corpus.values()), *(m for m in METHODS if m != base.method)]
        hint = t("tune.overlay_hint")
        return axes, measure, several(t("tune.overlay"), systems, "overlay", [], placeholder=hint)


def _results(visit: Visit, shown: Experiment, scores: pd.DataFrame) -> None:
    names, [measure], start = list(shown.axes), shown.measures, shown.points[0]
    own = [point for point in tuning.grid(start, shown.axes) if point in scores]
    points = own + [point for point in scores if point.method != start.method]
    listed = ["method", *names] if len(own) < len(points) else names
    done, changes = shown.job.results, Changes(shown)
    better, verdict = advise(done, shown.points, measure)

    def clicked(*values: float | str) -> None:
        chosen = (p for p in points if values == tuple(getattr(p, name) for name in listed))
        visit.view.tuned = next(chosen, None)

    notice(verdict, *unscored(done))
    how = [t("tune.lower" if measure in WITHOUT_REFERENCES else "tune.higher")]
    if len(names) == 1:
        drawn = _curves(shown, scores[points], listed, changes)
        how += [t("tune.how_band")] * (len(scores) > 1)
    else:
        drawn = _heat_map(shown, scores[points], changes)
    left, right = st.columns([3, 2], gap="medium")
    with right.container(gap="xsmall"):
        changes.preview(visit, points, better)
    with left.container(gap="xsmall"):
        show(drawn, " ".join(how), "sweep-figure", clicked)
        aside(t("tune.held", settings=settings_in_words(start, shown.language, names)))
        done = [trial for trial in done if trial.settings in points]
        means, rows = tables.swept(done, points, listed, [measure]), tables.long(done, names)
        signed = signature(start, shown.language, listed)
        downloads(means, rows.sort_values(names, kind="stable"), signed, "sweep")
    if len(scores) > 1:
        columns = own if len(names) == 1 else [p for p in (start, better) if p and p in scores]
        heading(t("compare.clusters"))
        titles = [changes.name(point) or t("preview.start") for point in columns]
        cluster_scores(scores[columns], titles, shown.corpus, "sweep-scores")


def _curves(
    shown: Experiment, scores: pd.DataFrame, listed: list[str], changes: Changes
) -> go.Figure:
    """γ and α choose a length, so their curves run along the length."""
    [name], means, margins = shown.axes, scores.mean(), tables.margins(scores)
    start, lengths = shown.points[0], tables.wide(shown.job.results, [*scores], "length").mean()
    places = {p: getattr(p, name) if name in SHAPING else lengths[p] for p in scores}
    across = t(f"axis.{name}") if name in SHAPING else x_title(name, shown)
    drawn = figure(across, score_axis(shown.measures[0]))
    for method in dict.fromkeys(point.method for point in scores):
        points = sorted((p for p in scores if p.method == method), key=lambda p: getattr(p, name))
        xs, tone = [places[point] for point in points], BLUE if method == start.method else GREY
        if len(scores) > 1:
            low, high = ((means + sign * margins)[points].tolist() for sign in (-1, 1))
            band(drawn, xs, low, high, tone)
        dots = [[getattr(point, field) for field in listed] for point in points]
        pointed = {"hovertext": list(map(changes.hover, points)), "hoverinfo": "text+y"}
        ys, label = means[points].tolist(), method_name(method)
        line(drawn, xs, ys, tone, name=label, customdata=dots, marker_size=10, **pointed)
    if start in scores:
        ring(drawn, places[start], means[start])
    return label_ends(drawn).update_yaxes(hoverformat=".4f").update_layout(hoverlabel_align="left")


def _heat_map(shown: Experiment, scores: pd.DataFrame, changes: Changes) -> go.Figure:
    (first, across), (second, up) = shown.axes.items()
    means = {(getattr(p, first), getattr(p, second)): mean for p, mean in scores.mean().items()}
    drawn = figure(t(f"axis.{first}"), t(f"axis.{second}"), 400)
    cells = [[means.get((x, y)) for x in across] for y in up]
    heat_map(drawn, across, up, cells, score_axis(shown.measures[0]), digits=3)
    drawn.data[0].reversescale = shown.measures[0] in WITHOUT_REFERENCES
    start = shown.points[0]
    points = tuning.grid(start, {second: up, first: across})  # row by row
    drawn.data[1].update(
        hovertext=[*map(changes.hover, points)], hovertemplate="%{hovertext}<extra></extra>"
    )
    if (x := getattr(start, first)) in across and (y := getattr(start, second)) in up:
        ring(drawn, across.index(x), up.index(y), 34)
    return drawn.update_layout(hoverlabel_align="left")
