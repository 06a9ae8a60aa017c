"""Local search: take out one or two sentences, fill the room again, and keep what improves."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from crosssum.selection.greedy import Draft
from crosssum.selection.objective import Version
from crosssum.selection.problem import Problem

# These bound the work on long summaries.
MOST_SINGLES = 16
MOST_PAIRED = 7
MOST_MOVES = 20


class Move(NamedTuple):
    summary: tuple[Version, ...]  # after the move
    value: float


def improve(problem: Problem, summary: Sequence[Version]) -> list[Move]:
    """The improving moves, in order. The last holds the result."""
    moves = [Move(tuple(summary), problem.objective.value(summary))]
    while len(moves) <= MOST_MOVES:
        now = moves[-1]
        better = (move for move in _neighbours(problem, now) if move.value > now.value + 1e-9)
        if (move := next(better, None)) is None:
            break
        moves.append(move)
    return moves[1:]


def _neighbours(problem: Problem, now: Move) -> Iterator[Move]:
    objective = problem.objective

    def without(*out: Version) -> tuple[Draft, float]:
        """The rest of the summary, and its value."""
        draft = Draft(problem, [version for version in now.summary if version not in out])
        worth, loss = draft.worth.copy(), 0.0
        for version in out:
            loss += objective.gain(version, worth)
            objective.spend(worth, version.concepts)
        return draft, now.value - loss

    def density(version: Version) -> float:
        return (now.value - without(version)[1]) / problem.cost([version])

    weakest = sorted(now.summary, key=density)
    for out in [*combinations(weakest[:MOST_SINGLES], 1), *combinations(weakest[:MOST_PAIRED], 2)]:
        for r in (0.0, 1.0):  # the largest gain fills one gap best; the densest, a wider one
            draft, value = without(*out)
            value += sum(step.gain for step in draft.fill(r))
            if draft.versions:
                yield Move(tuple(draft.versions), value)
