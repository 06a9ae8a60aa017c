"""Where a visitor stands on each page, and the jobs started there. None of it changes the summary."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

from crosssum.cluster import Language, Place
from crosssum.errors import Message
from crosssum.lab.systems import Corpus
from crosssum.lab.trials import Trial, run_trials
from crosssum.news.summary import Summary
from crosssum.settings import Settings
from crosssum.translation import forget_translations
from crosssum.ui.background import CLUSTER, CORPUS, Job, Lane
from crosssum.workspace.autosave import Outbox, Rating
from crosssum.workspace.brief import Brief

Choice = bool | float | str | list[str]  # what a plain widget holds
_Result = TypeVar("_Result")


@dataclass
class Widget:
    shows: object
    version: int = 0  # how often the server has replaced its value


@dataclass
class Playback:
    """The Optimum page's walk through the search."""

    step: int = 1
    is_playing: bool = False
    has_rested: bool = False  # on this step, so the timer may move on


@dataclass
class BriefEditor:
    """What surrounds the brief while it is edited."""

    shown: Brief | None = None
    revision: int = 0  # of the lines on the page
    earlier: list[Brief] = field(default_factory=list)  # for Undo
    unread_dates: list[str] = field(default_factory=list)  # as they stand in the sources' boxes
    languages: str = "zh"  # of a download: "zh", "en" or "both"
    file: dict[str, str] | None = None  # for the browser to save


@dataclass
class Autosave:
    """The dealings with the browser's storage."""

    token: str = field(default_factory=lambda: secrets.token_hex(4))  # tells a new visit to it
    link: dict[str, str] = field(default_factory=dict)  # that the visit began with
    outbox: Outbox = field(default_factory=Outbox)
    is_asking: bool = True  # for what it has stored
    holds_the_page: bool = False  # until that is back
    is_forgetting: bool = False
    last_edit: int = 0  # of the brief, as brief.js stamps it
    state: Literal["saved", "full", "off"] = "saved"


def new_rater() -> str:
    return f"rater-{secrets.token_hex(3)}"


@dataclass
class View:
    page: str = ""
    draws: int = 0  # of a whole page
    drawn: object = None  # what the page as a whole was drawn from: see `controls.inputs`
    # For a slider that changes only parts of the open page, the keys of those fragments.
    fragments: dict[str, tuple[str, ...]] = field(default_factory=dict)
    uploads: int = 0  # so far. An uploader is emptied by giving it a new key
    shown: tuple[list[str], list[str]] = ([], [])  # the errors and the notes on the page
    widgets: dict[str, Widget] = field(default_factory=dict)  # by key: see `bound`
    choices: dict[str, Choice] = field(default_factory=dict)  # by key: tabs and lists
    dialog: str | Place | None = None  # until it is dismissed, however often the page is drawn
    asked_about: Place | None = None  # the card whose Why is open
    is_asking: bool = False  # the concepts and the questions are open
    query: str = ""  # in the box that asks why not
    open_concept: str = ""
    wants_page: str = ""  # until it opens
    brief: BriefEditor = field(default_factory=BriefEditor)
    playback: Playback = field(default_factory=Playback)
    lesson: str = ""  # as it was last drawn
    ready: str = "first"  # the worked example that is open
    example: dict[str, Any] = field(default_factory=dict)  # the fields that were changed in it
    length_example: dict[str, Any] = field(default_factory=dict)  # likewise
    moment: int = 0  # of either example
    curve_point: tuple[str, int] = ("", 0)  # the method and the length of the clicked dot
    tuned: Settings | None = None  # the point that was chosen on the Tune page, to be looked at
    removed: list[Rating] = field(default_factory=list)  # with their rater, for Undo
    rater: str = field(default_factory=new_rater)
    ratings: list[Rating] = field(default_factory=list)


class CorpusUpload(NamedTuple):
    corpus: Corpus
    problems: Sequence[Message]


class Experiment(NamedTuple):
    corpus: Corpus
    points: Sequence[Settings]  # the first is where it started
    measures: Sequence[str]
    job: Job[Trial]
    axes: Mapping[str, Sequence[float]]  # of a sweep

    @property
    def language(self) -> Language:
        return language_of(self.corpus)

    def is_of(self, corpus: Corpus) -> bool:
        """A user's own summaries may have been added since, which changes none of its scores."""
        return list(self.corpus) == list(corpus) and all(
            own is other or replace(own, systems=other.systems) == other
            for own, other in zip(self.corpus.values(), corpus.values(), strict=True)
        )


@dataclass
class Work:
    """The jobs that a visitor has started, and what each was started on."""

    jobs: dict[str, Job[Any]] = field(default_factory=dict)  # by name
    strips: str = ""  # the last that were drawn
    strips_of: Summary | None = None  # for which their job was started
    upload: CorpusUpload | None = None
    experiments: dict[str, Experiment] = field(default_factory=dict)  # by their job's name

    def run(
        self,
        name: str,
        corpus: Corpus,
        points: Sequence[Settings],
        measures: Sequence[str],
        axes: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        trials = run_trials(corpus, points, measures, aside=True)
        job = self.keep(name, Job(trials, lane_for(len(corpus)), len(corpus) * len(points)))
        self.experiments[name] = Experiment(corpus, points, measures, job, axes or {})

    def close_corpus(self) -> None:
        forget_translations(self.upload.corpus.values() if self.upload else ())
        self.upload = None

    def keep(self, name: str, job: Job[_Result]) -> Job[_Result]:
        """The job that had this name is stopped."""
        if self.jobs.get(name) is not job:
            self.stop(name)
        self.jobs[name] = job
        return job

    def stop(self, name: str) -> None:
        if name in self.jobs:
            self.jobs[name].stop()


def scope_of(corpus: Corpus) -> str:
    """Each has its own jobs: a quick try on one cluster must not throw away long work on a corpus."""
    return "cluster" if len(corpus) == 1 else "corpus"


def lane_for(clusters: int) -> Lane:
    return CORPUS if clusters > 1 else CLUSTER


def language_of(corpus: Corpus) -> Language:
    return next(iter(corpus.values())).language
