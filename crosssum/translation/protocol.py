"""What every translator offers, and how a cluster is put through one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from crosssum.cluster import Document
from crosssum.errors import InputError
from crosssum.translation.dictionary import draft


class Translator(Protocol):
    name: str

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """One Chinese sentence for each English one."""


class DictionaryTranslator:
    name = "dictionary"

    def translate(self, sentences: Sequence[str]) -> list[str]:
        return [draft(sentence) for sentence in sentences]


def find_translator(name: str) -> Translator:
    if name not in ("auto", "dictionary"):
        raise InputError("There is no translator called {name}.", name=name)
    return DictionaryTranslator()


def translate_documents(documents: Sequence[Document], translator: Translator) -> list[Document]:
    """Give Chinese to every sentence that has none."""
    missing = [s.english for d in documents for s in d.sentences if s.english and not s.chinese]
    chinese = dict(zip(missing, translator.translate(missing), strict=True))
    return [
        Document(
            document.name,
            tuple(
                replace(s, chinese=chinese[s.english], translator=translator.name)
                if s.english and not s.chinese
                else s
                for s in document.sentences
            ),
        )
        for document in documents
    ]
