"""What one visitor has open. Widgets only show it, so it survives a change of page."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st

from crosssum.cluster import Cluster, Language
from crosssum.edits import Edits
from crosssum.errors import InputError, Message
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.reading.tables import UnclearColumns
from crosssum.selection.summary import Summary
from crosssum.settings import DEFAULTS, Settings
from crosssum.translation.protocol import BuiltInTranslator
from crosssum.translation.sources import find_translator
from crosssum.ui.background import Jobs, Task
from crosssum.ui.compare.work import Work
from crosssum.ui.shelf import Shelf, sample_shelf
from crosssum.ui.strings import t
from crosssum.ui.view import View
from crosssum.workspace import corrections
from crosssum.workspace.brief import Brief
from crosssum.workspace.samples import SAMPLES, prepared_sample
from crosssum.workspace.storage import SavedRun, Workspace
from crosssum.workspace.uploads import Extended

UPLOAD = "upload-"  # and a number: the name of a visitor's own cluster
MOST_UPLOADS = 5


class ColumnQuestion(NamedTuple):
    """An upload that waits to be told its columns."""

    question: UnclearColumns
    files: list[File]
    add: bool


Received = Workspace | Cluster | Extended | ColumnQuestion


@dataclass
class Visit:
    name: str = SAMPLES[0]  # of the open cluster
    language: Language = "zh"
    settings: Settings = DEFAULTS
    clusters: dict[str, Cluster] = field(default_factory=dict)  # uploads, and changed samples
    runs: tuple[SavedRun, ...] = ()
    brief: Brief | None = None
    previous: Summary | None = None  # of the same cluster, before the last change of settings
    errors: list[str] = field(default_factory=list)  # shown once
    notes: list[str] = field(default_factory=list)  # likewise
    refusal: Message | None = None  # why the last edit was not made; likewise
    unclear: ColumnQuestion | None = None
    # For a slider that changes only parts of the open page, the keys of those fragments.
    fragments: dict[str, tuple[str, ...]] = field(default_factory=dict)
    view: View = field(default_factory=View)
    work: Work = field(default_factory=Work)
    jobs: Jobs = field(default_factory=Jobs)
    tasks: dict[str, Task] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)  # clusters whose drafts are not translated unasked
    uploads: int = 0
    _elsewhere: dict[str, tuple[Settings, tuple[SavedRun, ...], Brief | None]] = field(
        default_factory=dict
    )
    _summary: Summary | None = None
    _shelf: Shelf | None = None
    _translator: BuiltInTranslator | None = None

    @property
    def translator(self) -> BuiltInTranslator:
        """A server's translator is kept, since it counts what this visit has sent."""
        if self._translator is None or self._translator.name != "server":
            self._translator = find_translator("auto")
        return self._translator

    @property
    def is_sample(self) -> bool:
        """Whether the open cluster is a sample as everyone has it."""
        return self.name not in self.clusters

    @property
    def cluster(self) -> Cluster:
        return self.cluster_called(self.name)

    def cluster_called(self, name: str) -> Cluster:
        return self.clusters.get(name) or prepared_sample(name, self.language)

    @property
    def shelf(self) -> Shelf:
        """The open cluster's figures and solves. A sample's are shared with its other visitors."""
        if self.is_sample:
            return sample_shelf(self.name, self.language)
        if self._shelf is None or self._shelf.cluster is not self.cluster:
            self._shelf = Shelf(self.cluster)
        return self._shelf

    @property
    def summary(self) -> Summary:
        last = self._summary
        if last and last.problem.cluster is not self.cluster:
            last = None
        if last and last.settings == self.settings:
            return last
        self._summary, self.previous = run(self.cluster, self.settings), last
        return self._summary

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.cluster, self.settings, self.runs, self.brief)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def try_edits(self, edits: Edits) -> None:
        """If the summary cannot honour what is new in them, say why and change nothing."""
        settings = replace(self.settings, edits=edits)
        with suppress(InputError):  # there is no summary at all, which the page will explain
            before, after = self.summary, run(self.cluster, settings)
            if len(after.problem.refused) > len(before.problem.refused):
                self.refusal, *_ = Counter(after.problem.refused) - Counter(before.problem.refused)
                return
            self._summary, self.previous = after, before
        self.settings = settings

    def choose(self, name: str) -> None:
        """Edits, focus, emphasis, saved runs and the brief stay with their cluster."""
        self._elsewhere[self.name] = self.settings, self.runs, self.brief
        self.name = name
        own, self.runs, self.brief = self._elsewhere.get(name, (DEFAULTS, (), None))
        self.settings = self.settings.with_choices_of(own)
        if not self.is_sample:
            self.language = self.cluster.language

    def revise(self, cluster: Cluster) -> None:
        """Put a changed cluster in the open one's place."""
        self.change(edits=corrections.follow(self.settings.edits, self.cluster, cluster))
        self.clusters[self.name] = cluster

    def take_language(self, cluster: Cluster) -> None:
        """`cluster` is the open one, prepared for the other summary language."""
        if not self.is_sample:
            self.revise(cluster)
        old, self.language = self.language, cluster.language
        self.change(budget=corrections.budget_in(self.settings.budget, old, self.language))
        self.tried.discard(self.name)

    def take(self, received: Received) -> None:
        match received:
            case ColumnQuestion():
                self.unclear = received
            case Workspace(cluster, settings, runs, brief):
                self._open(cluster)
                self.settings, self.runs, self.brief = settings, runs, brief
                self.tried.add(self.name)  # it opens as it was saved
            case Extended(cluster, notes):
                if len(cluster.documents) > len(self.cluster.documents):
                    self.tried.discard(self.name)
                self.revise(cluster)
                self.errors += notes
            case Cluster():
                self._open(received)
                self.errors += received.notes

    def _open(self, cluster: Cluster) -> None:
        numbers = [int(name.removeprefix(UPLOAD)) for name in self.clusters if name not in SAMPLES]
        name = f"{UPLOAD}{max(numbers, default=0) + 1}"
        self.clusters[name] = cluster
        self.choose(name)
        if len(numbers) >= MOST_UPLOADS:
            del self.clusters[f"{UPLOAD}{min(numbers)}"]
            self.errors.append(
                Message(
                    "Only {most} uploads stay open, so number {n} was closed.",
                    most=MOST_UPLOADS,
                    n=min(numbers),
                )
            )

    def cluster_names(self) -> dict[str, str]:
        """The clusters that this visitor can choose, with their titles."""
        return {
            name: t(f"sample.{name}")
            if name in SAMPLES
            else t("sample.own", n=name.removeprefix(UPLOAD))
            for name in (*SAMPLES, *self.clusters)
        }


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    found: Visit = st.session_state.visit
    return found
