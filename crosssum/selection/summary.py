"""A finished summary: its clean text, and for each phrase what happened to it and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from crosssum.cluster import Cluster, Place, Sentence
from crosssum.language.mending import mend
from crosssum.length.choice import Length
from crosssum.selection.problem import Problem
from crosssum.selection.search import Search
from crosssum.selection.versions import Version, size
from crosssum.settings import Budget, Settings, Unit


@dataclass(frozen=True)
class SummaryPhrase:
    text: str
    kept: bool
    score: float  # kept: what F would lose without it. Dropped: what its span would add to F.
    reason: str | None  # a rule's name, "density" (Algorithm 2), "free" (the ILP) or "user"


@dataclass(frozen=True)
class SummarySentence:
    text: str  # clean
    place: Place
    source: Sentence = field(repr=False)
    phrases: tuple[SummaryPhrase, ...] = field(repr=False)


@dataclass(frozen=True)
class Summary:
    text: str
    objective: float
    budget: Budget
    notes: tuple[str, ...]
    settings: Settings = field(repr=False)
    versions: tuple[Version, ...] = field(repr=False)  # in reading order
    problem: Problem = field(repr=False, compare=False)
    search: Search | None = field(repr=False, compare=False)  # of a phrase-based method
    chosen_length: Length | None = field(repr=False)  # if no budget was given

    def size(self, unit: Unit | None = None) -> int:
        """The length, in the budget's unit unless another is given."""
        return size(self.problem.cluster, self.versions, unit or self.budget.unit)

    @cached_property
    def sentences(self) -> tuple[SummarySentence, ...]:
        return explain(self.problem, self.versions, self.search is not None)


def clean_sentence(cluster: Cluster, version: Version) -> str:
    phrases = [phrase.text for phrase in cluster.sentences[version.sentence].phrases]
    return mend(phrases, version.kept, cluster.language)


def clean_text(cluster: Cluster, versions: Sequence[Version]) -> str:
    space = " " if cluster.language == "en" else ""
    return space.join(clean_sentence(cluster, version) for version in versions)


def explain(
    problem: Problem, summary: Sequence[Version], searched: bool = True
) -> tuple[SummarySentence, ...]:
    cluster = problem.cluster
    return tuple(
        SummarySentence(
            clean_sentence(cluster, version),
            cluster.places[version.sentence],
            cluster.sentences[version.sentence],
            _explain_phrases(problem, version, summary, searched),
        )
        for version in summary
    )


def _explain_phrases(
    problem: Problem, version: Version, summary: Sequence[Version], searched: bool
) -> tuple[SummaryPhrase, ...]:
    phrases, kept = problem.cluster.sentences[version.sentence].phrases, set(version.kept)

    def reason(phrase: int) -> str | None:
        if phrase in kept:
            return "user" if phrase in problem.candidates.keep.get(version.sentence, ()) else None
        why = problem.candidates.reason(version, phrase)
        return "free" if why == "density" and not searched else why

    # A phrase is scored by reversing its fate, with that of its neighbours who share its reason.
    reasons = list(map(reason, range(len(phrases))))
    runs = [set(run) for _, run in groupby(range(len(phrases)), lambda p: (p in kept, reasons[p]))]
    altered = [
        tuple(sorted(kept ^ (run if reasons[p] else {p}))) for run in runs for p in sorted(run)
    ]
    cuts = [Version(version.sentence, cut) for cut in {version.kept, *altered} if cut]
    worth = problem.objective.worth(problem.counts([v for v in summary if v is not version]))
    gains = problem.objective.gains(problem.concepts.table(cuts), worth).tolist()
    gain = {(): 0.0} | {cut.kept: value for cut, value in zip(cuts, gains, strict=True)}

    def score(phrase: int) -> float:
        change: float = gain[altered[phrase]] - gain[version.kept]
        return -change if phrase in kept else change

    return tuple(
        SummaryPhrase(phrase.text, p in kept, score(p), reasons[p])
        for p, phrase in enumerate(phrases)
    )
