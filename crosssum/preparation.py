"""The slow part, done once: from files to a cluster that is ready to summarize."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from crosssum.alignment.phrases import cut_sentence
from crosssum.alignment.sentences import pair_sentences
from crosssum.alignment.words import align_words
from crosssum.cluster import Cluster, Document, Language, Reference, Sentence
from crosssum.errors import InputError, Message, joined
from crosssum.language.rules import licensed_spans
from crosssum.language.words import tokens
from crosssum.reading.articles import read_articles
from crosssum.reading.files import Source, gather
from crosssum.translation.dictionary.spans import draft_spans
from crosssum.translation.protocol import translate_documents
from crosssum.translation.sources import find_translator


def load(
    path: Source | Iterable[Source], language: Language = "zh", translator: str = "auto"
) -> Cluster:
    """Read a folder, a file or a list of them. `language` is the summary's."""
    articles, references, notes = read_articles(gather(path))
    if not articles:
        raise InputError(joined(notes[:20]) if notes else Message("No article was found."))
    documents = []
    for article in articles:
        document, unmatched = pair_sentences(article)
        documents.append(document)
        notes += unmatched
    return prepare(documents, language, references, notes, translator)


def prepare(
    documents: Sequence[Document],
    language: Language,
    references: Sequence[Reference] = (),
    notes: Sequence[str] = (),
    translator: str = "auto",
) -> Cluster:
    """Translate what has no Chinese, link the words, and cut the sentences into phrases."""
    if language not in ("zh", "en"):
        raise InputError("The summary's language is zh or en, not {name}.", name=language)
    if language == "zh":
        documents, drafted = translate_documents(documents, find_translator(translator))
        notes = [*notes, *drafted]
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
    if language == "zh" and sentence.translator == "dictionary":
        spans = draft_spans(sentence.text("en"), sentence.text("zh"))
    else:
        spans = licensed_spans(sentence.text(language), language)
    phrases, deletions = cut_sentence(sentence, language, spans)
    return replace(sentence, phrases=phrases, deletions=deletions)
