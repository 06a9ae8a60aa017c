"""Word links between English sentences and their Chinese translations."""

from collections.abc import Sequence

import numpy as np

from crosssum.alignment.hmm import posteriors
from crosssum.alignment.seeds import glosses
from crosssum.language.english import stem

__all__ = ["align_words", "glosses"]


def align_words(
    pairs: Sequence[tuple[Sequence[str], Sequence[str]]],
) -> list[tuple[tuple[int, int], ...]]:
    """Sorted (English index, Chinese index) links for each pair of token lists."""
    links: list[tuple[tuple[int, int], ...]] = []
    for english, chinese in pairs:
        if not english or not chinese:
            links.append(())
            continue
        seeds = [[e == c or stem(e) in glosses(c) for c in chinese] for e in english]
        emit = np.array([seeds]) + 0.02
        one = posteriors(emit, np.full((1, len(english)), 0.005))[0]
        other = posteriors(emit.swapaxes(1, 2), np.full((1, len(chinese)), 0.005))[0].T
        links.append(tuple((int(i), int(j)) for i, j in np.argwhere(one * other > 0.1)))
    return links
