"""A summary as HTML, after Figure 1 of Yao et al., and what its buttons do.

Every piece of a user's text is escaped here.
"""

import json
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from itertools import accumulate, chain, groupby
from typing import Any, NamedTuple

import streamlit as st

from crosssum.cluster import Cluster, Language, Place, Sentence
from crosssum.news.summary import SummaryPhrase, SummarySentence
from crosssum.settings import Edits, ForcedPhrase
from crosssum.text.cutting import source_words
from crosssum.text.dates import Entry
from crosssum.ui.controls import inputs, redraw
from crosssum.ui.state import attempt, current_visit
from crosssum.ui.strings import t
from crosssum.ui.text import asset

_CSS = "".join(map(asset, ["phrases.css", "concepts.css", "cards.css", "papers.css"]))
_COMPONENT = st.components.v2.component(
    "crosssum_phrases", css=_CSS, js=asset("phrases.js"), isolate_styles=False
)


class _Unit(NamedTuple):
    """What is lit, scored and overruled as one: a phrase, or a clause that shares its fate."""

    numbers: list[int]  # of its phrases
    offset: int
    text: str


def _units(phrases: Sequence[SummaryPhrase]) -> list[_Unit]:
    """Neighbours that were dropped for one reason, or kept by the user, make a clause."""
    offsets = [0, *accumulate(len(phrase.text) for phrase in phrases)]
    groups: list[list[int]] = []
    fates = [(phrase.kept, phrase.reason) for phrase in phrases]
    for (_, reason), run in groupby(range(len(phrases)), fates.__getitem__):
        numbers = list(run)
        groups += [numbers] if reason else [[number] for number in numbers]
    return [_Unit(own, offsets[own[0]], "".join(phrases[n].text for n in own)) for own in groups]


class Context(NamedTuple):
    """What a card can show of the summary around it."""

    sentence: int  # its index, by which the other views know it
    date: str  # as markup
    spare: Collection[int]  # the phrases that a tighter budget might drop
    figures: Mapping[int, str]  # by phrase, the markup to show while the user points at it
    rows: Sequence[Sequence[int]]  # of the concepts' map, for each phrase
    trade_offs: Mapping[int, str]  # by dropped phrase
    why: str | None  # the answer, if the user has asked; None if they cannot


def card(
    sentence: SummarySentence,
    language: Language,
    mark: str | None = None,
    edits: Edits | None = None,
    context: Context | None = None,
) -> str:
    """With `edits`, the card has buttons to change them. `mark` names a badge."""
    units = _units(sentence.phrases)
    alone = Context(-1, "", (), {}, [()] * len(sentence.phrases), {}, None)
    index, date, spare, figures, rows, trade_offs, why = context or alone
    phrases = asides = ""
    for unit in units:
        first = unit.numbers[0]
        tables = "".join(dict.fromkeys(figures.get(n, "") for n in unit.numbers))
        detail = f"{_detail(sentence.phrases[first], mark == 'left')} {trade_offs.get(first, '')}"
        own_rows = " ".join(str(row) for n in unit.numbers for row in rows[n])
        attributes = f'data-detail="{escape(detail.strip())}" data-rows="{own_rows}"'
        styles = "cs-figure " * bool(tables) + "cs-spare " * (first in spare)
        phrases += _span(sentence, unit, attributes, edits, styles)
        if tables:
            asides += f'<aside class="cs-series" data-of="{first}" hidden>{tables}</aside>'
    leaders = tuple(unit.numbers[0] for unit in units for _ in unit.numbers)
    kept = tuple(number for number, phrase in enumerate(sentence.phrases) if phrase.kept)
    badge = f'<strong class="cs-badge">{t(f"mark.{mark}")}</strong>' if mark else ""
    where = escape(origin(sentence.place))
    tail = (
        f' <span class="cs-origin" title="{where}">{escape(sentence.place.document)}</span> {badge}'
    )
    text = f'<p class="cs-main" lang="{language}">{phrases}</p>'
    if language == "zh" and sentence.source.english:
        text += f'<p class="cs-source" lang="en">{_english(sentence.source, kept, leaders)}</p>'
    buttons = ""
    if edits:
        buttons = f'<button class="cs-force" hidden></button>{choices(sentence.place, edits)}'
    if why is not None:
        ask = action("why", *([] if why else [sentence.place]))
        buttons += (
            f'<button data-action="{ask}" data-keep="why {escape(origin(sentence.place))}"'
            f' aria-expanded="{str(bool(why)).lower()}">{t("ask.why")}</button>'
        )
        asides += why and f'<div class="cs-answer">{why}</div>'
    return (
        f'<article class="cs-card cs-{mark or "plain"}" data-sentence="{index}">{date}{text}{tail}'
        f'<span class="cs-detail" role="status"></span><footer>{buttons}</footer>{asides}</article>'
    )


def timeline_markup(entries: Iterable[Entry], language: Language, style: str) -> str:
    """A line for each date. A browser would copy <p> elements with empty lines between them."""
    lines = "\n".join(
        f'<div><b class="cs-date">{label}</b>{escape(text)}</div>' for label, text in entries
    )
    return f'<div class="{style}" lang="{language}">{lines}</div>'


def struck(cluster: Cluster, index: int, kept: Sequence[int] | None = None) -> str:
    """A sentence as running text with its dropped phrases struck out, over its English."""
    sentence = cluster.sentences[index]
    kept = tuple(range(len(sentence.phrases)) if kept is None else kept)
    phrases = "".join(
        escape(phrase.text) if n in kept else f'<s class="cs-dropped">{escape(phrase.text)}</s>'
        for n, phrase in enumerate(sentence.phrases)
    )
    text = f'<span lang="{cluster.language}">{phrases}</span>'
    if cluster.language == "en" or not sentence.english:
        return text
    return f'{text}<small class="cs-gloss" lang="en">{_english(sentence, kept)}</small>'


