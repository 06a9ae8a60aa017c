"""A compressed sentence: its clean text, and the English that went with its dropped phrases."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from statistics import fmean
from typing import NamedTuple

from crosssum.cluster import Deletion, Language, Links, Sentence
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
    starts = _starts(text, language)
    return bisect_left(starts, span.start), bisect_left(starts, span.stop)


@lru_cache(8)
def _starts(text: str, language: Language) -> list[int]:
    pieces = english.tokens(text) if language == "en" else chinese.tokens(text)
    return list(accumulate(map(len, pieces[:-1]), initial=0))


def counterpart(sentence: Sentence, span: Deletion, others: Sequence[Deletion]) -> Deletion | None:
    """That one of the English spans which, by the word links, says what the Chinese span says."""
    if not others:
        return None
    links = _content_links(sentence.text("en"), sentence.text("zh"), sentence.links or ())
    own = range(*in_tokens(sentence.text("zh"), span, "zh"))

    def agreement(other: Deletion) -> float:
        stretch = range(*in_tokens(sentence.text("en"), other))
        agreeing, by_clause = [], defaultdict[tuple[str, int], list[bool]](list)
        for link in links:
            in_english, in_chinese = link.english in stretch, link.chinese in own
            if in_english != in_chinese and link.is_figure:
                return 0
            if in_english or in_chinese:
                agreeing.append(in_english and in_chinese)
            if in_english:
                by_clause["en", link.english_clause].append(in_chinese)
            if in_chinese:
                by_clause["zh", link.chinese_clause].append(in_english)
        if any(len(votes) > 1 and fmean(votes) < 0.5 for votes in by_clause.values()):
            return 0  # a whole clause would go in one language only
        return fmean(agreeing or [0])

    best = max(others, key=agreement)
    return best if agreement(best) >= AGREEMENT else None


class _Link(NamedTuple):
    english: int
    chinese: int
    english_clause: int
    chinese_clause: int
    is_figure: bool


@lru_cache(8)  # each span of a sentence asks
def _content_links(in_english: str, in_chinese: str, links: Links) -> list[_Link]:
    def clauses(words: list[str]) -> dict[int, int]:
        """For each content word, the number of its clause."""
        numbers = enumerate(accumulate(word[0] in ",;，；。" for word in words))
        return {i: n for i, n in numbers if is_word(words[i]) and not is_stop(words[i].strip())}

    words = english.tokens(in_english)
    source, target = clauses(words), clauses(chinese.tokens(in_chinese))
    return [
        _Link(i, j, source[i], target[j], words[i][0].isdigit())
        for i, j in links
        if i in source and j in target
    ]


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
