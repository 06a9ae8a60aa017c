"""Which neighbours belong in one phrase.

`pieces` are a sentence's tokens, `cuts` the places where a phrase could begin or end, and `walls`
the cuts that must stay. `linked` has, for each piece, its words among the English `source`.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from crosssum.language.words import is_stop, is_word

MOST_WORDS = 3  # as in the paper's Figure 1

_LEANS_BACK = re.compile(r"[的地得了着过们等员]|[之以]?[后前时中内上下里来]")  # 的, 之后, 以来


def _merge(cuts: list[int], walls: set[int], belong: Callable[[range, range], bool]) -> list[int]:
    """Remove, left to right, each cut whose two sides belong together."""
    kept = [0]
    for cut, end in pairwise(cuts[1:]):
        if cut in walls or not belong(range(kept[-1], cut), range(cut, end)):
            kept.append(cut)
    return [*kept, cuts[-1]]


def _word_count(pieces: list[str], *runs: range) -> int:
    return sum(is_word(pieces[index]) for run in runs for index in run)


def _all_stop_words(pieces: list[str], run: range) -> bool:
    return all(is_stop(pieces[index].strip()) for index in run if is_word(pieces[index]))


def join_at_function_words(cuts: list[int], walls: set[int], pieces: list[str]) -> list[int]:
    def belong(left: range, right: range) -> bool:
        first = pieces[right[0]].strip()
        if _LEANS_BACK.fullmatch(first):
            return True
        if _all_stop_words(pieces, left):
            return _word_count(pieces, left) < MOST_WORDS
        ended = is_stop(first) or pieces[left[-1]] == "的"
        return not ended and _word_count(pieces, left, right) <= MOST_WORDS

    return _merge(cuts, walls, belong)


def join_by_links(
    cuts: list[int], walls: set[int], pieces: list[str], source: list[str], linked: list[set[int]]
) -> list[int]:
    def english_of(run: range) -> set[int]:
        return set().union(*(linked[index] for index in run))

    def share_a_link(left: range, right: range) -> bool:
        return bool(english_of(left) & english_of(right))

    def lean(left: range, right: range) -> bool:
        particle = (
            _LEANS_BACK.fullmatch(pieces[right[0]].strip()) and _word_count(pieces, right) < 2
        )
        ends_a_clause = right.stop in walls and (
            not english_of(right) or _all_stop_words(pieces, right)
        )
        slight = not english_of(left) or _all_stop_words(pieces, left)
        return bool(
            particle or ends_a_clause or (slight and _word_count(pieces, left) < MOST_WORDS)
        )

    def side_by_side(left: range, right: range) -> bool:
        both = english_of(left) | english_of(right)
        if not both or _word_count(pieces, left, right) > MOST_WORDS or pieces[left[-1]] == "的":
            return False
        return not any(is_word(source[i]) for i in range(min(both), max(both)) if i not in both)

    for belong in (share_a_link, lean, side_by_side):
        cuts = _merge(cuts, walls, belong)
    return cuts
