"""A workspace: a cluster with its translation, the settings and the saved runs, in one JSON file.

The file mirrors the dataclasses, so a change to their fields needs a new VERSION and a migration.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from crosssum.cluster import LONGEST_SENTENCE, Cluster, Document, Language, Reference
from crosssum.errors import InputError
from crosssum.language.lines import date_in
from crosssum.reading.files import File
from crosssum.reading.limits import MOST_DOCUMENTS, too_many_documents
from crosssum.selection.methods import check_method
from crosssum.settings import DEFAULTS, Settings
from crosssum.workspace.brief import Brief

FORMAT = "crosssum-workspace"
VERSION = 2  # format 1 lacks dates, focus, emphasis and the brief, which have defaults
SUFFIX = ".crosssum.json"
WORKSPACE_NAME = f"workspace{SUFFIX}"
_DERIVED = ("phrases", "deletions", "stands_alone", "furniture")  # made again on opening
_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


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


def dump(workspace: Workspace) -> str:
    """Word links are kept, so that it opens on the same summary. Phrases follow from them."""
    cluster = workspace.cluster.without_phrases()
    notes = tuple(map(str, cluster.reading_notes))
    stored = _Stored(
        cluster.language,
        workspace.settings,
        workspace.runs,
        notes,
        cluster.references,
        cluster.documents,
        workspace.brief,
    )
    content = asdict(
        stored,
        dict_factory=lambda pairs: {k: v for k, v in pairs if k not in _DERIVED},
    )
    header = {"format": FORMAT, "version": VERSION}
    return json.dumps(header | content, ensure_ascii=False, separators=(",", ":"))


def is_workspace(file: File) -> bool:
    return file.name.endswith(SUFFIX) or bool(_MARK.search(file.data))


def find_workspace(files: Sequence[File]) -> Workspace | None:
    """A workspace that comes alone. Its cluster is not yet prepared."""
    return _parse(files[0]) if len(files) == 1 and is_workspace(files[0]) else None


def _parse(file: File) -> Workspace:
    from pydantic import TypeAdapter, ValidationError  # slow to import, and not always needed

    try:
        content = json.loads(file.data)
        # This fails on half a character, which could not be saved again.
        json.dumps(content, ensure_ascii=False).encode()
        version = content["version"]
        is_newer = version > VERSION
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(
            "{name} is damaged: it is cut short, or is not a workspace.", name=file.name
        ) from error
    if is_newer:
        raise InputError(
            "{name} was saved by a newer crosssum (format {version}). Upgrade to open it.",
            name=file.name,
            version=version,
        )
    try:
        stored = TypeAdapter(_Stored).validate_python(content)
    except ValidationError as error:
        raise _damaged(file, ".".join(map(str, error.errors()[0]["loc"]))) from error
    cluster = Cluster(stored.documents, stored.language, stored.references, stored.notes)
    _check(file, cluster)
    for settings in (stored.settings, *(run.settings for run in stored.runs)):
        check_method(settings.method)
    return Workspace(cluster.without_phrases(), stored.settings, stored.runs, stored.brief)


def _check(file: File, cluster: Cluster) -> None:
    if len(cluster.documents) > MOST_DOCUMENTS:
        raise too_many_documents()
    if len({document.name for document in cluster.documents}) < len(cluster.documents):
        raise _damaged(file, "documents")
    for document in cluster.documents:
        if document.date and date_in(document.date) != document.date:
            raise _damaged(file, f"{document.name}.date")
    for place, sentence in zip(cluster.places, cluster.sentences, strict=True):
        longest = max(len(sentence.text("en")), len(sentence.text("zh")))
        has_bad_link = any(min(link) < 0 for link in sentence.links or ())
        if has_bad_link or not 0 < longest <= LONGEST_SENTENCE:
            raise _damaged(file, f"{place.document}.{place.number}")


def _damaged(file: File, where: str) -> InputError:
    return InputError("{name} is damaged at {where}.", name=file.name, where=where)
