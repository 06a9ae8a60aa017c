"""From whatever a user brings to a cluster that is ready to summarize.

While a cluster is open, an upload is a workspace, a new cluster, or an addition.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from crosssum.cluster import MOST_SENTENCES, Article, Cluster, Language
from crosssum.errors import InputError, Message, Progress, joined, not_a_value, silent
from crosssum.preparation import natural_language, prepare, translated
from crosssum.reading.articles import Reading, read_articles
from crosssum.reading.files import File, Source, gather, listed
from crosssum.reading.languages import script_of
from crosssum.reading.limits import MOST_DOCUMENTS, too_many_documents, too_many_sentences
from crosssum.reading.markup import front_matter
from crosssum.reading.tables import Columns
from crosssum.text.pasting import supply
from crosssum.text.sentence_links import pair_sentences
from crosssum.text.sentences import split_text
from crosssum.translation import DictionaryTranslator, check_translator, find_translator
from crosssum.translation.protocol import Translator
from crosssum.workspace.corrections import extend, with_summaries
from crosssum.workspace.storage import Workspace, find_workspace, is_workspace


def load(
    path: Source | Iterable[Source],
    language: Language | None = None,
    translator: str | Translator = "auto",
    *,
    columns: Columns | None = None,
    progress: Progress = silent,
) -> Cluster:
    """Read a folder, a file or a list of them.

    `language` is the summary's. Left out, it is Chinese if that came with the articles or a
    translator is at hand, and otherwise English. `columns` names a table's columns, if need be.
    """
    return load_workspace(path, language, translator, columns, progress).cluster


def load_workspace(
    path: Source | Iterable[Source],
    language: Language | None = None,
    translator: str | Translator = "auto",
    columns: Columns | None = None,
    progress: Progress = silent,
) -> Workspace:
    """A saved workspace, or a new one around the articles."""
    _check_options(language, translator, columns, progress)
    files = gather(_sources(path))
    saved = find_workspace(files)
    if saved and language in (None, saved.cluster.language):
        return replace(saved, cluster=prepare(saved.cluster, None, progress))
    found = saved or Workspace(cluster_of(read(files, columns, progress), progress))
    return replace(found, cluster=_opened(found.cluster, language, translator, progress))


def from_texts(
    texts: Iterable[str],
    language: Language | None = None,
    translator: str | Translator = "auto",
    *,
    chinese: Iterable[str] | None = None,
) -> Cluster:
    """A string for each article. `chinese` has their translations, in the same order."""
    _check_options(language, translator, None, silent)
    own = _strings("texts", texts)
    others = [""] * len(own) if chinese is None else _strings("chinese", chinese)
    if len(others) != len(own):
        raise InputError("There are {n} articles, but {m} translations.", n=len(own), m=len(others))
    if len(own) > MOST_DOCUMENTS:
        raise too_many_documents()
    articles = []
    for number, (whole, other) in enumerate(zip(own, others, strict=True), start=1):
        piece = front_matter(whole.removeprefix("\ufeff").replace("\r\n", "\n"))
        if (text := piece.texts[0]).strip():
            sides = ("", text) if script_of(text) == "zh" else (text, front_matter(other).texts[0])
            articles.append(Article(f"{number:02}", *sides, (), piece.date, piece.credit))
    return _opened(cluster_of(Reading(articles, [], [], [])), language, translator, silent)


def _strings(name: str, given: Iterable[str]) -> list[str]:
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if wrong := [text for text in texts if not isinstance(text, str)]:
        raise not_a_value(name, wrong[0])
    return texts


def _opened(
    cluster: Cluster, language: Language | None, translator: str | Translator, progress: Progress
) -> Cluster:
    if language != "en" and any(not sentence.chinese for sentence in cluster.sentences):
        chosen = find_translator(translator) if isinstance(translator, str) else translator
        wants_drafts = language == "zh" or translator == "dictionary"
        if wants_drafts or not isinstance(chosen, DictionaryTranslator):
            cluster = translated(cluster, chosen, wants_drafts, progress)
    if not language:
        language = natural_language(cluster)
        notes = cluster.translation_notes + tuple(_gaps(cluster, language))
        cluster = replace(cluster, translation_notes=notes)
    return prepare(cluster, language, progress)


def _gaps(cluster: Cluster, language: Language) -> Iterator[Message]:
    if count := sum(not sentence.text(language) for sentence in cluster.sentences):
        yield Message("Sentences left out, as they lack the summary's language: {n}.", n=count)
    if language == "en":
        yield Message(
            "The summary is in English. For Chinese, run `crosssum download-model`, set a "
            "translation server, or choose the translator `dictionary` for a rough draft."
        )


def _sources(path: Source | Iterable[Source]) -> list[Source]:
    if not isinstance(path, os.PathLike | Iterable) or isinstance(path, bytes):
        raise not_a_value("path", path)
    sources = listed(path)
    for source in sources:
        is_path = isinstance(source, str | os.PathLike) and "\0" not in str(source)
        if not (is_path or isinstance(source, File)):
            raise not_a_value("path", repr(source))
    return sources


def _check_options(language: object, translator: object, columns: object, progress: object) -> None:
    if language not in (None, "zh", "en"):
        raise InputError("The summary's language is zh or en, not {name}.", name=language)
    if isinstance(translator, str):
        check_translator(translator)
    elif not hasattr(translator, "translate"):
        raise not_a_value("translator", translator)
    if not isinstance(columns, Columns | None):
        raise not_a_value("columns", columns)
    if not callable(progress):
        raise not_a_value("progress", progress)


def read(files: list[File], columns: Columns | None = None, progress: Progress = silent) -> Reading:
    """The articles among the files. A workspace that lies beside them is passed over."""
    reading = read_articles([file for file in files if not is_workspace(file)], columns, progress)
    names = [file.name for file in files if is_workspace(file)]
    passed = [Message("{name} is a workspace. Open it by itself.", name=name) for name in names]
    return reading._replace(notes=reading.notes + passed)


def cluster_of(reading: Reading, progress: Progress = silent) -> Cluster:
    """The articles in sentences, not yet prepared."""
    articles, references, notes, systems = reading
    if not articles:
        raise InputError(joined(notes[:20]) if notes else Message("No article was found."))
    # Splitting one side is quick, and pairing two is not.
    sides = (split_text(a.english or a.chinese, "en" if a.english else "zh") for a in articles)
    if any(total > MOST_SENTENCES for total in accumulate(map(len, sides))):
        raise too_many_sentences()
    documents = []
    for number, article in enumerate(articles):
        progress(Message("Finding sentences"), number, len(articles))
        document, unmatched = pair_sentences(article)
        documents.append(document)
        notes = notes + unmatched
    cluster = Cluster(tuple(documents), reading_notes=tuple(notes))
    return replace(cluster, references=tuple(references), systems=tuple(systems))


class Extended(NamedTuple):
    """The open cluster with more articles or references, and the notes on those alone."""

    cluster: Cluster
    notes: Sequence[str]


def receive(
    files: list[File],
    current: Cluster,
    progress: Progress = silent,
    columns: Columns | None = None,
    add: bool = False,
) -> Workspace | Cluster | Extended:
    """Summaries alone join the current cluster. Articles do so only with `add`. Nothing is translated."""
    files = gather(files)
    if saved := find_workspace(files):
        return replace(saved, cluster=prepare(saved.cluster, None, progress))
    reading = read(files, columns, progress)
    if (reading.references or reading.systems) and not reading.articles:
        return Extended(with_summaries(current, reading.references, reading.systems), reading.notes)
    cluster = cluster_of(reading, progress)
    if add:
        extended, notes = _added(current, cluster)
        language = natural_language(extended)
        gained = language if language != natural_language(current) else None
        return Extended(prepare(extended, gained, progress), notes)
    return prepare(cluster, natural_language(cluster), progress)


def _added(current: Cluster, more: Cluster) -> Extended:
    """Chinese that translates the open article of its name joins it. The rest are new articles."""
    documents, new, notes = {d.name: d for d in current.documents}, [], list(more.notes)
    for document in more.documents:
        if document.name in documents and not any(s.english for s in document.sentences):
            with suppress(InputError):  # it is no translation, and only shares the name
                chinese = "\n".join(sentence.text("zh") for sentence in document.sentences)
                paste = supply([documents[document.name]], chinese)
                if len(paste.unpaired) <= len(document.sentences) / 2:
                    [documents[document.name]] = paste.documents
                    notes.append(paste.note)
                    continue
        new.append(document)
    current = replace(current, documents=tuple(documents.values()))
    if new:
        return Extended(extend(current, replace(more, documents=tuple(new))), notes)
    return Extended(with_summaries(current, more.references, more.systems), notes)
