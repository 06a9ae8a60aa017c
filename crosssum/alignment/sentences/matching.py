"""From beads to sentences: English is joined where the translator merged it, but not everywhere."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from crosssum.alignment.sentences.beads import Bead, find_beads
from crosssum.alignment.sentences.headlines import cut_in_two
from crosssum.cluster import Sentence

Matches = dict[range, str]  # runs of English sentences, with their Chinese

# Some translators type an English full stop (船沉了.无人受伤). A 1-2 bead mends a wrong cut.
_WESTERN_STOP = re.compile(r"(?<=[\u4e00-\u9fff]\.)(?=\s*\w)")


def match(english: Sequence[Sentence], chinese: Sequence[str]) -> tuple[Matches, int]:
    """The matches, and how many Chinese sentences are in none."""
    chinese = cut_at_western_stops(chinese)
    beads = find_beads([s.text("en") for s in english], chinese, headings_of(english))
    unmatched = len(chinese) - sum(len(bead.chinese) for bead in beads)
    return divide(beads, english, chinese), unmatched


def cut_at_western_stops(chinese: Iterable[str]) -> list[str]:
    return [part for text in chinese for part in _WESTERN_STOP.split(text) if part.strip()]


def divide(
    beads: Sequence[Bead],
    english: Sequence[Sentence],
    chinese: Sequence[str],
    walls: Collection[int] = (),
) -> Matches:
    """Cut each bead that runs over a wall, or joins a heading to something else."""
    headings = headings_of(english)
    apart = {*walls, *headings, *(number + 1 for number in headings)}
    matches = {}
    for run, translation in beads:
        rest = "\n".join(chinese[number] for number in translation)
        for start, stop in pairwise([run.start, *(n for n in run[1:] if n in apart), run.stop]):
            own = rest
            if rest and stop < run.stop:
                first, second = _text(english[start:stop]), _text(english[stop : run.stop])
                own, rest = cut_in_two(first, second, rest)
            if own:
                matches[range(start, stop)] = own.replace("\n", "")
    return matches


def with_matches(english: Sequence[Sentence], matches: Matches, part: range) -> list[Sentence]:
    """The sentences numbered in `part`. Those without a match stay as they are."""
    run_of = {number: run for run in matches for number in run}
    sentences = []
    for number in part:
        if (run := run_of.get(number)) is None:
            sentences.append(english[number])
        elif number == run.start:
            joined = _text(english[run.start : run.stop])
            sentences.append(Sentence(joined, matches[run], english[number].role))
    return sentences


def headings_of(sentences: Sequence[Sentence]) -> set[int]:
    return {number for number, sentence in enumerate(sentences) if sentence.role == "heading"}


def _text(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.text("en") for sentence in sentences)
