"""What the visitor asks of a summary: why this, why not that, more of this concept, and edits."""

from collections.abc import Iterator
from html import escape

from crosssum.cluster import Cluster, Place
from crosssum.news.summary import Summary
from crosssum.settings import LARGEST_FACTOR, LONGEST_FOCUS, Edits
from crosssum.text.matching import find_sentences
from crosssum.ui.concept_map import best_with, gain_parts, rows_of
from crosssum.ui.phrase_view import action, choices, origin, struck
from crosssum.ui.strings import say, t
from crosssum.ui.summary.verdicts import verdict

MOST_FOUND = 3
STEP = 3  # by which Raise multiplies a weight, and Lower divides it


def question(name: str, value: str) -> str:
    """A box whose text phrases.js sends back on Enter."""
    clear = f'<button type="button" data-action="{action(name, "")}">{t("ask.clear")}</button>'
    return (
        f'<form class="cs-ask" data-name="{name}"><label>{t(f"ask.{name}")}<input data-keep="{name}"'
        f' value="{escape(value)}" placeholder="{t(f"ask.{name}_hint")}" maxlength="{LONGEST_FOCUS}"></label>'
        f"<button>{t(f'ask.{name}_go')}</button>{clear * bool(value)}</form>"
    )


def why(summary: Summary, sentence: int) -> str:
    """The verdict, the sentence that it speaks of, and for a winner the parts of its gain."""
    cluster, found = summary.problem.cluster, verdict(summary, sentence)
    markup = f'<p role="status">{escape(say(found.message))}</p>'
    if (other := found.other) is not None:
        place = f'<span class="cs-origin">{escape(origin(cluster.places[other]))}</span>'
        kept = dict(summary.versions).get(other)
        markup += f"<blockquote>{struck(cluster, other, kept)} {place}</blockquote>"
    if summary.search and found.step is not None:
        *before, own = (step.version for step in summary.search.steps[: found.step + 1])
        markup += f"<p>{t('ask.earned_from')}</p>{gain_parts(summary.problem, before, own)}"
    return markup


def why_not(summary: Summary, query: str) -> str:
    if not query:
        return ""
    found = find_sentences(summary.problem.cluster, query)
    count = t("ask.many" if found else "ask.none", n=len(found), shown=MOST_FOUND)
    note = f'<p role="status">{count}</p>' if not 0 < len(found) <= MOST_FOUND else ""
    return f'<div class="cs-answer">{note}{"".join(_offer(summary, s) for s in found[:MOST_FOUND])}</div>'


def concept_panel(summary: Summary, text: str) -> str:
    """Raise, lower or mute a concept, and see the best other sentences that have it."""
    problem = summary.problem
    row = next((row for row in rows_of(problem.cluster, problem.text)[0] if row.text == text), None)
    if not (text and row):
        return ""
    factor = dict(summary.settings.emphasis).get(text, 1.0)
    changes = {"raise": min(factor * STEP, LARGEST_FACTOR), "lower": factor / STEP, "mute": 0}
    buttons = "".join(
        f'<button data-action="{action("emphasis", text, round(new, 6))}" data-keep="{name}">'
        f"{t(f'concepts.{name}')}</button>"
        for name, new in changes.items()
    )
    offers = "".join(_offer(summary, s) for s in best_with(problem, summary.versions, row))
    intro = t("concepts.best" if offers else "concepts.no_other")
    return f'<div class="cs-answer"><div class="cs-buttons">{buttons}</div><p>{intro}</p>{offers}</div>'


def emphases(summary: Summary) -> str:
    """Each with a way back: a muted concept has no row any more."""
    buttons = "".join(
        f'<button data-action="{action("emphasis", text, 1)}">'
        f"{escape(t('concepts.undo' if factor else 'concepts.unmute', text=text, factor=factor))}</button>"
        for text, factor in summary.settings.emphasis
    )
    return buttons and f'<div class="cs-buttons">{buttons}</div>'


def _offer(summary: Summary, sentence: int) -> str:
    cluster = summary.problem.cluster
    place, own = cluster.places[sentence], cluster.sentences[sentence]
    is_chosen = any(version.sentence == sentence for version in summary.versions)
    badge = f'<strong class="cs-badge cs-only">{t("documents.chosen")}</strong>' * is_chosen
    buttons = choices(place, summary.settings.edits) * (sentence in cluster.body or own.furniture)
    return (
        f'<div class="cs-answer"><p>{struck(cluster, sentence)}</p><div class="cs-buttons">{badge}'
        f'<span class="cs-origin">{escape(origin(place))}</span>{buttons}</div>'
        f'<div class="cs-verdict">{why(summary, sentence)}</div></div>'
    )


def edits_list(summary: Summary) -> str:
    """Every edit of the visitor's, each with a way to take it back."""
    edits = summary.settings.edits
    title = f"<h2>{t('edit.title', n=edits.count())}</h2>"
    clear = f'<button data-action="{action("unedit")}">{t("edit.clear")}</button>'
    rows = "".join(_rows(summary.problem.cluster, edits))
    return rows and f'<section class="cs-edits">{title}{clear}{rows}</section>'


def _rows(cluster: Cluster, edits: Edits) -> Iterator[str]:
    sentences = dict(zip(cluster.places, cluster.sentences, strict=True))
    for kind, places in ("pinned", edits.pinned), ("banned", edits.banned):
        for place in places:
            text = sentences[place].text(cluster.language) if place in sentences else ""
            yield _row(kind, place, text, action("release", place))
    for place, offset, text, keep in edits.forced:
        yield _row("kept" if keep else "dropped", place, text, action("unforce", place, offset))


def _row(kind: str, place: Place, text: str, undo: str) -> str:
    return (
        f'<div class="cs-row cs-edit"><strong class="cs-badge">{t(f"edit.{kind}")}</strong>'
        f'<p>{escape(text)}</p><span class="cs-origin">{escape(origin(place))}</span>'
        f'<button data-action="{undo}">{t("edit.unforce")}</button></div>'
    )
