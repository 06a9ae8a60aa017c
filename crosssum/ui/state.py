"""What one visitor has open. Widgets only show it, so it survives a change of page."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError
from crosssum.pipeline import run
from crosssum.preparation import load, prepare
from crosssum.reading.files import File
from crosssum.samples import SAMPLES, sample_folder
from crosssum.selection.summary import Summary
from crosssum.settings import DEFAULTS, Edits, Settings
from crosssum.ui.strings import t
from crosssum.ui.text import notice


@st.cache_resource(show_spinner=False)
def sample(name: str, language: Language) -> Cluster:
    """Prepared once for all visitors."""
    return load(sample_folder(name), language)


@dataclass
class Visit:
    sample: str | None = SAMPLES[0]  # None while the visitor's own articles are open
    own: Cluster | None = None
    language: Language = "zh"
    settings: Settings = DEFAULTS
    errors: list[str] = field(default_factory=list)  # shown once
    uploads: int = 0
    previous: Summary | None = None  # of the same cluster, before the last change of settings
    _summary: Summary | None = None

    @property
    def cluster(self) -> Cluster:
        if self.sample or self.own is None:
            return sample(self.sample or SAMPLES[0], self.language)
        return self.own

    @property
    def summary(self) -> Summary:
        last = self._summary
        if last and last.problem.cluster is not self.cluster:
            last = None
        if last and last.settings == self.settings:
            return last
        self._summary, self.previous = run(self.cluster, self.settings), last
        return self._summary

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def choose(self, name: str | None) -> None:
        self.sample = name
        self.change(edits=Edits())
        if name is None and self.own:
            self.language = self.own.language

    def upload(self, files: list[File]) -> None:
        self.own = load(files, self.language)
        self.errors += self.own.notes
        self.choose(None)

    def summarize_in(self, language: Language) -> None:
        if self.sample is None and (own := self.own):
            self.own = prepare(own.documents, language, own.references, own.notes)
        self.language = language


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    found: Visit = st.session_state.visit
    return found


def current_summary() -> Summary:
    """The summary, or the end of the page with the reason why there is none."""
    try:
        return visit().summary
    except InputError as error:
        notice(error.message, kind="error")
        if visit().settings.edits.count():
            st.button(t("edit.clear"), on_click=lambda: visit().change(edits=Edits()))
        st.stop()
