"""A translated phrase and its word class: one letter, so that a regex can match a run of them."""

from typing import NamedTuple


class Piece(NamedTuple):
    text: str
    kind: str


# The letter for each heading of lexicon.txt. A word under several headings defaults to the first.
# Verbs become e in the past tense and g with -ing; punctuation stands for itself.
KINDS = {
    "determiner": "d",
    "number": "q",
    "pronoun": "r",
    "time": "t",
    "be": "b",
    "not be": "B",
    "have": "H",
    "of": "o",
    "possessive": "'",
    "by": "y",
    "and": "&",
    "to": "2",
    "place preposition": "l",
    "clause preposition": "w",
    "preposition": "i",
    "conjunction": "c",
    "adverb": "x",
    "unit": "u",
    "title": "T",
    "person": "h",
    "institution": "I",
    "adjective": "a",
    "noun": "n",
    "place": "p",
    "name": "N",
    "speech verb": "s",
    "verb": "v",
}
