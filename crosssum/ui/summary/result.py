"""The Summary page's result. It is one piece of HTML, so that a slider's move sends one message."""

from collections import Counter
from html import escape
from urllib.parse import quote

import streamlit as st

from crosssum.selection.changes import changes
from crosssum.selection.summary import Summary
from crosssum.ui.address import write_address
from crosssum.ui.page import current_summary, provenance
from crosssum.ui.phrase_markup import card
from crosssum.ui.phrase_view import phrase_view
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, t
from crosssum.ui.summary.other_figures import figure_tables
from crosssum.ui.text import aside_markup, notice_markup
from crosssum.ui.turns import TURNS

FRAGMENT = "summary"


@st.fragment(key=FRAGMENT)
def result(visit: Visit) -> None:
    write_address(visit)
    with TURNS.take():
        markup = in_this_language(_markup, visit, current_summary())()
    phrase_view(markup, "summary")


def _markup(visit: Visit, summary: Summary) -> list[str]:
    """The clean text, the summary's sentences, and those that the last change took out."""
    previous = visit.previous
    marks = changes(previous, summary) if previous else {}
    left = [s for s in previous.sentences if marks.get(s.place) == "left"] if previous else []
    counts = Counter(marks.values())
    changed = t("summary.changed", **{kind: counts[kind] for kind in ("entered", "left", "recut")})
    news = [changed if marks else t("summary.unchanged")] if previous else []
    cluster = summary.problem.cluster
    figures = {s.place: figure_tables(cluster, s.place) for s in (*summary.sentences, *left)}
    return [
        _clean(summary, provenance(visit)),
        notice_markup(*news, *summary.notes),
        aside_markup(t("summary.how"), *[t("figure.how")] * any(figures.values())),
        *(
            card(s, visit.language, marks.get(s.place), visit.settings.edits, figures[s.place])
            for s in (*summary.sentences, *left)
        ),
    ]


def facts(summary: Summary) -> str:
    return t(
        "summary.facts" if summary.search else "summary.size",
        size=summary.size(),
        limit=summary.budget.limit,
        unit=t(f"unit.{summary.budget.unit}"),
        sentences=len(summary.versions),
        objective=summary.objective,
    )


def _clean(summary: Summary, source: str) -> str:
    address = "data:text/plain;charset=utf-8," + quote(summary.text + "\n")
    return (
        f'<section class="cs-clean"><p class="cs-text" lang="{summary.problem.cluster.language}">'
        f"{escape(summary.text)}</p><footer>{aside_markup(facts(summary), source)}"
        f'<button data-copied="{t("summary.copied")}">{t("summary.copy")}</button>'
        f'<a href="{address}" download="summary.txt">{t("summary.download")}</a>'
        f'<button data-action="[&quot;share&quot;]">{t("share.title")}</button></footer></section>'
    )
