"""The band of the alignment table that is worth filling, so that long texts take linear time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import numpy as np

from crosssum.alignment.sentences.evidence import ClueIndex, Clues

MARGIN = 60  # Chinese sentences on either side of the expected path
RARE = 30  # a word that is found in more sentences does not say where we are


def band(english: Sequence[Sequence[Clues]], index: ClueIndex) -> list[range]:
    """For each number of English sentences used up, how many Chinese ones may be."""
    rows, columns = len(english), len(index.offsets) - 1
    anchors = _longest_chain(_likely_pairs(english, index)) if columns > MARGIN else []
    known = np.array([(-1, 0), *anchors, (rows + 1, columns)])
    centre = np.interp(range(-1, rows + 2), *known.T).astype(int).tolist()
    return [
        range(max(centre[row] - MARGIN, 0), min(centre[row + 2] + MARGIN, columns) + 1)
        for row in range(rows + 1)
    ]


def _likely_pairs(english: Sequence[Sequence[Clues]], index: ClueIndex) -> list[tuple[int, int]]:
    """Each English sentence with the Chinese ones that hold most of its rare words."""
    pairs = []
    for row, words in enumerate(english):
        rare = [places for places in map(index.places, words) if len(places) <= RARE]
        votes = Counter(column for places in rare for column in places.tolist())
        best = [column for column, count in votes.most_common(3) if count >= max(len(rare) / 2, 3)]
        pairs += [(row, column) for column in sorted(best, reverse=True)]  # a chain takes only one
    return pairs


def _longest_chain(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence whose columns rise, by patience sorting."""
    ends: list[int] = []
    lengths = []
    for _, column in pairs:
        length = bisect_left(ends, column)
        ends[length : length + 1] = [column]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
