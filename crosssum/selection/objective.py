"""The objective of Yao et al. (2015), section 3.1. All damping is done here.

    F(S) = Σ_c w_c (1 + d + … + d^(n_c − 1))  +  η Σ_junctions |start(next) − 1 − end(previous)|

    c     a concept: a phrase, a word or a bigram      n_c   how often it occurs in the summary S
    w_c   its weight                                   d, η  damping, and the price of distortion

Unlike in the paper, bigrams are damped too, and a junction's distortion is capped.

Let "dam" weigh 4 and "broke" 2. A summary has "dam" three times and "broke" once, and its phrases
jump over two English words. It earns 4 + 2 + 1, and 2, and pays 1:

>>> objective = Objective(weights=np.array([4.0, 2.0]), d=0.5, eta=-0.5)
>>> float(objective.value(counts=np.array([3, 1]), distortion=2))
8.0

Saying either again would now earn less than at first. This is what makes F submodular:

>>> objective.worth(np.array([3, 1])).tolist()
[0.5, 1.0]
"""

from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from crosssum.arrays import Floats, Ints
from crosssum.selection.versions import Table


class Objective:
    """`counts` is n_c. Given a row of counts for each of several summaries, it answers for each."""

    def __init__(self, weights: Floats, d: float, eta: float) -> None:
        self.weights, self.d, self.eta = weights, d, eta
        self._damped: WeakKeyDictionary[Table, sparse.csr_array] = WeakKeyDictionary()

    def shares(self, occurrences: int | np.integer) -> Floats:
        """1, d, d², …: the share of its weight that a concept earns each time."""
        return np.asarray(self.d ** np.arange(occurrences))

    def series(self, counts: Ints) -> Floats:
        """1 + d + … + d^(n − 1), for each n."""
        return np.append(0, self.shares(counts.max(initial=0)).cumsum()).take(counts)

    def value(self, counts: Ints, distortion: Floats | float) -> Floats:
        """F(S)."""
        return np.asarray((self.weights * self.series(counts)).sum(axis=-1) + self.eta * distortion)

    def worth(self, counts: Ints) -> Floats:
        """w_c · d^n_c: what one more occurrence of each concept would earn."""
        return self.weights * self.shares(counts.max(initial=0) + 1).take(counts)

    def damp(self, counts: sparse.csr_array) -> sparse.csr_array:
        """A text that has a concept n times earns 1 + d + … + d^(n − 1) of its worth."""
        return sparse.csr_array(
            (self.series(counts.data), counts.indices, counts.indptr), shape=counts.shape
        )

    def gains(self, table: Table, worth: Floats) -> Floats:
        """F(S ∪ {v}) − F(S) for each version v of the table, where `worth` is that of S."""
        if table not in self._damped:
            self._damped[table] = self.damp(table.counts)
        earned: Floats = (self._damped[table] @ worth.T).T
        return earned + self.eta * table.distortion
