"""The sentences on offer, in their versions, and those that every summary must have."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from crosssum.cluster import Deletion
from crosssum.engine.text import Text, Version
from crosssum.errors import Message
from crosssum.news.deletions import ALWAYS_DROPPED, ONLY_IF_SAID
from crosssum.news.demands import Demands
from crosssum.news.facts import Facts
from crosssum.news.methods import Method
from crosssum.news.versions import cuts
from crosssum.settings import UNIT_NAMES, Budget

ENOUGH_REAL = 2 / 3  # of the budget: a summary's real translation may be shorter than its draft
Reason = Literal["pin", "focus", "beginning", "update", "ending", "context"]


class Request(NamedTuple):
    """All that a plan depends on, besides the records. No slider enters, except by the budget."""

    text: Text
    method: Method
    budget: Budget
    demands: Demands
    grown: tuple[Version, ...] = ()  # what Algorithm 2 first offers of the sentences in demand


class Offers:
    def __init__(self, facts: Sequence[Facts], request: Request) -> None:
        self.facts, self.request, self.budget = facts, request, request.budget
        self.versions: dict[int, list[Version]] = {}
        self.required: dict[int, Reason] = {}
        self.keep: dict[int, frozenset[int]] = {}  # phrases, as the user asks
        self.drop = dict(request.demands.dropped)
        self.said: dict[int, list[Deletion]] = {}  # spans that every summary has said already
        self.drafts = frozenset[int]()  # that were passed over

    def pin(self) -> Iterator[Message]:
        """Gives the refusals. An edit that is refused changes nothing."""
        for sentence, keep in self.request.demands.wanted:
            versions = self.current(sentence, keep) or self.edited(sentence, keep)
            if self._words(sentence) in (self._words(i) for i in self.required if i != sentence):
                yield Message("That sentence is pinned already, word for word.")
            elif not self.require(versions, "pin", keep):
                yield self._too_long(versions)

    def _too_long(self, versions: list[Version]) -> Message:
        article, number = self.facts[versions[0].sentence].place
        return Message(
            "Sentence {number} of {article} does not fit: it needs {needed} {unit}, and {room} of {limit} are left.",
            number=number + 1,
            article=article,
            needed=self.least(versions),
            unit=UNIT_NAMES[self.budget.unit],
            limit=self.budget.limit,
            room=self._room_for(versions[0].sentence),
        )

    def _words(self, sentence: int) -> list[str]:
        return [word for phrase in self.facts[sentence].sentence.phrases for word in phrase.words]

    def focus(self) -> Iterator[Message]:
        """Gives a note for each topic that stays out."""
        for topic, holders in self.request.demands.topics:
            if not any(self.require(self.current(i, keep), "focus", keep) for i, keep in holders):
                yield Message(
                    "Each sentence with “{text}” is banned, too long, or has a superseded figure.",
                    text=topic,
                )

    def add(self, sentences: Iterable[int]) -> None:
        """Offer these beside the required ones."""
        usable = (index for index in sentences if index not in self.request.demands.banned)
        found = {index: versions for index in usable if (versions := self.current(index))}
        self.drafts = _needless_drafts(self.facts, found, self.budget)
        found = {index: versions for index, versions in found.items() if index not in self.drafts}
        self.versions = dict(sorted((found | {i: self.versions[i] for i in self.required}).items()))

    def narrow_to(self, sentences: Iterable[int]) -> None:
        staying = {*sentences, *self.required}
        self.versions = {index: own for index, own in self.versions.items() if index in staying}

    def require(self, versions: list[Version], reason: Reason, keep: Iterable[int] = ()) -> bool:
        """False if there is no room for any of them."""
        if not versions or self.least(versions) > self._room_for(sentence := versions[0].sentence):
            return False
        self.versions[sentence] = versions
        self.keep[sentence] = frozenset(keep).union(self.keep.get(sentence, ()))
        self.required.setdefault(sentence, reason)
        return True

    def least(self, versions: list[Version]) -> int:
        return min(self.facts[index].size(kept, self.budget.unit) for index, kept in versions)

    def _room_for(self, sentence: int) -> int:
        others = (self.versions[other] for other in self.required if other != sentence)
        return self.budget.limit - sum(map(self.least, others))

    def current(self, sentence: int, keep: frozenset[int] = frozenset()) -> list[Version]:
        """Its versions that have no superseded figure, the fullest first."""
        old = self.facts[sentence].superseded if self.request.method.self_contained else {}
        return [v for v in self.edited(sentence, keep) if old.keys().isdisjoint(v.kept)]

    def edited(self, sentence: int, keep: frozenset[int] = frozenset()) -> list[Version]:
        """The method's own, with the phrases that the user keeps, and without those they drop."""
        uncut = Version(sentence, self.facts[sentence].phrases)
        drop = self.drop.get(sentence, frozenset())
        keep = keep.union(self.keep.get(sentence, ()))
        grown = [version for version in self.request.grown if version.sentence == sentence]
        own = grown or cuts(uncut, *self.gone_and_optional(sentence))
        offered = [version.kept for version in own if not drop.issuperset(version.kept)]
        choices = [kept for kept in offered if keep.issubset(kept)]
        if not choices:
            choices = [_restored(kept, uncut.kept, keep) for kept in offered] or [uncut.kept]
        shortened = (tuple(p for p in kept if p not in drop) for kept in choices)
        return [Version(sentence, kept) for kept in dict.fromkeys(shortened)]

    def spans(self, sentence: int) -> list[Deletion]:
        method, facts = self.request.method, self.facts[sentence]
        return facts.safe_spans if method.deletions == "rules" else method.spans(facts.sentence)

    def gone_and_optional(self, sentence: int) -> tuple[list[Deletion], list[Deletion]]:
        """The spans that are cut however much room there is, and those that the search may cut."""
        facts, said, gone, optional = self.facts[sentence], self.said.get(sentence, []), [], []
        for span in self.spans(sentence):
            if span in said or _is_needless(facts, span):
                gone.append(span)
            elif _is_optional(facts, span):
                optional.append(span)
        return gone, optional


