"""The Summary page's result. It is one piece of HTML, so that a slider's move sends one message."""

from collections import Counter
from functools import partial
from html import escape

import streamlit as st

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Place
from crosssum.engine.text import Version
from crosssum.lab.rouge import rouge_for
from crosssum.news.series import Series
from crosssum.news.story import story_of
from crosssum.news.summary import Summary, changes
from crosssum.text.dates import date_label, undated_notes
from crosssum.ui.address import write_address
from crosssum.ui.background import TURNS
from crosssum.ui.concept_map import concept_map, rows_in_phrases
from crosssum.ui.opening import titles
from crosssum.ui.page import current_summary, provenance
from crosssum.ui.phrase_view import Context, action, card, origin, phrase_view, timeline_markup
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, interface_language, say, t
from crosssum.ui.summary.answers import concept_panel, edits_list, emphases, question, why, why_not
from crosssum.ui.summary.verdicts import trade_offs
from crosssum.ui.text import aside_markup, notice_markup
from crosssum.workspace.samples import SAMPLES


@st.fragment(key="summary")
def result(visit: Visit) -> None:
    write_address(visit)
    with TURNS.take(id(visit)):
        markup = in_this_language(_markup, visit, current_summary())()
    phrase_view([markup], "summary")


def _markup(visit: Visit, summary: Summary) -> str:
    """The timeline, with its cuts or clean, and the concepts and questions if they are open."""
    view, settings, language = visit.view, summary.settings, visit.language
    story = t(f"story.{visit.name}") if visit.name in SAMPLES else titles(visit)[visit.name]
    about = escape(f"{facts(summary)} {provenance(visit)}")
    english = summary.timeline("en") if language == "zh" else []
    clean = timeline_markup(summary.timeline(), language, "cs-text")
    clean += timeline_markup(english, "en", "cs-english") * bool(english)
    body = f'{_timeline(visit, summary)}<div class="cs-clean">{clean}</div>{edits_list(summary)}'
    if is_asking := view.is_asking or bool(settings.focus or settings.emphasis):
        opened = view.open_concept, concept_panel(summary, view.open_concept)
        body = (
            f'<div class="cs-questions"><div>{question("find", view.query)}'
            f"{why_not(summary, view.query)}{body}</div>"
            f"<div>{question('focus', settings.focus)}{emphases(summary)}"
            f"{concept_map(summary.problem, summary.versions, opened=opened)}"
            f"{aside_markup(scores(summary))}</div></div>"
        )
    dating = (
        f' <button data-action="{action("page", "documents")}">{t("summary.add_dates")}</button>'
    )
    length_notes = summary.chosen_length.notes if summary.chosen_length else ()  # on their card
    notes = (note for note in summary.notes if note not in length_notes)
    return (
        f'<div class="cs-summary" data-stamp="{id(summary)}">'
        f'<header class="cs-title"><h1>{escape(story)}</h1><p>{about}</p></header>{_tools(is_asking)}'
        f"{notice_markup(*notes, button=dating * bool(undated_notes(visit.cluster)))}{body}</div>"
    )


def _tools(is_asking: bool) -> str:
    switch = "".join(
        f'<button data-view="{name}" data-keep="{name}">{t(f"summary.{name}")}</button>'
        for name in ("cuts", "clean")
    )
    return (
        f'<div class="cs-toolbar"><div class="cs-switch">{switch}</div>'
        f'<button data-action="{action("questions", not is_asking)}" data-keep="questions"'
        f' aria-expanded="{str(is_asking).lower()}">{t("summary.questions")}</button>'
        f'<button data-copied="{t("summary.copied")}">{t("summary.copy")}</button>'
        f'<button data-action="{action("share")}">{t("share.title")}</button></div>'
    )


