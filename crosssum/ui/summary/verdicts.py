"""Why a sentence is in a summary, or why it is not."""

from itertools import groupby
from math import inf
from typing import NamedTuple

import numpy as np

from crosssum.cluster import Cluster
from crosssum.engine.text import Version
from crosssum.errors import Message, joined
from crosssum.news.deletions import ALWAYS_DROPPED
from crosssum.news.problem import Search
from crosssum.news.standing import flaw, pointer
from crosssum.news.story import OPENING, facts_of
from crosssum.news.summary import Summary, SummaryPhrase, SummarySentence
from crosssum.news.versions import cuts
from crosssum.settings import UNIT_NAMES

_WENT_FIRST = {
    "pin": Message("You pinned it, or one of its phrases, so it went in ahead of the rest."),
    "focus": Message("It is the best sentence about your focus, so it went in ahead of the rest."),
    "beginning": Message(
        "It was taken for the main event, as an early lead whose words the other articles share."
    ),
    "update": Message(
        "It is a later report in much the same words as a sentence that must be in, so it may correct it."
    ),
    "ending": Message("It is the latest lead on the story, so it went in ahead of the rest."),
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
    """For each span that was dropped, by its first phrase: why it was not worth its room."""
    found = {}
    runs = groupby(enumerate(sentence.phrases), lambda pair: (pair[1].kept, pair[1].reason))
    for (kept, reason), run in runs:
        if not kept and reason not in (*ALWAYS_DROPPED, "time", "user"):
            span = Version(version.sentence, tuple(number for number, _ in run))
            first = sentence.phrases[span.kept[0]]
            if message := _superseded(summary, span) or _trade_off(summary, version, span, first):
                found[span.kept[0]] = message
    return found


def _trade_off(
    summary: Summary, version: Version, span: Version, first: SummaryPhrase
) -> Message | None:
    problem, budget, index = summary.problem, summary.budget, version.sentence
    is_said = any(s.start <= span.kept[0] < s.stop for s in problem.plan.said.get(index, ()))
    if is_said or _rival(summary, Version(index, version.kept + span.kept)) is not None:
        return Message("The summary has already said these words.")
    if first.reason == "weekday" and facts_of(problem.cluster)[index].is_under_its_day:
        return Message("The date above it says when it happened.")
    if budget.unit == "sentences":
        return None
    size, left, unit = max(problem.cost([span]), 1), budget.limit - summary.size(), budget.unit
    price = Message(
        "That is {rate:.2f} for each of its {size} {unit}, and the room earns {room:.2f} now.",
        rate=first.score / size,
        size=size,
        unit=UNIT_NAMES[unit],
        room=summary.rate,
    )
    tight = Message(
        "It would pay, but only {left} {unit} are left.", left=left, unit=UNIT_NAMES[unit]
    )
    return joined([price, tight]) if first.score / size > summary.rate and size > left else price


def _superseded(summary: Summary, version: Version) -> Message | None:
    if summary.problem.method.self_contained:
        old = facts_of(summary.problem.cluster)[version.sentence].superseded
        if figure := next((old[phrase] for phrase in version.kept if phrase in old), None):
            return Message("Its figure, {text}, is superseded by another report.", text=figure)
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
    own = cuts(problem.text.whole(sentence), problem.method.spans(cluster.sentences[sentence]), [])
    if old := _superseded(summary, own[0]):
        return Verdict(old)
    if (later := problem.plan.updated.get(sentence)) is not None:
        gave_way = Message("It shares much of its wording with this later report, and gave way:")
        return Verdict(gave_way, later)
    if (earlier := problem.plan.recalled.get(sentence)) is not None:
        recalls = Message(
            "The articles have enough that is new. It stands below a lead, and shares words with this earlier report:"
        )
        return Verdict(recalls, earlier)
    return _off_the_story(summary, sentence)


def _off_the_story(summary: Summary, sentence: int) -> Verdict:
    """These rules only guess, so each answer says what the rule saw."""
    cluster, eligible = summary.problem.cluster, summary.problem.rules.eligible
    facts = facts_of(cluster)
    lead, needed = facts[sentence].lead, facts[sentence].needs
    if seen := flaw(cluster.sentences[sentence], cluster.language):
        return Verdict(joined([seen, Message("So it was not taken for a statement.")]))
    if lead is None or sentence < lead:
        return Verdict(Message("No lead was found above it in its article."))
    if facts[sentence].is_stray:
        return Verdict(Message("Its article's opening shares few words with the other articles."))
    opening = summary.versions[0].sentence
    if facts[lead].when < facts[opening].when and lead not in eligible:
        return Verdict(Message("Its article comes before the one that opens the summary:"), opening)
    if needed is not None and lead not in eligible:
        return Verdict(Message("It needs its article's lead, which cannot be used:"), lead)
    if needed is not None and needed not in eligible:
        return _leans(cluster, sentence, needed)
    if sum(lead <= index < sentence for index in cluster.body) >= OPENING:
        return Verdict(Message("It is below its article's opening, and the openings offer enough."))
    return Verdict(Message("It shares too few words with the other articles' openings."))


def _leans(cluster: Cluster, sentence: int, needed: int) -> Verdict:
    if word := pointer(cluster.sentences[sentence], cluster.language):
        leans = Message("Its “{word}” may point back to this sentence, which is out:", word=word)
        return Verdict(leans, needed)
    introduces = Message("It needs this sentence to introduce it, and the summary lacks that:")
    return Verdict(introduces, needed)


def _shut_out(summary: Summary, sentence: int) -> Verdict | None:
    """By what the summary has, or by what it lacks."""
    rules = summary.problem.rules
    rivals = [_rival(summary, v) for v in rules.versions if v.sentence == sentence]
    if None not in rivals:
        return Verdict(
            Message("It shares much of its wording with this sentence of the summary:"), rivals[-1]
        )
    needed = rules.needs.get(sentence)
    if needed is not None and all(version.sentence != needed for version in summary.versions):
        return _leans(summary.problem.cluster, sentence, needed)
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
        step = search.steps[number] if number < len(search.steps) else None
        so_far = problem.after(
            [s.version for s in search.steps[:number]] if step else search.result
        )
        room, so_far.room = so_far.room, inf
        options = so_far.options()
        own = np.where(options.table.sentences == sentence, options.ratios(search.r), -inf)
        if own.max(initial=0) <= 0:
            continue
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
