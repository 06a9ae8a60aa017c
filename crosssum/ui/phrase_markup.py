"""A summary as HTML, after Figure 1 of Yao et al. Every piece of a user's text is escaped here."""

from html import escape

from crosssum.cluster import Language
from crosssum.language import english
from crosssum.selection.summary import SummaryPhrase, SummarySentence
from crosssum.ui.strings import t


def card(sentence: SummarySentence, language: Language) -> str:
    phrases = "".join(_phrase(number, phrase) for number, phrase in enumerate(sentence.phrases))
    source = _english(sentence) if language == "zh" and sentence.source.english else ""
    origin = t("summary.origin", document=sentence.place.document, number=sentence.place.number + 1)
    return (
        f'<article class="cs-card"><p class="cs-main" lang="{language}">{phrases}</p>{source}'
        f'<footer><span class="cs-origin">{escape(origin)}</span>'
        '<span class="cs-detail" role="status"></span></footer></article>'
    )


def _phrase(number: int, phrase: SummaryPhrase) -> str:
    if phrase.kept:
        detail = t("summary.kept", score=phrase.score)
    else:
        detail = t("summary.dropped", score=phrase.score, reason=t(f"reason.{phrase.reason}"))
    return (
        f'<span tabindex="0" data-phrase="{number}" data-detail="{escape(detail)}"'
        f' class="{"" if phrase.kept else "cs-dropped"}">{escape(phrase.text)}</span>'
    )


def _english(sentence: SummarySentence) -> str:
    tokens = english.tokens(sentence.source.text("en"))
    owners: list[list[int]] = [[] for _ in tokens]
    for number, phrase in enumerate(sentence.source.phrases):
        for index in phrase.english:
            owners[index].append(number)
    kept = {i: any(sentence.phrases[n].kept for n in own) for i, own in enumerate(owners) if own}

    def is_kept(index: int) -> bool:
        """A word that no phrase translates is greyed when the words on both sides are."""
        before = max((i for i in kept if i <= index), default=None)
        after = min((i for i in kept if i >= index), default=None)
        return any(kept[i] for i in (before, after) if i is not None) or not kept

    words = []
    for index, token in enumerate(tokens):
        owner = f' data-phrase="{" ".join(map(str, owners[index]))}"' if owners[index] else ""
        style = "" if is_kept(index) else ' class="cs-dropped"'
        words.append(f"<span{owner}{style}>{escape(token)}</span>")
    return f'<p class="cs-source" lang="en">{"".join(words)}</p>'
