"""The compression that Algorithm 2 only approximates: the one with the best gain / cost^r.

A dynamic program over (last kept phrase, cost). It counts every occurrence of a concept at its
full worth, so it is exact unless a concept occurs twice in the sentence.
"""

from collections.abc import Sequence

from crosssum.arrays import Floats
from crosssum.selection.objective import Objective, distortion

Path = tuple[float, tuple[int, ...]]  # a gain, and the phrases that earn it


def densest(
    objective: Objective, sentence: int, worth: Floats, costs: Sequence[int], r: float
) -> tuple[int, ...]:
    phrases, concepts = objective.cluster.sentences[sentence].phrases, objective.concepts
    ending_at: list[dict[int, Path]] = []  # for each phrase, the best path of each cost
    for q, phrase in enumerate(phrases):
        own = sum(worth[concept] for concept in concepts.inside[sentence][q])
        best: dict[int, Path] = {costs[q]: (own, (q,))}
        for p, paths in enumerate(ending_at):
            bigram = sum(worth[concept] for concept in concepts.across(phrases[p], phrase))
            step = own + bigram + objective.eta * distortion(phrases[p], phrase)
            for cost, (gain, kept) in paths.items():
                longer = (gain + step, (*kept, q))
                best[cost + costs[q]] = max(longer, best.get(cost + costs[q], longer))
        ending_at.append(best)
    ratios = ((gain / cost**r, kept) for paths in ending_at for cost, (gain, kept) in paths.items())
    return max(ratios)[1]
