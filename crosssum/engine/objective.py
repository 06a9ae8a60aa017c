"""The objective of Yao et al. (2015), section 3.1. All damping is done here.

    F(S) = Σ_c w_c (1 + d + … + d^(n_c − 1))  +  η Σ_junctions |start(next) − 1 − end(previous)|

    c     a concept: a phrase, a word or a bigram      n_c   how often it occurs in the summary S
    w_c   its weight: the paper's g(p), or its bg      d, η  damping, and the price of distortion

Unlike in the paper, bigrams are damped too, and a junction's distortion is capped.

Let "dam" weigh 4 and "broke" 2. A summary has "dam" three times and "broke" once, and its phrases
jump over two English words. It earns 4 + 2 + 1, and 2, and pays 1:

>>> objective = Objective(np.array([4.0, 2.0]), damping=powers(0.5), eta=-0.5)
>>> objective.value(counts=np.array([3, 1]), distortion=2)
8.0

Saying either again would now earn less than at first. This is what makes F submodular:

>>> objective.worth(counts=np.array([3, 1])).tolist()
[0.5, 1.0]
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from crosssum.engine.arrays import Floats, Ints
from crosssum.engine.text import Table

Damping = Callable[[int], float]  # the share of its weight that a concept earns after n uses


def powers(d: float) -> Damping:
    """The paper's damping: 1, d, d², …"""
    return partial(pow, d)


class Objective:
    """`counts` is n_c, for each concept."""

    def __init__(self, weights: Floats, damping: Damping, eta: float) -> None:
        self.weights, self.damping, self.eta = weights, damping, eta
        self._shares = np.zeros(0)

    def share(self, uses: Ints) -> Floats:
        """d^n, for each n. The damping is asked once for each."""
        try:
            return self._shares.take(uses)
        except IndexError:
            self._shares = np.array([self.damping(n) for n in range(2 * uses.max() + 1)], float)
            return self._shares.take(uses)

    def series(self, counts: Ints) -> Floats:
        """1 + d + … + d^(n − 1), for each n."""
        shares = self.share(np.arange(counts.max(initial=0) + 1))
        return np.append(0, shares.cumsum()).take(counts)

    def earned(self, counts: Ints) -> Floats:
        return self.weights * self.series(counts)

    def value(self, counts: Ints, distortion: float) -> float:
        """F(S)."""
        return float(self.earned(counts).sum() + self.eta * distortion)

    def worth(self, counts: Ints) -> Floats:
        """w_c · d^n_c: what one more mention of each concept would earn."""
        return self.weights * self.share(counts)

    def points(self, table: Table, counts: Ints) -> Floats:
        """What each of the table's mentions would earn, if its row were added to S."""
        return self.weights[table.concepts] * self.share(counts[table.concepts] + table.repeats)

    def gains(self, table: Table, counts: Ints) -> Floats:
        """F(S ∪ {s}) − F(S) for each version s of the table."""
        earned = np.bincount(table.holders, self.points(table, counts), len(table))
        return earned + self.eta * table.distortion
