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
from crosssum.selection.drafts import needless_drafts
from crosssum.selection.edited import Edited
from crosssum.selection.methods import Method
from crosssum.selection.objective import Objective
from crosssum.selection.repeats import repeats
from crosssum.selection.steering import topics, words_in
from crosssum.selection.versions import Table, Version, size
from crosssum.selection.weights import weighed_concepts
from crosssum.settings import UNIT_NAMES, Budget, Settings

# Near their far ends, d and r ask for what the filters forbid. The filters then give way.
REPEATS_ON_PURPOSE = 0.9
SHORT_ON_PURPOSE = 1.5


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
        self.anchors = self._anchors(
            settings, unbanned, {sentence for sentence, _ in demands.wanted}
        )
        demands.wanted += [(sentence, frozenset()) for sentence in self.anchors]
        self.candidates = self._candidates(demands, unbanned)

        self.pinned, self.refused = self.candidates.pinned, tuple(self.candidates.refused)
        self.conflicts = self._conflicts(settings.d)
        self.eligible, self.needs = self._filtered(unbanned, settings.r)
        self.passed_over = needless_drafts(cluster, self.eligible, budget)
        self.eligible = self.eligible & ~self.passed_over
        self.eligible[list(self.pinned)] = True  # page furniture too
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

    def _anchors(self, settings: Settings, unbanned: Mask, pins: set[int]) -> list[int]:
        """A sentence for each topic in focus. It is pinned, since the filters pass over details."""
        cluster, anchors = self.cluster, list[int]()
        unknown = [text for text, _ in settings.emphasis if not words_in(cluster, text)]
        for topic in topics(cluster, settings.focus):
            usable = sorted(s for s in topic.sentences - filters.outdated(cluster) if unbanned[s])
            if not topic.sentences:
                unknown.append(topic.text)
            elif usable and topic.sentences.isdisjoint([*pins, *anchors]):
                anchors.append(max(usable, key=partial(filters.fitness, cluster)))
            elif not usable and pins.isdisjoint(topic.sentences):
                self.notes.append(
                    Message(
                        "Each sentence with “{text}” is banned, or has a superseded figure.",
                        text=topic.text,
                    )
                )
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

    def _filtered(self, unbanned: Mask, r: float) -> tuple[Mask, filters.Needs]:
        """The filters, lifted as far as it takes for some sentence to fit."""
        cluster, table, pins = self.cluster, self.candidates.first_offer, frozenset(self.pinned)
        if not self.method.self_contained:
            return unbanned, filters.no_needs(cluster)
        wants_short = r >= SHORT_ON_PURPOSE and self.budget.unit != "sentences"
        eligible = unbanned & filters.self_contained(cluster, wants_short)
        beside_pins = eligible.copy()
        for pin in pins:
            beside_pins[[pin, *self.rivals(pin)]] = False
        fits = table.sizes[self.budget.unit] <= self.budget.limit - sum(self.pinned.values())

        def can_start(needs: filters.Needs) -> bool:
            is_free = np.diff(needs.of(table)[0].indptr) == 0
            return bool((is_free & fits & beside_pins[table.sentences]).any())

        if can_start(needs := filters.needs(cluster, True, pins)):
            return eligible, needs
        if can_start(needs := filters.needs(cluster, False, pins)) or pins:
            return eligible, needs
        self.notes.append(
            Message("No self-contained sentence fits, so every sentence was considered.")
        )
        return unbanned, filters.no_needs(cluster)

    def _conflicts(self, d: float) -> sparse.csr_array:
        if not self.method.no_repeats:
            return sparse.csr_array((len(self.cluster.sentences),) * 2, dtype=bool)
        found = repeats(self.cluster)
        conflicts = found.in_much_the_same if d >= REPEATS_ON_PURPOSE else found.in_any_words
        if len(self.pinned) > 1:  # the user may pin a fact twice
            pins = sparse.csr_array(filters.among(self.cluster, list(self.pinned))[None])
            return conflicts > pins.T @ pins
        return conflicts

    def _shortest(self, table: Table, sentences: Mask) -> float:
        return float(table.sizes[self.budget.unit][sentences[table.sentences]].min(initial=inf))
