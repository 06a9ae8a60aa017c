"""Pair an article's English sentences with its Chinese ones."""

from crosssum.alignment.sentences.beads import TRUST_IN_LINES, Bead, find_beads
from crosssum.alignment.sentences.matching import divide, match, with_matches
from crosssum.alignment.sentences.supplied_links import linked_sentence
from crosssum.cluster import Document, Sentence
from crosssum.errors import Message
from crosssum.language.lines import tidy_lines, wrap_width
from crosssum.language.sentences import split_paragraph, split_text
from crosssum.reading.pairing import Article

SHORT_LINE = 5  # sentences; such a line stays whole if it cannot be divided without a gap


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
        found, left_out = _pair_lines(article) or _pair_texts(article)
        notes = _notes(article.name, found, left_out)
    return Document(article.name, tuple(found), date=article.date), notes


def _pair_texts(article: Article) -> tuple[list[Sentence], int]:
    english = [Sentence(text, None, role) for text, role in split_text(article.english, "en")]
    matches, left_out = match(english, [text for text, _ in split_text(article.chinese, "zh")])
    return with_matches(english, matches, range(len(english))), left_out


def _pair_lines(article: Article) -> tuple[list[Sentence], int] | None:
    """The sentences line by line, or None if the lines do not match."""
    english = [line for line in tidy_lines(article.english) if line]
    chinese = [line for line in tidy_lines(article.chinese) if line]
    if len(english) != len(chinese) or wrap_width(english, "en"):
        return None
    # A single line a side may be a whole article, so it says nothing of the sentences.
    if len(english) == 1 or len(find_beads(english, chinese, doubt=TRUST_IN_LINES)) < len(english):
        return None
    lines = [_pair_line(*pair) for pair in zip(english, chinese, strict=True)]
    return [s for sentences, _ in lines for s in sentences], sum(count for _, count in lines)


def _pair_line(english: str, chinese: str) -> tuple[list[Sentence], int]:
    left = [Sentence(text, None, role) for text, role in split_paragraph(english, "en")]
    right = [text for text, _ in split_paragraph(chinese, "zh")]
    if len(left) == len(right):
        return [Sentence(s.english, text, s.role) for s, text in zip(left, right, strict=True)], 0
    matches, left_out = match(left, right)
    has_gaps = left_out or sum(map(len, matches)) < len(left)
    if has_gaps and left and right and max(len(left), len(right)) <= SHORT_LINE:
        matches, left_out = divide([Bead(range(len(left)), range(len(right)))], left, right), 0
    return with_matches(left, matches, range(len(left))), left_out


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
