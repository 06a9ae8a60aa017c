"""Pair an article's English sentences with its Chinese ones.

English is joined where the translator merged it, but not everywhere: where a headline's Chinese
runs on into the next sentence, we find its end. Tokenised pairs from another aligner become
readable sentences that keep their links.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np

from crosssum.cluster import Article, Document, Language, Sentence
from crosssum.errors import Message
from crosssum.text.beads import TRUST_IN_LINES, Bead, find_beads
from crosssum.text.chinese import simplified, tag
from crosssum.text.clues import ClueIndex, english_words, length_score, size
from crosssum.text.lines import ENDS_SENTENCE, tidy_lines, wrap_width
from crosssum.text.sentences import split_paragraph, split_text
from crosssum.text.words import is_word, tokens

SHORT_LINE = 5  # sentences; such a line stays whole if it cannot be divided without a gap

Matches = dict[range, str]  # runs of English sentences, with their Chinese

# Some translators type an English full stop (船沉了.无人受伤). A 1-2 bead mends a wrong cut.
_WESTERN_STOP = re.compile(r"(?<=[\u4e00-\u9fff]\.)(?=\s*\w)")

UNTRANSLATED = -5.0  # the score of English that gets none of the Chinese
# A lead has its headline's words too, so a cut inside it finds them by chance, and must beat this.
NO_HEADLINE = 5.0
OPENS_ALIKE = 1.5
HEADLINE_GROWTH = 1.15  # English headlines leave out small words

# 据报道, 一名官员, 周一, 这
_OPENS_A_SENTENCE = re.compile(
    r"据|根据|在|一[名位个项家]|周.|星期.|当|随着|由于|尽管|虽然|[这该他她]"
)

_NEEDLESS_SPACE = {
    "en": re.compile(  # "it did n't , ( he said )" becomes "it didn't, (he said)"
        r" (?=[,;:!?%)\]”]|\.(?!\d)|(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)|(?<=[(\[“$]) "
    ),
    "zh": re.compile(r"(?<![A-Za-z\d]) | (?![A-Za-z\d])"),  # 渡轮 沉没, but not Hun Sen
}


def pair_sentences(article: Article) -> tuple[Document, list[Message]]:
    """The article in sentences, and notes on those that found no partner."""
    notes: list[Message] = []
    if article.aligned:
        found = [linked_sentence(*pair) for pair in article.aligned]
    elif not article.chinese:
        found = [Sentence(text, None, role) for text, role in split_text(article.english, "en")]
    elif not article.english:
        found = [Sentence(None, text, role) for text, role in split_text(article.chinese, "zh")]
    else:
        parts = [_pair(*line, is_line=True) for line in _matching_lines(article)]
        parts = parts or [_pair(article.english, article.chinese, is_line=False)]
        found = [sentence for sentences, _ in parts for sentence in sentences]
        notes = _notes(article.name, found, sum(left_out for _, left_out in parts))
    return Document(article.name, tuple(found), date=article.date, credit=article.credit), notes


def _matching_lines(article: Article) -> list[tuple[str, str]]:
    """All the lines in pairs, or none. A single line a side may be a whole article."""
    english = [line for line in tidy_lines(article.english) if line]
    chinese = [line for line in tidy_lines(article.chinese) if line]
    if len(english) != len(chinese) or len(english) == 1 or wrap_width(english, "en"):
        return []
    beads = find_beads(english, chinese, doubt=TRUST_IN_LINES)
    return list(zip(english, chinese, strict=True)) if len(beads) == len(english) else []


def _pair(english: str, chinese: str, is_line: bool) -> tuple[list[Sentence], int]:
    """The sentences, and how many Chinese ones are left out."""
    split = split_paragraph if is_line else split_text
    left = [Sentence(text, None, role) for text, role in split(english, "en")]
    right = [text for text, _ in split(chinese, "zh")]
    if is_line and len(left) == len(right):
        return [Sentence(s.english, text, s.role) for s, text in zip(left, right, strict=True)], 0
    pieces = cut_at_western_stops(right)
    beads = find_beads([s.text("en") for s in left], pieces, headings_of(left))
    matches = divide(beads, left, pieces)
    left_out = len(pieces) - sum(len(bead.chinese) for bead in beads)
    has_gaps = left_out or sum(map(len, matches)) < len(left)
    if is_line and has_gaps and 0 < len(left) <= SHORT_LINE and 0 < len(right) <= SHORT_LINE:
        matches, left_out = divide([Bead(range(len(left)), range(len(right)))], left, right), 0
    return with_matches(left, matches, range(len(left)), "supplied"), left_out


def _notes(name: str, sentences: list[Sentence], left_out: int) -> list[Message]:
    missing = sum(not sentence.chinese for sentence in sentences)
    if missing == len(sentences):
        return [
            Message("{name}: the Chinese does not match the English, and is left out.", name=name)
        ]
    notes = [
        Message("{name}: English sentences with no Chinese: {count}.", name=name, count=missing),
        Message(
            "{name}: Chinese sentences left out, as they match no English: {count}.",
            name=name,
            count=left_out,
        ),
    ]
    return [note for note in notes if note.values["count"]]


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


def with_matches(english: list[Sentence], matches: Matches, part: range, by: str) -> list[Sentence]:
    """The sentences numbered in `part`. Those without a match stay as they are."""
    run_of = {number: run for run in matches for number in run}
    sentences = []
    for number in part:
        if (run := run_of.get(number)) is None:
            sentences.append(english[number])
        elif number == run.start:
            joined = _text(english[run.start : run.stop])
            sentences.append(Sentence(joined, matches[run], english[number].role, translator=by))
    return sentences


def headings_of(sentences: Sequence[Sentence]) -> set[int]:
    return {number for number, sentence in enumerate(sentences) if sentence.role == "heading"}


def _text(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.text("en") for sentence in sentences)


def cut_in_two(first: str, second: str, chinese: str) -> tuple[str, str]:
    """The Chinese of the `first` English text, and of the `second`. One may be empty."""
    pieces = tokens(chinese, "zh")
    index = ClueIndex([[piece] for piece in pieces])
    cuts = np.arange(len(pieces) + 1)
    start, end = np.zeros_like(cuts), np.full_like(cuts, len(pieces))
    left = index.score(english_words(first), start, cuts)
    left += length_score(HEADLINE_GROWTH * size(first), index.offsets)
    right = index.score(english_words(second), cuts, end)
    right += length_score(size(second), index.offsets[-1] - index.offsets)
    for word in english_words(second)[:2]:  # both languages tend to put the subject first
        right[index.places(word)] += OPENS_ALIKE
    left[0], right[-1] = NO_HEADLINE, UNTRANSLATED
    seams = [0, *(_seam(*pair) for pair in pairwise(map(simplified, pieces))), 0]
    cut = int(np.argmax(left + right + seams))
    return "".join(pieces[:cut]).strip().rstrip("，,"), "".join(pieces[cut:]).strip()


def _seam(before: str, after: str) -> float:
    """How well one text may end with the token `before`, and the next begin with `after`."""
    if before[0] in "“‘（(《、·" or not (is_word(after) or after[0] in '“‘（(《"'):
        return -20
    if before.endswith("\n") or ENDS_SENTENCE.search(before.strip().rstrip('”"')):
        return 6
    spaced = before.endswith(" ") and not (before.isascii() or after[0].isascii())
    marked = spaced or before[0] in "—–"
    ends = -3 if tag(before)[0] in "pcdu" or before in "，：" else 0
    opens = {"u": -5, "v": -1.5, "f": -2, "d": -1.5}.get(tag(after)[0], 0)
    return 4 * marked + ends + (1.5 if _OPENS_A_SENTENCE.match(after) else opens)


def linked_sentence(
    english: Sequence[str], chinese: Sequence[str], links: Iterable[tuple[int, int]]
) -> Sentence:
    """Two of our tokens are linked if they share characters with two tokens that were."""
    english_text, our_english = _retokenise(english, "en")
    chinese_text, our_chinese = _retokenise(chinese, "zh")
    ours = {(a, b) for i, j in links for a in our_english[i] for b in our_chinese[j]}
    return Sentence(english_text or None, chinese_text or None, links=tuple(sorted(ours)))


def _retokenise(theirs: Sequence[str], language: Language) -> tuple[str, list[set[int]]]:
    """The text, and the numbers of our tokens that each of their tokens overlaps."""
    text = _NEEDLESS_SPACE[language].sub("", " ".join(theirs))
    owners = (n for n, token in enumerate(tokens(text, language)) for _ in "".join(token.split()))
    return text, [{next(owners) for _ in "".join(token.split())} for token in theirs]
