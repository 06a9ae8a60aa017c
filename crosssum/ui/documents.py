"""The Documents page: one article, English beside Chinese, and a closer look at a sentence."""

from bisect import bisect_right
from contextlib import suppress
from html import escape
from itertools import accumulate
from unicodedata import east_asian_width

import streamlit as st

from crosssum.cluster import Document, Place, Sentence
from crosssum.errors import InputError
from crosssum.text.words import tokens
from crosssum.ui.controls import dialog, leave_dialog
from crosssum.ui.phrase_view import action, choices, phrase_view
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, heading, notice
from crosssum.workspace.brief import title_of
from crosssum.workspace.corrections import correct


def article_view(visit: Visit, document: Document) -> None:
    cluster = visit.cluster
    chosen: list[Place] = []
    with suppress(InputError):  # the articles can be read even when no summary fits
        chosen = [cluster.places[version.sentence] for version in visit.solve().versions]
    name, left_out = document.name, document.left_out
    heading(title_of(document))
    rows = (
        _row(visit, place, sentence, place in chosen, left_out)
        for place, sentence in zip(cluster.places, cluster.sentences, strict=True)
        if place.document == name
    )
    phrase_view(rows, "rows")
    if isinstance(inspected := visit.view.dialog, Place) and inspected in cluster.places:
        dialog(t("documents.inspect_title"), _inspect, visit, inspected)


def _row(visit: Visit, place: Place, sentence: Sentence, is_chosen: bool, left_out: bool) -> str:
    sides = "".join(
        f'<p lang="{language}">{escape(text)}</p>'
        for language, text in (("en", sentence.english), ("zh", sentence.chinese))
        if text
    )
    is_heading = sentence.role == "heading"
    tags = f'<strong class="cs-badge">{t("documents.chosen")}</strong>' if is_chosen else ""
    if sentence.furniture:
        tags += f'<span class="cs-origin cs-mark">{t("documents.furniture")}</span>'
    if sentence.translator == "dictionary" and visit.language == "zh":
        tags += f'<span class="cs-origin cs-mark">{t("documents.draft")}</span>'
    if is_heading:
        tags += f'<span class="cs-origin">{t("documents.heading")}</span>'
    elif not left_out:
        tags += choices(place, visit.settings.edits)
    if sentence.english and sentence.chinese and visit.language == "zh":
        inspect = action("inspect", place)
        tags += f'<button data-action="{inspect}">{t("documents.inspect")}</button>'
    is_unused = is_heading or sentence.furniture or left_out
    style = "cs-chosen" if is_chosen else "cs-faint" if is_unused else ""
    return (
        f'<div class="cs-row {style}"><span class="cs-origin">{place.number + 1}</span>'
        f'<div class="cs-sides">{sides}</div><div class="cs-tools">{tags}</div></div>'
    )


def _inspect(visit: Visit, place: Place) -> None:
    sentence = visit.cluster.sentences[visit.cluster.places.index(place)]
    phrase_view([link_picture(sentence)], "picture")
    aside(t("documents.links"))
    with st.form("correction", border=False):
        chinese = st.text_area(t("documents.correct"), sentence.chinese, key=f"correction-{place}")
        if st.form_submit_button(t("documents.save_correction"), type="primary"):
            try:
                visit.revise(correct(visit.cluster, place, chinese or ""))
                leave_dialog()
            except InputError as error:
                notice(error.message, kind="error")


_COLOURS = ("#2a7de1", "#e07b00", "#2e9e5b", "#d4526e", "#9467e0", "#17a2b8")
_TOP, _BOTTOM = 22, 190  # the baselines


def link_picture(sentence: Sentence) -> str:
    """The word links, as SVG: English above, Chinese below, a colour for each phrase."""
    english, chinese = tokens(sentence.text("en"), "en"), tokens(sentence.text("zh"), "zh")
    width = max(sum(map(_width, english)), sum(map(_width, chinese)))
    above, below = _centres(english, width), _centres(chinese, width)
    phrase_ends = list(accumulate(len(phrase.text) for phrase in sentence.phrases))
    phrases = [bisect_right(phrase_ends, at) for at in accumulate(map(len, chinese), initial=0)]
    lines = (
        f'<path d="M{above[i]:.0f} {_TOP + 7} C{above[i]:.0f} 100 {below[j]:.0f} 100 {below[j]:.0f}'
        f' {_BOTTOM - 18}" stroke="{_COLOURS[phrases[j] % len(_COLOURS)]}"/>'
        for i, j in sentence.links or ()
        if i < len(above) and j < len(below)
    )
    words = (
        f'<text x="{x:.0f}" y="{y}">{escape(token)}</text>'
        for row, centres, y in ((english, above, _TOP), (chinese, below, _BOTTOM))
        for token, x in zip(row, centres, strict=True)
    )
    label = t("documents.links")
    return (
        f'<div class="cs-links" tabindex="0" role="img" aria-label="{label}">'
        f'<svg viewBox="0 0 {width} 200" style="min-width:{width * 0.7:.0f}px;max-width:{width}px">'
        f"{''.join(lines)}{''.join(words)}</svg></div>"
    )


def _width(token: str) -> int:
    return 7 + sum(15 if east_asian_width(character) in "WF" else 8 for character in token.strip())


def _centres(row: list[str], width: int) -> list[float]:
    sizes = list(map(_width, row))
    ends = accumulate(sizes)
    return [(end - size / 2) * width / sum(sizes) for end, size in zip(ends, sizes, strict=True)]
