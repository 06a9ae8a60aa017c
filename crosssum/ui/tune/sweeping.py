"""Sweeps: one parameter as a curve, or two as a heat map."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from crosssum.experiments import sweep
from crosssum.experiments.comparison import title_of
from crosssum.experiments.trials import WITHOUT_REFERENCES, Corpus
from crosssum.selection.methods import ignored
from crosssum.settings import PARAMETERS, Settings
from crosssum.ui.compare.results import choose_measure, downloads, measures_for
from crosssum.ui.compare.work import Sweep, scope_of, trials_job
from crosssum.ui.controls import attempt, choice
from crosssum.ui.figures import figure, heat_map, line, ring, show
from crosssum.ui.job_view import report
from crosssum.ui.setting_words import settings_in_words
from crosssum.ui.state import Visit
from crosssum.ui.strings import say, t
from crosssum.ui.text import aside, notice
from crosssum.workspace.sharing import signature


def sweeping(visit: Visit, corpus: Corpus, base: Settings) -> None:
    sweeps, scope = visit.work.sweeps, scope_of(corpus)
    names = {
        n: p.symbol for n, p in PARAMETERS.items() if n not in ignored(replace(base, budget=None))
    }
    columns = st.columns(3)
    with columns[0]:
        first = choice(st.selectbox, t("tune.first"), names, "sweep_first")
    with columns[1]:
        others = {"": t("tune.nothing")} | {n: symbol for n, symbol in names.items() if n != first}
        second = choice(st.selectbox, t("tune.second"), others, "sweep_second", "eta")
    with columns[2]:
        measure = choose_measure(measures_for(corpus), "measure")

    def start(axes: sweep.Axes, measure: str, base: Settings = base) -> None:
        points = sweep.grid(base, axes)
        job = visit.jobs.keep(f"sweep-{scope}", trials_job(corpus, points, [measure]))
        sweeps[scope] = Sweep(corpus, axes, measure, points[0], job)

    with st.container(horizontal=True):
        axes: sweep.Axes = {name: sweep.steps(name) for name in (first, second) if name}
        st.button(t("tune.sweep"), on_click=attempt, args=(start, axes, measure), type="primary")
        papers = "rouge-2" if "rouge-2" in measures_for(corpus) else measure
        for label, axes in (
            ("tune.figure_2a", sweep.FIGURE_2A),
            ("tune.figure_2b", sweep.FIGURE_2B),
        ):
            held = replace(base, d=PARAMETERS["d"].default, eta=PARAMETERS["eta"].default)
            st.button(t(label), on_click=attempt, args=(start, axes, papers, held))
    shown = sweeps.get(scope)
    if shown is None or shown.corpus != corpus:
        aside(t("tune.about_sweep"))
        return
    report(shown.job, "sweep")
    if found := sweep.means(shown.job.outcomes[:], shown.measure, len(corpus)):
        _results(visit, shown, found)
        held_fixed(visit, shown.base, base, list(shown.axes))
    elif shown.job.done:
        notice(t("tune.no_score"))


def held_fixed(visit: Visit, then: Settings, base: Settings, varied: list[str]) -> None:
    """Using a point brings all its settings back, except the edits. So say if those changed."""
    held = settings_in_words(then, visit.language, varied)
    if then.with_choices_of(base) == then:
        aside(t("tune.held", settings=held))
    else:
        notice(t("job.outdated"), held)


def apply(visit: Visit, point: Settings) -> None:
    visit.settings = point.with_choices_of(visit.settings)


def values_of(point: Settings, names: list[str]) -> str:
    return ", ".join(f"{PARAMETERS[name].symbol} = {getattr(point, name):.3g}" for name in names)


def _results(visit: Visit, shown: Sweep, found: Mapping[Settings, float]) -> None:
    names, best = list(shown.axes), sweep.best_of(found, shown.measure)
    by_values = {tuple(getattr(point, name) for name in names): point for point in found}
    current = next(
        (
            key
            for key, point in by_values.items()
            if point.with_choices_of(visit.settings) == visit.settings
        ),
        None,
    )
    score = t("tune.score_axis", measure=say(title_of(shown.measure)))
    if len(names) == 1:
        drawn = figure(t(f"axis.{names[0]}"), score)
        xs = [x for (x,) in by_values]
        line(
            drawn, xs, list(found.values()), best.method, customdata=list(by_values), marker_size=10
        )
        drawn.update_xaxes(type="linear" if PARAMETERS[names[0]].step else "log")
        if current:
            ring(drawn, current[0], found[by_values[current]])
    else:
        across, up = shown.axes.values()
        drawn = figure(t(f"axis.{names[0]}"), t(f"axis.{names[1]}"), 400)
        scores = {key: found[point] for key, point in by_values.items()}
        heat_map(
            drawn, across, up, [[scores.get((x, y)) for x in across] for y in up], score, digits=3
        )
        drawn.data[0].reversescale = shown.measure in WITHOUT_REFERENCES
        if current:
            ring(drawn, across.index(current[0]), up.index(current[1]), 34)

    def clicked(*values: float) -> None:
        if point := by_values.get(values):
            apply(visit, point)

    direction = t("tune.lower" if shown.measure in WITHOUT_REFERENCES else "tune.higher")
    show(drawn, f"{direction} {t('tune.how')}", "sweep-figure", clicked)
    signed = signature(shown.base, visit.language, names)
    with st.container(horizontal=True):
        label = t("tune.apply_best", values=values_of(best, names), score=found[best])
        st.button(label, on_click=partial(apply, visit, best))
        downloads(sweep.as_sheet(found, names, shown.measure), signed, "sweep")
