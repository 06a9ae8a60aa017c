"""The rules of one problem: what the user asks for, and how the story is told.

Sentences are required in this order, each if it still fits: the user's pins, one for each topic in
focus, the story's beginning, any update of that, its ending, and what the user's sentences need.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crosssum.cluster import Cluster, Deletion
from crosssum.engine.problem import Rules, Span
from crosssum.errors import Message
from crosssum.news import story
from crosssum.news.offers import Offers, Reason, Request
from crosssum.news.order import are_days_apart, is_dated_later, story_order
from crosssum.news.repeats import Repeat, Stems, background, is_negative, is_said, repeats, stems
from crosssum.news.series import old_tolls
from crosssum.news.standing import leans_back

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
    offers = Offers(cluster, request)
    refused, notes = tuple(offers.pin()), tuple(offers.focus())
    planner = _Planner(cluster, offers)
    order = planner.tell_the_story() if request.method.self_contained else {}
    if not order:
        planner.offer(list(cluster.body))
        planner.keep_the_later()
    if request.method.self_contained and not order:
        notes += (Message("No lead can begin this summary, so every sentence was considered."),)
    left_out = planner.updated, planner.recalled, offers.said, offers.drafts
    return Plan(planner.rules(), offers.required, order, *left_out, refused, notes)


class _Planner:
    def __init__(self, cluster: Cluster, offers: Offers) -> None:
        self.cluster, self.offers, self.rank = cluster, offers, story_order(cluster)
        self.needs: dict[int, int] = {}
        self.repeats: list[Repeat] = []
        self.updated: dict[int, int] = {}
        self.recalled: dict[int, int] = {}

    def offer(self, sentences: list[int]) -> None:
        self.offers.add(sentences)
        if self.offers.request.method.no_repeats:
            # A denial counts even where its own lead is too far from the story to be on offer.
            openings = (i for own in self.cluster.articles for i in own[: story.OPENING])
            denials = {i for i in openings if is_negative(self.cluster, i)}
            denials -= self.offers.request.demands.banned
            stated = (index for index in denials if story.states(self.cluster, index))
            self.repeats = repeats(self.cluster, {*self.offers.versions, *stated})

    def tell_the_story(self) -> dict[int, int]:
        """Offer the openings, and require a beginning and an ending. Gives the order of telling."""
        cluster, offers, fits = self.cluster, self.offers, story.fits(self.cluster)
        asked_for = list(offers.required)
        clear = [index for index in fits if fits[index] >= 1 and story.states(cluster, index)]
        statements = (index for index in fits if story.states(cluster, index))
        # Many will drop out, so more are offered at first.
        self.offer([*clear, *story.up_to(cluster, statements, offers.budget, 2 * ENOUGH)])
        leads = [index for index in offers.versions if index == story.lead_of(cluster, index)]
        beginning = self._begin(leads)
        if beginning is None and not asked_for:
            return {}
        self.keep_the_later()
        for later in (later for index in asked_for for later in self._updates(index)[-1:]):
            self._make_sure_of(later, "update")
        self._stand_under_leads(beginning)
        if offers.request.method.no_repeats:
            self.recalled = background(cluster, offers.versions)
        fresh = [i for i in fits if i in offers.versions and i not in self.recalled]
        old = [i for i in fits if i in self.recalled]
        offers.narrow_to(
            [
                *set(clear).intersection(fresh),
                *story.up_to(cluster, fresh, offers.budget, ENOUGH),
                *story.up_to(cluster, fresh + old, offers.budget, BARELY_ENOUGH),
                *(self.needs[index] for index in asked_for if index in self.needs),
            ]
        )

        for lead in sorted(offers.versions.keys() & leads, key=self.rank.__getitem__, reverse=True):
            if fits.get(lead, 0) >= 1 and self._make_sure_of(lead, "ending"):
                break
        for sentence in asked_for:
            while (sentence := self.needs.get(sentence, -1)) in offers.versions:
                self._make_sure_of(sentence, "context")
        return self._order(beginning)

    def _begin(self, leads: list[int]) -> int | None:
        """A report that updates the main event takes its place or, days later, follows it."""
        cluster, offers = self.cluster, self.offers
        banned = offers.request.demands.banned
        old = {i for i, last in old_tolls(cluster).items() if banned.isdisjoint((i, last))}
        old -= {*leads}
        for lead in story.beginnings(cluster, [*leads, *(old & story.fits(cluster).keys())]):
            if lead in old:  # its toll cannot be cut, so the last one must follow it
                if not offers.require(offers.current(old_tolls(cluster)[lead]), "update"):
                    continue
                offers.versions[lead] = offers.edited(lead)
            while soon := [
                later
                for later in self._updates(lead)
                if later in leads and not are_days_apart(cluster, lead, later)
            ]:
                lead = soon[-1]
            fullest = offers.versions[lead][:1]
            if offers.least(fullest) <= WHOLE_BEGINNING * offers.budget.limit:
                offers.versions[lead] = fullest
            if self._make_sure_of(lead, "beginning"):
                for later in self._updates(lead)[-1:]:
                    self._make_sure_of(later, "update")
                return lead
            offers.narrow_to(offers.versions.keys() - old)
        return None

    def _updates(self, sentence: int) -> list[int]:
        return [r.later for r in self.repeats if r.earlier == sentence and r.is_update]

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
        cluster, offers, usable = self.cluster, self.offers, set(self.offers.required)
        replaced = [lead for lead in self.updated if self._stand_in(lead) == beginning]
        start = 0 if beginning is None else min(self.rank[i] for i in (beginning, *replaced))
        for index in sorted(offers.versions, key=lambda i: story.need_of(cluster, i) is not None):
            if (needed := story.need_of(cluster, index)) is not None:
                sentence = cluster.sentences[index]
                is_free = index <= needed + NEAR and not leans_back(sentence, cluster.language)
                needed = self.needs[index] = self._stand_in(needed) if is_free else needed
            if self.rank[index] < start or not (needed is None or needed in usable):
                continue
            usable.add(index)
            if index != beginning:
                before = {beginning, None if index in offers.required else needed}
                known = Stems().union(*(self._firm(i) for i in before if i in offers.versions))
                spans = offers.spans(index)
                offers.said[index] = [s for s in spans if is_said(cluster, index, s, known)]
                offers.versions[index] = offers.current(index) or offers.versions[index]
        offers.narrow_to(usable)

    def _stand_in(self, lead: int) -> int:
        """An update of the same day stands in for a lead, so that its article can still be used."""
        later = self.updated.get(lead)
        if later is None or later != story.lead_of(self.cluster, later):
            return lead
        is_reversed = is_negative(self.cluster, later) != is_negative(self.cluster, lead)
        if is_reversed or is_dated_later(self.cluster, later, lead):
            return lead
        return self._stand_in(later)

    def _firm(self, index: int) -> Stems:
        """What it says however it is cut."""
        kept = (set(version.kept) for version in self.offers.versions[index])
        return stems(self.cluster, index, frozenset(set.intersection(*kept)))

    def _order(self, beginning: int | None) -> dict[int, int]:
        """As it happened. What stands under another article's lead follows that article."""

        def place(index: int) -> tuple[bool, int, bool, int]:
            lead = index
            while self.needs.get(lead) in self.offers.versions:
                lead = self.needs[lead]
            is_guest = self.cluster.places[lead].document != self.cluster.places[index].document
            is_earlier = beginning is not None and self.rank[index] < self.rank[beginning]
            return (
                not (lead == beginning or is_earlier),
                self.rank[lead],
                is_guest,
                self.rank[index],
            )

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
        offers = self.offers

        def all_of(index: int) -> Span:
            return Span(index, 0, len(self.cluster.sentences[index].phrases))

        for earlier, later, is_update in self.repeats:
            pair = {earlier, later}
            if pair <= offers.versions.keys() and not (is_update or pair <= offers.required.keys()):
                yield all_of(earlier), all_of(later)
        told = [index for index in offers.versions if index in offers.said]
        leads = {index: self._firm(index) for index in told if index not in self.needs}
        for index in told:
            for span in offers.optional(index):
                clause = Span(index, span.start, span.stop)
                can_go = not all(map(clause.is_in, offers.versions[index]))
                for lead in (i for i in leads if can_go and self.rank[i] < self.rank[index]):
                    if is_said(self.cluster, index, span, leads[lead]):
                        yield all_of(lead), clause
