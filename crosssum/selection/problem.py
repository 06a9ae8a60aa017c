"""One summarization problem: an objective, a budget, and the choices that are open."""

from collections.abc import Sequence
from functools import partial
from math import inf

import numpy as np
from scipy import sparse

from crosssum.arrays import Ints, Mask
from crosssum.cluster import Cluster
from crosssum.errors import InputError, Message
from crosssum.selection import filters
from crosssum.selection.candidates import Grown, Ungrown
from crosssum.selection.demands import Demands, find_demands
from crosssum.selection.edited import Edited
from crosssum.selection.methods import Method
from crosssum.selection.objective import Objective
from crosssum.selection.repeats import repeats
from crosssum.selection.steering import topics, words_in
from crosssum.selection.versions import Table, Version, size
from crosssum.selection.weights import weighed_concepts
from crosssum.settings import UNIT_NAMES, Budget, Settings


class Problem:
    def __init__(self, cluster: Cluster, method: Method, settings: Settings, budget: Budget):
        self.cluster, self.method, self.budget = cluster, method, budget
        self.concepts = concepts = weighed_concepts(
            cluster, method.weights, settings.focus, settings.emphasis
        )
        self.objective = Objective(concepts.weights, settings.d, settings.eta)
        self.notes: list[Message] = []
        demands = find_demands(cluster, settings.edits)
        unbanned = filters.among(cluster, cluster.body)
        unbanned[list(demands.banned)] = False
        self.anchors = self._anchors(settings, unbanned)
        demands.wanted += [(sentence, frozenset()) for sentence in self.anchors]
        self.candidates = self._candidates(demands, unbanned)

        self.pinned, self.refused = self.candidates.pinned, tuple(self.candidates.refused)
        self.eligible, self.needs = self._filtered(unbanned)
        self.eligible[list(self.pinned)] = True  # page furniture too
        self.conflicts = self._conflicts()
        self.notes += dict.fromkeys(self.refused)
        if lost := demands.lost:
            self.notes.append(
                Message("Choices of yours that no longer apply to this text: {n}.", n=lost)
            )

    def cost(self, summary: Sequence[Version]) -> int:
        return size(self.cluster, summary, self.budget.unit)

    def counts(self, summary: Sequence[Version]) -> Ints:
        """How often the summary has each concept."""
        return self.concepts.totals(summary)[0]

    def value(self, summary: Sequence[Version]) -> float:
        """F(S)."""
        return float(self.objective.value(*self.concepts.totals(summary)))

    def rivals(self, sentence: int) -> Ints:
        """The sentences that cannot stand in one summary with this one."""
        start, stop = self.conflicts.indptr[sentence : sentence + 2]
        return np.asarray(self.conflicts.indices[start:stop])

    def _anchors(self, settings: Settings, unbanned: Mask) -> list[int]:
        """A sentence for each topic in focus. It is pinned, since the filters pass over asides."""
        cluster, anchors = self.cluster, []
        unknown = [text for text, _ in settings.emphasis if not words_in(cluster, text)]
        for topic in topics(cluster, settings.focus):
            if usable := sorted(index for index in topic.sentences if unbanned[index]):
                anchors.append(max(usable, key=partial(filters.fitness, cluster)))
            else:
                unknown.append(topic.text)
        self.notes += (
            Message("Nothing in the articles matches “{text}”.", text=t) for t in unknown
        )
        return anchors

    def _candidates(self, demands: Demands, unbanned: Mask) -> Edited:
        """The method's own, or else whole sentences if Algorithm 2 offers none that fits."""
        cluster, concepts, budget = self.cluster, self.concepts, self.budget
        kinds = [self.method.candidates(cluster, concepts, self.objective)]
        kinds += [Ungrown(cluster, concepts)] if isinstance(kinds[0], Grown) else []
        shortest = inf
        for kind in kinds:
            candidates = Edited(kind, cluster, concepts, demands, budget)
            shortest = min(shortest, self._shortest(candidates.first_offer, unbanned))
            if shortest <= budget.limit:
                if isinstance(kind, Ungrown):
                    self.notes.append(
                        Message(
                            "No phrase is dense enough for Algorithm 2, so sentences are kept whole."
                        )
                    )
                return candidates
        if shortest == inf:
            raise InputError("Every sentence is banned. Allow at least one.")
        raise InputError(
            "No sentence fits a budget of {limit} {unit}: the shortest needs {least}.",
            limit=budget.limit,
            unit=UNIT_NAMES[budget.unit],
            least=int(shortest),
        )

    def _filtered(self, unbanned: Mask) -> tuple[Mask, filters.Needs]:
        """The filters, relaxed as far as it takes for some sentence to fit."""
        cluster, table = self.cluster, self.candidates.first_offer
        if self.method.self_contained:
            eligible = unbanned & filters.self_contained(cluster)
            for with_opening in (True, False):
                needs = filters.needs(cluster, with_opening, frozenset(self.pinned))
                is_free = np.diff(needs.of(table)[0].indptr) == 0
                fits = table.sizes[self.budget.unit] <= self.budget.limit
                if (is_free & fits & eligible[table.sentences]).any() or (
                    self.pinned and not with_opening
                ):
                    return eligible | filters.among(cluster, list(self.pinned)), needs
            self.notes.append(
                Message("No self-contained sentence fits, so every sentence was considered.")
            )
        return unbanned, filters.no_needs(cluster)

    def _conflicts(self) -> sparse.csr_array:
        if not self.method.no_repeats:
            return sparse.csr_array((len(self.cluster.sentences),) * 2, dtype=bool)
        conflicts = repeats(self.cluster)
        if len(self.pinned) > 1:  # the user may pin a fact twice
            pins = sparse.csr_array(filters.among(self.cluster, list(self.pinned))[None])
            return conflicts > pins.T @ pins
        return conflicts

    def _shortest(self, table: Table, sentences: Mask) -> float:
        return float(table.sizes[self.budget.unit][sentences[table.sentences]].min(initial=inf))
