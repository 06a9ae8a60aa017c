"""Why a sentence is in a summary, or why it is not."""

from itertools import groupby
from math import inf
from typing import NamedTuple

import numpy as np

from crosssum.engine.text import Version
from crosssum.errors import Message, joined
from crosssum.news import story
from crosssum.news.deletions import ALWAYS_DROPPED
from crosssum.news.problem import Search
from crosssum.news.series import outdated
from crosssum.news.standing import is_statement
from crosssum.news.summary import Summary, SummarySentence
from crosssum.news.versions import cuts
from crosssum.settings import UNIT_NAMES

_WENT_FIRST = {
    "pin": Message("You pinned it, or one of its phrases, so it went in ahead of the rest."),
    "focus": Message("It is the best sentence about your focus, so it went in ahead of the rest."),
    "beginning": Message(
        "It is the lead that states the main event, so it went in ahead of the rest."
    ),
    "ending": Message("It is the latest lead on the story, and tells how it came out."),
    "context": Message("A sentence that you asked for cannot be followed without it."),
}


class Verdict(NamedTuple):
    message: Message
    other: int | None = None  # the sentence that it speaks of
    step: int | None = None  # of the greedy search, from 0, if the sentence won it


def verdict(summary: Summary, sentence: int) -> Verdict:
    is_chosen = any(version.sentence == sentence for version in summary.versions)
    required = (summary.search or summary).problem.plan.required  # of the run that happened
    if is_chosen and sentence in required:
        return Verdict(_WENT_FIRST[required[sentence]])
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
        recut = Message("Local search cut it differently, which raised the score.")
        return found._replace(message=joined([recut, found.message]))
    if (is_chosen or won) and not summary.search.moves:  # line 12 of Algorithm 1
        alone = Message("One sentence alone scored more than all the steps together:")
        return Verdict(alone, summary.versions[0].sentence)
    if is_chosen:
        return Verdict(Message("It won no step, but swapping it in afterwards raised the score."))
    if won:
        n = won[0] + 1
        out = Message("It won step {n}, but swapping it out afterwards raised the score.", n=n)
        return Verdict(out)
    return _lost(summary.search, sentence)


def trade_offs(summary: Summary, version: Version, sentence: SummarySentence) -> dict[int, Message]:
    """For each span that the search chose to drop, by its first phrase: why it was not worth its room."""
    problem, budget, found = summary.problem, summary.budget, {}
    unit = UNIT_NAMES[budget.unit]
    runs = groupby(enumerate(sentence.phrases), lambda pair: (pair[1].kept, pair[1].reason))
    for (kept, reason), run in runs:
        is_choice = reason not in (*ALWAYS_DROPPED, "user", "english-rule")
        if kept or not is_choice or budget.unit == "sentences":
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
        left = budget.limit - summary.size()
        if old := _superseded(summary, span):
            found[first] = old
        elif _rival(summary, Version(version.sentence, version.kept + span.kept)) is not None:
            found[first] = Message("It would repeat another sentence of the summary.")
        elif rate > summary.rate and size > left:
            tight = Message("It would pay, but only {left} {unit} are left.", left=left, unit=unit)
            found[first] = joined([found[first], tight])
    return found


def _superseded(summary: Summary, version: Version) -> Message | None:
    if summary.problem.method.self_contained:
        old = outdated(summary.problem.cluster).get(version.sentence, {})
        if figure := next((old[phrase] for phrase in version.kept if phrase in old), None):
            return Message("Its figure, {text}, is superseded by a later report.", text=figure)
    return None


def _rival(summary: Summary, version: Version) -> int | None:
    """The sentence of the summary that tells the same as this version."""
    rivals = summary.problem.rules.rivals(version)
    telling = (v.sentence for v in summary.versions if any(span.is_in(v) for span in rivals))
    return next(telling, None)


