"""A finished search, taken apart again step by step."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import e
from typing import Literal, NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.selection.candidates import licensed_versions
from crosssum.selection.compression import grow
from crosssum.selection.concepts import concepts_of
from crosssum.selection.densest import densest
from crosssum.selection.greedy import Draft
from crosssum.selection.objective import Objective, Terms, Version
from crosssum.selection.search import Search
from crosssum.selection.table import phrase_sizes, size
from crosssum.settings import Settings, Unit

CLAIMED_FLOOR = (1 - 1 / e) / 2  # Theorem 1 of Yao et al., as a share of the optimum


class Frame(NamedTuple):
    """The summary after one step."""

    kind: Literal["start", "greedy", "single", "local"]
    summary: tuple[Version, ...]
    value: float


class Candidate(NamedTuple):
    version: Version
    terms: Terms
    cost: int
    ratio: float  # gain / cost^r

    @property
    def gain(self) -> float:
        return sum(self.terms)


class Compressions(NamedTuple):
    rounds: dict[int, int]  # the round in which Algorithm 2 took each phrase; 0 for its seeds
    whole: Candidate
    grown: Candidate | None  # None if no phrase is a seed
    densest: Candidate
    licensed: Candidate


def frames(search: Search) -> list[Frame]:
    chosen = tuple(step.version for step in search.steps)
    values = accumulate(step.gain for step in search.steps)
    return [
        Frame("start", (), 0.0),
        *(Frame("greedy", chosen[:n], value) for n, value in enumerate(values, start=1)),
        Frame("single", search.greedy, search.problem.objective.value(search.greedy)),
        *(Frame("local", move.summary, move.value) for move in search.moves),
    ]


def candidates(search: Search, summary: Sequence[Version], count: int = 5) -> list[Candidate]:
    """What Algorithm 1 could add to `summary`, best first, with one version of each sentence."""
    draft = Draft(search.problem, summary)
    offer, ratios = draft.ratios(search.r)
    best: dict[int, Version] = {}
    for row in np.argsort(-ratios, kind="stable"):
        if ratios[row] == -np.inf or len(best) == count:
            break
        best.setdefault(offer.table.versions[row].sentence, offer.table.versions[row])
    objective, unit = search.problem.objective, search.problem.length_unit
    return [weigh(objective, version, draft.worth, unit, search.r) for version in best.values()]


def weigh(objective: Objective, version: Version, worth: Floats, unit: Unit, r: float) -> Candidate:
    terms, cost = objective.terms(version, worth), size(objective.cluster, [version], unit)
    return Candidate(version, terms, cost, sum(terms) / cost**r)


def compressions(cluster: Cluster, settings: Settings, unit: Unit, sentence: int) -> Compressions:
    """Three ways to cut the first sentence of a summary, under the weights made for Algorithm 2."""
    objective = Objective(cluster, concepts_of(cluster, "paper"), settings.d, settings.eta)
    worth, r = objective.concepts.weights, settings.r

    def weighed(kept: Iterable[int] | None) -> Candidate:
        return weigh(objective, objective.version(sentence, kept), worth, unit, r)

    rounds = grow(objective, sentence, worth, phrase_sizes(cluster, "words")[sentence])
    costs = phrase_sizes(cluster, unit)[sentence]
    licensed = map(weighed, licensed_versions(cluster.sentences[sentence]))
    return Compressions(
        rounds,
        weighed(None),
        weighed(rounds) if rounds else None,
        weighed(densest(objective, sentence, worth, costs, r)),
        max(licensed, key=lambda candidate: candidate.ratio, default=weighed(None)),
    )
