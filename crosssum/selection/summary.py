"""A finished summary: its clean text, and for each phrase what happened to it and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from crosssum.cluster import Cluster, Place, Sentence
from crosssum.language.mending import mend
from crosssum.length.choice import Length
from crosssum.selection.objective import Version
from crosssum.selection.problem import Problem
from crosssum.selection.search import Search
from crosssum.selection.table import size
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
    objective, wishes, index = problem.objective, problem.wishes, version.sentence
    sentence, kept = problem.cluster.sentences[index], set(version.kept)
    worth = objective.worth([other for other in summary if other is not version])
    forced = wishes.keep.get(index, set()) | wishes.drop.get(index, set())
    gain = objective.gain(version, worth)

    def change(phrases: set[int]) -> float:
        return objective.gain(objective.version(index, phrases), worth) - gain

    def reason(phrase: int) -> str | None:
        if phrase in forced:
            return "user"
        if phrase in kept:
            return None
        if problem.preset.deletions == "none":
            return "english-rule"  # of the methods without deletions, only Baseline(ENcomp) cuts
        if problem.preset.deletions == "algorithm-2":
            return "density" if searched else "free"
        applied = [d for d in sentence.deletions if kept.isdisjoint(range(d.start, d.stop))]
        covering = [d for d in applied if d.start <= phrase < d.stop]
        return max(covering, key=lambda d: d.stop - d.start).rule if covering else "user"

    explained = []
    for (is_kept, why), run in groupby(
        range(len(sentence.phrases)), lambda p: (p in kept, reason(p))
    ):
        span = list(run)
        added = 0.0 if is_kept else change(kept.union(span))
        for phrase in span:
            score = -change(kept - {phrase}) if is_kept else added
            explained.append(SummaryPhrase(sentence.phrases[phrase].text, is_kept, score, why))
    return tuple(explained)
