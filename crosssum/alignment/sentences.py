"""Pair an article's English sentences with its Chinese ones."""

from crosssum.cluster import Document, Sentence
from crosssum.errors import InputError, Message
from crosssum.language.lines import tidy_lines
from crosssum.language.sentences import split_paragraph, split_text
from crosssum.reading.articles import Article


def pair_sentences(article: Article) -> tuple[Document, list[Message]]:
    """The article in sentences, and notes on those that found no partner."""
    if not article.chinese:
        found = [Sentence(text, None, role) for text, role in split_text(article.english, "en")]
    elif not article.english:
        found = [Sentence(None, text, role) for text, role in split_text(article.chinese, "zh")]
    else:
        english = [line for line in tidy_lines(article.english) if line]
        chinese = [line for line in tidy_lines(article.chinese) if line]
        if len(english) != len(chinese):
            raise InputError("{name}: the two languages differ in lines.", name=article.name)
        found = [s for pair in zip(english, chinese, strict=True) for s in _pair_line(*pair)]
    return Document(article.name, tuple(found)), []


def _pair_line(english: str, chinese: str) -> list[Sentence]:
    left, right = split_paragraph(english, "en"), split_paragraph(chinese, "zh")
    if len(left) != len(right):
        return [Sentence(english, chinese, left[-1][1] if len(left) == 1 else "body")]
    return [Sentence(en, zh, role) for (en, role), (zh, _) in zip(left, right, strict=True)]
