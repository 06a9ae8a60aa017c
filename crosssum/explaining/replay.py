"""A finished search, taken apart again step by step."""

from collections.abc import Sequence
from itertools import accumulate, compress, takewhile
from math import e
from typing import Literal, NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.explaining.densest import densest
from crosssum.language.words import NATURAL_UNIT
from crosssum.selection.candidates import Grown, Licensed
from crosssum.selection.compression import DENSITY_THRESHOLD, DROPPED
from crosssum.selection.concepts import Concepts
from crosssum.selection.greedy import ratios
from crosssum.selection.objective import Objective
from crosssum.selection.partial import Partial
from crosssum.selection.search import Search
from crosssum.selection.versions import Version, whole
from crosssum.selection.weights import weighed_concepts
from crosssum.settings import Settings, Unit

CLAIMED_FLOOR = (1 - 1 / e) / 2  # Theorem 1 of Yao et al., as a share of the optimum


class Frame(NamedTuple):
    """The summary after one step."""

    kind: Literal["start", "greedy", "single", "local"]
    summary: tuple[Version, ...]
    value: float


class Terms(NamedTuple):
    """The parts of a gain."""

    phrase: float
    bigram: float
    distortion: float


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
        Frame("single", search.greedy, search.problem.value(search.greedy)),
        *(Frame("local", move.summary, move.value) for move in search.moves),
    ]


def candidates(search: Search, summary: Sequence[Version], count: int = 5) -> list[Candidate]:
    """What Algorithm 1 could add to `summary`, one version of each sentence: its choice, then the best."""
    problem, so_far = search.problem, Partial(search.problem, summary)
    options = so_far.options()
    best: dict[int, Version] = {}
    rows = np.argsort(-ratios(options, search.r), kind="stable").tolist()
    way = so_far.way_to_much_more(options, search.r)
    for row in rows if way is None else [way, *rows]:
        if not options.allowed[row] or len(best) == count:
            break
        best.setdefault(options.table.sentences[row], options.table.version(row))
    worth, unit = problem.objective.worth(so_far.counts), problem.budget.unit
    return weigh(problem.concepts, problem.objective, list(best.values()), worth, unit, search.r)


def reason(search: Search, step: int) -> Literal["focus", "pin", "way", "lead", "best"]:
    """Why greedy step number `step`, counted from 1, took what it took."""
    problem, (*before, taken) = search.problem, [s.version for s in search.steps[:step]]
    if taken.sentence in problem.pinned:
        return "focus" if taken.sentence in problem.anchors else "pin"
    so_far = Partial(problem, before)
    if so_far.way_to_much_more(so_far.options(), search.r) is not None:
        return "way"
    unmet = compress(problem.needs.listed, so_far.unmet)
    return "lead" if any(need.kind == "opening" for need in unmet) else "best"


def falling_gains(search: Search, version: Version) -> list[float]:
    """What it would add after 0, 1, 2, … greedy steps, until its sentence is taken."""
    problem, chosen = search.problem, [step.version for step in search.steps]
    before = list(takewhile(lambda other: other.sentence != version.sentence, chosen))
    summaries = (before[:count] for count in range(len(before) + 1))
    return [problem.value([*summary, version]) - problem.value(summary) for summary in summaries]


def weigh(
    concepts: Concepts,
    objective: Objective,
    versions: Sequence[Version],
    worth: Floats,
    unit: Unit,
    r: float,
) -> list[Candidate]:
    table = concepts.table(versions)
    earned = objective.damp(table.counts)
    phrases, bigrams = (
        earned @ (worth * kind) for kind in (~concepts.is_bigram, concepts.is_bigram)
    )
    terms = map(Terms, phrases, bigrams, objective.eta * table.distortion)
    return [
        Candidate(version, own, int(cost), sum(own) / cost**r)
        for version, own, cost in zip(versions, terms, table.sizes[unit], strict=True)
    ]


def compressions(
    cluster: Cluster, settings: Settings, sentence: int, threshold: float = DENSITY_THRESHOLD
) -> Compressions:
    """Three ways to cut the first sentence of a summary, under the weights made for Algorithm 2."""
    concepts, unit = weighed_concepts(cluster, "paper"), NATURAL_UNIT[cluster.language]
    objective = Objective(concepts.weights, settings.d, settings.eta)

    def best_of(*versions: Version) -> Candidate:
        weighed = weigh(concepts, objective, versions, concepts.weights, unit, settings.r)
        return max(weighed, key=lambda candidate: candidate.ratio)

    uncut = whole(cluster, sentence)
    grown = Grown(cluster, concepts, objective, threshold).rounds(concepts.weights)
    own = grown[concepts.phrases.of(uncut)].tolist()
    rounds = {phrase: joined for phrase, joined in enumerate(own) if joined != DROPPED}
    return Compressions(
        rounds,
        best_of(uncut),
        best_of(Version(sentence, tuple(rounds))) if rounds else None,
        best_of(densest(concepts, sentence, settings.eta, settings.r, unit)),
        best_of(*Licensed.versions(cluster, sentence) or [uncut]),
    )
