"""What one visitor has open. Widgets only show it, so it survives a change of page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from crosssum import corrections
from crosssum.cluster import Cluster, Language, Place, Reference
from crosssum.loading import cluster_of, load
from crosssum.pipeline import run
from crosssum.preparation import prepare
from crosssum.progress import Progress
from crosssum.reading.articles import read_articles
from crosssum.reading.files import File, gather
from crosssum.reading.tables import Columns, UnclearColumns
from crosssum.samples import SAMPLES, sample_folder
from crosssum.selection.summary import Summary
from crosssum.settings import DEFAULTS, Edits, Settings
from crosssum.translation.protocol import Translator
from crosssum.translation.sources import find_translator
from crosssum.workspace import SavedRun, Workspace, find_workspace

OWN, EARLIER = "own", "earlier"  # the visitor's last upload, and the one before it


@st.cache_resource(show_spinner=False)
def _sample(name: str, language: Language, translator: str) -> Cluster:
    """Prepared once for all visitors."""
    return load(sample_folder(name), language, translator)


@dataclass
class Visit:
    name: str = SAMPLES[0]  # of the open cluster
    language: Language = "zh"
    settings: Settings = DEFAULTS
    clusters: dict[str, Cluster] = field(default_factory=dict)  # uploads, and changed samples
    runs: tuple[SavedRun, ...] = ()
    previous: Summary | None = None  # of the same cluster, before the last change of settings
    errors: list[str] = field(default_factory=list)  # shown once
    chore: Callable[[Progress], object] | None = None  # slow work, for the page to do under a bar
    unclear: tuple[UnclearColumns, list[File]] | None = None  # an upload that waits for an answer
    inspected: Place | None = None
    sections: dict[str, str] = field(default_factory=dict)  # each page's open tab
    uploads: int = 0
    _edits_elsewhere: dict[str, Edits] = field(default_factory=dict)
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
        if self.is_sample:
            return _sample(self.name, self.language, self.translator.name)
        return self.clusters[self.name]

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
        self._edits_elsewhere[self.name] = self.settings.edits
        self.name = name
        self.change(edits=self._edits_elsewhere.get(name, Edits()))
        if not self.is_sample:
            self.language = self.cluster.language

    def revise(self, cluster: Cluster) -> None:
        """Put a changed cluster in the open one's place."""
        self.change(edits=corrections.follow(self.settings.edits, self.cluster, cluster))
        self.clusters[self.name] = cluster

    def summarize_in(self, language: Language, progress: Progress) -> None:
        if not self.is_sample:
            self.revise(corrections.in_language(self.cluster, language, self.translator, progress))
        self.language = language

    def add_references(self, references: list[Reference]) -> None:
        self.revise(replace(self.cluster, references=(*self.cluster.references, *references)))

    def upload(self, files: list[File], progress: Progress, columns: Columns | None = None) -> None:
        """Open articles or a workspace. References alone join the open cluster."""
        self.unclear = None
        files = gather(files)
        if saved := find_workspace(files):
            self._open(prepare(saved.cluster, self.translator, progress))
            self.settings, self.runs = saved.settings, tuple(dict.fromkeys(self.runs + saved.runs))
            return
        try:
            reading = read_articles(files, columns, progress)
        except UnclearColumns as question:
            self.unclear = question, files
            return
        if reading.references and not reading.articles:
            self.add_references(reading.references)
            self.errors += reading.notes
            return
        cluster = cluster_of(reading, progress)
        language = self.language if any(s.english for s in cluster.sentences) else "zh"
        self._open(prepare(replace(cluster, language=language), self.translator, progress))
        self.errors += self.cluster.notes

    def _open(self, cluster: Cluster) -> None:
        self.choose(SAMPLES[0])  # puts the open cluster's edits away
        if OWN in self.clusters:
            self.clusters[EARLIER] = self.clusters[OWN]
            self._edits_elsewhere[EARLIER] = self._edits_elsewhere.pop(OWN, Edits())
        self.clusters[OWN] = cluster
        self.choose(OWN)


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    found: Visit = st.session_state.visit
    return found
