"""Paste back: the English goes out to any translator, and the Chinese comes back in."""

from collections.abc import Sequence

from crosssum.cluster import Document
from crosssum.errors import Message


def english_to_copy(documents: Sequence[Document]) -> str:
    """One sentence a line, with a blank line between articles."""
    articles = ("\n".join(s.english for s in d.sentences if s.english) for d in documents)
    return "\n\n".join(filter(None, articles))


def supply(documents: Sequence[Document], chinese: str) -> tuple[list[Document], list[Message]]:
    """The documents with the pasted Chinese, and notes on what found no partner."""
    raise NotImplementedError
