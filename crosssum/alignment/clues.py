"""What an English word and a Chinese one can have in common: stems, digits and sounds.

A clue weighs 1 for a dictionary translation. Pairing sentences asks only whether one is shared.
"""

import re
from itertools import combinations, pairwise

from crosssum.alignment.lookup import glosses, meanings, pinyin
from crosssum.alignment.tables import BASE_FORMS, COMMON_WORDS
from crosssum.language.english import stem

Clues = dict[str, float]

PART = 0.6  # a meaning of a part of the word
CHARACTER = 0.1  # a meaning of one character of a word that has its own entry
WEAK = 0.3  # a stop word in a definition, or the first four letters alone: Cambodia, Cambodian
LONGEST_WORD = 12

# Transliteration adds vowels, drops a closing r, and blurs consonants that are alike:
# Clinton and 克林顿 (kelindun) both become klntn.
_RESPELLINGS = {"ph": "f", "ng": "n", "[cstz]h|c(?=[eiy])": "s", "r(?![aeiouy])|[aeiouyh]": ""}
_BLUR = str.maketrans("pdgcqzxjrvw", "btkksssslff")


def spell(word: str) -> str:
    """A Chinese word in pinyin."""
    return "".join(map(pinyin, word))


def sounds(letters: str) -> dict[str, float]:
    """A lower-case word's consonants, alone and in neighbouring pairs, as a vector of length 1."""
    for pattern, replacement in _RESPELLINGS.items():
        letters = re.sub(pattern, replacement, letters)
    consonants = re.sub(r"[^a-z]|(.)(?=\1)", "", letters.translate(_BLUR))  # ll becomes l
    found = dict.fromkeys([*consonants, *map("".join, pairwise("^" + consonants))])
    return {sound: len(found) ** -0.5 for sound in found}


def _written_clues(word: str) -> Clues:
    """The word itself, and its numbers, also without their scale: 1.2 million meets 120万."""
    clues = {stem(word): 1.0}
    for number in re.findall(r"\d+(?:[.,]\d+)*", word):  # 86, 1,200.5
        clues[number] = clues["digits " + re.sub(r"\D", "", number).strip("0")] = 1.0
    return clues


def english_clues(word: str) -> Clues:
    clues = _written_clues(word)
    parts = re.findall(r"\w[\w']*", word)  # state-run: state, run
    for form in map(stem, [*parts, *BASE_FORMS.get(word, [])]):
        clues[form] = clues[f"prefix {form[:4]}"] = 1.0
    return clues


def chinese_clues(word: str) -> Clues:
    known = bool(meanings(word))
    found = [*_written_clues(word).items()]
    found += [(unit, 1.0) for unit in re.findall(r"\d+月|[万萬亿億]", word)]  # 7月, 万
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
