"""What one visitor has open. Widgets only show it, so it survives a change of page."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from crosssum.cluster import Cluster, Language, Reference
from crosssum.edits import Edits
from crosssum.errors import Message
from crosssum.language.words import NATURAL_UNIT
from crosssum.pipeline import Optimum, run
from crosssum.preparation import prepare
from crosssum.progress import Progress
from crosssum.reading.files import File, gather
from crosssum.reading.tables import Columns, UnclearColumns
from crosssum.selection.summary import Summary
from crosssum.settings import DEFAULTS, USUAL_BUDGETS, Settings
from crosssum.translation.protocol import Translator
from crosssum.translation.sources import find_translator
from crosssum.ui.strings import t
from crosssum.workspace import corrections
from crosssum.workspace.loading import cluster_of, read
from crosssum.workspace.samples import SAMPLES, prepared_sample
from crosssum.workspace.storage import SavedRun, Workspace, find_workspace

UPLOAD = "upload-"  # and a number: the name of a visitor's own cluster
MOST_UPLOADS = 5


@dataclass
class Visit:
    name: str = SAMPLES[0]  # of the open cluster
    language: Language = "zh"
    settings: Settings = DEFAULTS
    clusters: dict[str, Cluster] = field(default_factory=dict)  # uploads, and changed samples
    runs: tuple[SavedRun, ...] = ()
    previous: Summary | None = None  # of the same cluster, before the last change of settings
    errors: list[str] = field(default_factory=list)  # shown once
    notes: list[str] = field(default_factory=list)  # likewise
    chore: Callable[[Progress], object] | None = None  # slow work, for the page to do under a bar
    # An upload that waits to be told its columns.
    unclear: tuple[UnclearColumns, Callable[..., None]] | None = None
    # For a slider that changes only parts of the open page, the keys of those fragments.
    fragments: dict[str, tuple[str, ...]] = field(default_factory=dict)
    view: dict[str, Any] = field(default_factory=dict)  # open tabs, the step shown, and the like
    solve: Future[Optimum] | None = None  # the ILP that this visitor last asked for
    uploads: int = 0
    _elsewhere: dict[str, tuple[Edits, tuple[SavedRun, ...]]] = field(default_factory=dict)
    _summary: Summary | None = None
    _translator: Translator | None = None

    @property
    def translator(self) -> Translator:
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
        return self.clusters.get(name) or prepared_sample(name, self.language, self.translator.name)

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
        return Workspace(self.cluster, self.settings, self.runs)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def choose(self, name: str) -> None:
        """Edits and saved runs stay with their cluster."""
        self._elsewhere[self.name] = self.settings.edits, self.runs
        self.name = name
        edits, self.runs = self._elsewhere.get(name, (Edits(), ()))
        self.change(edits=edits)
        if not self.is_sample:
            self.language = self.cluster.language

    def revise(self, cluster: Cluster) -> None:
        """Put a changed cluster in the open one's place."""
        self.change(edits=corrections.follow(self.settings.edits, self.cluster, cluster))
        self.clusters[self.name] = cluster

    def summarize_in(self, language: Language, progress: Progress) -> None:
        if not self.is_sample:
            self.revise(corrections.in_language(self.cluster, language, self.translator, progress))
        if (budget := self.settings.budget) and budget.unit == NATURAL_UNIT[self.language]:
            self.change(budget=USUAL_BUDGETS[NATURAL_UNIT[language]])
        self.language = language

    def add_references(self, references: list[Reference]) -> None:
        known = {reference.text.strip() for reference in self.cluster.references}
        new = (reference for reference in references if reference.text.strip() not in known)
        self.revise(replace(self.cluster, references=(*self.cluster.references, *new)))

    def upload(
        self,
        files: list[File],
        progress: Progress,
        columns: Columns | None = None,
        add: bool = False,
    ) -> None:
        """Open articles or a workspace. References alone join the open cluster."""
        self.unclear = None
        files = gather(files)
        if saved := find_workspace(files):
            self._open(prepare(saved.cluster, self.translator, progress))
            self.settings, self.runs = saved.settings, saved.runs
            return
        try:
            reading = read(files, columns, progress)
        except UnclearColumns as question:
            self.unclear = question, partial(self.upload, files, add=add)
            return
        if reading.references and not reading.articles:
            self.add_references(reading.references)
            self.errors += reading.notes
            return
        cluster = cluster_of(reading, progress)
        if add:
            self.revise(
                prepare(corrections.extend(self.cluster, cluster), self.translator, progress)
            )
            self.errors += cluster.notes
            return
        language = self.language if any(s.english for s in cluster.sentences) else "zh"
        self._open(prepare(replace(cluster, language=language), self.translator, progress))
        self.errors += self.cluster.notes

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
