"""The slow part, done once: from files to a cluster that is ready to summarize."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from crosssum.alignment.phrases import cut_sentence
from crosssum.alignment.sentences import pair_sentences
from crosssum.alignment.words import align_words
from crosssum.cluster import Cluster, Document, Language, Reference, Sentence
from crosssum.errors import InputError
from crosssum.language.rules import licensed_spans
from crosssum.language.words import tokens
from crosssum.reading.articles import read_articles
from crosssum.reading.files import Source, gather
from crosssum.translation.protocol import find_translator, translate_documents


def load(
    path: Source | Iterable[Source], language: Language = "zh", translator: str = "auto"
) -> Cluster:
    """Read a folder, a file or a list of them. `language` is the summary's."""
    if language not in ("zh", "en"):
        raise InputError("The summary's language is zh or en, not {name}.", name=language)
    articles, references, notes = read_articles(gather(path))
    if not articles:
        raise InputError(notes[0] if notes else "No article was found.")
    documents = []
    for article in articles:
        document, unmatched = pair_sentences(article)
        documents.append(document)
        notes += unmatched
    if language == "zh":
        documents = translate_documents(documents, find_translator(translator))
    return prepare(documents, language, references, notes)


def prepare(
    documents: Sequence[Document],
    language: Language,
    references: Sequence[Reference] = (),
    notes: Sequence[str] = (),
) -> Cluster:
    """Link the words of translated documents, and cut their sentences into phrases."""
    sentences = [sentence for document in documents for sentence in document.sentences]
    if language == "zh":
        sentences = _with_links(sentences)
    ready = (_with_phrases(sentence, language) for sentence in sentences)
    prepared = tuple(Document(d.name, tuple(next(ready) for _ in d.sentences)) for d in documents)
    cluster = Cluster(prepared, language, tuple(references), tuple(notes))
    if not cluster.body:
        raise InputError("The articles have no sentence in the summary's language.")
    return cluster


def _with_links(sentences: list[Sentence]) -> list[Sentence]:
    def bare(sentence: Sentence, language: Language) -> list[str]:
        return [token.strip() for token in tokens(sentence.text(language), language)]

    todo = [i for i, s in enumerate(sentences) if s.english and s.chinese and s.links is None]
    pairs = [(bare(sentences[i], "en"), bare(sentences[i], "zh")) for i in todo]
    links = dict(zip(todo, align_words(pairs) if pairs else [], strict=True))
    return [replace(s, links=links[i]) if i in links else s for i, s in enumerate(sentences)]


def _with_phrases(sentence: Sentence, language: Language) -> Sentence:
    phrases, deletions = cut_sentence(sentence, language, licensed_spans(sentence, language))
    return replace(sentence, phrases=phrases, deletions=deletions)
