"""The jobs that a visitor has started, each with what it was started on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from crosssum.cluster import Cluster, Language
from crosssum.experiments.sweep import Axes
from crosssum.experiments.trials import Corpus, Trial
from crosssum.experiments.tuning import Tried
from crosssum.settings import Settings
from crosssum.ui.compare.jobs import Job

Scope = Literal["cluster", "corpus"]


@dataclass
class CorpusUpload:
    language: Language
    job: Job[tuple[str, Cluster]]


@dataclass
class Evaluation:
    corpus: Corpus
    points: Sequence[Settings]
    measures: Sequence[str]
    job: Job[Trial]


@dataclass
class Sweep:
    corpus: Corpus
    axes: Axes
    measure: str
    base: Settings
    job: Job[Trial]


@dataclass
class Tuning:
    corpus: Corpus
    start: Settings
    measure: str
    job: Job[Tried]


@dataclass
class Work:
    upload: CorpusUpload | None = None
    evaluation: Evaluation | None = None
    # One for each scope: a quick try on one cluster must not throw away long work on a corpus.
    sweeps: dict[Scope, Sweep] = field(default_factory=dict)
    tunings: dict[Scope, Tuning] = field(default_factory=dict)


def scope_of(corpus: Corpus) -> Scope:
    return "cluster" if len(corpus) == 1 else "corpus"


_Started = TypeVar("_Started", CorpusUpload, Evaluation, Sweep, Tuning)


def supersede(old: _Started | None, new: _Started) -> _Started:
    """Stop `old`, whose place `new` takes."""
    if old:
        old.job.stop()
    return new
