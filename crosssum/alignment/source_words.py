"""From a cut translation back to its English: which words went with the dropped phrases."""

from bisect import bisect_left
from collections.abc import Container
from typing import NamedTuple

from crosssum.cluster import Sentence
from crosssum.language import english


class SourceWord(NamedTuple):
    text: str  # with the spaces after it
    phrases: tuple[int, ...]  # those that translate it
    dropped: bool


def source_words(sentence: Sentence, kept: Container[int]) -> list[SourceWord]:
    """A word that no phrase translates counts as dropped when the words on both sides do."""
    tokens = english.tokens(sentence.text("en"))
    owners: list[list[int]] = [[] for _ in tokens]
    for number, phrase in enumerate(sentence.phrases):
        for index in phrase.english:
            owners[index].append(number)
    linked = [index for index, own in enumerate(owners) if own]
    stays = [any(number in kept for number in owners[index]) for index in linked]

    words = []
    for index, token in enumerate(tokens):
        at = bisect_left(linked, index)
        around = stays[at : at + 1] if owners[index] else stays[max(at - 1, 0) : at + 1]
        words.append(SourceWord(token, tuple(owners[index]), bool(around) and not any(around)))
    return words
