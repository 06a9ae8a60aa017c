"""What one visitor has open. It survives a change of page, and only `solve` makes a summary."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError, Message, Progress
from crosssum.news.summary import Summary
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.reading.tables import UnclearColumns
from crosssum.settings import DEFAULTS, Budget, Edits, Settings
from crosssum.translation.protocol import BuiltInTranslator
from crosssum.ui.background import WAITING, Job, Lane, Task
from crosssum.ui.view import Autosave, View, Work
from crosssum.workspace import corrections
from crosssum.workspace.brief import Brief
from crosssum.workspace.samples import ENGLISH_ONLY, SAMPLES, prepared_sample
from crosssum.workspace.storage import SavedRun, Workspace

_Found = TypeVar("_Found")


@dataclass
class Result:
    """A summary, with the work in the background on that very problem."""

    summary: Summary
    jobs: dict[str, Job[Any]] = field(default_factory=dict)


Results = Callable[[Settings], Result]


def results_of(cluster: Cluster, most: int = 16) -> Results:
    """The app's one cache of summaries. It lasts as long as whoever holds it."""
    return lru_cache(most)(lambda settings: Result(run(cluster, settings)))


@cache
def _shared_results(sample: str, language: Language) -> Results:
    """A class that follows its teacher asks for the same summary many times over."""
    return results_of(prepared_sample(sample, language), most=128)


@dataclass
class OpenCluster:
    """All that belongs to one cluster of a visitor's."""

    own: Cluster | None = None  # an upload or a changed sample. None: the sample as everyone has it
    results: Results | None = None  # of `own`
    choices: Settings = DEFAULTS  # only the edits, the focus and the emphasis
    runs: tuple[SavedRun, ...] = ()
    brief: Brief | None = None
    latest: Summary | None = None
    previous: Summary | None = None  # before the last change of settings
    undo: tuple[Settings, Settings] | None = None  # before and after a change at a stroke
    deleted_run: tuple[int, SavedRun] | None = None  # with its place, for Undo
    is_tried: bool = False  # so it is not translated unasked
    is_interrupted: bool = False  # the browser brought it back
    refused: set[str] = field(default_factory=set)  # by the browser's translator

    def hold(self, cluster: Cluster | None) -> None:
        self.own, self.results = cluster, results_of(cluster) if cluster else None
        self.latest = self.previous = None


class ColumnQuestion(NamedTuple):
    """An upload that waits to be told its columns."""

    question: UnclearColumns
    files: list[File]
    add: bool


@dataclass
class Visit:
    name: str = SAMPLES[0]  # of the open cluster
    wish: Language = "zh"  # the summary's language, for a sample that has both
    clusters: dict[str, OpenCluster] = field(
        default_factory=lambda: {name: OpenCluster() for name in SAMPLES}
    )
    common: Settings = DEFAULTS  # the settings that go along to any cluster
    budgets: dict[Language, Budget | None] = field(default_factory=dict)  # as each was left
    errors: list[str] = field(default_factory=list)  # shown until the user acts again
    notes: list[str] = field(default_factory=list)  # likewise
    refusal: Message | None = None  # why the last edit was not made; likewise
    unclear: ColumnQuestion | None = None
    server: BuiltInTranslator | None = None  # it counts what this visit has sent
    view: View = field(default_factory=View)
    work: Work = field(default_factory=Work)
    tasks: dict[str, Task] = field(default_factory=dict)
    autosave: Autosave = field(default_factory=Autosave)

    @property
    def open(self) -> OpenCluster:
        return self.clusters[self.name]

    @property
    def cluster(self) -> Cluster:
        return self.cluster_called(self.name)

    @property
    def language(self) -> Language:
        return self.cluster.language

    @property
    def is_sample(self) -> bool:
        """Whether the open cluster is a sample as everyone has it."""
        return self.open.own is None

    @property
    def settings(self) -> Settings:
        return self.common.with_choices_of(self.open.choices)

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.common = settings.for_any_cluster()
        self.open.choices = DEFAULTS.with_choices_of(settings)

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.cluster, self.settings, self.open.runs, self.open.brief)

    def cluster_called(self, name: str, language: Language | None = None) -> Cluster:
        language = "en" if name in ENGLISH_ONLY else language or self.wish
        return self.clusters[name].own or prepared_sample(name, language)

    def own_clusters(self) -> dict[str, Cluster]:
        return {name: record.own for name, record in self.clusters.items() if record.own}

    def result(self, settings: Settings) -> Result:
        return (self.open.results or _shared_results(self.name, self.language))(settings)

    def solve(self) -> Summary:
        """The summary under the present settings. The one before it is kept, to show what changed."""
        summary, last = self.result(self.settings).summary, self.open.latest
        if last and last.settings != summary.settings:
            self.open.previous = last
        self.open.latest = summary
        return summary

    def job(
        self, name: str, summary: Summary, work: Callable[[], _Found], lane: Lane
    ) -> Job[_Found]:
        """Started once for each summary, and again if whoever started it moved on before its end."""

        def politely(progress: Progress) -> _Found:
            progress(WAITING, 0, 1)  # visitors go first
            return work()

        jobs = self.result(summary.settings).jobs
        if name not in jobs or (jobs[name].stopped and not jobs[name].outcomes):
            jobs[name] = Job(politely, lane)
        return self.work.keep(name, jobs[name])

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def overrule(self, settings: Settings) -> None:
        """Replace the settings at a stroke, with a way back."""
        if settings != self.settings:
            self.open.undo, self.settings = (self.settings, settings), settings

    def try_edits(self, edits: Edits) -> None:
        """If the summary cannot honour what is new in them, say why and change nothing."""
        settings = replace(self.settings, edits=edits)
        with suppress(InputError):  # there is no summary at all, which the page will explain
            summaries = self.solve(), self.result(settings).summary
            old, new = (Counter(summary.problem.plan.refused) for summary in summaries)
            if new.total() > old.total():
                self.refusal, *_ = new - old
                return
        self.settings = settings

    def choose(self, name: str) -> None:
        before, self.name = self.language, name
        self.open.latest = self.open.previous = None
        self.carry_budget(before)

    def revise(self, cluster: Cluster) -> None:
        """Put a changed cluster in the open one's place."""
        before = self.language
        self.change(edits=corrections.follow(self.settings.edits, self.cluster, cluster))
        self.open.hold(cluster)
        self.carry_budget(before)

    def take_language(self, cluster: Cluster) -> None:
        """`cluster` is the open one, prepared for the other summary language."""
        before, self.wish = self.language, cluster.language
        if self.is_sample:
            self.open.hold(None)
            self.carry_budget(before)
        else:
            self.revise(cluster)

    def carry_budget(self, before: Language) -> None:
        """Each language keeps its own, since characters make no sense in English."""
        if self.language != before:
            self.budgets[before] = budget = self.settings.budget
            usual = corrections.budget_in(budget, before, self.language)
            remembered = budget != usual and self.budgets.get(self.language)
            self.change(budget=remembered or usual)


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    return cast(Visit, st.session_state.visit)


def attempt(action: Callable[..., object], *arguments: Any) -> None:
    """Do something for the visitor. If their input is refused, the page will say why."""
    try:
        action(*arguments)
    except InputError as error:
        current_visit().errors.append(error.message)
