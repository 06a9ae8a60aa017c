"""Several systems on the open cluster, or on a corpus."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from crosssum.experiments.comparison import Comparison, title_of
from crosssum.experiments.trials import (
    BY_CHAR,
    BY_WORD,
    WITHOUT_REFERENCES,
    Corpus,
    failures,
    has_references,
    run_trials,
)
from crosssum.language.words import NATURAL_UNIT
from crosssum.pipeline import run
from crosssum.selection.methods import METHODS
from crosssum.settings import USUAL_BUDGETS, Budget, Settings
from crosssum.ui.compare.results import choose_measure, show_sheet
from crosssum.ui.compare.work import Evaluation, trials_job
from crosssum.ui.controls import choice, remembered
from crosssum.ui.figures import colour, figure, show
from crosssum.ui.job_view import report
from crosssum.ui.setting_words import settings_in_words
from crosssum.ui.state import Visit
from crosssum.ui.strings import say, t
from crosssum.ui.text import aside, heading, notice, quotation
from crosssum.workspace.sharing import signature

_PAPERS = ["pbcs-plus", "pbcs", "pbes", "corank", "baseline-en", "baseline-cn", "baseline-encomp"]


def choose_systems(visit: Visit) -> list[Settings]:
    methods = st.multiselect(t("compare.systems"), METHODS, **remembered("systems", _PAPERS))
    budgets: dict[str, Budget | None] = {
        "sidebar": visit.settings.budget,
        "length": USUAL_BUDGETS[NATURAL_UNIT[visit.language]],
        "sentences": USUAL_BUDGETS["sentences"],
    }
    titles = {name: f"{b.limit} {t(f'unit.{b.unit}')}" for name, b in budgets.items() if b}
    titles = {"sidebar": ""} | titles | {"sidebar": t("compare.sidebar_budget")}
    budget = budgets[
        choice(st.radio, t("sidebar.budget"), titles, "compare_budget", horizontal=True)
    ]
    return [replace(visit.settings.for_any_cluster(), method=m, budget=budget) for m in methods]


def _choose_table(corpus: Corpus, visit: Visit) -> Sequence[str]:
    if not has_references(corpus):
        has_others = any(cluster.references for cluster in corpus.values())
        aside(t("summary.other_references" if has_others else "compare.no_references"))
        return WITHOUT_REFERENCES
    tables = {"word": BY_WORD, "char": BY_CHAR, "loss": WITHOUT_REFERENCES}
    titles = {n: t(f"compare.by_{n}") for n in tables if n != "char" or visit.language == "zh"}
    return tables[choice(st.radio, t("compare.scores"), titles, "compare_by", horizontal=True)]


def on_cluster(visit: Visit, points: Sequence[Settings]) -> None:
    corpus = {visit.name: visit.cluster}
    measures = _choose_table(corpus, visit)
    with st.spinner(t("page.working")):
        outcomes = list(run_trials(corpus, points, measures))
    notice(*dict.fromkeys(failure.cause for failure in failures(outcomes)), kind="error")
    compared = Comparison(outcomes, points)
    _means(compared, measures, signature(points[0], visit.language, ["method"]))
    for start in range(0, len(compared.points), 2):
        for column, point in zip(st.columns(2), compared.points[start:], strict=False):
            summary = run(visit.cluster, point)
            title = f"{point.method} · {summary.size()} {t(f'unit.{summary.budget.unit}')}"
            with column:
                quotation(summary.text, visit.language, title, colour(point.method))


def on_corpus(visit: Visit, corpus: Corpus, points: Sequence[Settings]) -> None:
    measures = _choose_table(corpus, visit)

    def start() -> None:
        job = visit.jobs.keep("evaluation", trials_job(corpus, points, measures))
        visit.work.evaluation = Evaluation(corpus, points, measures, job)

    st.button(t("compare.run"), on_click=start, type="primary")
    shown = visit.work.evaluation
    if shown is None:
        return
    report(shown.job, "evaluation")
    compared = Comparison(shown.job.outcomes[:], shown.points)
    if not (shown.job.done and compared.clusters):
        return
    language = next(iter(shown.corpus.values())).language
    signed = signature(shown.points[0], language, ["method"])
    if (shown.corpus, shown.points, shown.measures) != (corpus, points, measures):
        notice(t("job.outdated"), settings_in_words(shown.points[0], language, ["method"]))
    heading(t("compare.means", n=len(compared.clusters)))
    _means(compared, shown.measures, signed)
    measure = choose_measure(shown.measures, "tested")
    _tests(compared, measure, signed)
    heading(t("compare.clusters"))
    show_sheet(compared.by_cluster(measure), f"{signed}|measure:{measure}", "clusters")


def _means(compared: Comparison, measures: Sequence[str], signed: str) -> None:
    show_sheet(compared.means(measures), f"{signed}|measure:{measures[0]}", "systems")
    aside(t("compare.how_loss" if measures == WITHOUT_REFERENCES else "compare.how_rouge"))


def _tests(compared: Comparison, measure: str, signed: str) -> None:
    tests = compared.tests(measure)
    drawn = figure(
        t("compare.system_axis"), t("tune.score_axis", measure=say(title_of(measure))), 300
    )
    for point, (_, mean, margin, *_) in zip(compared.points, tests.rows, strict=True):
        own = compared.values(point, measure)
        style = {"mode": "markers", "marker_color": colour(point.method), "showlegend": False}
        drawn.add_scatter(x=[point.method] * len(own), y=own, opacity=0.35, name="", **style)
        drawn.add_scatter(
            x=[point.method],
            y=[mean],
            error_y={"array": [margin], "width": 10},
            marker_size=12,
            name="",
            **style,
        )
    show(drawn, t("compare.how_intervals"), "intervals")
    show_sheet(tests, signed, "tests")
    aside(t("compare.how_tests"))
