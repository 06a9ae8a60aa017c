"""From whatever a user brings to a cluster that is ready to summarize."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from crosssum.alignment.sentences import pair_sentences
from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError, Message, joined
from crosssum.language.sentences import split_text
from crosssum.preparation import prepare
from crosssum.progress import Progress, silent
from crosssum.reading.articles import Article, Reading, read_articles
from crosssum.reading.files import File, Source, gather
from crosssum.reading.limits import MOST_SENTENCES, too_many_sentences
from crosssum.reading.tables import Columns
from crosssum.translation.protocol import Translator
from crosssum.translation.sources import check_translator
from crosssum.workspace import Workspace, find_workspace, is_workspace


def load(
    path: Source | Iterable[Source],
    language: Language | None = None,
    translator: str | Translator = "auto",
    *,
    columns: Columns | None = None,
    progress: Progress = silent,
) -> Cluster:
    """Read a folder, a file or a list of them.

    `language` is the summary's: Chinese, unless a workspace was saved in English. `columns` names
    a table's columns where their headings leave it unclear.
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
    if isinstance(translator, str):
        check_translator(translator)
    files = gather(path)
    found = find_workspace(files) or Workspace(cluster_of(read(files, columns, progress), progress))
    cluster = replace(found.cluster, language=language or found.cluster.language)
    return replace(found, cluster=prepare(cluster, translator, progress))


def read(files: list[File], columns: Columns | None = None, progress: Progress = silent) -> Reading:
    """The articles among the files. A workspace that lies beside them is passed over."""
    reading = read_articles([file for file in files if not is_workspace(file)], columns, progress)
    passed = [
        Message("{name} is a workspace. Open it by itself.", name=f.name)
        for f in files
        if is_workspace(f)
    ]
    return reading._replace(notes=reading.notes + passed)


def cluster_of(reading: Reading, progress: Progress = silent) -> Cluster:
    """The articles in sentences, not yet prepared."""
    articles, references, notes = reading
    if not articles:
        raise InputError(joined(notes[:20]) if notes else Message("No article was found."))
    _count_first(articles)
    documents = []
    for number, article in enumerate(articles):
        progress(Message("Finding sentences"), number, len(articles))
        document, unmatched = pair_sentences(article)
        documents.append(document)
        notes = notes + unmatched
    return Cluster(tuple(documents), references=tuple(references), reading_notes=tuple(notes))


def _count_first(articles: list[Article]) -> None:
    """Splitting one side is quick, and pairing two is not."""
    counts = (
        len(split_text(article.english or article.chinese, "en" if article.english else "zh"))
        for article in articles
    )
    if any(total > MOST_SENTENCES for total in accumulate(counts)):
        raise too_many_sentences()
