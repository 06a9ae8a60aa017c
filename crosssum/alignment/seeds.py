"""How alike an English and a Chinese word are before any training.

Each word gives weighted clues: stems, digits, sounds. Likeness is the dot product of two words'
clues, about 1 for a dictionary translation.
"""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from crosssum.alignment.lookup import glosses, meanings
from crosssum.alignment.names import sounds, spell
from crosssum.alignment.tables import BASE_FORMS, COMMON_WORDS
from crosssum.arrays import Floats, Ints
from crosssum.language.english import is_stop, stem

Clues = dict[str, float]

PART = 0.6  # a meaning of a part of the word
CHARACTER = 0.1  # a meaning of one character of a word that has its own entry
WEAK = 0.3  # a stop word in a definition, or the first four letters alone: Cambodia, Cambodian
SOUND = 1.5
SOUND_BY_CHANCE = 0.45  # unrelated words' sounds often have a cosine this high
LONGEST_WORD = 12


def likeness(english: Sequence[str], chinese: Sequence[str], rows: Ints, columns: Ints) -> Floats:
    """The likeness of english[row] and chinese[column], for each row and its column."""

    def products(left: list[Clues], right: list[Clues]) -> Floats:
        places = {clue: n for n, clue in enumerate(dict.fromkeys(c for w in left for c in w))}
        table = _matrix(left, places) @ _matrix(right, places).T
        table.sort_indices()  # lets the look-up bisect
        return np.asarray(table[rows, columns])

    meaning = products([*map(_english_clues, english)], [*map(_chinese_clues, chinese)])
    sound = products(
        [{} if is_stop(word) else sounds(word) for word in english],
        [{} if meanings(word) else sounds(spell(word)) for word in chinese],
    )
    return meaning + SOUND * np.maximum(sound - SOUND_BY_CHANCE, 0)


def _matrix(words: list[Clues], places: dict[str, int]) -> csr_array:
    cells = [
        (weight, row, places[clue])
        for row, clues in enumerate(words)
        for clue, weight in clues.items()
        if clue in places
    ]
    weights, *where = np.reshape(cells, (-1, 3)).T
    return csr_array((weights, np.array(where, dtype=int)), shape=(len(words), len(places)))


def _written_clues(word: str) -> Clues:
    """The word itself, and its numbers, also without their scale: 1.2 million meets 120万."""
    clues = {stem(word): 1.0}
    for number in re.findall(r"\d+(?:[.,]\d+)*", word):
        clues[number] = clues["digits " + re.sub(r"\D", "", number).strip("0")] = 1.0
    return clues


def _english_clues(word: str) -> Clues:
    clues = _written_clues(word)
    for form in map(stem, [*re.findall(r"\w[\w']*", word), *BASE_FORMS.get(word, [])]):
        clues[form] = clues[f"prefix {form[:4]}"] = 1.0
    return clues


def _chinese_clues(word: str) -> Clues:
    known = bool(meanings(word))
    found = [*_written_clues(word).items()]
    found += [(unit, 1.0) for unit in re.findall(r"\d+月|[万萬亿億]", word)]
    found += [(stem(meaning), WEAK) for meaning in meanings(word)]
    found += [(f"prefix {gloss[:4]}", WEAK) for gloss in glosses(word)]
    for start, end in combinations(range(min(len(word), LONGEST_WORD) + 1), 2):
        part = word[start:end]
        weight = 1.0 if part == word else CHARACTER if len(part) == 1 and known else PART
        found += [(gloss, weight) for gloss in glosses(part)]
        found += [(stem(meaning), weight) for meaning in COMMON_WORDS.get(part, [])]
        if not known or len(word) == 1:  # a Chinese name is written in pinyin
            found.append((stem(spell(part)), 1.0 if len(part) > 1 else WEAK))
    return dict(sorted(found))  # a repeated clue keeps its highest weight
