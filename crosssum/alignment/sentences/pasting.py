"""Paste back: the English goes out to any translator, and the Chinese comes back in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from crosssum.alignment.sentences.matching import match, with_matches
from crosssum.cluster import Document, Sentence
from crosssum.errors import InputError, Message, joined
from crosssum.language.chinese import HAN
from crosssum.language.lines import tidy_lines
from crosssum.language.sentences import split_paragraph

MOST_CHARACTERS = 1_000_000  # about twice the largest cluster


def english_to_copy(documents: Sequence[Document]) -> str:
    """One sentence a line, with a blank line between articles."""
    articles = ("\n".join(s.english for s in d.sentences if s.english) for d in documents)
    return "\n\n".join(filter(None, articles))


def supply(documents: Sequence[Document], chinese: str) -> tuple[list[Document], list[Message]]:
    """The documents with the pasted Chinese, and a note. The user's corrections stay."""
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
    # Walled in, a corrected sentence takes up its share of the paste, which is then dropped.
    corrected = {n for n, sentence in enumerate(english) if sentence.translator == "corrected"}
    matches, left_out = match(english, pasted, {*walls, *corrected, *(n + 1 for n in corrected)})
    if not matches:
        raise InputError("The pasted Chinese does not match the English.")
    matches = {run: text for run, text in matches.items() if run.start not in corrected}

    supplied = list(documents)
    for (number, document), ends in zip(copied.items(), pairwise(walls), strict=True):
        old = set(map(id, document.sentences))  # those without a match come back themselves
        sentences = with_matches(english, matches, range(*ends))
        marked = (s if id(s) in old else replace(s, translator="pasted") for s in sentences)
        supplied[number] = replace(document, sentences=tuple(marked))
    in_use = [sentence for d in supplied if not d.left_out for sentence in d.sentences]
    return supplied, [_outcome(sum(map(len, matches)), in_use, left_out)]


def _outcome(count: int, sentences: Sequence[Sentence], left_out: int) -> Message:
    note = Message(
        "Sentences that got their Chinese: {count}. Still dictionary drafts: {drafts}.",
        count=count,
        drafts=sum(sentence.translator == "dictionary" for sentence in sentences),
    )
    if not left_out:
        return note
    lost = Message("Pasted sentences left out, as they match no English: {count}.", count=left_out)
    return joined([note, lost])
