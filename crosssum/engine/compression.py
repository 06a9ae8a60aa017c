"""Algorithm 2 of Yao et al. (2015): grow a compression outwards from its densest phrases.

    score   what a phrase would add to F, with the bigrams inside it     cost   its words
    bond    between a phrase and the next: bg(p, pnx) + η dist(p, pnx). Line 15 prints bg(pnx, p)

As printed it loops, since it never asks whether a neighbour is kept already. Here it asks, and the
queue is emptied a round at a time, so that all the sentences of a text can grow at once.

In "old | dam | broke | today", only "dam" scores more than 1 a word. "broke" joins it in round 1,
since (1 + 2) / (1 + 1) > 1. The other two never pay for themselves:

>>> grow(scores=[1, 3, 1, 1], costs=[1, 1, 1, 1], bonds=[1, 2, 0.5]).tolist()
[False, True, True, False]
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from crosssum.engine.arrays import Floats, Ints, Mask
from crosssum.engine.problem import Problem, Rules
from crosssum.engine.text import Table, Version

# From one sentence's scores, costs and bonds to whether each of its phrases is kept.
Compress = Callable[[Floats, Ints, Floats], ArrayLike]
DROPPED = -1


@dataclass(frozen=True)
class Grow:
    threshold: float = 1.0  # the paper's, in lines 4, 12 and 15

    def __call__(self, scores: ArrayLike, costs: ArrayLike, bonds: ArrayLike) -> Mask:
        """Line 1. Line 19 also returns a ratio, which is left to line 5 of Algorithm 1."""
        scores, costs, bonds = np.asarray(scores), np.asarray(costs), np.asarray(bonds)
        if not len(scores) == len(costs) == len(bonds) + 1:
            raise ValueError("n phrases have n scores, n costs and n - 1 bonds.")
        return np.asarray(self.rounds(scores, costs, bonds) != DROPPED)  # line 19

    def densities(self, scores: Floats, costs: Ints, bonds: Floats) -> tuple[Floats, ...]:
        """What lines 4, 12 and 15 test: of each phrase, and at each junction leftwards and rightwards."""
        pairs = costs[:-1] + costs[1:]
        return scores / costs, (scores[:-1] + bonds) / pairs, (scores[1:] + bonds) / pairs

    def rounds(self, scores: Floats, costs: Ints, bonds: Floats) -> Ints:
        """The round in which each phrase is kept: 0 for a seed, or else later, or DROPPED."""
        tested = self.densities(scores, costs, bonds)
        queue, previous_pays, next_pays = (density > self.threshold for density in tested)
        rounds = np.where(queue, 0, DROPPED)  # lines 3 to 8
        while queue.any():  # line 9
            # Lines 10 and 11: the whole queue, shifted left for ppv and right for pnx.
            previous = np.append(queue[1:] & previous_pays, False)  # lines 12 and 13
            following = np.append(False, queue[:-1] & next_pays)  # lines 15 and 16
            queue = (previous | following) & (rounds == DROPPED)
            rounds[queue] = rounds.max() + 1
        return rounds


grow = Grow()


class Compressions:
    """The paper's U, as a compression proposes it afresh at each step: one version a sentence."""

    def __init__(self, problem: Problem, compress: Compress) -> None:
        self.problem, self.compress, text = problem, compress, problem.text
        phrases, rules = np.arange(len(text.sentence)), problem.rules
        self._alone = text.each_phrase
        self._bigrams = text.across(phrases[:-1], phrases[1:])
        jumps = problem.objective.eta * text.distortion(phrases[:-1], phrases[1:])
        self._jumps = np.where(np.diff(text.sentence), -np.inf, jumps)  # none past a full stop
        self._is_free = np.isin(text.sentence, list({*rules.eligible} - rules.cuts.keys()))
        self._listed = text.table([version for own in rules.cuts.values() for version in own])

    def inputs(self, counts: Ints) -> tuple[Floats, Ints, Floats]:
        """The scores, costs and bonds of all the text's phrases, given the summary's `counts`."""
        objective = self.problem.objective
        bonds = np.append(objective.worth(counts), 0)[self._bigrams] + self._jumps  # NONE picks 0
        return objective.gains(self._alone, counts), self.problem.text.lengths, bonds

    def offer(self, counts: Ints) -> Table:
        """A sentence for which the rules list `cuts` is offered in those."""
        text, listed = self.problem.text, self._listed
        kept = np.flatnonzero(self._kept(*self.inputs(counts)) & self._is_free)
        groups = np.append(text.sentence[kept], len(text.sentences) + listed.rows)
        return text.table_of(np.append(kept, listed.phrases), groups)

    def _kept(self, scores: Floats, costs: Ints, bonds: Floats) -> Mask:
        if isinstance(self.compress, Grow):  # all at once is twenty times as fast
            return self.compress(scores, costs, bonds)
        kept = np.zeros(len(scores), dtype=bool)
        for start, stop in pairwise(np.unique(self.problem.text.first).tolist()):
            inputs = scores[start:stop], costs[start:stop], bonds[start : stop - 1]
            own = np.asarray(self.compress(*inputs))
            if own.dtype != bool or own.shape != (stop - start,):
                raise ValueError("A compression gives True or False for each phrase of a sentence.")
            kept[start:stop] = own
        return kept


def among_proposed(problem: Problem, compress: Compress, steps: Sequence[Version]) -> Problem:
    """The problem with only the versions that a run of these steps was offered, and whole sentences."""
    text, old, compressions = problem.text, problem.rules, Compressions(problem, compress)
    cuts = {s: dict.fromkeys(old.cuts.get(s, [text.whole(s)])) for s in old.eligible}
    for done in range(len(steps) + 1):
        offer = compressions.offer(text.totals(steps[:done])[0])
        for version in map(offer.version, range(len(offer))):
            cuts[version.sentence][version] = None
    listed = {sentence: list(own) for sentence, own in cuts.items()}
    rules = Rules(text, old.eligible, listed, old.forced, old.required, old.needs, old.conflicts)
    return replace(problem, rules=rules)
