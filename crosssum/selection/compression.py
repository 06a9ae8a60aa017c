"""Algorithm 2 of Yao et al. (2015): grow a compression outwards from its densest phrases.

As printed it loops, because it never asks whether a neighbour is already kept. Here it asks,
`p.score` is the phrase's marginal gain, and line 15's bigram is read left to right.
"""

from collections import deque
from collections.abc import Sequence

from crosssum.length.vectors import Floats
from crosssum.selection.objective import Objective, distortion

DENSITY_THRESHOLD = 1.0


def grow(
    objective: Objective, sentence: int, worth: Floats, costs: Sequence[int]
) -> dict[int, int]:
    """The kept phrases, each with the round in which it joined: 0 for the seeds."""
    phrases = objective.cluster.sentences[sentence].phrases
    concepts = objective.concepts
    scores = [worth[own[0]] if own else 0.0 for own in concepts.inside[sentence]]

    kept = {p: 0 for p, cost in enumerate(costs) if scores[p] / cost > DENSITY_THRESHOLD}  # 3–8
    queue = deque(kept)
    while queue:  # lines 9–18
        p = queue.popleft()
        for neighbour in (p - 1, p + 1):
            if neighbour in kept or not 0 <= neighbour < len(phrases):
                continue
            left, right = phrases[min(p, neighbour)], phrases[max(p, neighbour)]
            bigram = sum(worth[concept] for concept in concepts.across(left, right))
            gain = scores[neighbour] + bigram + objective.eta * distortion(left, right)
            if gain / (costs[neighbour] + costs[p]) > DENSITY_THRESHOLD:
                kept[neighbour] = kept[p] + 1
                queue.append(neighbour)
    return kept
