"""The clean text of a compressed sentence: what was kept, with its punctuation mended."""

import re
from collections.abc import Sequence
from itertools import groupby

from crosssum.cluster import Language
from crosssum.language.lines import ENDS_SENTENCE

_PAUSES = "，、；：,;:—–- "
_PAIRS = {"“": "”", "‘": "’", "「": "」", "『": "』", "（": "）", "(": ")", "《": "》", "[": "]"}
_TRAILING = re.compile(r"[\W_]*$")
# What follows an English insertion and needs the comma that closed it.
_NEEDS_COMMA = re.compile(
    r"(?:and|but|or|so|yet|while|after|with|according|which|who|\w+ing)\b"
    r"|(?:(?!said)[\w.'’-]+ ){1,7}(?:said|says?|reported|announced)\b.{0,30}$"
)


def mend(phrases: Sequence[str], kept: Sequence[int], language: Language) -> str:
    """Join the kept phrases. The result is never longer than they are, in any unit."""
    runs = [
        (is_kept, "".join(phrases[index] for index in run))
        for is_kept, run in groupby(range(len(phrases)), key=set(kept).__contains__)
    ]
    text = ""
    for number, (is_kept, run) in enumerate(runs):
        if is_kept:
            text += run
        elif number + 1 < len(runs):
            text = _bridge(text, run, runs[number + 1][1], language)
        else:
            ending = re.sub(r"[^.!?。．！？]", "", _punctuation_after(run))[-1:]
            text = text.rstrip(_PAUSES + "。．！？") + _unpaired(run)
            text += "" if text.endswith(ending) else ending  # Corp. ends a sentence as it is
    text = _balance(text.strip().rstrip(_PAUSES))
    if not ENDS_SENTENCE.search(text):
        text += "。" if language == "zh" else "."
    first_word = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if language == "en" and first_word.islower() else text


def _bridge(left: str, gap: str, right: str, language: Language) -> str:
    """`left`, with the punctuation that it needs where `gap` stood."""
    if not left:
        return _unpaired(gap)
    stem = left.rstrip(_PAUSES)
    before = left[len(stem) :].strip()
    after = "".join(mark for mark in _punctuation_after(gap) if mark in _PAUSES).strip()
    if before and after:  # both ends of an insertion
        if before[0] in "—–-" or (language == "en" and not _NEEDS_COMMA.match(right)):
            before = after = "" if before == after else after
        elif after in "；;":
            before = after
    pause = before or after
    if language == "zh":
        quotes = _unpaired(gap)
        closers = quotes.rstrip("“「")
        return stem + closers + pause + quotes[len(closers) :]
    if right[0] in ".,;:!?":
        return stem
    return stem + (left[len(stem) :].rstrip() if pause and pause == before else pause) + " "


def _punctuation_after(text: str) -> str:
    return next(_TRAILING.finditer(text))[0]


def _unpaired(text: str) -> str:
    """The quotation marks in a dropped text whose partners stand outside it."""
    return re.sub(r"“[^“”]*”|「[^「」]*」|[^“”「」]", "", text)


def _balance(text: str) -> str:
    """Supply the other half of each quotation mark and bracket that has lost it."""
    text = text.replace("“”", "").replace("「」", "")
    for opener, closer in _PAIRS.items():
        surplus = text.count(opener) - text.count(closer)
        if closer != "’" or surplus > 0:  # a lone ’ is an apostrophe
            text = opener * -surplus + text + closer * surplus
    if text.count('"') % 2:
        opens = re.search(r'(?<![^\s(：])"[^"]*$', text)
        text = text + '"' if opens else '"' + text
    return text
