"""All of one visitor's work, as the records that their browser stores.

Only changes are written. So a link's settings, which are no change, erase nothing, and two tabs
each add their own work to the same records.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError, Message, Progress, silent
from crosssum.preparation import prepare
from crosssum.settings import DEFAULTS, Budget, Settings
from crosssum.workspace import storage
from crosssum.workspace.brief import Brief
from crosssum.workspace.samples import SAMPLES, prepared_sample
from crosssum.workspace.storage import SavedRun

_SOURCE = Message("The work kept in this browser")
_BLANK = {"language": "zh", "settings": {}, "runs": [], "notes": [], "references": []}

Records = dict[str, str]

_BRANCHES = ("settings", "edits", "brief")
# For each list, the fields by which an item is known while it changes. With none, all of it.
_LISTS: dict[str, tuple[str | int, ...]] = {
    "documents": ("name",),
    "sentences": ("english",),  # or, with no English, by its place among those that have none
    "lines": ("place",),
    "sources": ("article",),
    "emphasis": (0,),
    "systems": (0, 1),
    **dict.fromkeys(("pinned", "banned", "forced", "runs", "ratings", "references"), ()),
}
_ORDER = "order"


class Rating(NamedTuple):
    rater: str
    system: str
    summary: str  # its fingerprint
    # From 1 to 5, one for each scale. A 3 must not come back as 3.0, or its record's key changes.
    marks: tuple[int | float, ...]
    cluster: str = ""
    settings: str = ""  # their signature


@dataclass(frozen=True)
class ClusterWork:
    """The work done on one cluster. Of the settings, that is the edits, the focus and the emphasis."""

    settings: Settings = DEFAULTS
    runs: tuple[SavedRun, ...] = ()
    brief: Brief | None = None


@dataclass(frozen=True)
class CommonWork:
    """The work and the choices that belong to no one cluster."""

    open: str = SAMPLES[0]
    language: Language = "zh"
    interface: str = "en"
    settings: Settings = DEFAULTS
    rater: str = ""
    ratings: tuple[Rating, ...] = ()
    choices: dict[str, str | list[str]] = field(default_factory=dict)  # of some widgets
    budgets: dict[Language, Budget | None] = field(default_factory=dict)  # as each was left


class SavedWork(NamedTuple):
    """Everything that a browser stores for its visitor."""

    common: CommonWork
    clusters: Mapping[str, Cluster]  # uploads, and changed samples
    by_cluster: Mapping[str, ClusterWork]  # by the cluster's name


class Change(NamedTuple):
    serial: int
    value: str | None  # None deletes the record, and all below it
    if_absent: bool = False


@dataclass
class Outbox:
    """The changes that the browser is not yet known to have."""

    seen: SavedWork | None = None
    changes: dict[str, Change] = field(default_factory=dict)
    serial: int = 0
    _sent: set[tuple[str, type]] = field(default_factory=set)  # the parts that went whole

    def note(self, now: SavedWork) -> None:
        before, self.seen = self.seen or now, now
        self.serial += 1
        for name, cluster in now.clusters.items():
            if (old := before.clusters.get(name)) is not cluster:
                is_sample = name in SAMPLES and not old
                old = prepared_sample(name, cluster.language) if is_sample else old
                self._compare(f"clusters/{name}/", old, cluster)
        for name in before.clusters.keys() - now.clusters.keys():
            is_sample = name in SAMPLES  # then the work on it stays
            for part in storage.articles_content(Cluster(())) if is_sample else [""]:
                self._delete(f"clusters/{name}/{part}".rstrip("/"))
            self._sent.discard((f"clusters/{name}/", Cluster))
        for name, work in now.by_cluster.items():
            if work != (old_work := before.by_cluster.get(name, ClusterWork())):
                self._compare_work(f"clusters/{name}/", old_work, work)
        if now.common != before.common or (self.changes and not self._was_sent("", now.common)):
            self._compare("", before.common, now.common)

    def start_from(self, restored: SavedWork) -> None:
        self.seen = restored
        self._sent |= {(f"clusters/{name}/", Cluster) for name in restored.clusters}

    def send_again(self, now: SavedWork) -> None:
        """The browser has lost something: its data was cleared, or another tab closed a cluster."""
        self._sent.clear()
        self.serial += 1
        for name, cluster in now.clusters.items():
            self._compare(f"clusters/{name}/", cluster, cluster)
        for name, work in now.by_cluster.items():
            self._compare_work(f"clusters/{name}/", work, work)

    def delivered(self, serial: int) -> None:
        self.changes = {path: c for path, c in self.changes.items() if c.serial > serial}

    def _compare_work(self, path: str, old: ClusterWork, new: ClusterWork) -> None:
        """A brief that only follows the summary is no work, and would overwrite one that is."""
        if old is new or (old.settings, old.runs) != (new.settings, new.runs):
            self._compare(path, old, new)
        if new.brief and new.brief.is_edited:
            self._compare(f"{path}brief/", old.brief, new.brief)
        elif old.brief and old.brief.is_edited:
            self._delete(f"{path}brief")
            self._sent.discard((f"{path}brief/", Brief))

    def _compare(self, path: str, old: object, new: object) -> None:
        """What has changed overwrites. The rest goes along once, in case no tab has written it."""
        before, after = _records(old, path), _records(new, path)
        for gone in before.keys() - after.keys():
            self.changes[gone] = Change(self.serial, None)
        for key, value in after.items():
            if before.get(key) != value:
                self.changes[key] = Change(self.serial, value)
            elif not self._was_sent(path, new):
                self.changes.setdefault(key, Change(self.serial, value, if_absent=True))
        self._sent.add((path, type(new)))

    def _was_sent(self, path: str, part: object) -> bool:
        return (path, type(part)) in self._sent

    def _delete(self, path: str) -> None:
        self.changes = {k: c for k, c in self.changes.items() if not f"{k}/".startswith(f"{path}/")}
        self.changes[path] = Change(self.serial, None)


def _records(part: Any, path: str) -> Records:
    match part:
        case None:
            return {}
        case Cluster():
            return as_records(storage.articles_content(part), path)
        case ClusterWork():
            return as_records(storage.content(part, without="brief"), path)
        case CommonWork():
            return as_records(storage.HEADER | storage.content(part), path)
    return as_records(storage.content(part), path)


def restore(records: Records, progress: Progress = silent) -> tuple[SavedWork, list[Message]]:
    """A cluster that cannot be opened is reported, and its records are left alone."""
    try:
        content = from_records(records)
        stored = dict(content.get("clusters", {}))
    except (ValueError, TypeError, AttributeError) as error:
        raise storage.damaged(_SOURCE, "/") from error
    common = storage.validated(CommonWork, storage.HEADER | content, _SOURCE)
    clusters, by_cluster, problems = {}, {}, []
    for number, (name, own) in enumerate(stored.items()):
        progress(Message("Bringing back your work"), number, len(stored))
        # Without its language, it is what one tab has added to articles that another had closed.
        if "language" not in own and name not in SAMPLES:
            continue
        try:
            no_articles: dict[str, Any] = {} if "language" in own else {"documents": []}
            saved = storage.opened(storage.HEADER | _BLANK | own | no_articles, _SOURCE)
            if saved.cluster.documents:
                clusters[name] = prepare(saved.cluster)
            by_cluster[name] = ClusterWork(saved.settings, saved.runs, saved.brief)
        except InputError as error:
            problems.append(error.message)
    return SavedWork(common, clusters, by_cluster), problems


def as_records(content: Mapping[str, Any], path: str = "") -> Records:
    """A workspace's JSON in small records, each under its path. `from_records` is the way back.

    Every sentence, pin, run and rating has a record of its own, so two writers who change different
    things never overwrite each other.

    >>> records = as_records({"focus": "fog", "edits": {"pinned": [["01", 2]]}}, "settings/")
    >>> records["settings/focus"], len(records)
    ('"fog"', 3)
    >>> from_records(records)
    {'settings': {'focus': 'fog', 'edits': {'pinned': [['01', 2]]}}}
    """
    records: Records = {}
    for name, value in content.items():
        if name in _BRANCHES:
            records |= as_records(value, f"{path}{name}/")
        elif name in _LISTS:
            items = dict(zip(_keys(value, _LISTS[name]), value, strict=True))
            records[f"{path}{name}/{_ORDER}"] = json.dumps(list(items))
            if name == "documents":
                for key, document in items.items():
                    records |= as_records(document, f"{path}{name}/{key}/")
            else:
                records |= as_records(items, f"{path}{name}/")
        else:
            records[path + name] = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return records


def _keys(items: Iterable[Any], fields: tuple[str | int, ...]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for item in items:
        known_by = json.dumps([item[field] for field in fields] or item)
        seen[known_by] += 1
        yield sha256(f"{known_by}{seen[known_by]}".encode()).hexdigest()[:12]


def from_records(records: Mapping[str, str]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path, value in records.items():
        *above, name = path.split("/")
        branch = tree
        for step in above:
            branch = branch.setdefault(step, {})
        branch[name] = value
    return {name: _joined(name, branch) for name, branch in tree.items()}


def _joined(name: str, branch: str | dict[str, Any]) -> Any:
    if isinstance(branch, str):
        return json.loads(branch)
    items = {key: _joined(key, item) for key, item in branch.items()}
    if name not in _LISTS:
        return items
    # The order is the last writer's. What another has added comes after it.
    order = items.pop(_ORDER, [])
    return [items[key] for key in dict.fromkeys([*order, *items]) if key in items]
