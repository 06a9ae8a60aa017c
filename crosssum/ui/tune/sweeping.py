"""A sweep: one parameter for a curve, or two for a heat map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from crosssum.lab import tables, tuning
from crosssum.lab.systems import Corpus, own_systems
from crosssum.lab.trials import WITHOUT_REFERENCES, measures_for
from crosssum.news.methods import METHODS, ignored
from crosssum.settings import PARAMETERS, Settings
from crosssum.ui.compare.corpus import choose_measure, cluster_scores, downloads, score_axis
from crosssum.ui.controls import choice, several
from crosssum.ui.figures import BLUE, GREY, band, figure, heat_map, label_ends, line, ring, show
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import method_name, say, settings_in_words, t
from crosssum.ui.tasks import report
from crosssum.ui.text import aside, heading, notice
from crosssum.ui.view import Experiment, scope_of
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
        pbcs = Settings("pbcs", base.budget, gamma=base.gamma, alpha=base.alpha)
        for label, own in _PAPERS.items():
            st.button(t(label), on_click=attempt, args=(start, own, papers, pbcs, others))
    if shown := visit.work.experiments.get(name):
        report(shown.job, "sweep", shown.corpus == corpus)
    if shown is None or shown.corpus != corpus:
        aside(t("tune.about_sweep"))
        return
    scores = tables.finished(shown.job.results, shown.points, shown.measures[0])
    if any(point in scores for point in tuning.grid(shown.points[0], shown.axes)):
        _results(visit, shown, scores)
    elif shown.job.done and not shown.job.stopped:
        notice(t("tune.no_score"))


def _choose(corpus: Corpus, base: Settings) -> tuple[tuning.Axes, str, list[str]]:
    """The axes, the measure, and the systems to overlay."""
    unused = ignored(replace(base, budget=None))
    names = {name: p.symbol for name, p in PARAMETERS.items() if name not in unused}
    columns, scope = st.columns([2, 3, 3, 5]), scope_of(corpus)
    with columns[0]:
        first = choice(st.selectbox, t("tune.first"), names, "sweep_first")
    with columns[1]:
        seconds = {"": t("tune.nothing")} | {n: symbol for n, symbol in names.items() if n != first}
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


# A sweep's results: curves or a heat map, the verdict on its top point, and each cluster's score.


def _held_fixed(visit: Visit, shown: Experiment, varied: list[str]) -> None:
    held = settings_in_words(shown.points[0], shown.language, varied)
    if is_in_use(visit, shown, tuning.moved_to(shown.points[0], visit.settings, varied)):
        aside(t("tune.held", settings=held))
    else:
        notice(t("tune.held_otherwise", settings=held))


def apply(visit: Visit, point: Settings, names: list[str]) -> None:
    before, visit.settings = visit.settings, tuning.moved_to(visit.settings, point, names)
    if before.budget != visit.settings.budget:
        st.toast(t("tune.budget_lifted"))


def values_of(point: Settings, names: list[str]) -> str:
    return ", ".join(f"{PARAMETERS[name].symbol} = {getattr(point, name):.3g}" for name in names)


def is_in_use(visit: Visit, shown: Experiment, point: Settings) -> bool:
    """A focus and edits belong to one cluster, and play no part in a corpus."""
    return point == (visit.settings if len(shown.corpus) == 1 else visit.settings.for_any_cluster())


def _results(visit: Visit, shown: Experiment, scores: pd.DataFrame) -> None:
    names, [measure], start = list(shown.axes), shown.measures, shown.points[0]
    own = [point for point in tuning.grid(start, shown.axes) if point in scores]
    points = own + [point for point in scores if point.method != start.method]
    listed, on_corpus = ["method", *names] if len(own) < len(points) else names, len(scores) > 1
    tried = [point for point in scores if point in own or (on_corpus and point == start)]
    best, is_better, verdict = tuning.judge(scores[tried], start, measure)

    def clicked(*values: float | str) -> None:
        """A dot of an overlaid method brings that method with it. A user's system cannot be run."""
        for point in points:
            if values == tuple(getattr(point, name) for name in listed):
                apply(visit, point, listed if point.method in METHODS else names)

    if len(names) == 1:
        drawn = _curves(visit, shown, scores[points], listed)
    else:
        drawn = _heat_map(visit, shown, scores[points])
    how = [t("tune.lower" if measure in WITHOUT_REFERENCES else "tune.higher"), t("tune.how")]
    how += [t("tune.how_band")] * (on_corpus and len(names) == 1)
    show(drawn, " ".join(how), "sweep-figure", clicked)

    values, score = values_of(best, names), scores[best].mean()
    top = t("tune.top", method=best.method, values=values, score=score, verdict=say(verdict))
    notice(f"{top} {t('tune.started', values=values_of(start, names))}" if on_corpus else top)
    done = [trial for trial in shown.job.results if trial.settings in points]
    with st.container(horizontal=True, gap="xsmall"):
        label = "tune.apply_best" if is_better or not on_corpus else "tune.apply_anyway"
        st.button(t(label, values=values), on_click=partial(apply, visit, best, names))
        means, rows = tables.swept(done, points, listed, [measure]), tables.long(done, names)
        signed = signature(start, shown.language, listed)
        downloads(means, rows.sort_values(names, kind="stable"), signed, "sweep")
    _held_fixed(visit, shown, names)
    if on_corpus:
        columns = own if len(names) == 1 else [point for point in tried if point in (start, best)]
        heading(t("compare.clusters"))
        titles = [values_of(point, names) for point in columns]
        cluster_scores(scores[columns], titles, shown.corpus, "sweep-scores")


def _curves(visit: Visit, shown: Experiment, scores: pd.DataFrame, listed: list[str]) -> go.Figure:
    [name], means, margins = shown.axes, scores.mean(), tables.margins(scores)
    drawn = figure(t(f"axis.{name}"), score_axis(shown.measures[0]))
    drawn.update_xaxes(type="linear" if PARAMETERS[name].step else "log")
    drawn.update_yaxes(hoverformat=".4f")
    for method in dict.fromkeys(point.method for point in scores):
        points = sorted((p for p in scores if p.method == method), key=lambda p: getattr(p, name))
        xs, ys = [getattr(p, name) for p in points], means[points].tolist()
        tone = BLUE if method == shown.points[0].method else GREY
        if len(scores) > 1:
            low, high = ((means + sign * margins)[points].tolist() for sign in (-1, 1))
            band(drawn, xs, low, high, tone)
        dots = [[getattr(point, field) for field in listed] for point in points]
        line(drawn, xs, ys, tone, name=method_name(method), customdata=dots, marker_size=10)
    for point in filter(partial(is_in_use, visit, shown), scores):
        ring(drawn, getattr(point, name), means[point])
    return label_ends(drawn)


def _heat_map(visit: Visit, shown: Experiment, scores: pd.DataFrame) -> go.Figure:
    (first, across), (second, up) = shown.axes.items()
    means = {(getattr(p, first), getattr(p, second)): mean for p, mean in scores.mean().items()}
    drawn = figure(t(f"axis.{first}"), t(f"axis.{second}"), 400)
    cells = [[means.get((x, y)) for x in across] for y in up]
    heat_map(drawn, across, up, cells, score_axis(shown.measures[0]), digits=3)
    drawn.data[0].reversescale = shown.measures[0] in WITHOUT_REFERENCES
    for point in filter(partial(is_in_use, visit, shown), scores):
        ring(drawn, across.index(getattr(point, first)), up.index(getattr(point, second)), 34)
    return drawn
