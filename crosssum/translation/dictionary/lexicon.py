"""Looking up a phrase in the core lexicon, whatever its inflection."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from crosssum.translation.dictionary.pieces import KINDS, Piece

# An ending and what may replace it in the dictionary form, for each kind of word.
_PLURAL = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))
_PAST = (("ed", "e"), ("ed", ""), ("ied", "y"), *((c + c + "ed", c) for c in "bdglmnprt"))
_GERUND = (("ing", "e"), ("ing", ""), *((c + c + "ing", c) for c in "bdglmnprt"))
_NATIONAL = (("n", ""), ("an", ""), ("ian", ""), ("ian", "e"), ("i", ""), ("ese", ""))
_DERIVED = (
    *(("ation", "ate"), ("ation", "e"), ("ation", ""), ("tion", "te"), ("tion", "t")),
    *(("ment", ""), ("nes", ""), ("ity", ""), ("ern", ""), ("ical", "y"), ("al", ""), ("ic", "")),
)
_DEGREES = {
    "最": (("est", ""), ("est", "e"), ("iest", "y"), ("ggest", "g")),
    "更": (("er", ""), ("er", "e"), ("ier", "y"), ("gger", "g")),
    "": (("ly", ""), ("ily", "y"), ("bly", "ble"), ("ally", "")),
}


@cache
def sections() -> dict[str, dict[str, str]]:
    """The entries of lexicon.txt under their headings."""
    result: dict[str, dict[str, str]] = {}
    for line in (files(__package__) / "lexicon.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = result[line.strip("[]")] = {}
        elif line and not line.startswith("#"):
            section.update(entry.partition("=")[::2] for entry in line.split("; "))
    return result


@cache
def _entries() -> dict[str, list[Piece]]:
    result: dict[str, list[Piece]] = {}
    for heading, kind in KINDS.items():
        for english, chinese in sections()[heading].items():
            result.setdefault(english, []).append(Piece(chinese, kind))
    return result


def _strip(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(end) + base for end, base in endings if word.endswith(end, 1)]


def noun_forms(word: str) -> list[str]:
    return [word, sections()["irregular"].get(word, word), *_strip(word, _PLURAL)]


def verb_forms(word: str) -> Iterator[tuple[str, str]]:
    """Each infinitive that the word may come from, and the kind of piece it would then be."""
    if word in sections()["irregular"]:
        yield sections()["irregular"][word], "e"
    yield word, "v"
    for endings, kind in ((_PLURAL, "v"), (_PAST, "e"), (_GERUND, "g")):
        yield from ((base, kind) for base in _strip(word, endings))


def roots(word: str) -> list[str]:
    """Words that it may be derived from, for want of anything better."""
    return _strip(word.removesuffix("s"), _DERIVED)


def _find(english: str, kinds: str) -> list[Piece]:
    return [piece for piece in _entries().get(english, []) if piece.kind in kinds]


@cache
def _joints() -> set[str]:
    """What inflection leaves alone in a phrase: "prime " of a noun, " out" of a verb."""
    verbs = sections()["verb"] | sections()["speech verb"]
    parts = [(english, *english.partition(" ")) for english in _entries() if " " in english]
    return {" " + rest if english in verbs else first + " " for english, first, _, rest in parts}


@lru_cache(maxsize=100_000)
def readings(phrase: str) -> tuple[Piece, ...]:
    """The phrase's translations. A verb is inflected in its first word, a noun in its last."""
    first, space, rest = phrase.partition(" ")
    if space and _joints().isdisjoint((first + space, space + rest)):
        return ()
    found = list(_entries().get(phrase, []))
    for singular in noun_forms(phrase):
        found += _find(singular, "nhTIuNp")
    for infinitive, kind in verb_forms(first):
        for verb in _find(infinitive + space + rest, "vs"):
            found.append(Piece(verb.text, "s" if verb.kind == "s" else kind))
    for prefix, endings in _DEGREES.items():
        for base in _strip(phrase, endings):
            found += [Piece(prefix + a.text, "a" if prefix else "x") for a in _find(base, "a")]
    for country in _strip(phrase.removesuffix("s"), _NATIONAL):
        people = "人" if phrase.endswith("s") else ""
        found += [Piece(place.text + people, "p") for place in _find(country, "p")]
    return tuple(found)