def _timeline(visit: Visit, summary: Summary) -> str:
    """Each sentence under its date, and below them those that the last change took out."""
    previous, edits, language = visit.open.previous, summary.settings.edits, visit.language
    marks = changes(previous, summary) if previous else {}
    rows, last_date, has_spare = [], None, False
    for version, s in zip(summary.versions, summary.sentences, strict=True):
        context = Context(
            version.sentence,
            _short_date(s.date) if s.date and s.date != last_date else "",
            spare_phrases(summary, version),
            figure_tables(summary.problem.cluster, s.place, interface_language()),
            rows_in_phrases(summary.problem, version.sentence),
            {first: say(message) for first, message in trade_offs(summary, version, s).items()},
            why(summary, version.sentence) if visit.view.asked_about == s.place else "",
        )
        rows.append(card(s, language, marks.get(s.place), edits, context))
        last_date, has_spare = s.date, has_spare or bool(context.spare)
    left = [s for s in previous.sentences if marks.get(s.place) == "left"] if previous else []
    rows += [card(s, language, "left", edits) for s in left]
    counts = Counter(marks.values())
    changed = t("summary.changed", **{kind: counts[kind] for kind in ("entered", "left", "recut")})
    news = (changed if marks else t("summary.unchanged")) if previous else ""
    key = _key(summary, has_spare)
    style = "cs-timeline" + " cs-dated" * any(s.date for s in summary.sentences)
    return (
        f'<div class="cs-cuts"><p class="cs-aside cs-status" role="status">{news or key}</p>'
        f'<div class="{style}">{"".join(rows)}</div>{aside_markup(key) * bool(news)}</div>'
    )


def spare_phrases(summary: Summary, version: Version) -> set[int]:
    """Those that a shorter version on offer leaves out."""
    others = summary.problem.rules.cuts.get(version.sentence, ())
    return {phrase for other in others for phrase in version.kept if phrase not in other.kept}


def _key(summary: Summary, has_spare: bool) -> str:
    """What the marks mean, or why there is no cut."""
    if any(not phrase.kept for sentence in summary.sentences for phrase in sentence.phrases):
        return t("summary.how_spare" if has_spare else "summary.how")
    if has_spare:
        return t("summary.worth_it")
    return t("summary.no_cuts" if summary.problem.method.deletions != "none" else "summary.whole")


def _short_date(date: str) -> str:
    *_, month, day = map(int, filter(None, date.split("-")))
    label = t("summary.date", month=t("summary.months").split()[month - 1], day=day)
    return f'<time title="{date_label(date, interface_language())}">{label}</time>'


def facts(summary: Summary) -> str:
    cluster, budget = summary.problem.cluster, summary.budget
    source = {"articles": len(cluster.articles), "source": len(cluster.body)}
    size = {"size": summary.size(), "limit": budget.limit, "unit": t(f"unit.{budget.unit}")}
    key = "summary.size_of_one" if len(summary.versions) == 1 else "summary.size"
    return t(key, sentences=len(summary.versions), **source, **size)


def scores(summary: Summary) -> str:
    cluster = summary.problem.cluster
    if not cluster.references_in_language:
        return t("summary.other_references") if cluster.references else ""
    one, two = rouge_for(cluster).score(summary.text, ["rouge-1", "rouge-2"]).values()
    return t("summary.rouge", one=one.f, two=two.f)


@partial(once_per_cluster, most=256)
def figure_tables(cluster: Cluster, place: Place, interface: str) -> dict[int, str]:
    """For each of the sentence's phrases that holds a count that changes, its series as HTML.

    `interface` is the page's language, by which the results are kept apart.
    """
    tables: dict[int, str] = {}
    for series in story_of(cluster).series:
        for _, index, phrases, _ in series.reports:
            if cluster.places[index] == place:
                for number in phrases:
                    tables[number] = tables.get(number, "") + _table(cluster, series, index)
    return tables


def _table(cluster: Cluster, series: Series, here: int) -> str:
    rows = []
    for report in series.reports:
        date = report.when.date
        when = date_label(date, interface_language()) if date else t("figure.no_date")
        is_old = series.is_superseded(report)
        state = "current" if report == series.current else "old" if is_old else "same"
        where = origin(cluster.places[report.sentence])
        cells = f"{report.figure.value:,}", when, where, t(f"figure.{state}")
        style = ' class="cs-here"' * (report.sentence == here)
        rows.append(f"<tr{style}>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>")
    title = t("figure.title", kind=t(f"figure.{series.current.figure.kind}"))
    return f"<table><caption>{title}</caption>{''.join(rows)}</table>"
