"""A summary as HTML, after Figure 1 of Yao et al. Every piece of a user's text is escaped here."""

import json
from collections.abc import Container, Sequence
from html import escape
from itertools import accumulate

from crosssum.alignment.source_words import source_words
from crosssum.cluster import Cluster, Language, Place, Sentence
from crosssum.edits import Edits
from crosssum.selection.summary import SummaryPhrase, SummarySentence
from crosssum.ui.strings import t


def card(
    sentence: SummarySentence,
    language: Language,
    mark: str | None = None,
    edits: Edits | None = None,
) -> str:
    """With `edits`, the card has buttons to change them. `mark` names a badge."""
    offsets = accumulate((len(phrase.text) for phrase in sentence.phrases), initial=0)
    phrases = "".join(
        _phrase(number, phrase, _force(sentence.place, offset, phrase) if edits else "")
        for number, (phrase, offset) in enumerate(zip(sentence.phrases, offsets, strict=False))
    )
    kept = {number for number, phrase in enumerate(sentence.phrases) if phrase.kept}
    source = ""
    if language == "zh" and sentence.source.english:
        source = f'<p class="cs-source" lang="en">{_english(sentence.source, kept)}</p>'
    badge = f'<strong class="cs-badge">{t(f"mark.{mark}")}</strong>' if mark else ""
    buttons = (
        f'<button class="cs-force" hidden></button>{choices(sentence.place, edits)}'
        if edits
        else ""
    )
    return (
        f'<article class="cs-card cs-{mark or "plain"}">'
        f'<p class="cs-main" lang="{language}">{phrases}</p>{source}'
        f'<footer>{badge}<span class="cs-origin">{escape(origin(sentence.place))}</span>'
        f'<span class="cs-detail" role="status"></span>{buttons}</footer></article>'
    )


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


def action(name: str, place: Place, *details: object) -> str:
    """What phrases.js sends back when a button is pressed, as an attribute's value."""
    return escape(json.dumps([name, *place, *details]))


def _force(place: Place, offset: int, phrase: SummaryPhrase) -> str:
    name = "unforce" if phrase.reason == "user" else "drop" if phrase.kept else "keep"
    return (
        f' data-force="{action(name, place, offset, phrase.text)}" data-label="{t(f"edit.{name}")}"'
    )


def _phrase(number: int, phrase: SummaryPhrase, attributes: str) -> str:
    if not phrase.kept:
        detail = t("summary.dropped", score=phrase.score, reason=t(f"reason.{phrase.reason}"))
    else:
        detail = t("summary.forced" if phrase.reason else "summary.kept", score=phrase.score)
    styles = "cs-dropped " * (not phrase.kept) + "cs-forced" * (phrase.reason == "user")
    return (
        f'<span tabindex="{-1 if number else 0}" data-phrase="{number}" class="{styles}"'
        f' data-detail="{escape(detail)}"{attributes}>{escape(phrase.text)}</span>'
    )


def _english(sentence: Sentence, kept: Container[int]) -> str:
    """The English words, each tied to the phrases that translate it."""
    words = []
    for text, phrases, dropped in source_words(sentence, kept):
        owner = f' data-phrase="{" ".join(map(str, phrases))}"' if phrases else ""
        style = ' class="cs-dropped"' if dropped else ""
        words.append(
            f"<span{owner}{style}>{escape(text)}</span>" if owner or style else escape(text)
        )
    return "".join(words)
