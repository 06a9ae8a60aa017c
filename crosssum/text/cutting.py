"""A compressed sentence: its clean text, and the English that went with its dropped phrases."""

import re
from bisect import bisect_left
from collections.abc import Container, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from crosssum.cluster import Deletion, Language, Sentence
from crosssum.text import chinese, english
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.words import is_stop, is_word

_PAUSES = "，、；：,;:—–- "
_PAIRS = {"“": "”", "‘": "’", "「": "」", "『": "』", "（": "）", "(": ")", "《": "》", "[": "]"}
# What follows an English insertion and needs the comma that closed it.
_NEEDS_COMMA = re.compile(
    r"(?:and|but|or|so|yet|while|after|with|according|which|who|\w+ing)\b"
    r"|(?:(?!said)[\w.'’-]+ ){1,7}(?:said|says?|reported|announced)\b.{0,30}$"
)
# Without "the mayor, " the name in "the mayor, Ana Reyes, resigned" needs no closing comma.
_DESCRIPTION = re.compile(r"(?:[Tt]he|\w+['’]s) [^,]+, ")
_NAME_AND_COMMA = re.compile(r"^((?:(?:de|la|van|von|bin|(?:al-)?[A-Z][\w'’.-]*+) ?)+), (?!wh)")

AGREEMENT = 0.7  # of the links that touch a span or its English, the share that must join the two


def mend(phrases: Sequence[str], kept: Sequence[int], language: Language) -> str:
    """The kept phrases with their punctuation mended: never longer than they are, in any unit."""
    runs = [
        (is_kept, "".join(phrases[index] for index in run))
        for is_kept, run in groupby(range(len(phrases)), key=set(kept).__contains__)
    ]
    text = ""
    for number, (is_kept, run) in enumerate(runs):
        if is_kept:
            is_named = number and _DESCRIPTION.fullmatch(runs[number - 1][1])
            text += _NAME_AND_COMMA.sub(r"\1 ", run) if is_named else run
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
    return next(re.finditer(r"[\W_]*$", text))[0]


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


def in_tokens(text: str, span: Deletion, language: Language = "en") -> tuple[int, int]:
    """A span of characters, counted again in tokens."""
    pieces = english.tokens(text) if language == "en" else chinese.tokens(text)
    starts = list(accumulate(map(len, pieces[:-1]), initial=0))
    return bisect_left(starts, span.start), bisect_left(starts, span.stop)


def carried_over(
    sentence: Sentence, span: Deletion, others: Sequence[Deletion], is_link: bool
) -> Deletion:
    """The Chinese span with its English: that one of the `others` which says the same, if any does.

    A connective or a dateline tells no news, so it needs no counterpart.
    """
    text, source = sentence.text("en"), english.tokens(sentence.text("en"))
    stretches = [in_tokens(text, other) for other in others]
    if is_link:
        also = [(i, i + 1) for i, word in enumerate(source) if word == "also "]
        return span._replace(english=[*stretches, *also, (0, 0)][0])
    target = chinese.tokens(sentence.text("zh"))
    own = range(*in_tokens(sentence.text("zh"), span, "zh"))

    def tells(words: list[str], index: int) -> bool:
        return index < len(words) and is_word(words[index]) and not is_stop(words[index].strip())

    links = [(i, j) for i, j in sentence.links or () if tells(source, i) and tells(target, j)]

    def agreement(stretch: tuple[int, int]) -> float:
        sides = [(i, i in range(*stretch), j in own) for i, j in links]
        if any(inside != is_own and source[i][0].isdigit() for i, inside, is_own in sides):
            return 0  # a figure would stay in one language only
        touching = [inside and is_own for _, inside, is_own in sides if inside or is_own]
        return sum(touching) / max(len(touching), 1)

    best = max(stretches, key=agreement, default=None)
    return span._replace(english=best) if best and agreement(best) >= AGREEMENT else span


class SourceWord(NamedTuple):
    text: str  # with the spaces after it
    phrases: tuple[int, ...]  # those that translate it
    dropped: bool


def source_words(sentence: Sentence, kept: Container[int]) -> list[SourceWord]:
    """A licensed span takes its own English with it. Any other gap greys one stretch, by its links."""
    tokens = english.tokens(sentence.text("en"))
    owners: list[list[int]] = [[] for _ in tokens]
    for number, phrase in enumerate(sentence.phrases):
        for index in phrase.english:
            owners[index].append(number)
    gone = [s for s in sentence.deletions if not any(n in kept for n in range(s.start, s.stop))]
    dropped = {index for span in gone if span.english for index in range(*span.english)}
    carried = {n for span in gone if span.english for n in range(span.start, span.stop)}
    stays = [any(n in kept for n in own) for own in owners]
    runs = groupby(range(len(sentence.phrases)), lambda n: n in kept or n in carried)
    for gap in (set(run) for is_kept, run in runs if not is_kept):
        votes = [-1 if stays[n] else int(not gap.isdisjoint(own)) for n, own in enumerate(owners)]
        dropped.update(_to_the_pauses(_best_stretch(votes, tokens), votes, tokens))
    return [SourceWord(token, tuple(owners[n]), n in dropped) for n, token in enumerate(tokens)]


def _best_stretch(votes: list[int], tokens: list[str]) -> range:
    """The shortest with the largest sum (Kadane's algorithm). A kept word weighs as two."""
    best, most, start, total = range(0), 0, 0, 0
    for index, vote in enumerate(votes):
        if total <= 0:
            start, total = index, 0
        total += 2 * vote if vote < 0 else vote
        if total > most:
            best, most = range(start, index + 1), total
    # One stray link does not stretch a gap back over the "and" or the comma that opens it.
    seams = (n for n in best if tokens[n].strip() in (",", "and", "but", "after", "as"))
    seam = next(seams, best.start)
    is_stray = sum(votes[best.start : seam]) == 1 < sum(votes[seam : best.stop]) - 1
    return range(seam, best.stop) if is_stray and seam - best.start > 1 else best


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
