"""Telling a translation from the ways in which a model fails to give one."""

import re

from crosssum.language.chinese import HAN

# These see letters and digits only. Chinese doubles words freely (谢谢, 一步一步), so inside a
# sentence it takes three in a row, or four of one character, or a whole clause twice.
_CHINESE_LOOP = re.compile(r"^(.{2,})\1$|(.{2,40}?)\2\2|(.)\3{3}|(.{10,80}?)\4")
_ENGLISH_LOOP = re.compile(r"\b(\w+(?: \w+){0,20}) \1\b")


def is_usable(english: str, chinese: str) -> bool:
    """Whether the text is in Chinese, of a likely length, and no more repetitive than its source."""
    english_words = re.findall(r"(?<![A-Za-z])[a-z]+", chinese)  # names may stay as they are
    return (
        len(HAN.findall(chinese)) > len(english_words)
        and len(chinese) <= 1.5 * len(english) + 10
        and (not _loops(chinese) or _repeats_itself(english))
    )


def _loops(chinese: str) -> bool:
    letters = "".join(filter(str.isalnum, chinese))
    return any(HAN.search(loop[0]) for loop in _CHINESE_LOOP.finditer(letters))


def _repeats_itself(english: str) -> bool:
    return bool(_ENGLISH_LOOP.search(" ".join(re.findall(r"\w+", english.lower()))))
