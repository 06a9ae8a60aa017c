"""What every translator offers and shares, and how sentences are put through one and checked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from crosssum.errors import InputError, Message, Progress, checkpoint, joined, silent
from crosssum.text.chinese import HAN
from crosssum.translation import cache

BATCH_SIZE = 20
MOST_DECLINED = 16  # sentences in a row: past this, the fault is not in the sentences
SPOILED = Message("Some translations were empty, repeated or not in Chinese.")

# These see letters and digits only. Chinese doubles words freely (谢谢, 一步一步), so inside a
# sentence it takes three in a row, or four of one character, or a whole clause twice.
_CHINESE_LOOP = re.compile(r"^(.{2,})\1$|(.{2,40}?)\2\2|(.)\3{3}|(.{10,80}?)\4")
_ENGLISH_LOOP = re.compile(r"\b(\w+(?: \w+){0,20}) \1\b")
_ACRONYM = re.compile(r"[\W\d]*(?:[A-Z][\W\d]*){0,4}")  # AP, (AFP), 2024


class Declined(InputError):
    """These sentences got no translation that can be trusted, though others may."""


class BrokenTranslator(InputError):
    """A fault in the caller's own code, which no note should hide."""


class Translator(Protocol):
    """`translate` is enough. A translator may also have

    name        what its sentences are credited to; they count as "supplied" otherwise
    identity    all that decides a translation: the cache's key, without which nothing is cached
    batch_size  the most sentences that the next call may carry
    accepts     in place of `is_usable`
    """

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """The Chinese of each sentence, or "" if it has none.

        After Declined, each sentence comes again alone. Any other InputError ends the whole run.
        """


class BuiltInTranslator(Translator, Protocol):
    name: str  # "server", "neural" or "dictionary"


def stored(sentences: Sequence[str], translator: Translator) -> dict[str, str]:
    """What the cache has. It is checked again, as it may be older than the checks."""
    known = cache.look_up(getattr(translator, "identity", ""), sentences)
    return dict(pair for pair in known.items() if getattr(translator, "accepts", is_usable)(*pair))


def translations(
    sentences: Sequence[str], translator: Translator, progress: Progress = silent
) -> Iterator[tuple[str, str]]:
    """Each distinct sentence with its Chinese. What went wrong on the way is raised at the end."""
    distinct = list(dict.fromkeys(sentences))
    known = stored(distinct, translator)
    yield from known.items()
    waiting = [sentence for sentence in distinct if sentence not in known]
    singly: set[str] = set()  # a sentence that is sent alone cannot get another's Chinese
    declined, in_a_row = None, 0
    while waiting:
        progress(Message("Translating"), len(distinct) - len(waiting), len(distinct))
        size = 1 if waiting[0] in singly else getattr(translator, "batch_size", BATCH_SIZE)
        batch = waiting[:size]
        try:
            pairs = _checked(batch, translator)
            in_a_row, declined = 0, declined if len(pairs) == len(batch) else Declined(SPOILED)
        except Declined as error:
            if len(batch) > 1:
                singly.update(batch)
                continue
            pairs, declined, in_a_row = [], error, in_a_row + 1
            if in_a_row == MOST_DECLINED:
                raise InputError(error.message) from None
        checkpoint()  # whoever has just asked to be forgotten must not be stored
        cache.store(getattr(translator, "identity", ""), pairs)
        yield from pairs
        del waiting[:size]
    if distinct:
        progress(Message("Translating"), len(distinct), len(distinct))
    if notes := cache.damage() + ([declined.message] if declined else []):
        raise Declined(joined(notes))


def _checked(batch: list[str], translator: Translator) -> list[tuple[str, str]]:
    given = translator.translate(batch)
    lines = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(lines) != len(batch) or not all(isinstance(line, str) for line in lines):
        raise BrokenTranslator("A translator gives a list with a string for each sentence.")
    accepts = getattr(translator, "accepts", is_usable)
    return [pair for pair in zip(batch, lines, strict=True) if accepts(*pair)]


def is_usable(english: str, chinese: str) -> bool:
    """Whether the text is in Chinese, of a likely length, and no more repetitive than its source."""
    if chinese == english and _ACRONYM.fullmatch(english):
        return True
    english_words = re.findall(r"(?<![A-Za-z])[a-z]+", chinese)  # names may stay as they are
    if len(HAN.findall(chinese)) <= len(english_words) or len(chinese) > 1.5 * len(english) + 10:
        return False
    letters, words = "".join(filter(str.isalnum, chinese)), re.findall(r"\w+", english.lower())
    loops = any(HAN.search(loop[0]) for loop in _CHINESE_LOOP.finditer(letters))
    return not loops or bool(_ENGLISH_LOOP.search(" ".join(words)))
