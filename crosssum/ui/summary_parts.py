"""The parts of the Summary page."""

from collections import Counter
from html import escape

import streamlit as st

from crosssum.selection.changes import changes
from crosssum.selection.summary import Summary
from crosssum.settings import Edits
from crosssum.ui.controls import bound, sentence_picker
from crosssum.ui.phrase_markup import card, choices, origin
from crosssum.ui.phrase_view import phrase_view
from crosssum.ui.state import Visit
from crosssum.ui.strings import t


def facts(summary: Summary) -> str:
    return t(
        "summary.facts" if summary.search else "summary.size",
        size=summary.size(),
        limit=summary.budget.limit,
        unit=t(f"unit.{summary.budget.unit}"),
        sentences=len(summary.versions),
        objective=summary.objective,
    )


def greedy_stage(summary: Summary) -> str:
    """What r did. Local search evens it out, so the summary alone may not show it."""
    search = summary.search
    if not (search and search.moves):
        return ""
    return t(
        "summary.greedy",
        r=search.r,
        sentences=len(search.greedy),
        objective=summary.problem.objective.value(search.greedy),
    )


def what_changed(previous: Summary | None, summary: Summary) -> str:
    if previous is None:
        return ""
    counts = Counter(changes(previous, summary).values())
    if not counts:
        return t("summary.unchanged")
    return t("summary.changed", **{kind: counts[kind] for kind in ("entered", "left", "recut")})


def sentence_cards(now: Visit, summary: Summary) -> None:
    """The summary's sentences, and after them those that the last change took out."""
    marks = changes(now.previous, summary) if now.previous else {}
    left = (
        [s for s in now.previous.sentences if marks.get(s.place) == "left"] if now.previous else []
    )
    edits = now.settings.edits
    phrase_view(
        (card(s, now.language, marks.get(s.place), edits) for s in (*summary.sentences, *left)),
        "summary",
    )


def own_choices(now: Visit) -> None:
    """Pin any sentence, and take back a pin or a ban."""
    cluster, edits = now.cluster, now.settings.edits
    panel = st.expander(t("edit.title", n=edits.count()), key="choices", on_change="rerun")
    if not panel.open:
        return
    texts = {cluster.places[i]: cluster.sentences[i].text(now.language) for i in cluster.body}
    places = list(texts)
    with panel:
        sentence_picker(
            cluster,
            t("edit.pin_any"),
            index=None,
            placeholder=t("edit.search"),
            **bound("pin", None, lambda n: now.change(edits=edits.pin(places[n]))),
        )
        rows = (
            f'<article class="cs-card cs-plain"><footer><span class="cs-detail">'
            f"{escape(texts.get(place, origin(place)))}</span>{choices(place, edits)}</footer></article>"
            for place in (*edits.pinned, *edits.banned)
        )
        phrase_view(rows, "chosen")
        if edits.count():
            st.button(t("edit.clear"), on_click=lambda: now.change(edits=Edits()))
