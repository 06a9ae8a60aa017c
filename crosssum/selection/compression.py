"""Algorithm 2 of Yao et al. (2015): grow a compression outwards from its densest phrases.

    score   what a phrase would add to F, with the bigrams inside it     cost   its words
    bond    between a phrase and the next: their bigram, and η times their distortion

As printed it loops, since it never asks whether a neighbour is kept already. Here it asks, and the
queue is emptied a round at a time, so that all the sentences of a cluster can grow at once.

In "old | dam | broke | today", only "dam" scores more than 1 a word. "broke" joins it in round 1,
since (1 + 2) / (1 + 1) > 1. The other two never pay for themselves:

>>> scores, costs = np.array([1.0, 3.0, 1.0, 1.0]), np.array([1, 1, 1, 1])
>>> grow(scores, costs, bonds=np.array([1.0, 2.0, 0.5]), threshold=1).tolist()
[-1, 0, 1, -1]
"""

import numpy as np

from crosssum.arrays import Floats, Ints

DENSITY_THRESHOLD = 1.0  # the paper's
DROPPED = -1


def grow(scores: Floats, costs: Ints, bonds: Floats, threshold: float) -> Ints:
    """The round in which each phrase is kept: 0 for a seed, or else later, or DROPPED."""
    queue = scores / costs > threshold  # lines 3 to 8
    rounds = np.where(queue, 0, DROPPED)
    pair_costs = costs[:-1] + costs[1:]
    previous_pays = (scores[:-1] + bonds) / pair_costs > threshold  # line 12
    next_pays = (scores[1:] + bonds) / pair_costs > threshold  # line 15
    while queue.any():  # line 9
        joins = np.append(queue[1:] & previous_pays, False) | np.append(
            False, queue[:-1] & next_pays
        )
        queue = joins & (rounds == DROPPED)
        rounds[queue] = rounds.max() + 1
    return rounds
