"""Why a sentence is in a summary, or why it is not."""

from itertools import groupby
from math import inf
from typing import NamedTuple

import numpy as np

from crosssum.cluster import Cluster
from crosssum.errors import Message, joined
from crosssum.language.rules import ALWAYS_DROPPED
from crosssum.language.script import simplified
from crosssum.selection import filters
from crosssum.selection.greedy import ratios
from crosssum.selection.needs import Need
from crosssum.selection.partial import Partial
from crosssum.selection.search import Search
from crosssum.selection.summary import Summary, SummarySentence
from crosssum.selection.versions import Version
from crosssum.settings import UNIT_NAMES


class Verdict(NamedTuple):
    message: Message
    other: int | None = None  # the sentence that it speaks of
    step: int | None = None  # of the greedy search, from 0, if the sentence won it


def find_sentences(cluster: Cluster, query: str) -> list[int]:
    """Those that have every word of the query, on either side. Headings come last."""
    words = simplified(query.lower()).split()
    texts = (simplified(f"{s.text('en')} {s.text('zh')}".lower()) for s in cluster.sentences)
    found = [index for index, text in enumerate(texts) if words and all(w in text for w in words)]
    return sorted(found, key=lambda index: cluster.sentences[index].role == "heading")


def verdict(summary: Summary, sentence: int) -> Verdict:
    is_chosen = any(version.sentence == sentence for version in summary.versions)
    if is_chosen and sentence in summary.problem.anchors:
        return Verdict(Message("It is the best sentence about your focus, so it went in first."))
    if is_chosen and sentence in summary.problem.pinned:
        return Verdict(Message("You pinned it, so it went in first."))
    if not is_chosen and (barred := _unusable(summary, sentence) or _shut_out(summary, sentence)):
        return barred
    if summary.search is None:
        if is_chosen:
            return Verdict(Message("This method ranked it high, and it fitted."))
        return Verdict(Message("This method ranked it too low, or it did not fit."))
    won = [n for n, step in enumerate(summary.search.steps) if step.version.sentence == sentence]
    if is_chosen and won:
        found = _won(summary.search, won[0])
        if summary.search.steps[won[0]].version in summary.versions:
            return found
        recut = Message("It was cut differently afterwards, which raised the score.")
        return found._replace(message=joined([recut, found.message]))
    if (is_chosen or won) and not summary.search.moves:  # line 12 of Algorithm 1
        return Verdict(
            Message("One sentence alone scored more than all the steps together:"),
            summary.versions[0].sentence,
        )
    if is_chosen:
        return Verdict(Message("It won no step, but swapping it in afterwards raised the score."))
    if won:
        return Verdict(
            Message(
                "It won step {n}, but swapping it out afterwards raised the score.", n=won[0] + 1
            )
        )
    return _lost(summary.search, sentence)


def trade_offs(summary: Summary, version: Version, sentence: SummarySentence) -> dict[int, Message]:
    """For each span that the search chose to drop, by its first phrase: why it was not worth its room."""
    problem, budget, found = summary.problem, summary.budget, {}
    unit = UNIT_NAMES[budget.unit]
    for (kept, reason), run in groupby(
        enumerate(sentence.phrases), lambda p: (p[1].kept, p[1].reason)
    ):
        if (
            kept
            or reason in (*ALWAYS_DROPPED, "user", "english-rule")
            or budget.unit == "sentences"
        ):
            continue
        span = Version(version.sentence, tuple(number for number, _ in run))
        first, size = span.kept[0], max(problem.cost([span]), 1)
        rate = sentence.phrases[first].score / size
        found[first] = Message(
            "That is {rate:.2f} for each of its {size} {unit}, and the room earns {room:.2f} now.",
            rate=rate,
            size=size,
            unit=unit,
            room=summary.rate,
        )
        if need := _unmet_in(summary, span):
            found[first] = (
                Message("Its figure, {text}, is superseded by a later report.", text=need.text)
                if need.kind == "figure"
                else Message("It needs an earlier sentence to explain “{text}”.", text=need.text)
            )
        elif rate > summary.rate and size > (left := budget.limit - summary.size()):
            too_long = Message(
                "It would pay, but only {left} {unit} are left.", left=left, unit=unit
            )
            found[first] = joined([found[first], too_long])
    return found


def _unmet_in(summary: Summary, span: Version) -> Need | None:
    needs, phrases = summary.problem.needs, summary.problem.concepts.phrases
    own = phrases.of(span)
    listed = needs.having.indices[needs.having.indptr[own[0]] : needs.having.indptr[own[-1] + 1]]
    kept = set(phrases.listed([*summary.versions, span])[0].tolist() if len(listed) else ())
    return next(
        (needs.listed[n] for n in listed if kept.isdisjoint(needs.listed[n].providers)), None
    )


