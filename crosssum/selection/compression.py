"""Algorithm 2 of Yao et al. (2015): grow a compression outwards from its densest phrases.

As printed it loops, because it never asks whether a neighbour is already kept. Here it asks,
`p.score` is the phrase's marginal gain, and line 15's bigram is read left to right.
"""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.memo import once_per_cluster
from crosssum.selection.concepts import Concepts
from crosssum.selection.objective import Objective, distortion

DENSITY_THRESHOLD = 1.0


def grow(
    objective: Objective, sentence: int, worth: Floats, costs: Sequence[int]
) -> dict[int, int]:
    """The kept phrases, each with the round in which it joined: 0 for the seeds."""
    concepts = objective.concepts
    junctions = _junctions(objective.cluster, concepts)[sentence]
    scores = [worth[own[0]] if own else 0.0 for own in concepts.inside[sentence]]

    kept = {p: 0 for p, cost in enumerate(costs) if scores[p] / cost > DENSITY_THRESHOLD}  # 3–8
    queue = deque(kept)
    while queue:  # lines 9–18
        p = queue.popleft()
        for neighbour in (p - 1, p + 1):
            if neighbour in kept or not 0 <= neighbour < len(costs):
                continue
            bigrams, jump = junctions[min(p, neighbour)]
            gain = scores[neighbour] + sum(worth[c] for c in bigrams) + objective.eta * jump
            if gain / (costs[neighbour] + costs[p]) > DENSITY_THRESHOLD:
                kept[neighbour] = kept[p] + 1
                queue.append(neighbour)
    return kept


@once_per_cluster
def _junctions(cluster: Cluster, concepts: Concepts) -> list[list[tuple[tuple[int, ...], int]]]:
    """The bigram and the distortion between each phrase and the next."""
    return [
        [(concepts.across(*pair), distortion(*pair)) for pair in pairwise(sentence.phrases)]
        for sentence in cluster.sentences
    ]
