"""The user's edits, wrapped round a method's candidates, so that every search sees the same ones."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.cluster import Cluster, Place
from crosssum.edits import Edits, ForcedPhrase
from crosssum.errors import Message
from crosssum.selection.candidates import Arcs, Candidates, arcs_along
from crosssum.selection.concepts import Concepts
from crosssum.selection.versions import Table, Version, size, whole
from crosssum.settings import UNIT_NAMES, Budget


class Demand(NamedTuple):
    """A sentence that must be in the summary, with the phrases that it must keep."""

    sentence: int
    keep: frozenset[int] = frozenset()


class Edited:
    def __init__(
        self, inner: Candidates, cluster: Cluster, concepts: Concepts, edits: Edits, budget: Budget
    ) -> None:
        self.inner, self.cluster, self.concepts, self.budget = inner, cluster, concepts, budget
        self.first_offer = self._last_offer = self._last_edited = inner.offer(concepts.weights)
        self.keep: dict[int, frozenset[int]] = {}
        self.drop: dict[int, frozenset[int]] = {}
        self.pinned: dict[int, int] = {}  # each with the least room that it needs
        self.refused: list[Message] = []  # one for each demand that is not met
        self.lost = 0  # edits whose text has changed or gone

        in_use = {cluster.places[index]: index for index in cluster.body} if edits.count() else {}
        self.banned = {in_use[place] for place in edits.banned if place in in_use}
        for demand in self._read(edits, in_use):
            if demand.sentence not in self.banned:
                self._meet(demand)
        # These are cut once and for all, so that the room set aside for a pin stays enough.
        self._own = {s: self._cut(s, self.keep.get(s, frozenset())) for s in self.keep | self.drop}
        if self._own:
            self.first_offer = self._last_edited = self._with_own(self.first_offer)

    def offer(self, worth: Floats) -> Table:
        if (table := self.inner.offer(worth)) is not self._last_offer:
            self._last_offer, self._last_edited = (
                table,
                self._with_own(table) if self._own else table,
            )
        return self._last_edited

    def arcs(self, sentence: int) -> Arcs:
        keep, drop = self.keep.get(sentence, ()), self.drop.get(sentence, frozenset())
        return arcs_along(self._own.get(sentence, ())) | {
            (p, q)
            for p, q in self.inner.arcs(sentence)
            if drop.isdisjoint((p, q)) and not any(p < phrase < q for phrase in keep)
        }

    def reason(self, version: Version, dropped: int) -> str:
        is_forced = dropped in self.drop.get(version.sentence, ())
        return "user" if is_forced else self.inner.reason(version, dropped)

    def _read(self, edits: Edits, in_use: dict[Place, int]) -> list[Demand]:
        """Pins, and then kept phrases, which can only be in the summary with their sentence."""
        demands = [Demand(in_use[place]) for place in edits.pinned if place in in_use]
        self.lost += len(edits.pinned) - len(demands)
        for forced in edits.forced:
            sentence = in_use.get(forced.place)
            if sentence is None or not (phrases := self._phrases_under(sentence, forced)):
                self.lost += 1
            elif forced.keep:
                demands.append(Demand(sentence, phrases))
            else:
                self.drop[sentence] = phrases.union(self.drop.get(sentence, ()))
        return demands

    def _phrases_under(self, sentence: int, forced: ForcedPhrase) -> frozenset[int]:
        texts = [phrase.text for phrase in self.cluster.sentences[sentence].phrases]
        if not "".join(texts).startswith(forced.text, forced.offset):
            return frozenset()
        spans = enumerate(pairwise(accumulate(map(len, texts), initial=0)))
        end = forced.offset + len(forced.text)
        return frozenset(n for n, (start, stop) in spans if start < end and forced.offset < stop)

    def _meet(self, demand: Demand) -> None:
        """The oldest demands come first. One that is refused changes nothing."""
        sentence, unit = demand.sentence, self.budget.unit
        keep = demand.keep.union(self.keep.get(sentence, ()))
        if not (versions := self._cut(sentence, keep)):  # its every phrase is forced out
            return
        least = min(size(self.cluster, [version], unit) for version in versions)
        others = {pin: room for pin, room in self.pinned.items() if pin != sentence}
        if self._wording(sentence) in map(self._wording, others):
            self.refused.append(Message("That sentence is pinned already, word for word."))
        elif (needed := least + sum(others.values())) > self.budget.limit:
            need = {"needed": needed, "unit": UNIT_NAMES[unit], "limit": self.budget.limit}
            self.refused.append(
                Message(
                    "This needs {needed} {unit} with your other pins, and the budget is {limit}.",
                    **need,
                )
                if others
                else Message("This needs {needed} {unit}, and the budget is {limit}.", **need)
            )
        else:
            self.keep[sentence], self.pinned[sentence] = keep, least

    def _wording(self, sentence: int) -> list[str]:
        return [
            word for phrase in self.cluster.sentences[sentence].phrases for word in phrase.words
        ]

    def _cut(self, sentence: int, keep: frozenset[int]) -> list[Version]:
        everything = whole(self.cluster, sentence)
        offered = [v.kept for v in self.first_offer.versions_of(sentence) or [everything]]
        holding = [kept for kept in offered if keep.issubset(kept)]
        choices = holding or [_restored(kept, everything.kept, keep) for kept in offered]
        drop = self.drop.get(sentence, ())
        shortened = (tuple(p for p in kept if p not in drop) for kept in choices)
        return [Version(sentence, kept) for kept in dict.fromkeys(shortened) if kept]

    def _with_own(self, table: Table) -> Table:
        others = np.flatnonzero(~np.isin(table.sentences, list(self._own))).tolist()
        own = [version for versions in self._own.values() for version in versions]
        return self.concepts.table([*map(table.version, others), *own])


def _restored(kept: Sequence[int], phrases: Sequence[int], keep: frozenset[int]) -> tuple[int, ...]:
    """A phrase that is forced in brings back the whole gap that it stood in."""
    runs = (list(run) for _, run in groupby(phrases, kept.__contains__))
    return tuple(p for run in runs if run[0] in kept or keep.intersection(run) for p in run)