def _unusable(summary: Summary, sentence: int) -> Verdict | None:
    problem, cluster = summary.problem, summary.problem.cluster
    if sentence in problem.rules.eligible:
        return None
    if sentence in problem.demands.banned:
        return Verdict(Message("You banned it."))
    if cluster.sentences[sentence].furniture:
        return Verdict(Message("It belongs to the page and not to the story, like a caption."))
    if sentence not in cluster.body:
        return Verdict(Message("It is a heading, or its article is left out."))
    if sentence in problem.plan.passed_over:
        draft = Message("It is only a dictionary draft, and there are enough real translations.")
        return Verdict(draft)
    own = cuts(problem.text.whole(sentence), problem.method.spans(cluster.sentences[sentence]))
    if old := _superseded(summary, own[-1]):  # the shortest
        return Verdict(old)
    return _off_the_story(summary, sentence)


def _off_the_story(summary: Summary, sentence: int) -> Verdict:
    cluster = summary.problem.cluster
    lead, needed = story.lead_of(cluster, sentence), story.need_of(cluster, sentence)
    if not is_statement(cluster.sentences[sentence], cluster.language):
        scrap = Message("It is no whole statement, but a quotation, a question or a fragment.")
        return Verdict(scrap)
    if lead is None or sentence < lead:
        return Verdict(Message("Its article has no lead for it to stand under."))
    if needed is None:
        return Verdict(Message("It is too far from the story that the other articles tell."))
    if lead not in summary.problem.rules.eligible:
        return Verdict(Message("It needs its article's lead, which cannot be used:"), lead)
    if sentence in story.on_the_story(cluster, summary.budget):
        return Verdict(Message("It leans on the sentence before it, which cannot be used:"), needed)
    if sum(lead <= index < sentence for index in cluster.body) >= story.OPENING:
        return Verdict(Message("It is below its article's opening, and the openings offer enough."))
    return Verdict(Message("It is too far from the story that the other articles tell."))


def _shut_out(summary: Summary, sentence: int) -> Verdict | None:
    """By what the summary has, or by what it lacks."""
    rules = summary.problem.rules
    rivals = [_rival(summary, v) for v in rules.versions if v.sentence == sentence]
    if None not in rivals:
        return Verdict(Message("It repeats this sentence of the summary:"), rivals[-1])
    needed = rules.needs.get(sentence)
    if needed is not None and all(version.sentence != needed for version in summary.versions):
        lacks = Message("It needs this sentence before it, which the summary lacks:")
        return Verdict(lacks, needed)
    return None


def _won(search: Search, number: int) -> Verdict:
    version, gain = search.steps[number]
    options = search.problem.after([s.version for s in search.steps[:number]]).options()
    rivals = np.where(options.table.sentences == version.sentence, -inf, options.ratios(search.r))
    cost = search.problem.cost([version])
    facts = Message(
        "It won step {n}: it added {gain:.1f} points for {cost} {unit}, and so scored {ratio:.3g} for its length.",
        n=number + 1,
        gain=gain,
        cost=cost,
        unit=UNIT_NAMES[search.problem.unit],
        ratio=gain / cost**search.r,
    )
    if rivals.max() == -inf:
        return Verdict(facts, None, number)
    runner_up = Message("The next best scored {ratio:.3g}:", ratio=rivals.max())
    other = int(options.table.sentences[rivals.argmax()])
    return Verdict(joined([facts, runner_up]), other, number)


def _lost(search: Search, sentence: int) -> Verdict:
    """The steps are played again, with room for it whatever its length."""
    problem, unit = search.problem, UNIT_NAMES[search.problem.unit]
    nearest = 0.0
    found = Verdict(Message("No version of it was on offer that would add anything."))
    for number in range(len(problem.plan.required), len(search.steps) + 1):
        so_far = problem.after([s.version for s in search.steps[:number]])
        room, so_far.room = so_far.room, inf
        options = so_far.options()
        own = np.where(options.table.sentences == sentence, options.ratios(search.r), -inf)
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
