"""The rules of one problem: what the user asks for, and how the story is told.

Sentences are required in this order, each if it still fits: the user's pins, one for each topic in
focus, the story's beginning, any update of that, its ending, and what the user's sentences need.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from crosssum.cluster import Cluster, Deletion
from crosssum.engine.problem import Rules, Span
from crosssum.engine.text import Version
from crosssum.errors import Message
from crosssum.news.facts import Facts, Stems, When
from crosssum.news.offers import Offers, Reason, Request
from crosssum.news.repeats import Repeat, background, is_said, repeats
from crosssum.news.story import OPENING, beginnings, facts_of

ENOUGH = 4  # budgets of text to choose from. With less, the next best sentences are let in.
BARELY_ENOUGH = 1.3  # with less, background is let in too
NEAR = 2  # sentences after a lead, which can also stand under its stand-in
WHOLE_BEGINNING = 0.4  # of the budget. A beginning that takes no more keeps all its clauses.


class Plan(NamedTuple):
    rules: Rules
    required: dict[int, Reason]
    order: dict[int, int]  # each sentence's place in the telling. Empty if no story is told.
    updated: dict[int, int]  # the sentences that gave way, each with the later report
    recalled: dict[int, int]  # those taken for background, each with the earlier report
    said: dict[int, list[Deletion]]  # by sentence, the spans that every summary has said already
    passed_over: frozenset[int]  # dictionary drafts
    refused: tuple[Message, ...]  # one for each edit that is not met
    notes: tuple[Message, ...]


def plan(cluster: Cluster, request: Request) -> Plan:
    offers = Offers(facts_of(cluster), request)
    refused, notes = tuple(offers.pin()), tuple(offers.focus())
    planner = _Planner(offers)
    order = planner.tell_the_story() if request.method.self_contained else {}
    if not order:
        planner.offer(list(cluster.body))
        planner.keep_the_later()
    if request.method.self_contained and not order:
        notes += (Message("No lead can begin this summary, so every sentence was considered."),)
    left_out = planner.updated, planner.recalled, offers.said, offers.drafts
    return Plan(planner.rules(), offers.required, order, *left_out, refused, notes)


def lead_first(facts: Sequence[Facts], versions: Sequence[Version]) -> tuple[Version, ...]:
    """For sentences from anywhere. A lead needs nothing before it, so it may move to the front."""
    told = sorted(versions, key=lambda version: facts[version.sentence].when)
    opening = max(
        told, key=lambda v: (facts[v.sentence].is_opener, facts[v.sentence].position == 0)
    )
    return (opening, *(version for version in told if version is not opening))


class _Planner:
    def __init__(self, offers: Offers) -> None:
        self.facts, self.offers = offers.facts, offers
        self.needs: dict[int, int] = {}
        self.repeats: list[Repeat] = []
        self.updated: dict[int, int] = {}
        self.recalled: dict[int, int] = {}

    def offer(self, sentences: list[int]) -> None:
        self.offers.add(sentences)
        if self.offers.request.method.no_repeats:
            # A denial counts even where its own lead is too far from the story to be on offer.
            openings = (own for own in self.facts if own.position in range(OPENING))
            denials = {own.index for own in openings if own.is_negative and own.is_statement}
            denials -= self.offers.request.demands.banned
            self.repeats = repeats(self.facts[i] for i in denials.union(self.offers.versions))

    def tell_the_story(self) -> dict[int, int]:
        """Offer the openings, and require a beginning and an ending. Gives the order of telling."""
        facts, offers, asked_for = self.facts, self.offers, list(self.offers.required)
        best = sorted((own for own in facts if own.is_candidate), key=lambda own: -own.fit)
        clear = [own.index for own in best if own.fit >= 1 and own.is_statement]
        statements = (own.index for own in best if own.is_statement)
        # Many will drop out, so more are offered at first.
        self.offer([*clear, *self._up_to(statements, 2 * ENOUGH)])
        leads = [index for index in offers.versions if facts[index].is_lead]
        beginning = self._begin(leads)
        if beginning is None and not asked_for:
            return {}
        self.keep_the_later()
        for sentence in asked_for:
            self._follow_up(sentence)
        self._stand_under_leads(beginning)
        self._keep_enough(best, clear, asked_for)
        self._end(offers.versions.keys() & leads)
        for sentence in asked_for:
            self._give_context(sentence)
        return self._order(beginning)

    def _keep_enough(self, best: list[Facts], clear: list[int], asked_for: list[int]) -> None:
        """All that is clearly on the story stays, and of the rest only what the budget calls for."""
        offers = self.offers
        if offers.request.method.no_repeats:
            self.recalled = background(self.facts[index] for index in offers.versions)
        offered = [own.index for own in best if own.index in offers.versions]
        fresh = [index for index in offered if index not in self.recalled]
        old = [index for index in offered if index in self.recalled]
        staying = set(clear).intersection(fresh)
        staying.update(self._up_to(fresh, ENOUGH), self._up_to(fresh + old, BARELY_ENOUGH))
        staying.update(self.needs[index] for index in asked_for if index in self.needs)
        offers.narrow_to(staying)

    def _end(self, leads: Iterable[int]) -> None:
        """With the latest lead that is on the story and fits."""
        for lead in sorted(leads, key=lambda index: self.facts[index].when, reverse=True):
            if self.facts[lead].fit >= 1 and self._make_sure_of(lead, "ending"):
                return

    def _give_context(self, sentence: int) -> None:
        while self.needs.get(sentence) in self.offers.versions:
            sentence = self.needs[sentence]
            self._make_sure_of(sentence, "context")

    def _up_to(self, sentences: Iterable[int], times: float) -> Iterator[int]:
        """The first sentences, until they would fill the budget so many times."""
        budget, length = self.offers.budget, 0
        for index in sentences:
            if length >= times * budget.limit:
                return
            yield index
            length += self.facts[index].size(self.facts[index].phrases, budget.unit)

    def _begin(self, leads: list[int]) -> int | None:
        """A report that updates the main event takes its place or, days later, follows it."""
        facts, offers = self.facts, self.offers
        banned = offers.request.demands.banned
        # Under its date a toll of long ago reads as history, so its lead can still begin.
        old = {
            own.index: own.last_toll
            for own in facts
            if own.last_toll is not None and own.index not in leads
            if banned.isdisjoint((own.index, own.last_toll))
        }
        for lead in beginnings(facts, [*leads, *(i for i in old if facts[i].is_candidate)]):
            if lead in old:  # its toll cannot be cut, so the last one must follow it
                if not offers.require(offers.current(old[lead]), "update"):
                    continue
                offers.versions[lead] = offers.edited(lead)
            lead = self._latest_of_its_day(lead, leads)
            fullest = offers.versions[lead][:1]
            if offers.least(fullest) <= WHOLE_BEGINNING * offers.budget.limit:
                offers.versions[lead] = fullest
            if self._make_sure_of(lead, "beginning"):
                self._follow_up(lead)
                return lead
            offers.narrow_to(offers.versions.keys() - old.keys())
        return None

    def _updates(self, sentence: int) -> list[int]:
        return [r.later for r in self.repeats if r.earlier == sentence and r.is_update]

    def _follow_up(self, sentence: int) -> None:
        if updates := self._updates(sentence):
            self._make_sure_of(updates[-1], "update")

    def _latest_of_its_day(self, lead: int, leads: list[int]) -> int:
        for later in reversed(self._updates(lead)):
            if later in leads and not self.facts[lead].is_days_from(self.facts[later]):
                return self._latest_of_its_day(later, leads)
        return lead

    def _make_sure_of(self, sentence: int, reason: Reason) -> bool:
        """A required sentence that tells the same will do."""
        pairs = (r[:2] for r in self.repeats if sentence in r[:2] and not r.is_update)
        twins = {twin for pair in pairs for twin in pair} - {sentence}
        versions = self.offers.versions.get(sentence) or self.offers.current(sentence)
        is_told = not twins.isdisjoint(self.offers.required)
        return is_told or self.offers.require(versions, reason)

    def keep_the_later(self) -> None:
        for earlier, later, is_update in self.repeats:
            if is_update and earlier not in self.offers.required:
                self.updated[earlier] = later
        self.offers.narrow_to(self.offers.versions.keys() - self.updated.keys())

    def _stand_under_leads(self, beginning: int | None) -> None:
        """Give each sentence what it needs, and cut what that and the beginning have said."""
        facts, offers, usable = self.facts, self.offers, set(self.offers.required)
        replaced = [lead for lead in self.updated if self._stand_in(lead) == beginning]
        start = None if beginning is None else min(facts[i].when for i in (beginning, *replaced))
        for index in sorted(offers.versions, key=lambda i: facts[i].needs is not None):
            own = facts[index]
            if (needed := own.needs) is not None:
                is_free = index <= needed + NEAR and not own.leans_back
                needed = self.needs[index] = self._stand_in(needed) if is_free else needed
            if (start and own.when < start) or not (needed is None or needed in usable):
                continue
            usable.add(index)
            if index != beginning:
                before = {beginning, None if index in offers.required else needed}
                known = Stems().union(*(self._firm(i) for i in before if i in offers.versions))
                offers.said[index] = [s for s in offers.spans(index) if is_said(own, s, known)]
                offers.versions[index] = offers.current(index) or offers.versions[index]
        offers.narrow_to(usable)

    def _stand_in(self, lead: int) -> int:
        """An update of the same day stands in for a lead, so that its article can still be used."""
        if lead not in self.updated:
            return lead
        own, later = self.facts[lead], self.facts[self.updated[lead]]
        is_other_news = later.is_negative != own.is_negative or later.when.is_dated_later(own.when)
        return self._stand_in(later.index) if later.is_lead and not is_other_news else lead

    def _firm(self, index: int) -> Stems:
        """What it says however it is cut."""
        kept = (set(version.kept) for version in self.offers.versions[index])
        return self.facts[index].stems_of(set.intersection(*kept))

    def _order(self, beginning: int | None) -> dict[int, int]:
        """As it happened. What stands under another article's lead follows that article."""

        def place(index: int) -> tuple[bool, When, bool, When]:
            own = lead = self.facts[index]
            while self.needs.get(lead.index) in self.offers.versions:
                lead = self.facts[self.needs[lead.index]]
            is_guest = lead.place.document != own.place.document
            is_earlier = beginning is not None and own.when < self.facts[beginning].when
            return not (lead.index == beginning or is_earlier), lead.when, is_guest, own.when

        return {index: n for n, index in enumerate(sorted(self.offers.versions, key=place))}

    def rules(self) -> Rules:
        offers = self.offers
        needs = {i: needed for i, needed in self.needs.items() if i not in offers.required}
        while lacking := [i for i in offers.versions if needs.get(i, i) not in offers.versions]:
            offers.narrow_to(offers.versions.keys() - lacking)
        eligible = dict(sorted(offers.versions.items()))
        is_cut = {*offers.required, *offers.drop} if offers.request.method.compress else eligible
        forced = {(s, p): True for s, own in offers.keep.items() for p in own}
        return Rules(
            offers.request.text,
            eligible,
            {index: versions for index, versions in eligible.items() if index in is_cut},
            forced | {(s, p): False for s, own in offers.drop.items() for p in own},
            list(offers.required),
            {index: needed for index, needed in needs.items() if index in eligible},
            list(self._conflicts()),
        )

    def _conflicts(self) -> Iterator[tuple[Span, Span]]:
        """Two sentences that tell one fact; and a clause with an earlier lead that says the same."""
        facts, offers = self.facts, self.offers

        def all_of(index: int) -> Span:
            return Span(index, 0, len(facts[index].phrases))

        for earlier, later, is_update in self.repeats:
            pair = {earlier, later}
            if pair <= offers.versions.keys() and not (is_update or pair <= offers.required.keys()):
                yield all_of(earlier), all_of(later)
        told = [index for index in offers.versions if index in offers.said]
        leads = {index: self._firm(index) for index in told if index not in self.needs}
        for index in told:
            _, optional = offers.gone_and_optional(index)
            for span in optional:
                clause = Span(index, span.start, span.stop)
                can_go = not all(map(clause.is_in, offers.versions[index]))
                for lead in (i for i in leads if can_go and facts[i].when < facts[index].when):
                    if is_said(facts[index], span, leads[lead]):
                        yield all_of(lead), clause