def origin(place: Place) -> str:
    return t("summary.origin", document=place.document, number=place.number + 1)


def choices(place: Place, edits: Edits) -> str:
    """The buttons that pin and ban a sentence."""
    return "".join(
        f'<button data-action="{action("release" if is_on else name, place)}"'
        f' aria-pressed="{str(is_on).lower()}">{t(f"edit.{name}")}</button>'
        for name, is_on in (("pin", place in edits.pinned), ("ban", place in edits.banned))
    )


@lru_cache(4096, typed=True)
def action(name: str, *details: Hashable) -> str:
    """What phrases.js sends back when a button is pressed, as an attribute's value."""
    parts = (detail if isinstance(detail, Place) else [detail] for detail in details)
    return escape(json.dumps([name, *chain(*parts)]))


def _span(
    sentence: SummarySentence, unit: _Unit, attributes: str, edits: Edits | None, styles: str
) -> str:
    number, where = unit.numbers[0], (sentence.place, unit.offset, unit.text)
    phrase = sentence.phrases[number]
    # The edits are asked, since a sentence that has left is shown as it was before the last one.
    is_forced = edits is not None and any(forced.overlaps(*where) for forced in edits.forced)
    name = "unforce" if is_forced else "drop" if phrase.kept else "keep"
    if edits:
        attributes += f' data-force="{action(name, *where)}" data-label="{t(f"edit.{name}")}"'
    styles += "cs-dropped " * (not phrase.kept)
    styles += "cs-forced" * (is_forced or phrase.reason == "user")
    attributes += f' tabindex="{-1 if number else 0}" data-phrase="{number}" class="{styles}"'
    return f"<span {attributes}>{escape(unit.text)}</span>"


def _detail(first: SummaryPhrase, has_left: bool) -> str:
    """Each phrase of a clause carries the whole clause's score."""
    if not first.kept:
        key = "summary.was_dropped" if has_left else "summary.dropped"
        return t(key, score=first.score, reason=t(f"reason.{first.reason}"))
    if has_left:
        return t("summary.left")
    return t("summary.forced" if first.reason else "summary.kept", score=first.score)


@lru_cache(1024)  # most of a summary's sentences outlast a slider's move
def _english(sentence: Sentence, kept: tuple[int, ...], leaders: tuple[int, ...] = ()) -> str:
    """The English words, each tied to what translates it. A clause goes by its first phrase."""
    words, source = [], source_words(sentence, kept)
    cut = {
        n: own
        for n, w in enumerate(source)
        if (own := tuple(p for p in w.phrases if p not in kept))
    }
    for n, (text, phrases, dropped) in enumerate(source):
        if dropped and cut:  # even a word that has no link of its own leads to the reason
            phrases = cut[min(cut, key=lambda other: abs(other - n))]
        numbers = " ".join(str(leaders[number] if leaders else number) for number in phrases)
        marks = f' data-phrase="{numbers}"' * bool(phrases) + ' class="cs-dropped"' * dropped
        words.append(f"<span{marks}>{escape(text)}</span>" if marks else escape(text))
    return "".join(words)


def phrase_view(
    cards: Iterable[str], key: str, pause: int = 0, on_action: Callable[..., None] | None = None
) -> None:
    """Show any markup whose buttons have an `action`. With a `pause`, it asks for more after so long."""

    def clicked() -> None:
        (on_action or _act)(*st.session_state[key].action)
        st.rerun()  # the whole page, even from inside a fragment

    data = {"markup": "".join(cards), "pause": pause}
    _COMPONENT(key=key, data=data, on_action_change=clicked, on_ask_change=_asked)


def _asked() -> None:
    """The browser sends all that happens in one instant as one message. A click or an upload that
    came with this question would be heard, but only the fragment that asked would be drawn."""
    if (visit := current_visit()).view.drawn != inputs(visit):
        redraw()


def _act(name: str, *details: Any) -> None:
    visit = current_visit()
    if name == "share":
        visit.view.dialog = "share"
    elif name == "unedit":
        visit.overrule(replace(visit.settings, edits=Edits()))
    elif name == "page":
        visit.view.wants_page = details[0]
        visit.view.choices.pop("tabs-documents", None)  # its first tab has the dates
    elif name == "inspect":
        visit.view.dialog = Place(*details)
    elif name == "questions":
        visit.view.is_asking = details[0]
    elif name == "why":
        visit.view.asked_about = Place(*details) if details else None
    elif name == "find":
        visit.view.query = details[0].strip()
    elif name == "concept":
        visit.view.open_concept = details[0]
    elif name == "focus":
        visit.view.is_asking = True
        attempt(lambda: visit.change(focus=details[0]))
    elif name == "emphasis":
        text, factor = details
        visit.settings = visit.settings.emphasised(text, 1 if abs(factor - 1) < 0.01 else factor)
    else:
        edits = _edited(visit.settings.edits, name, Place(*details[:2]), *details[2:])
        if name in ("release", "unforce"):  # taking an edit back is never refused
            visit.change(edits=edits)
        else:
            visit.try_edits(edits)


def _edited(edits: Edits, name: str, place: Place, offset: int = 0, text: str = "") -> Edits:
    if name == "unforce":
        return edits.unforce(place, offset, text)
    if name in ("keep", "drop"):
        return edits.force(ForcedPhrase(place, offset, text, keep=name == "keep"))
    return {"pin": edits.pin, "ban": edits.ban, "release": edits.release}[name](place)
