"""What one visitor has open. Widgets only show it, so it survives a change of page."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from time import time_ns
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError, Message
from crosssum.lab.systems import Corpus
from crosssum.news.summary import Summary
from crosssum.pipeline import cluster_for, run
from crosssum.reading.files import File
from crosssum.reading.names import numbered
from crosssum.reading.tables import UnclearColumns
from crosssum.settings import DEFAULTS, Budget, Edits, Settings
from crosssum.translation import find_translator, forget_translations
from crosssum.translation.protocol import BuiltInTranslator
from crosssum.ui.background import Task
from crosssum.ui.strings import t
from crosssum.ui.view import Keeping, View, Work
from crosssum.workspace import corrections
from crosssum.workspace.brief import TITLE_WIDTH, Brief, title_of
from crosssum.workspace.kept import Desk
from crosssum.workspace.loading import Extended
from crosssum.workspace.samples import ENGLISH_ONLY, SAMPLES, prepared_sample
from crosssum.workspace.storage import SavedRun, Workspace

_Result = TypeVar("_Result")

UPLOAD = "upload-"  # with the time, and any name that a corpus gave it: a visitor's own cluster
MOST_UPLOADS = 5


class Shelf:
    """What was recently made from one cluster. It lasts as long as whoever holds the shelf.

    It is for summaries and solves: `once_per_cluster` cannot take a result that holds its cluster.
    """

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        # Each function has a row of its own, so that quick summaries never push a slow solve off.
        self._row: Callable[..., Callable[..., object]] = cache(
            lambda make: lru_cache(128)(partial(make, cluster))
        )

    def get(self, make: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """`make(cluster, *arguments)`."""
        return cast(_Result, self._row(make)(*arguments))


@cache
def sample_shelf(name: str, language: Language) -> Shelf:
    """Shared by all visitors of a sample."""
    return Shelf(prepared_sample(name, language))


class ColumnQuestion(NamedTuple):
    """An upload that waits to be told its columns."""

    question: UnclearColumns
    files: list[File]
    add: bool


Received = Workspace | Cluster | Extended | ColumnQuestion


@dataclass
class Visit:
    name: str = SAMPLES[0]  # of the open cluster
    wish: Language = "zh"  # the summary's language, for a sample that has both
    budgets: dict[Language, Budget | None] = field(default_factory=dict)  # as each was left
    settings: Settings = DEFAULTS
    clusters: dict[str, Cluster] = field(default_factory=dict)  # uploads, and changed samples
    runs: tuple[SavedRun, ...] = ()
    brief: Brief | None = None
    previous: Summary | None = None  # of the same cluster, before the last change of settings
    errors: list[str] = field(default_factory=list)  # shown until the user acts again
    notes: list[str] = field(default_factory=list)  # likewise
    refusal: Message | None = None  # why the last edit was not made; likewise
    unclear: ColumnQuestion | None = None
    # For a slider that changes only parts of the open page, the keys of those fragments.
    fragments: dict[str, tuple[str, ...]] = field(default_factory=dict)
    view: View = field(default_factory=View)
    work: Work = field(default_factory=Work)
    tasks: dict[str, Task] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)  # clusters that are not translated unasked
    interrupted: set[str] = field(default_factory=set)  # clusters that the browser brought back
    refused: dict[str, set[str]] = field(default_factory=dict)  # by the browser's translator
    uploads: int = 0
    desks: dict[str, Desk] = field(default_factory=dict)  # as each cluster was left
    keeping: Keeping = field(default_factory=Keeping)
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

    @property
    def language(self) -> Language:
        return self.cluster.language

    def cluster_called(self, name: str, language: Language | None = None) -> Cluster:
        return self.clusters.get(name) or self._sample(name, language)

    def _sample(self, name: str, language: Language | None = None) -> Cluster:
        return prepared_sample(name, "en" if name in ENGLISH_ONLY else language or self.wish)

    def names_in(self, language: Language) -> list[str]:
        """The clusters that can be summarized in this language as they are."""
        samples = (name for name in SAMPLES if language == "en" or name not in ENGLISH_ONLY)
        changed = {name: cluster.language for name, cluster in self.clusters.items()}
        return [name for name in (*samples, *self.own) if changed.get(name, language) == language]

    @property
    def shelf(self) -> Shelf:
        if self.is_sample:
            return sample_shelf(self.name, self.language)
        if self._shelf is None or self._shelf.cluster is not self.cluster:
            self._shelf = Shelf(self.cluster)
        return self._shelf

    @property
    def summary(self) -> Summary:
        last = self._summary
        if last and last.problem.cluster is not cluster_for(self.cluster, last.problem.method):
            last = None
        if last and last.settings == self.settings:
            return last
        self._summary, self.previous = self._solve(self.settings), last
        return self._summary

    def _solve(self, settings: Settings) -> Summary:
        """A class that follows its teacher asks for a sample's same summary many times over."""
        return self.shelf.get(run, settings) if self.is_sample else run(self.cluster, settings)

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.cluster, self.settings, self.runs, self.brief)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def overrule(self, settings: Settings) -> None:
        """Replace the settings at a stroke, with a way back."""
        if settings != self.settings:
            self.view.undo, self.settings = (self.name, self.settings), settings

    def try_edits(self, edits: Edits) -> None:
        """If the summary cannot honour what is new in them, say why and change nothing."""
        settings = replace(self.settings, edits=edits)
        with suppress(InputError):  # there is no summary at all, which the page will explain
            before, after = self.summary, self._solve(settings)
            old, new = Counter(before.problem.plan.refused), Counter(after.problem.plan.refused)
            if new.total() > old.total():
                self.refusal, *_ = new - old
                return
            self._summary, self.previous = after, before
        self.settings = settings

    @property
    def desk(self) -> Desk:
        return Desk(DEFAULTS.with_choices_of(self.settings), self.runs, self.brief)

    @property
    def own(self) -> list[str]:
        return sorted(name for name in self.clusters if name not in SAMPLES)

    def choose(self, name: str) -> None:
        self.desks[self.name] = self.desk
        self.sit_at(name, self.language)

    def sit_at(self, name: str, spoken: Language) -> None:
        desk = self.desks.get(name, Desk())
        self.name, self.runs, self.brief = name, desk.runs, desk.brief
        self.settings = self.settings.with_choices_of(desk.settings)
        self._carry_budget(spoken)

    def revise(self, cluster: Cluster) -> None:
        """Put a changed cluster in the open one's place."""
        spoken = self.language
        self.change(edits=corrections.follow(self.settings.edits, self.cluster, cluster))
        self.clusters[self.name] = cluster
        self._carry_budget(spoken)

    def take_language(self, cluster: Cluster) -> None:
        """`cluster` is the open one, prepared for the other summary language."""
        spoken, self.wish = self.language, cluster.language
        if self.is_sample:
            self._carry_budget(spoken)
        else:
            self.revise(cluster)

    def _carry_budget(self, spoken: Language) -> None:
        """Each language keeps its own, since characters make no sense in English."""
        if self.language != spoken:
            self.budgets[spoken] = budget = self.settings.budget
            usual = corrections.budget_in(budget, spoken, self.language)
            is_own = budget != usual and self.budgets.get(self.language)
            self.change(budget=is_own or usual)

    def forget(self) -> None:
        """On the server here, and then in the browser by keeping.js."""
        for task in self.tasks.values():
            task.job.stop()
        self.work.close_corpus()
        forget_translations(self.clusters.values())
        self.keeping.is_forgetting = True

    def take(self, received: Received, title: str = "") -> None:
        match received:
            case ColumnQuestion():
                self.unclear = received
            case Extended(cluster, notes):
                self._extend(cluster)
                self.notes += notes
            case Cluster() if twins := [n for n in self.own if self.clusters[n] == received]:
                self.choose(twins[0])
                self.notes += received.notes
            case _ if len(self.own) >= MOST_UPLOADS:
                self.errors.append(t("documents.too_many", most=MOST_UPLOADS))
            case Workspace(cluster, settings, runs, brief):
                self._open(cluster, title=title)
                self.settings, self.runs, self.brief = settings, runs, brief
                self.tried.add(self.name)  # it opens as it was saved
            case Cluster():
                if self.own:
                    self.notes.append(t("documents.new_cluster", n=len(received.documents)))
                self._open(received)
                self.notes += received.notes

    def borrow(self, corpus: Corpus, name: str, point: Settings) -> None:
        """Open a cluster of a corpus, or go back to it with the work that was done on it."""
        self.choose(self.name)
        namesakes = [other for other in (*SAMPLES, *self.own) if name in (other, _title(other))]
        for other in namesakes:
            if _texts(self.cluster_called(other)) == _texts(corpus[name]):
                self.choose(other)
                self.settings = point.with_choices_of(self.settings)
                if (systems := corpus[name].systems) != self.cluster.systems:
                    self.revise(corrections.with_summaries(self.cluster, (), systems))
                return
        borrowed = [own for own in self.own if corpus.get(_title(own)) is self.clusters[own]]
        untouched = [own for own in borrowed if self.desks[own] == Desk()]
        if untouched and len(self.own) >= MOST_UPLOADS:  # it can be borrowed again
            self.close(untouched[0])
        self.take(Workspace(corpus[name], point), name)

    def _extend(self, cluster: Cluster) -> None:
        if added := len(cluster.documents) - len(self.cluster.documents):
            self.tried.discard(self.name)
            self.notes.append(t("documents.added", n=added, all=len(cluster.documents)))
        if added and self.name in SAMPLES:  # it is the visitor's own now, and no longer fiction
            self._open(self.cluster, self.desk)
        self.revise(cluster)

    def _open(self, cluster: Cluster, desk: Desk | None = None, title: str = "") -> None:
        # Another tab's uploads are kept beside this one's, so a count would not do for a name.
        name = f"{UPLOAD}{time_ns():x}{title and ':'}{title}"
        self.clusters[name], self.desks[name] = cluster, desk or Desk()
        self.choose(name)

    def close(self, name: str) -> None:
        """An upload goes, with all its work. A sample only loses its corrections."""
        if name == self.name and name in SAMPLES:
            self.revise(self._sample(name))
        elif name == self.name:
            self.choose(next((other for other in reversed(self.own) if other != name), SAMPLES[0]))
        if name in self.clusters:
            forget_translations([self.clusters.pop(name)])
        if name not in SAMPLES:
            self.desks.pop(name, None)

    def cluster_names(self) -> dict[str, str]:
        """The clusters that this visitor can choose, with their titles."""
        titles = (_title(name) or _story(self.clusters[name]) for name in self.own)
        own = dict(zip(self.own, numbered(titles), strict=True))  # a list tells them by title alone
        return {name: t(f"sample.{name}") for name in SAMPLES} | own


@once_per_cluster
def _story(cluster: Cluster) -> str:
    return title_of(cluster.documents[0])[:TITLE_WIDTH]


def _texts(cluster: Cluster) -> list[str]:
    """All that a score depends on."""
    sentences = (sentence.text(cluster.language) for sentence in cluster.sentences)
    return [cluster.language, *sentences, *cluster.references_in_language]


def _title(name: str) -> str:
    return name.partition(":")[2]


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
