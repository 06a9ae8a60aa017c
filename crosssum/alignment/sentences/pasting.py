"""Paste back: the English goes out to any translator, and the Chinese comes back in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from crosssum.alignment.sentences.lines import chinese_lines
from crosssum.alignment.sentences.matching import (
    Matches,
    cut_at_western_stops,
    divide,
    headings_of,
    with_matches,
)
from crosssum.alignment.sentences.placing import place
from crosssum.cluster import Document, Sentence
from crosssum.errors import InputError, Message, joined
from crosssum.language.sentences import split_paragraph

MOST_CHARACTERS = 1_000_000  # about twice the largest cluster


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


def english_to_copy(documents: Sequence[Document]) -> str:
    """One sentence a line, with a blank line between articles."""
    articles = ("\n".join(s.english for s in d.sentences if s.english) for d in documents)
    return "\n\n".join(filter(None, articles))


def supply(documents: Sequence[Document], chinese: str, overwrite: bool = False) -> Paste:
    """What the paste would do. Chinese that is no draft stays, unless it is to be overwritten."""
    english = [sentence for document in documents for sentence in document.sentences]
    walls = [0, *accumulate(len(document.sentences) for document in documents)]
    good = {n for n, s in enumerate(english) if s.chinese and s.translator != "dictionary"}
    # Walled in, a sentence that stays takes up its share of the paste, which is then dropped.
    staying = {n for n, s in enumerate(english) if not s.english or (n in good and not overwrite)}
    matches, unpaired = _match(english, chinese, {*walls, *staying, *(n + 1 for n in staying)})
    changes = {}
    for run, text in sorted(matches.items(), key=lambda match: match[0].start):
        old = english[run.start : run.stop]
        before = "".join(sentence.text("zh") for sentence in old)
        if text != before or run.start not in good:
            changes[run] = Change(" ".join(s.text("en") for s in old), before, text)
    used = {run: matches[run] for run in changes if run.start not in staying}

    supplied, unchanged = [], set(map(id, english))  # those without a match come back themselves
    for document, ends in zip(documents, pairwise(walls), strict=True):
        sentences = with_matches(english, used, range(*ends))
        marked = (s if id(s) in unchanged else replace(s, translator="pasted") for s in sentences)
        supplied.append(replace(document, sentences=tuple(marked)))
    withheld = [change for run, change in changes.items() if run not in used]
    note = _outcome(sum(map(len, used)), supplied, len(unpaired))
    return Paste(supplied, [changes[run] for run in used], withheld, unpaired, note)


def _match(sentences: list[Sentence], pasted: str, walls: set[int]) -> tuple[Matches, list[str]]:
    """The matches, and the Chinese sentences that are in none."""
    lines = [
        cut_at_western_stops(text for text, _ in split_paragraph(line, "zh"))
        for line in chinese_lines(pasted, MOST_CHARACTERS)
    ]
    chinese, english = [text for line in lines for text in line], [s.text("en") for s in sentences]
    breaks = set(accumulate(map(len, lines)))
    beads = place(english, headings_of(sentences), chinese, breaks)
    matches = divide(beads, sentences, chinese, walls)
    if not (matches := {run: text for run, text in matches.items() if english[run.start]}):
        raise InputError("The pasted Chinese does not match the English.")
    paired = {n for bead in beads if any(english[k] for k in bead.english) for n in bead.chinese}
    return matches, [text for n, text in enumerate(chinese) if n not in paired]


def _outcome(count: int, documents: Sequence[Document], left_out: int) -> Message:
    sentences = [sentence for d in documents if not d.left_out for sentence in d.sentences]
    note = Message(
        "Sentences that got their Chinese: {count}. Still dictionary drafts: {drafts}.",
        count=count,
        drafts=sum(sentence.translator == "dictionary" for sentence in sentences),
    )
    if not left_out:
        return note
    lost = Message("Pasted sentences left out, as they match no English: {count}.", count=left_out)
    return joined([note, lost])
