"""The exact optimum of the same objective, as an integer linear program for HiGHS.

A sentence gives nothing, or one path through its phrases, from a start to an end:

    y_s     binary: sentence s is used
    u_p     binary: phrase p is kept
    x_pq    p and q are kept, and nothing between them; it carries their bigram and distortion
    z_ck    in [0, 1]: concept c occurs a k-th time, which earns w_c · d^(k−1)

    inflow(p) = outflow(p) = u_p       Σ_k z_ck ≤ occurrences of c       cost ≤ budget

Since d ≤ 1, a solver fills z_c1 before z_c2, so z needs no ordering. r does not enter.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from crosssum.errors import InputError
from crosssum.selection.objective import Version, distortion
from crosssum.selection.problem import Problem
from crosssum.selection.program import Program
from crosssum.selection.table import phrase_sizes

MOST_SENTENCES = 1_500
START, END = -1, 10**9

Arcs = list[tuple[int, int]]


class Solution(NamedTuple):
    summary: tuple[Version, ...]
    bound: float  # no summary scores more
    proven: bool


def solve(problem: Problem, incumbent: Sequence[Version], time_limit: float) -> Solution:
    """The best summary found in the time, which is never worse than `incumbent`."""
    if len(problem.candidates) > MOST_SENTENCES:
        raise InputError(
            "The ILP takes at most {most:,} sentences, and this cluster has {n:,}.",
            most=MOST_SENTENCES,
            n=len(problem.candidates),
        )
    objective = problem.objective
    program, kept_variables = _build(problem)
    floor = objective.value(incumbent)
    outcome = program.maximise(floor, time_limit)
    best = tuple(incumbent)
    if outcome.values is not None:
        kept = {
            sentence: [phrase for phrase, u in variables.items() if outcome.values[u] > 0.5]
            for sentence, variables in kept_variables.items()
        }
        found = tuple(objective.version(s, phrases) for s, phrases in kept.items() if phrases)
        if objective.value(found) > floor + 1e-9:
            best = found
    return Solution(best, outcome.bound, outcome.proven)


def _arcs(problem: Problem) -> dict[int, Arcs]:
    """For each sentence, the pairs of phrases that may follow one another."""
    arcs: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
    for version in problem.table.versions:
        path = [START, *version.kept, END]
        if problem.preset.deletions != "algorithm-2":
            arcs[version.sentence].update(pairwise(path))
            continue
        forced = problem.wishes.keep.get(version.sentence, ())
        for p, q in combinations(path, 2):
            if (p, q) != (START, END) and not any(p < phrase < q for phrase in forced):
                arcs[version.sentence].add((p, q))
    return {sentence: sorted(pairs) for sentence, pairs in arcs.items()}


def _build(problem: Problem) -> tuple[Program, dict[int, dict[int, int]]]:
    objective, concepts, budget = problem.objective, problem.objective.concepts, problem.budget
    program = Program()
    used: dict[int, int] = {}
    kept: dict[int, dict[int, int]] = {}
    occurrences: defaultdict[int, list[int]] = defaultdict(list)

    for sentence, arcs in _arcs(problem).items():
        phrases = problem.cluster.sentences[sentence].phrases
        y = used[sentence] = program.variable(binary=True, low=sentence in problem.pinned)
        u = kept[sentence] = {p: program.variable(binary=True) for p, _ in arcs if p != START}
        inflow, outflow = defaultdict(list), defaultdict(list)
        for p, q in arcs:
            inner = p != START and q != END
            x = program.variable(objective.eta * distortion(phrases[p], phrases[q]) if inner else 0)
            outflow[p].append(x)
            inflow[q].append(x)
            for concept in concepts.across(phrases[p], phrases[q]) if inner else ():
                occurrences[concept].append(x)
        program.equal_sums(outflow[START], [y])
        for p in u:
            program.equal_sums(inflow[p], [u[p]])
            program.equal_sums(outflow[p], [u[p]])
            for concept in concepts.inside[sentence][p]:
                occurrences[concept].append(u[p])

    for concept, carriers in occurrences.items():
        earnings = (concepts.weights[concept] * objective.d**k for k in range(len(carriers)))
        z = [program.variable(earning) for earning in earnings if earning > 1e-9]
        program.at_most([(v, 1) for v in z] + [(v, -1) for v in carriers], 0)

    if budget.unit == "sentences":
        costs = [(y, 1) for y in used.values()]
    else:
        sizes = phrase_sizes(problem.cluster, budget.unit)
        costs = [(u, sizes[s][p]) for s, variables in kept.items() for p, u in variables.items()]
    program.at_most(costs, budget.limit)
    program.at_most([(y, -1) for y in used.values()], -1)  # a summary is never empty
    for sentence, y in used.items():
        for rival in problem.closed_by(sentence).tolist():
            if rival > sentence and rival in used:
                program.at_most([(y, 1), (used[rival], 1)], 1)
    return program, kept
