"""The frozen data that the stages hand to one another."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

Language = Literal["zh", "en"]
Links = tuple[tuple[int, int], ...]  # (English token, Chinese token)

MOST_SENTENCES = 10_000  # in a cluster
LONGEST_SENTENCE = 4000  # in characters; the splitter never gives one so long

# "quoted" continues a quotation that an earlier sentence opened. "heading" covers headlines,
# bylines and datelines, which no summary uses.
Role = Literal["body", "quoted", "heading"]


class AlignedPair(NamedTuple):
    english_tokens: tuple[str, ...]
    chinese_tokens: tuple[str, ...]
    links: Links  # (English index, Chinese index)


class Credit(NamedTuple):
    """What a feed or a table says of an article, beside its text."""

    headline: str = ""
    outlet: str = ""


NO_CREDIT = Credit()


class Article(NamedTuple):
    """As it was read, before it is cut into sentences."""

    name: str
    english: str = ""
    chinese: str = ""
    aligned: tuple[AlignedPair, ...] = ()  # the same sentences, if they came with links
    date: str | None = None
    credit: Credit = NO_CREDIT


@dataclass(frozen=True, slots=True)
class Phrase:
    """A few words in the summary's language. A sentence's phrases join up to its text."""

    text: str
    words: tuple[str, ...]  # as they are counted: stemmed, and without punctuation
    start: int  # the paper's start(p) and end(p): the first and last source word
    end: int
    english: tuple[int, ...] = ()  # the English tokens that it translates


class Deletion(NamedTuple):
    """The span start:stop, which `rule` allows to be dropped."""

    start: int
    stop: int
    rule: str
    english: tuple[int, int] | None = None  # the English tokens that go with a Chinese span
    fine: bool = False  # it divides phrases that the paper's methods see whole


@dataclass(frozen=True, slots=True)
class Sentence:
    english: str | None
    chinese: str | None
    role: Role = "body"
    translator: str = "supplied"  # where the Chinese came from
    links: Links | None = None
    phrases: tuple[Phrase, ...] = ()
    deletions: tuple[Deletion, ...] = ()  # in phrases
    furniture: bool = False  # a caption, a notice or the like, which only a pin brings in

    @property
    def needs_translating(self) -> bool:
        return bool(self.english) and (not self.chinese or self.translator == "dictionary")

    def text(self, language: Language) -> str:
        return (self.chinese if language == "zh" else self.english) or ""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    sentences: tuple[Sentence, ...]
    left_out: bool = False  # by the user, who can bring it back
    date: str | None = None  # as 2031-05-09, if the file's markup gives it; see `article_date`
    credit: Credit = NO_CREDIT


class Reference(NamedTuple):
    """A summary that the user brought: one to score against, or one to be scored."""

    name: str
    language: Language
    text: str


class Place(NamedTuple):
    """Where a sentence stands. It stays valid when other articles come and go."""

    document: str
    number: int  # from 0, headings included


@dataclass(frozen=True)
class Cluster:
    """Articles on one story, translated, aligned and cut into phrases."""

    documents: tuple[Document, ...] = field(repr=False)
    language: Language = "zh"  # the summary's
    references: tuple[Reference, ...] = field(default=(), repr=False)
    reading_notes: tuple[str, ...] = ()
    translation_notes: tuple[str, ...] = ()
    systems: tuple[Reference, ...] = field(default=(), repr=False)  # the user's own summaries

    @property
    def references_in_language(self) -> list[str]:
        return [
            reference.text for reference in self.references if reference.language == self.language
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        """What was skipped, and why."""
        return self.reading_notes + self.translation_notes

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """All sentences in one row. The engine knows a sentence by its index here."""
        return tuple(sentence for document in self.documents for sentence in document.sentences)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(Place(d.name, n) for d in self.documents for n in range(len(d.sentences)))

    @cached_property
    def body(self) -> tuple[int, ...]:
        """The sentences that a summary may use: furniture, then headings, only for want of others."""
        used = {document.name for document in self.documents if not document.left_out}
        worded = [
            index
            for index, sentence in enumerate(self.sentences)
            if sentence.phrases and self.places[index].document in used
        ]
        prose = [index for index in worded if self.sentences[index].role != "heading"]
        return tuple([i for i in prose if not self.sentences[i].furniture] or prose or worded)

    @cached_property
    def articles(self) -> tuple[tuple[int, ...], ...]:
        """`body`, divided by document."""
        by_name: dict[str, list[int]] = {}
        for index in self.body:
            by_name.setdefault(self.places[index].document, []).append(index)
        return tuple(map(tuple, by_name.values()))

    @cached_property
    def source_language(self) -> Language:
        """English if every sentence has it."""
        return "en" if all(self.sentences[index].english for index in self.body) else "zh"

    @cached_property
    def translators(self) -> tuple[str, ...]:
        """Where the Chinese that a summary may use came from."""
        used = (self.sentences[index] for index in self.body if self.language == "zh")
        return tuple(dict.fromkeys(sentence.translator for sentence in used if sentence.english))

    def with_sentences(self, sentences: Iterable[Sentence]) -> "Cluster":
        """The same articles, with each sentence replaced."""
        new = iter(sentences)
        documents = (
            replace(d, sentences=tuple(islice(new, len(d.sentences)))) for d in self.documents
        )
        return replace(self, documents=tuple(documents))

    def without_phrases(self) -> "Cluster":
        return self.with_sentences(
            replace(s, phrases=(), deletions=(), furniture=False) for s in self.sentences
        )
