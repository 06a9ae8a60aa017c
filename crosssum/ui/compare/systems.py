"""Several systems on the open cluster, or on a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import pandas as pd
import streamlit as st

from crosssum.lab import tables, trials
from crosssum.lab.systems import PAPERS, Corpus, fairness_notes, own_systems, summary_text
from crosssum.lab.trials import BY_CHAR, BY_WORD, WITHOUT_REFERENCES, Trial, measures_for
from crosssum.news.methods import METHODS
from crosssum.settings import USUAL_BUDGETS, Settings
from crosssum.text.words import NATURAL_UNIT
from crosssum.ui.compare.corpus import (
    choose_measure,
    cluster_scores,
    corpus_settings,
    open_trial,
    score_axis,
    show_table,
)
from crosssum.ui.compare.standings import standings
from crosssum.ui.controls import choice, recall, several
from crosssum.ui.figures import colour, figure, show
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, settings_in_words, t
from crosssum.ui.tasks import report
from crosssum.ui.text import aside, heading, notice, quotation
from crosssum.ui.uploading import uploader
from crosssum.ui.view import language_of
from crosssum.workspace.sharing import signature


def choose_systems(visit: Visit, corpus: Corpus) -> list[Settings]:
    """The user's own are chosen as soon as they arrive."""
    own, language = own_systems(corpus.values()), language_of(corpus)
    offered = recall("offered_systems", list[str]())
    if new := [name for name in own if name not in offered]:
        visit.view.choices["offered_systems"] = [*offered, *new]
        visit.view.choices["systems"] = [*recall("systems", PAPERS), *new]
    left, right = st.columns([3, 1])
    with left:
        methods = several(t("compare.systems"), [*own, *METHODS], "systems", PAPERS, wrap=True)
    base = corpus_settings(visit, corpus)
    budgets = {
        "sidebar": base.budget,
        "length": USUAL_BUDGETS[NATURAL_UNIT[language]],
        "sentences": USUAL_BUDGETS["sentences"],
    }
    titles = {name: budget_in_words(b) if b else t("setting.auto") for name, b in budgets.items()}
    titles["sidebar"] = t("compare.sidebar_budget", budget=titles["sidebar"])
    chosen = choice(right.selectbox, t("sidebar.budget"), titles, "compare_budget")
    return [replace(base, method=method, budget=budgets[chosen]) for method in methods]


def _choose_table(corpus: Corpus) -> Sequence[str]:
    if not trials.has_references(corpus):
        has_others = any(cluster.references for cluster in corpus.values())
        aside(t("summary.other_references" if has_others else "compare.no_references"))
        return WITHOUT_REFERENCES
    kinds = {"word": BY_WORD, "char": BY_CHAR, "loss": WITHOUT_REFERENCES}
    titles = {n: t(f"compare.by_{n}") for n, own in kinds.items() if own[0] in measures_for(corpus)}
    return kinds[choice(st.radio, t("compare.scores"), titles, "compare_by", horizontal=True)]


def on_cluster(visit: Visit, points: Sequence[Settings]) -> None:
    corpus = {visit.name: visit.cluster}
    with st.spinner(t("page.working")):
        outcomes = list(trials.run_trials(corpus, points, measures_for(corpus)))
    notice(*fairness_notes(corpus, points))
    notice(*dict.fromkeys(failure.cause for failure in trials.failures(outcomes)), kind="error")
    if done := [outcome for outcome in outcomes if isinstance(outcome, Trial)]:
        standings(visit, done, trials.usual_measure(corpus))
        signed = signature(points[0], visit.language, ["method"])
        _means(tables.long(done), _choose_table(corpus), signed)
    uploader(visit, t("compare.upload"), "systems")
    unit = t(f"unit.{(points[0].budget or USUAL_BUDGETS[NATURAL_UNIT[visit.language]]).unit}")
    for start in range(0, len(done), 2):
        for column, trial in zip(st.columns(2), done[start:], strict=False):
            with column:
                name = f"{method_name(trial.settings.method)} · {trial.length} {unit}"
                quotation(summary_text(visit.cluster, trial.settings), visit.language, name)


def on_corpus(visit: Visit, corpus: Corpus, points: Sequence[Settings]) -> None:
    asked = "evaluation", corpus, points, measures_for(corpus)
    st.button(t("compare.run"), on_click=visit.work.run, args=asked, type="primary")
    if (shown := visit.work.experiments.get("evaluation")) is None:
        return
    report(shown.job, "evaluation", is_current := list(shown.corpus) == list(corpus))
    if not (is_current and shown.job.done and (done := shown.job.results)):
        return
    rows, signed = tables.long(done), signature(shown.points[0], shown.language, ["method"])
    if (shown.corpus, shown.points) != (corpus, points):
        notice(t("job.outdated"), settings_in_words(shown.points[0], shown.language, ["method"]))
    heading(t("compare.means"))
    notice(*fairness_notes(shown.corpus, shown.points))
    measures = _choose_table(shown.corpus)
    _means(rows, measures, signed)
    measure = choose_measure(measures, "tested")
    if (scores := tables.wide(done, shown.points, measure)).dropna().empty:
        return
    _dots(scores.dropna(), measure, shown.corpus)
    show_table(tables.tested(rows, measure), tables.paired_test(rows), signed, "tests")
    aside(t("compare.how_tests"))
    heading(t("compare.clusters"))
    cluster_scores(scores, [method_name(point.method) for point in scores], shown.corpus, "scores")


def _means(rows: pd.DataFrame, measures: Sequence[str], signed: str) -> None:
    shown = tables.means(rows[rows["measure"].isin(measures)])
    show_table(shown, rows.assign(in_mean=tables.in_mean(rows)), signed, "systems")
    aside(t("compare.how_loss" if measures == WITHOUT_REFERENCES else "compare.how_rouge"))


def _dots(scores: pd.DataFrame, measure: str, corpus: Corpus) -> None:
    drawn = figure(t("compare.system_axis"), score_axis(measure), 300)
    means, margins = scores.mean(), tables.margins(scores)
    points = {point.method: point for point in scores}
    for place, (method, point) in enumerate(points.items()):
        style = {"mode": "markers", "marker_color": colour(method), "showlegend": False}
        bar = {"error_y": {"array": [margins[point]], "width": 10}, "hoverinfo": "skip"}
        drawn.add_scatter(x=[place], y=[means[point]], marker_size=12, **bar, **style)
        drawn.add_scatter(
            x=[place + 0.18] * len(scores),  # beside the mean, which would hide some
            y=scores[point].tolist(),
            customdata=[[name, method] for name in scores.index],
            text=list(map(escape, scores.index)),
            opacity=0.45,
            hovertemplate="%{text}: %{y:.4f}<extra></extra>",
            **style,
        )
    labels = [escape(method_name(method), quote=False) for method in points]  # Plotly reads tags
    drawn.update_xaxes(tickvals=[*range(len(labels))], ticktext=labels, zeroline=False)
    how = t("compare.how_intervals")
    show(drawn, how, "intervals", lambda name, method: open_trial(corpus, name, points[method]))
