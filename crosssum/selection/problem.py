"""One summarization problem: an objective, a budget, and the choices that are open."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.errors import InputError, Message
from crosssum.language.words import NATURAL_UNIT
from crosssum.memo import once_per_cluster
from crosssum.selection.candidates import Deletions, licensed_versions, repeats, self_contained
from crosssum.selection.compression import grow
from crosssum.selection.concepts import Weighting, concepts_of
from crosssum.selection.objective import Objective, Version, make_version
from crosssum.selection.table import Table, phrase_sizes, size
from crosssum.selection.wishes import find_edits
from crosssum.settings import UNIT_NAMES, Budget, Settings


class Preset(NamedTuple):
    """A phrase-based method is three independent choices."""

    weighting: Weighting
    deletions: Deletions
    local_search: bool


class Offer(NamedTuple):
    """The versions that could be added next: the paper's U."""

    table: Table
    gains: Floats


class Problem:
    def __init__(self, cluster: Cluster, preset: Preset, settings: Settings, budget: Budget):
        self.cluster, self.preset, self.budget = cluster, preset, budget
        concepts = concepts_of(cluster, preset.weighting)
        self.objective = Objective(cluster, concepts, settings.d, settings.eta)
        # Under a sentence budget the greedy ratio still divides by length, so that r acts.
        by_sentence = budget.unit == "sentences"
        self.length_unit = NATURAL_UNIT[cluster.language] if by_sentence else budget.unit
        self.wishes = find_edits(cluster, settings.edits)
        self.notes = list(self.wishes.notes)
        self._grown: dict[tuple[int, frozenset[int]], Version] = {}

        self.table = self._listed(only_self_contained=preset.deletions == "rules")
        if preset.deletions == "rules" and not self._something_fits(self.table):
            self.table = self._listed(only_self_contained=False)
            self.notes.append(
                Message("No self-contained sentence fits, so every sentence was considered.")
            )
        self._gains = self.table.gains(self.objective)

        self.grows = preset.deletions == "algorithm-2"
        if self.grows and not self._something_fits(self.offer(concepts.weights).table):
            self.grows = False
            self.notes.append(
                Message("No phrase is dense enough for Algorithm 2, so sentences are kept whole.")
            )
        first = self.offer(concepts.weights).table
        self._refuse_if_nothing_fits(first)
        self.pinned = self._pins_that_fit(first)

    def cost(self, summary: Sequence[Version]) -> int:
        return size(self.cluster, summary, self.budget.unit)

    def closed_by(self, sentence: int) -> NDArray[np.intp]:
        """The sentences that cannot join this one: itself, and those that tell its fact again."""
        if self.preset.deletions != "rules":
            return np.array([sentence])
        alike = repeats(self.cluster).of(sentence)
        if sentence in self.pinned:  # the user may pin a fact twice
            return np.setdiff1d(alike, [pin for pin in self.pinned if pin != sentence])
        return alike

    def offer(self, worth: Floats) -> Offer:
        if not self.grows:
            return Offer(self.table, self._gains(worth))
        grown = [self._compress(sentence, worth) for sentence in self.candidates]
        table = self._table([version for version in grown if version.kept])
        return Offer(table, table.gains(self.objective)(worth))

    @cached_property
    def candidates(self) -> list[int]:
        return list(dict.fromkeys(self.table.sentences.tolist()))

    def _compress(self, sentence: int, worth: Floats) -> Version:
        costs = phrase_sizes(self.cluster, "words")[sentence]  # the paper's p.cost
        if sentence in self.wishes.pinned:  # grown once, so that the room set aside stays enough
            worth = self.objective.concepts.weights
        kept = self.wishes.apply(sentence, grow(self.objective, sentence, worth, costs).keys())
        if not kept and sentence in self.wishes.pinned:
            kept = self.wishes.apply(sentence, set(range(len(costs))))
        if (sentence, kept) not in self._grown:
            self._grown[sentence, kept] = self.objective.version(sentence, kept)
        return self._grown[sentence, kept]

    def _listed(self, only_self_contained: bool) -> Table:
        """The usual table, with the rows of the sentences that the user touched made anew."""
        by_rule, wishes = self.preset.deletions == "rules", self.wishes
        table = _usual_table(self.cluster, self.preset.weighting, by_rule, only_self_contained)
        touched = {*wishes.pinned, *wishes.banned, *wishes.drop}
        if not touched:
            return table
        versions = [version for version in table.versions if version.sentence not in touched]
        for sentence in sorted(touched - wishes.banned):
            if sentence in wishes.pinned or sentence in table.sentences:
                allowed = _allowed(self.cluster, sentence, by_rule)
                # A phrase that is forced in brings back the whole span that it belongs to.
                holding = [kept for kept in allowed if wishes.keep.get(sentence, set()) <= kept]
                edited = dict.fromkeys(wishes.apply(sentence, kept) for kept in holding or allowed)
                versions += [self.objective.version(sentence, kept) for kept in edited if kept]
        return self._table(versions)

    def _table(self, versions: list[Version]) -> Table:
        return Table(self.cluster, len(self.objective.concepts.weights), versions)

    def _something_fits(self, table: Table) -> bool:
        return bool((table.sizes(self.budget.unit) <= self.budget.limit).any())

    def _refuse_if_nothing_fits(self, table: Table) -> None:
        if not table.versions:
            raise InputError("Every sentence is banned. Allow at least one.")
        if not self._something_fits(table):
            raise InputError(
                "No sentence fits a budget of {limit} {unit}: the shortest needs {least}.",
                limit=self.budget.limit,
                unit=UNIT_NAMES[self.budget.unit],
                least=int(table.sizes(self.budget.unit).min()),
            )

    def _pins_that_fit(self, table: Table) -> dict[int, float]:
        """The pinned sentences, oldest first while they fit, each with the least room it needs."""
        pinned: dict[int, float] = {}
        # A sentence whose every phrase is forced out has no version.
        wanted = [sentence for sentence in self.wishes.pinned if sentence in table.sentences]
        for sentence in wanted:
            least = table.sizes(self.budget.unit)[table.sentences == sentence].min()
            if sum(pinned.values()) + least <= self.budget.limit:
                pinned[sentence] = least
        if left_out := len(wanted) - len(pinned):
            self.notes.append(
                Message("The pins exceed the budget. Pins left out: {n}.", n=left_out)
            )
        return pinned


def _allowed(cluster: Cluster, index: int, by_rule: bool) -> list[frozenset[int]]:
    sentence = cluster.sentences[index]
    return licensed_versions(sentence) if by_rule else [frozenset(range(len(sentence.phrases)))]


@once_per_cluster
def _usual_table(
    cluster: Cluster, weighting: Weighting, by_rule: bool, only_self_contained: bool
) -> Table:
    concepts = concepts_of(cluster, weighting)
    versions = [
        make_version(cluster, concepts, index, kept)
        for index in (self_contained(cluster) if only_self_contained else cluster.body)
        for kept in _allowed(cluster, index, by_rule)
    ]
    return Table(cluster, len(concepts.weights), versions)
