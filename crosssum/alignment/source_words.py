"""From a cut translation back to its English: which words went with the dropped phrases."""

from collections.abc import Container
from itertools import groupby
from typing import NamedTuple

from crosssum.cluster import Sentence
from crosssum.language import english
from crosssum.language.words import is_word


class SourceWord(NamedTuple):
    text: str  # with the spaces after it
    phrases: tuple[int, ...]  # those that translate it
    dropped: bool


def source_words(sentence: Sentence, kept: Container[int]) -> list[SourceWord]:
    """Links are noisy, so each gap in the Chinese greys one stretch of the English."""
    tokens = english.tokens(sentence.text("en"))
    owners: list[list[int]] = [[] for _ in tokens]
    for number, phrase in enumerate(sentence.phrases):
        for index in phrase.english:
            owners[index].append(number)
    dropped: set[int] = set()
    for is_kept, run in groupby(range(len(sentence.phrases)), kept.__contains__):
        if not is_kept:
            gap = set(run)
            votes = [
                -1 if any(n in kept for n in own) else int(bool(gap & set(own))) for own in owners
            ]
            dropped.update(
                _to_the_pauses(_from_its_clause(_best_stretch(votes), votes, tokens), votes, tokens)
            )
    return [SourceWord(token, tuple(owners[n]), n in dropped) for n, token in enumerate(tokens)]


def _best_stretch(votes: list[int]) -> range:
    """The shortest with the largest sum (Kadane's algorithm). A kept word weighs as two."""
    best, most, start, total = range(0), 0, 0, 0
    for index, vote in enumerate(votes):
        if total <= 0:
            start, total = index, 0
        total += 2 * vote if vote < 0 else vote
        if total > most:
            best, most = range(start, index + 1), total
    return best


def _from_its_clause(stretch: range, votes: list[int], tokens: list[str]) -> range:
    """One stray link does not stretch a gap back over the "and" or the comma that opens it."""
    seams = (n for n in stretch if tokens[n].strip() in (",", "and", "but", "after", "as"))
    seam = next(seams, stretch.start)
    is_stray = sum(votes[stretch.start : seam]) == 1 < sum(votes[seam : stretch.stop]) - 1
    return range(seam, stretch.stop) if is_stray and seam - stretch.start > 1 else stretch


def _to_the_pauses(stretch: range, votes: list[int], tokens: list[str]) -> range:
    """Words that nothing translates go with the stretch, where only they part it from a comma."""

    def reach(edge: int, step: int) -> int:
        at = edge + step
        while 0 <= at < len(tokens) and is_word(tokens[at]):
            if votes[at] < 0:
                return edge
            at += step
        return at - step

    return stretch and range(reach(stretch[0], -1), reach(stretch[-1], 1) + 1)
