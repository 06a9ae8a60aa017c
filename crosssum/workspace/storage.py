"""A workspace: a cluster with its translation, the settings and the saved runs, in one JSON file.

The file mirrors the dataclasses. A new field needs a default, and any other change needs a new
VERSION and a migration.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from difflib import SequenceMatcher, get_close_matches
from typing import Any, TypeVar

from crosssum.cache import once_per_cluster
from crosssum.cluster import LONGEST_SENTENCE, Cluster, Document, Language, Reference
from crosssum.errors import InputError
from crosssum.news.methods import METHODS
from crosssum.news.summary import Summary
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.reading.limits import MOST_DOCUMENTS
from crosssum.settings import DEFAULTS, Settings
from crosssum.text.dates import date_in
from crosssum.workspace.brief import Brief

FORMAT = "crosssum-workspace"
# What an older format lacks has a default. Format 2 added dates, focus, emphasis, systems and the
# brief. Format 3 added the brief's title and the articles' credits.
VERSION = 3
HEADER: dict[str, Any] = {"format": FORMAT, "version": VERSION}
SUFFIX = ".crosssum.json"
WORKSPACE_NAME = f"workspace{SUFFIX}"
_DERIVED = ("phrases", "deletions", "furniture")  # made again on opening
_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_Kind = TypeVar("_Kind")

_SAME_SENTENCE = 0.55  # two cuts of one sentence are at least this alike


@dataclass(frozen=True)
class SavedRun:
    note: str
    language: Language
    settings: Settings
    sentences: tuple[str, ...]  # the summary as it was, whatever has been corrected since


@dataclass(frozen=True)
class Workspace:
    cluster: Cluster
    settings: Settings = DEFAULTS
    runs: tuple[SavedRun, ...] = ()
    brief: Brief | None = None


@dataclass(frozen=True)
class _Stored:
    language: Language
    settings: Settings
    runs: tuple[SavedRun, ...]
    notes: tuple[str, ...]
    references: tuple[Reference, ...]
    documents: tuple[Document, ...]
    brief: Brief | None = None
    systems: tuple[Reference, ...] = ()


def dump(workspace: Workspace) -> str:
    whole = HEADER | content(replace(workspace, cluster=Cluster(())), without="cluster")
    whole |= articles_content(workspace.cluster)
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def articles_content(cluster: Cluster) -> dict[str, Any]:
    """Word links are stored, so that it opens on the same summary. Phrases follow from them."""
    return {
        "language": cluster.language,
        "notes": list(map(str, cluster.reading_notes)),
        "references": cluster.references,
        "systems": cluster.systems,
        "documents": list(map(content, cluster.without_phrases().documents)),
    }


def content(data: Any, without: str = "") -> dict[str, Any]:
    def stored(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        kept = (
            pair for pair in pairs if pair != ("made_from", "")
        )  # an older brief stays as it was
        return {key: value for key, value in kept if key not in (*_DERIVED, without)}

    return asdict(data, dict_factory=stored)


def is_workspace(file: File) -> bool:
    return file.name.endswith(SUFFIX) or bool(_MARK.search(file.data))


def find_workspace(files: Sequence[File]) -> Workspace | None:
    """A workspace that comes alone. Its cluster is not yet prepared."""
    if len(files) != 1 or not is_workspace(file := files[0]):
        return None
    try:
        whole = json.loads(file.data)
    except (ValueError, RecursionError) as error:
        raise _not_a_workspace(file.name) from error
    workspace = opened(whole, file.name)
    if not any(d.sentences and not d.left_out for d in workspace.cluster.documents):
        raise damaged(file.name, "documents")
    return workspace


def opened(whole: Any, name: str) -> Workspace:
    stored = validated(_Stored, whole, name)
    cluster = Cluster(
        stored.documents, stored.language, stored.references, stored.notes, systems=stored.systems
    )
    _check(name, cluster)
    for settings in (stored.settings, *(saved.settings for saved in stored.runs)):
        if settings.method not in METHODS:
            raise damaged(name, f"method “{settings.method[:40]}”")
    return Workspace(cluster.without_phrases(), stored.settings, stored.runs, stored.brief)


def validated(kind: type[_Kind], whole: Any, name: str) -> _Kind:
    from pydantic import TypeAdapter, ValidationError  # slow to import, and not always needed

    try:
        # This fails on half a character, which could not be saved again.
        json.dumps(whole, ensure_ascii=False).encode()
        is_newer = whole["version"] > VERSION
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _not_a_workspace(name) from error
    if is_newer:
        raise InputError(
            "{name} was saved by a newer crosssum (format {version}). Upgrade to open it.",
            name=name,
            version=whole["version"],
        )
    try:
        return TypeAdapter(kind).validate_python(whole)
    except ValidationError as error:
        raise damaged(name, ".".join(map(str, error.errors()[0]["loc"]))) from error


def _check(name: str, cluster: Cluster) -> None:
    names = {document.name for document in cluster.documents}
    if not len(names) == len(cluster.documents) <= MOST_DOCUMENTS:
        raise damaged(name, "documents")
    for document in cluster.documents:
        if document.date and date_in(document.date) != document.date:
            raise damaged(name, f"{document.name}.date")
    for place, sentence in zip(cluster.places, cluster.sentences, strict=True):
        longest = max(len(sentence.text("en")), len(sentence.text("zh")))
        has_bad_link = any(min(link) < 0 for link in sentence.links or ())
        if has_bad_link or not 0 < longest <= LONGEST_SENTENCE:
            raise damaged(name, f"{place.document}.{place.number}")


def _not_a_workspace(name: str) -> InputError:
    return InputError("{name} is damaged: it is cut short, or is not a workspace.", name=name)


def damaged(name: str, where: str) -> InputError:
    return InputError("{name} is damaged at {where}.", name=name, where=where)


def saved_run(note: str, summary: Summary) -> SavedRun:
    sentences = tuple(sentence.text for sentence in summary.sentences)
    return SavedRun(note, summary.problem.cluster.language, summary.settings, sentences)


@once_per_cluster
def comes_out_the_same(cluster: Cluster, saved: SavedRun) -> bool:
    """Whether the run's settings still give its text. The articles or crosssum may have changed."""
    try:
        return saved_run(saved.note, run(cluster, saved.settings)) == saved
    except InputError:  # they give no summary at all
        return False


def differences(sentence: str, others: Sequence[str]) -> list[tuple[str, bool]]:
    """The sentence in pieces, each with whether the nearest of `others` lacks it.

    >>> differences("The old dam broke.", ["Rain fell.", "The dam broke."])
    [('The', False), (' old', True), (' dam broke.', False)]
    """
    nearest = get_close_matches(sentence, others, n=1, cutoff=_SAME_SENTENCE) or [""]
    steps = SequenceMatcher(None, sentence, nearest[0], autojunk=False).get_opcodes()
    return [(sentence[start:end], step != "equal") for step, start, end, *_ in steps if start < end]
