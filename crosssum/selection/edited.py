"""The user's edits, wrapped round a method's candidates, so that every search sees the same ones."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.errors import Message
from crosssum.selection.candidates import Arcs, Candidates, arcs_along
from crosssum.selection.concepts import Concepts
from crosssum.selection.demands import Demands
from crosssum.selection.versions import Table, Version, size, whole
from crosssum.settings import UNIT_NAMES, Budget


class Edited:
    def __init__(
        self,
        inner: Candidates,
        cluster: Cluster,
        concepts: Concepts,
        demands: Demands,
        budget: Budget,
    ) -> None:
        self.inner, self.cluster, self.concepts, self.budget = inner, cluster, concepts, budget
        self.keep: dict[int, frozenset[int]] = {}
        self.drop = demands.drop
        self.pinned: dict[int, int] = {}  # each with the least room that it needs
        self.refused: list[Message] = []  # one for each demand that is not met
        self._unedited = inner.offer(concepts.weights)
        for sentence, keep in demands.wanted:
            self._meet(sentence, keep.union(self.keep.get(sentence, ())))
        # These are cut once and for all, so that the room set aside for a pin stays enough.
        self._own = {s: self._cut(s, self.keep.get(s, frozenset())) for s in self.keep | self.drop}
        self.first_offer = self._with_own(self._unedited)  # to an empty summary

    def offer(self, worth: Floats) -> Table:
        table = self.inner.offer(worth)
        return self.first_offer if table is self._unedited else self._with_own(table)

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

    def _meet(self, sentence: int, keep: frozenset[int]) -> None:
        """A demand that is refused changes nothing."""
        unit = self.budget.unit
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
        everything, drop = whole(self.cluster, sentence).kept, self.drop.get(sentence, frozenset())
        offered = [
            v.kept for v in self._unedited.versions_of(sentence) if not drop.issuperset(v.kept)
        ]
        holding = [kept for kept in offered if keep.issubset(kept)]
        choices = holding or [_restored(kept, everything, keep) for kept in offered] or [everything]
        shortened = (tuple(p for p in kept if p not in drop) for kept in choices)
        return [Version(sentence, kept) for kept in dict.fromkeys(shortened) if kept]

    def _with_own(self, table: Table) -> Table:
        if not self._own:
            return table
        others = np.flatnonzero(~np.isin(table.sentences, list(self._own))).tolist()
        own = [version for versions in self._own.values() for version in versions]
        return self.concepts.table([*map(table.version, others), *own])


def _restored(kept: Sequence[int], phrases: Sequence[int], keep: frozenset[int]) -> tuple[int, ...]:
    """A phrase that is forced in brings back the whole gap that it stood in."""
    runs = (list(run) for _, run in groupby(phrases, kept.__contains__))
    return tuple(p for run in runs if run[0] in kept or keep.intersection(run) for p in run)