def _is_needless(facts: Facts, span: Deletion) -> bool:
    if span.rule == "parenthesis":  # a measure in another unit says the same again
        return any(map(str.isdigit, facts.sentence.phrases[span.start].text))
    if span.rule == "weekday":
        return facts.is_under_its_day
    # "Today" is said by the date above it. With no date it tells a later reader nothing.
    return span.rule == "time" or span.rule in ALWAYS_DROPPED


def _is_optional(facts: Facts, span: Deletion) -> bool:
    """No description and no toll, unless its figure is old."""
    phrases = set(range(span.start, span.stop))
    if phrases & facts.superseded.keys():
        return True
    return span.rule not in ONLY_IF_SAID and not phrases & facts.toll_phrases


def _restored(kept: Sequence[int], phrases: Sequence[int], keep: frozenset[int]) -> tuple[int, ...]:
    """A phrase that is forced in brings back the whole gap that it stood in."""
    runs = (list(run) for _, run in groupby(phrases, kept.__contains__))
    return tuple(p for run in runs if run[0] in kept or keep.intersection(run) for p in run)


def _needless_drafts(
    facts: Sequence[Facts], offered: Iterable[int], budget: Budget
) -> frozenset[int]:
    """The drafts, if several real translations can open a summary and nearly fill it.

    Drafts all take their words from one dictionary, so they agree with one another more than real
    translations do, and would win on weight.
    """
    translated = [facts[index] for index in offered if facts[index].sentence.english]
    drafts = {own.index for own in translated if own.sentence.translator == "dictionary"}
    if not drafts or facts[0].language == "en":
        return frozenset()
    sizes = {f.index: f.size(f.phrases, budget.unit) for f in translated if f.index not in drafts}
    real = {index: size for index, size in sizes.items() if size <= budget.limit}
    openers = {own.index for own in facts if own.is_opener}
    can_open = not openers or not openers.isdisjoint(real)
    suffice = can_open and len(real) > 1 and sum(real.values()) >= ENOUGH_REAL * budget.limit
    return frozenset(drafts if suffice else ())
