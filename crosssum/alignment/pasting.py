"""Paste back: the English goes out to any translator, and the Chinese comes back in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from crosssum.alignment.matching import match, with_matches
from crosssum.cluster import Document
from crosssum.errors import InputError, Message
from crosssum.language.chinese import HAN
from crosssum.language.lines import tidy_lines
from crosssum.language.sentences import split_paragraph

MOST_CHARACTERS = 1_000_000  # about twice the largest cluster


def english_to_copy(documents: Sequence[Document]) -> str:
    """One sentence a line, with a blank line between articles."""
    articles = ("\n".join(s.english for s in d.sentences if s.english) for d in documents)
    return "\n\n".join(filter(None, articles))


def supply(documents: Sequence[Document], chinese: str) -> tuple[list[Document], list[Message]]:
    """The documents with the pasted Chinese, and notes on what found no partner."""
    if len(chinese) > MOST_CHARACTERS:
        raise InputError("The pasted text is over {limit} characters.", limit=MOST_CHARACTERS)
    if not HAN.search(chinese):
        raise InputError("The pasted text has no Chinese.")
    copied = {n: d for n, d in enumerate(documents) if any(s.english for s in d.sentences)}
    english = [sentence for document in copied.values() for sentence in document.sentences]
    walls = [0, *accumulate(len(document.sentences) for document in copied.values())]
    # A line that comes back in English was not translated, however well it matches.
    lines = filter(HAN.search, tidy_lines(chinese))
    pasted = [text for line in lines for text, _ in split_paragraph(line, "zh")]
    matches, left_out = match(english, pasted, walls)
    if not matches:
        raise InputError("The pasted Chinese does not match the English.")

    supplied, notes = list(documents), []
    matched = {number for run in matches for number in run}
    for (number, document), ends in zip(copied.items(), pairwise(walls), strict=True):
        part = range(*ends)
        supplied[number] = replace(document, sentences=tuple(with_matches(english, matches, part)))
        if missing := len(set(part) - matched):
            notes.append(
                Message(
                    "{name}: sentences not found in the pasted text: {count}.",
                    name=document.name,
                    count=missing,
                )
            )
    if left_out:
        notes.append(
            Message("Pasted sentences left out, as they match no English: {count}.", count=left_out)
        )
    return supplied, notes