def _unusable(summary: Summary, sentence: int) -> Verdict | None:
    problem, cluster = summary.problem, summary.problem.cluster
    if problem.eligible[sentence]:
        return None
    if cluster.places[sentence] in summary.settings.edits.banned:
        return Verdict(Message("You banned it."))
    if cluster.sentences[sentence].furniture:
        return Verdict(Message("It belongs to the page and not to the story, like a caption."))
    if sentence not in cluster.body:
        return Verdict(Message("It is a heading, or its article is left out."))
    if problem.passed_over[sentence]:
        return Verdict(
            Message("It is only a dictionary draft, and there are enough real translations.")
        )
    if filters.off_subject(cluster)[sentence]:
        return Verdict(Message("Its article is off the subject of the others."))
    if not cluster.sentences[sentence].stands_alone:
        return Verdict(
            Message(
                "It cannot stand alone: it leans on the text before it, or is no whole statement."
            )
        )
    if filters.too_short(cluster)[sentence]:
        return Verdict(Message("It is far shorter than the others, and would say too little."))
    return Verdict(Message("It is a detail: far down its article, and far from the main story."))


def _shut_out(summary: Summary, sentence: int) -> Verdict | None:
    """By what the summary has, or by what it lacks."""
    problem = summary.problem
    rival = next(
        (v.sentence for v in summary.versions if v.sentence in problem.rivals(sentence)), None
    )
    repeats = (
        None
        if rival is None
        else Verdict(Message("It repeats this sentence of the summary:"), rival)
    )
    table, unmet = problem.candidates.first_offer, Partial(problem, summary.versions).unmet
    lacking = (
        problem.needs.of(table)[0][np.flatnonzero(table.sentences == sentence)].toarray() & unmet
    )
    if not lacking.size or not lacking.any(axis=1).all():
        return repeats
    need = problem.needs.listed[lacking[lacking.sum(axis=1).argmin()].argmax()]
    if need.kind == "figure":
        return Verdict(
            Message("Its figure, {text}, is superseded by a later report.", text=need.text)
        )
    if repeats:
        return repeats
    if need.kind == "opening":
        return Verdict(
            Message("It needs a lead that states the main event, and the summary has none.")
        )
    if not need.providers:
        return Verdict(
            Message("It cannot stand alone: a reader could not place “{text}”.", text=need.text)
        )
    provider = int(problem.concepts.phrases.sentence[need.providers[0]])
    message = Message(
        "It cannot stand alone: “{text}” needs an earlier sentence, such as:", text=need.text
    )
    return Verdict(message, provider)


def _won(search: Search, number: int) -> Verdict:
    version, gain = search.steps[number]
    options = Partial(search.problem, _before(search, number)).options()
    rivals = np.where(options.table.sentences == version.sentence, -inf, ratios(options, search.r))
    cost = search.problem.cost([version])
    facts = Message(
        "It won step {n}: it added {gain:.1f} points for {cost} {unit}, and so scored {ratio:.3g} for its length.",
        n=number + 1,
        gain=gain,
        cost=cost,
        unit=UNIT_NAMES[search.problem.budget.unit],
        ratio=gain / cost**search.r,
    )
    if number == 0 and any(need.kind == "opening" for need in search.problem.needs.listed):
        facts = joined([facts, Message("Only a lead that states the main event may go first.")])
    if rivals.max() == -inf:
        return Verdict(facts, None, number)
    runner_up = Message("The next best scored {ratio:.3g}:", ratio=rivals.max())
    return Verdict(
        joined([facts, runner_up]), int(options.table.sentences[rivals.argmax()]), number
    )


def _lost(search: Search, sentence: int) -> Verdict:
    """The steps are played again, with room for it whatever its length."""
    problem, unit = search.problem, UNIT_NAMES[search.problem.budget.unit]
    nearest, found = (
        0.0,
        Verdict(Message("It would add nothing: its words are used up, or weigh too little.")),
    )
    for number in range(len(problem.pinned), len(search.steps) + 1):
        so_far = Partial(problem, _before(search, number))
        room, so_far.room = so_far.room, inf
        options = so_far.options()
        own = np.where(options.table.sentences == sentence, ratios(options, search.r), -inf)
        if own.max(initial=0) <= 0:
            continue
        step = search.steps[number] if number < len(search.steps) else None
        best = step.gain / problem.cost([step.version]) ** search.r if step else 0
        if own.max() > best and (step or not nearest):
            message = Message(
                "It did not fit: at step {n} it needed {cost:.0f} {unit}, and {room:.0f} were left.",
                n=number + 1,
                cost=options.costs[own.argmax()],
                unit=unit,
                room=room,
            )
            return Verdict(message)
        if step and own.max() / best > nearest:
            message = Message(
                "It lost on gain for its length. It came nearest at step {n}, with {own:.3g} against {best:.3g} for:",
                n=number + 1,
                own=own.max(),
                best=best,
            )
            nearest, found = own.max() / best, Verdict(message, step.version.sentence)
    return found


def _before(search: Search, number: int) -> list[Version]:
    return [step.version for step in search.steps[:number]]
