"""The Summary page's result. It is one piece of HTML, so that a slider's move sends one message."""

from collections import Counter
from functools import partial
from html import escape

import streamlit as st

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Place
from crosssum.lab.rouge import rouge_for
from crosssum.news.order import dates_of
from crosssum.news.series import Series, all_series
from crosssum.news.summary import Summary, changes
from crosssum.text.dates import date_label, undated_notes
from crosssum.ui.background import TURNS
from crosssum.ui.concept_map import concept_map, rows_in_phrases
from crosssum.ui.keeping import write_address
from crosssum.ui.page import current_summary, provenance
from crosssum.ui.phrase_view import Context, action, card, origin, phrase_view, timeline_markup
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, interface_language, say, t
from crosssum.ui.summary.answers import concept_panel, emphases, question, why, why_not
from crosssum.ui.summary.verdicts import trade_offs
from crosssum.ui.text import aside_markup, notice_markup

FRAGMENT = "summary"


@st.fragment(key=FRAGMENT)
def result(visit: Visit) -> None:
    write_address(visit)
    with TURNS.take(id(visit)):
        markup = in_this_language(_markup, visit, current_summary())()
    phrase_view(markup, "summary")


def _markup(visit: Visit, summary: Summary) -> list[str]:
    """The clean text; under it the sentences, with those that the last change took out, and the map."""
    previous, view, edits = visit.open.previous, visit.view, visit.settings.edits
    marks = changes(previous, summary) if previous else {}
    left = [s for s in previous.sentences if marks.get(s.place) == "left"] if previous else []
    counts = Counter(marks.values())
    changed = t("summary.changed", **{kind: counts[kind] for kind in ("entered", "left", "recut")})
    news = [changed if marks else t("summary.unchanged")] if previous else []
    cards = []
    for version, s in zip(summary.versions, summary.sentences, strict=True):
        context = Context(
            figure_tables(summary.problem.cluster, s.place, interface_language()),
            rows_in_phrases(summary.problem, version.sentence),
            {first: say(message) for first, message in trade_offs(summary, version, s).items()},
            why(summary, version.sentence) if view.asked_about == s.place else "",
        )
        cards.append(card(s, visit.language, marks.get(s.place), edits, context))
    cards += [card(s, visit.language, "left", edits) for s in left]
    is_steered = bool(visit.settings.focus or visit.settings.emphasis)
    is_open = is_steered or bool(view.choices.get("questions"))
    has_figure = any("cs-figure" in markup for markup in cards)
    how = aside_markup(t("summary.how"), t("figure.how") * (has_figure and is_open))
    toggle = (
        f'<button data-action="{action("questions", not is_open)}" data-keep="questions"'
        f' aria-expanded="{str(is_open).lower()}">{t("summary.questions")}</button>'
    )
    dating = (
        f' <button data-action="{action("page", "documents")}">{t("summary.add_dates")}</button>'
    )
    top = [
        _clean(summary, provenance(visit)),
        notice_markup(
            *news, *summary.notes, button=dating if undated_notes(summary.problem.cluster) else ""
        ),
        f'<div class="cs-caption">{how}{toggle * (not is_steered)}</div>',
    ]
    if not is_open:
        return [*top, '<div class="cs-quiet">', *cards, "</div>"]
    opened = view.open_concept, concept_panel(summary, view.open_concept)
    return [
        *top,
        '<div class="cs-desk"><div>',
        question("find", view.query),
        why_not(summary, view.query),
        *cards,
        "</div><div>",
        question("focus", visit.settings.focus),
        emphases(summary),
        concept_map(summary.problem, summary.versions, opened=opened),
        "</div></div>",
    ]


def facts(summary: Summary) -> str:
    cluster, budget = summary.problem.cluster, summary.budget
    unit, count = t(f"unit.{budget.unit}"), len(summary.versions)
    key = "summary.size_of_one" if count == 1 else "summary.size"
    size = t(key, size=summary.size(), limit=budget.limit, unit=unit, sentences=count)
    if not cluster.references_in_language:
        return f"{size} {t('summary.other_references')}" if cluster.references else size
    one, two = rouge_for(cluster).score(summary.text, ["rouge-1", "rouge-2"]).values()
    return f"{size} {t('summary.rouge', one=one.f, two=two.f)}"


def _clean(summary: Summary, source: str) -> str:
    language = summary.problem.cluster.language
    text = timeline_markup(summary.timeline(), language, "cs-text")
    entries = summary.timeline("en") if language == "zh" else []
    english = timeline_markup(entries, "en", "cs-english") if entries else ""
    return (
        f'<section class="cs-clean">{aside_markup(t("summary.about"))}<div class="cs-pair">{text}{english}</div>'
        f"<footer>{aside_markup(facts(summary), source)}"
        f'<button data-copied="{t("summary.copied")}">{t("summary.copy")}</button>'
        f'<button data-action="{action("share")}">{t("share.title")}</button></footer></section>'
    )


@partial(once_per_cluster, most=256)
def figure_tables(cluster: Cluster, place: Place, interface: str) -> dict[int, str]:
    """For each of the sentence's phrases that holds a count that changes, its series as HTML.

    `interface` is the page's language, by which the results are kept apart.
    """
    tables: dict[int, str] = {}
    for series in all_series(cluster):
        for _, index, phrases in series.reports:
            if cluster.places[index] == place:
                for number in phrases:
                    tables[number] = tables.get(number, "") + _table(cluster, series, index)
    return tables


def _table(cluster: Cluster, series: Series, here: int) -> str:
    rows = []
    for report in series.reports:
        date = dates_of(cluster)[report.sentence]
        when = date_label(date, interface_language()) if date else t("figure.no_date")
        is_old = series.is_superseded(report)
        state = "current" if report == series.current else "old" if is_old else "same"
        where = origin(cluster.places[report.sentence])
        cells = f"{report.figure.value:,}", when, where, t(f"figure.{state}")
        style = ' class="cs-here"' * (report.sentence == here)
        rows.append(f"<tr{style}>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>")
    title = t("figure.title", kind=t(f"figure.{series.current.figure.kind}"))
    return f"<table><caption>{title}</caption>{''.join(rows)}</table>"
