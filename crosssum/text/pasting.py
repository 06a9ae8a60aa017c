"""Paste back: the English goes out to any translator, and the Chinese comes back in.

The paste may be any part of a cluster, but in the cluster's order. An alignment in order will pair
a misplaced line with whatever English is left over, so each pair is then checked by itself.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

import numpy as np

from crosssum.cluster import Document, Sentence
from crosssum.engine.arrays import Floats, Ints
from crosssum.errors import InputError, Message, joined
from crosssum.text.beads import Bead, find_beads
from crosssum.text.chinese import HAN, tokens
from crosssum.text.clues import ClueIndex, english_words, is_about, length_score, size
from crosssum.text.lines import tidy_lines
from crosssum.text.sentence_links import cut_at_western_stops, divide, with_matches
from crosssum.text.sentences import split_paragraph

MOST_CHARACTERS = 1_000_000  # about twice the largest cluster

# By how many pairs adjoin it, a pair needs this score, and this lead over any other English.
LEAST, LEAD = (4.0, 2.0, -1.0), (3.0, 0.0, -3.0)
MOST_ASTRAY = 0.2  # of the pasted sentences: if more find no place, the paste is not in order
NEAR = 2  # pasted sentences on either side, with which one may have changed places

_NUMBERING = re.compile(r"^(?:\[\d+\]|\d+(?:[、)]|\.(?!\d))|[-•])\s*")  # "[1] ", "2. ", "- "
# The translator's own words: 好的，以下是翻译： before the text, and a footer or an offer after it.
PREAMBLE = re.compile(
    r"^[^\w“]*(?:(?:好的|当然|以下|下面|这是)[^：:。]{0,30})?(?:中文翻译|翻译|译文|中文)(?:结果|版本?|内容)?(?:如下)?[】*]*[：:]\**\s*"
    r"|(?i:^[ -9;-~]{0,40}(?:translation|chinese)[ -9;-~]{0,20}: *)"
)
_SIGNING_OFF = re.compile(r"翻译|译文|^\W*(?:如需|如果[你您]|希望|需要我)")


class Change(NamedTuple):
    english: str
    before: str
    after: str


class Paste(NamedTuple):
    documents: list[Document]
    changes: list[Change]
    withheld: list[Change]  # as they would replace Chinese that is no draft
    unpaired: list[str]
    note: Message


def supply(documents: Sequence[Document], chinese: str, overwrite: bool = False) -> Paste:
    """What the paste would do. Chinese that is no draft stays, unless it is to be overwritten."""
    english = [sentence for document in documents for sentence in document.sentences]
    walls = [0, *accumulate(len(document.sentences) for document in documents)]
    good = {n for n, s in enumerate(english) if not s.needs_translating}
    # Walled in, a sentence that stays takes up its share of the paste, which is then dropped.
    staying = {n for n, s in enumerate(english) if not s.english or (n in good and not overwrite)}
    pasted = _chinese_sentences(chinese, english)
    beads = _sure_beads(english, pasted)
    matches = divide(beads, english, pasted, {*walls, *staying, *(n + 1 for n in staying)})
    if not any(english[run.start].english for run in matches):
        raise InputError("The pasted Chinese does not match the English, or is in another order.")
    # A sentence that articles share is copied out only once.
    known = {english[run.start].english: text for run, text in matches.items() if len(run) == 1}
    for n in set(range(len(english))).difference(*matches):
        if english[n].english and english[n].english in known:
            matches[range(n, n + 1)] = known[english[n].english]
    changes = {}
    for run in sorted(matches, key=min):
        source = " ".join(english[n].text("en") for n in run)
        before = "".join(english[n].text("zh") for n in run)
        if source and (matches[run] != before or run.start not in good):
            changes[run] = Change(source, before, matches[run])
    used = {run: matches[run] for run in changes if run.start not in staying}
    withheld = [change for run, change in changes.items() if run not in used]
    supplied = [
        replace(document, sentences=tuple(with_matches(english, used, range(*ends), "pasted")))
        for document, ends in zip(documents, pairwise(walls), strict=True)
    ]

    paired = {n for b in beads if any(english[k].english for k in b.english) for n in b.chinese}
    unpaired = [text for n, text in enumerate(pasted) if n not in paired]
    note = Message("Sentences that got their Chinese: {count}.", count=sum(map(len, used)))
    if count := len(unpaired):
        lost = Message("Pasted sentences left out, as they match no English: {count}.", count=count)
        note = joined([note, lost])
    return Paste(supplied, [changes[run] for run in used], withheld, unpaired, note)


def _chinese_sentences(pasted: str, sentences: Sequence[Sentence]) -> list[str]:
    """A line in English was not translated, however well it matches."""
    if len(pasted) > MOST_CHARACTERS:
        raise InputError("The pasted text is over {limit} characters.", limit=MOST_CHARACTERS)
    if not HAN.search(pasted):
        raise InputError("The pasted text has no Chinese.")
    lines = [_NUMBERING.sub("", line) for line in tidy_lines(pasted) if HAN.search(line)]
    lines[0] = PREAMBLE.sub("", lines[0])
    while len(lines) > 1 and len(lines[-1]) < 80 and _SIGNING_OFF.search(lines[-1]):
        if any(is_about(sentence.text("en"), lines[-1]) for sentence in sentences):
            break
        lines.pop()
    return cut_at_western_stops(text for line in lines for text, _ in split_paragraph(line, "zh"))


def _sure_beads(sentences: list[Sentence], chinese: list[str]) -> list[Bead]:
    """Those whose two sides fit each other whole, and fit nothing else clearly better."""
    english = [sentence.text("en") for sentence in sentences]
    beads = [_headless(bead, sentences, chinese) for bead in find_beads(english, chinese)]
    astray = len(chinese) - sum(len(bead.chinese) for bead in beads)
    if not beads or astray > max(1, MOST_ASTRAY * len(chinese)):
        return []
    index = ClueIndex([tokens(text) for text in chinese])

    def fit(text: str, starts: Ints, stops: Ints) -> Floats:
        lengths = length_score(size(text), index.offsets[stops] - index.offsets[starts])
        return index.score(english_words(text), starts, stops) + lengths

    starts, stops = np.array([(bead.chinese.start, bead.chinese.stop) for bead in beads]).T
    texts = np.array([" ".join(english[n] for n in bead.english) for bead in beads], dtype=object)
    rivals = np.full(len(beads), -np.inf)  # the best that other English does with a bead's Chinese
    for text in set(english):
        np.maximum(rivals, fit(text, starts, stops), out=rivals, where=texts != text)
    corners = Counter((b.english.start, b.chinese.start) for b in beads)
    corners.update((b.english.stop, b.chinese.stop) for b in beads)

    def is_sure(bead: Bead, text: str, rival: float) -> bool:
        start, stop, is_joined = bead.chinese.start, bead.chinese.stop, len(bead.english) > 1
        [score] = fit(text, np.array([start]), np.array([stop]))
        near = np.arange(max(start - NEAR, 0), min(stop + NEAR, len(chinese)))
        if score < fit(text, near, near + 1).max():
            return False
        if is_joined and stop - start > 1:  # it may be two lines that changed places
            return False
        adjoining = corners[bead.english.start, start] + corners[bead.english.stop, stop] - 2
        lead = LEAD[0 if is_joined else adjoining]
        return bool(score >= max(LEAST[adjoining], rival + lead))

    return list(compress(beads, map(is_sure, beads, texts, rivals)))


def _headless(bead: Bead, sentences: list[Sentence], chinese: list[str]) -> Bead:
    """A headline says what its lead says, so only length shows that it was not pasted."""
    spare = sum(size(chinese[n]) for n in bead.chinese)
    spare -= sum(size(sentences[n].text("en")) for n in bead.english[1:])
    first = sentences[bead.english.start]
    if len(bead.english) > 1 and first.role == "heading" and spare < size(first.text("en")) / 2:
        return _headless(Bead(bead.english[1:], bead.chinese), sentences, chinese)
    return bead
