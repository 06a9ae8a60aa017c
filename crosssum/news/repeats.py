"""What one sentence says that another has said. The English is compared where there is some.

Counting shared words cannot tell a repeat from a denial or an outcome. So the test asks for much
of the wording, and where the later sentence may bring news, it is the later one that stays.
"""

from collections.abc import Callable, Iterable, Iterator
from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosssum.cluster import Deletion
from crosssum.engine.arrays import Floats
from crosssum.news.deletions import ONLY_IF_SAID
from crosssum.news.facts import Facts, Stems
from crosssum.text.words import count_rows

# Stems are weighed by their idf. Either test makes two sentences alike.
COSINE = 0.43
CONTAINED = 0.57  # the share of the later sentence that the earlier one has
BACKGROUND = 0.25  # the same share, from which a sentence below a lead only recalls old news
# The share of its stems that must have been said before a span is cut whatever the room.
CLAUSE_SAID, DESCRIPTION_SAID = 0.5, 0.75
_BLOCK = 500  # rows compared with all the others at once

# Given the weight that two sentences share, the earlier one's weight and the later one's
Test = Callable[[Floats, Floats, Floats], NDArray[np.bool_]]


class Repeat(NamedTuple):
    earlier: int
    later: int
    is_update: bool  # the later one may deny the earlier, or say how it came out


def repeats(sentences: Iterable[Facts]) -> list[Repeat]:
    """The pairs that are alike, unless the earlier one has a count that the later lacks."""
    told, found = sorted(sentences, key=lambda own: own.when), []
    for earlier, later in _pairs(told, _are_alike):
        # A writer's sentences share their subject, and seldom their news.
        if earlier.place.document == later.place.document and earlier.stems != later.stems:
            continue
        if not _stay_alike(earlier, later):
            continue
        if earlier.is_negative != later.is_negative:
            before = (own.sentence.english for own in told if own.when < earlier.when)
            is_reprint = later.sentence.english and later.sentence.english in before
            found.append(Repeat(earlier.index, later.index, not is_reprint))
        elif not _has_own_count(earlier, later):
            # An article has its news in its lead. Further down, it only recalls what is known.
            is_news = later.is_lead and not later.stems <= earlier.stems
            found.append(Repeat(earlier.index, later.index, is_news))
    return found


def _are_alike(shared: Floats, earlier: Floats, later: Floats) -> NDArray[np.bool_]:
    return (shared / np.sqrt(earlier * later) >= COSINE) | (shared >= CONTAINED * later)


def _stay_alike(earlier: Facts, later: Facts) -> bool:
    """What they share in a clause that can go costs only that clause."""
    said = (span for span in later.sentence.deletions if is_said(later, span, earlier.stems))
    rest = later.stems_of(later.without(said))
    parts = earlier.stems & rest, earlier.stems, rest
    weights = np.array([fsum(later.idf.get(stem, 1) for stem in part) for part in parts])
    return bool(weights[0] and _are_alike(*weights))


def _has_own_count(one: Facts, other: Facts) -> bool:
    """Whether it has a count that still stands, and that the other sentence does not give."""
    agree = (a.agrees_with(b) or b.agrees_with(a) for a in one.figures for b in other.figures)
    return bool(one.figures) and not one.superseded and not any(agree)


def background(sentences: Iterable[Facts]) -> dict[int, int]:
    """The sentences below a lead that recall an earlier article, each with the one that it recalls.

    Every report retells the story so far. Those sentences share the most words with the other
    articles, and would win on weight, though the earlier report is on offer itself.
    """
    told = sorted(sentences, key=lambda own: own.when)
    return {
        later.index: earlier.index
        for earlier, later in _pairs(told, lambda shared, _, own: shared >= BACKGROUND * own)
        if earlier.place.document != later.place.document
        if not (later.is_lead or later.is_last_word)
        if earlier.is_negative == later.is_negative
    }


def _pairs(told: list[Facts], test: Test) -> Iterator[tuple[Facts, Facts]]:
    """Each earlier and later sentence that pass the test."""
    has, columns = count_rows(sorted(own.stems) for own in told)
    idf = np.array([told[0].idf.get(stem, 1) for stem in columns] or [0])
    weights = np.maximum(has @ idf, 1e-9)
    for start in range(0, len(told), _BLOCK):
        block = slice(start, start + _BLOCK)
        shared = ((has[block] * idf) @ has.T).toarray()
        for a, b in np.argwhere(test(shared, weights[block, None], weights)).tolist():
            if a + start < b:
                yield told[a + start], told[b]


def is_said(facts: Facts, span: Deletion, before: Stems) -> bool:
    """Whether `before` has the span's words and all its numbers.

    A description must have been given of the same thing: one prime minister is not another.
    """
    words = facts.words(facts.without([span]))
    inside = [number for number, (_, is_inside) in enumerate(words) if is_inside]
    own = {words[number][0] for number in inside}
    new = own - before
    share = DESCRIPTION_SAID if span.rule in ONLY_IF_SAID else CLAUSE_SAID
    if not own or len(new) > (1 - share) * len(own) or any(stem[0].isdigit() for stem in new):
        return False
    if span.rule not in ONLY_IF_SAID:
        return True
    described = inside[-1] + 1 if span.rule in ("title", "modifier") else inside[0] - 1
    return 0 <= described < len(words) and words[described][0] in before
