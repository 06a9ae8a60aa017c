"""The exact optimum of the same objective, as an integer linear program for HiGHS.

A sentence gives nothing, or one path through its phrases, from a start to an end:

    y_s     binary: sentence s is used
    u_p     binary: phrase p is kept
    x_pq    p and q are kept, and nothing between them; it carries their bigram and distortion
    z_ck    in [0, 1]: concept c occurs a k-th time, which earns w_c · d^(k−1)

    inflow(p) = outflow(p) = u_p       Σ_k z_ck ≤ occurrences of c       cost ≤ budget
    u_p ≤ Σ u_q over the q that meet a need of p        y_s + y_t ≤ 1 if s and t tell one fact

Since d ≤ 1, a solver fills z_c1 before z_c2, so z needs no ordering. r does not enter.

On the ferry sample, it proves that Algorithm 1's summary is not the best:

>>> import crosssum
>>> ferry = crosssum.load(crosssum.sample_folder("ferry"))
>>> found = crosssum.summarize(ferry, "pbes", crosssum.Budget(30))
>>> best = solve(found.problem, found.versions, time_limit=20)
>>> round(found.objective, 1), round(found.problem.value(best.summary), 1), best.proven
(30.8, 35.3, True)
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crosssum.errors import InputError
from crosssum.selection.candidates import END, START
from crosssum.selection.concepts import NONE
from crosssum.selection.problem import Problem
from crosssum.selection.program import Program
from crosssum.selection.versions import Version

MOST_SENTENCES = 1_500


class Solution(NamedTuple):
    summary: tuple[Version, ...]
    bound: float  # no summary scores more
    proven: bool


def solve(problem: Problem, incumbent: Sequence[Version], time_limit: float) -> Solution:
    """The best summary found in the time, which is never worse than `incumbent`."""
    if (count := int(problem.eligible.sum())) > MOST_SENTENCES:
        raise InputError(
            "The ILP takes at most {most:,} sentences, and this cluster has {n:,}.",
            most=MOST_SENTENCES,
            n=count,
        )
    model, floor = _Model(problem), problem.value(incumbent)
    outcome = model.program.maximise(floor, time_limit)
    best = tuple(incumbent)
    if (values := outcome.values) is not None:
        kept = {s: tuple(p for p in u if values[u[p]] > 0.5) for s, u in model.u.items()}
        found = tuple(Version(sentence, phrases) for sentence, phrases in kept.items() if phrases)
        if problem.value(found) > floor + 1e-9:
            best = found
    return Solution(best, outcome.bound, outcome.proven)


class _Model:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.program = problem, Program()
        self.y: dict[int, int] = {}
        self.u: dict[int, dict[int, int]] = {}
        self.carriers: defaultdict[int, list[int]] = defaultdict(list)  # of each concept
        for sentence in np.flatnonzero(problem.eligible).tolist():
            self._add_path(sentence)
        self._add_earnings()
        self._add_limits()
        self._add_needs()

    def _add_path(self, sentence: int) -> None:
        problem, program, concepts = self.problem, self.program, self.problem.concepts
        arcs, first = sorted(problem.candidates.arcs(sentence)), concepts.phrases.first[sentence]
        y = self.y[sentence] = program.variable(binary=True, low=sentence in problem.pinned)
        phrases = sorted({p for arc in arcs for p in arc} - {START, END})
        u = self.u[sentence] = {p: program.variable(binary=True) for p in phrases}

        inner = [(p, q) for p, q in arcs if p != START and q != END]
        left, right = np.array(inner, dtype=np.intp).reshape(-1, 2).T + first
        prices = problem.objective.eta * concepts.phrases.distortion(left, right)
        x = dict(zip(inner, map(program.variable, prices), strict=True))
        x |= {arc: program.variable() for arc in arcs if arc not in x}
        for arc, bigram in zip(inner, concepts.across(left, right).tolist(), strict=True):
            if bigram != NONE:
                self.carriers[bigram].append(x[arc])

        program.equal_sums([x[p, q] for p, q in arcs if p == START], [y])
        for phrase in phrases:
            program.equal_sums([x[p, q] for p, q in arcs if q == phrase], [u[phrase]])
            program.equal_sums([x[p, q] for p, q in arcs if p == phrase], [u[phrase]])
            for concept in concepts.of_phrases(np.array([first + phrase])).tolist():
                self.carriers[concept].append(u[phrase])

    def _add_earnings(self) -> None:
        objective = self.problem.objective
        for concept, carriers in self.carriers.items():
            earnings = objective.weights[concept] * objective.shares(len(carriers))
            z = [self.program.variable(earning) for earning in earnings[earnings > 1e-9]]
            self.program.at_most([(v, 1) for v in z] + [(v, -1) for v in carriers], 0)

    def _add_needs(self) -> None:
        first = self.problem.concepts.phrases.first
        kept = {first[s] + p: variable for s, u in self.u.items() for p, variable in u.items()}
        for need in self.problem.needs.listed:
            met = self.program.variable()
            self.program.at_most(
                [(met, 1), *((kept[p], -1) for p in need.providers if p in kept)], 0
            )
            for phrase in kept.keys() & need.phrases:
                self.program.at_most([(kept[phrase], 1), (met, -1)], 0)

    def _add_limits(self) -> None:
        problem, program, phrases = self.problem, self.program, self.problem.concepts.phrases
        if (unit := problem.budget.unit) == "sentences":
            costs = [(y, 1) for y in self.y.values()]
        else:
            sizes = phrases.sizes[unit]
            costs = [(u[p], sizes[phrases.first[s] + p]) for s, u in self.u.items() for p in u]
        program.at_most(costs, problem.budget.limit)
        program.at_most([(y, -1) for y in self.y.values()], -1)  # a summary is never empty
        for sentence, y in self.y.items():
            for rival in problem.rivals(sentence).tolist():
                if rival > sentence and rival in self.y:
                    program.at_most([(y, 1), (self.y[rival], 1)], 1)
