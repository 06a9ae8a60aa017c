"""A finished summary: its clean text, and for each phrase what happened to it and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, chain, groupby

from crosssum.cluster import Cluster, Place, Sentence
from crosssum.language import english
from crosssum.language.mending import mend
from crosssum.language.rules import ALWAYS_DROPPED, licensed_spans
from crosssum.length.choice import Length
from crosssum.selection.problem import Problem
from crosssum.selection.search import Search
from crosssum.selection.spelling import SpelledConcept, spelled
from crosssum.selection.versions import Version, size, whole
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

    @cached_property
    def concepts(self) -> tuple[SpelledConcept, ...]:
        """All that have a weight, heaviest first. What they earn, with η · distortion, is F."""
        problem, weights = self.problem, self.problem.objective.weights
        counts = problem.counts(self.versions)
        earned = weights * problem.objective.series(counts)
        found = (
            replace(spelled(problem.cluster, concept, weight), count=count, earned=points)
            for concept, weight, count, points in zip(
                problem.concepts.listed,
                weights.tolist(),
                counts.tolist(),
                earned.tolist(),
                strict=True,
            )
        )
        return tuple(sorted(found, key=lambda concept: -concept.weight))

    @property
    def distortion(self) -> float:
        """The English words jumped over, in all."""
        return self.problem.concepts.totals(self.versions)[1]

    @cached_property
    def english(self) -> str:
        """The English of what was kept, where the articles have some."""
        return " ".join(
            filter(None, (english_sentence(self.problem.cluster, v) for v in self.versions))
        )

    @cached_property
    def rate(self) -> float:
        """What a unit of the budget earns in the thinnest sentence, which would have to make room."""
        objective, table = self.problem.objective, self.problem.concepts.table(self.versions)
        counts, jumps = table.counts.toarray(), table.distortion
        without = objective.value(counts.sum(axis=0) - counts, jumps.sum() - jumps)
        return float(((self.objective - without) / table.sizes[self.budget.unit]).min())


def english_sentence(cluster: Cluster, version: Version) -> str:
    """Word links are too loose to cut English by. So it is cut by its own rules, where a span of
    theirs has lost all its Chinese."""
    sentence = cluster.sentences[version.sentence]
    if cluster.language == "en" or not (text := sentence.text("en")):
        return clean_sentence(cluster, version) if sentence.english else ""
    tokens = english.tokens(text)
    starts = list(accumulate(map(len, tokens), initial=0))
    linked = {
        i: n in version.kept for n, phrase in enumerate(sentence.phrases) for i in phrase.english
    }
    gone: set[int] = set()
    for span in licensed_spans(text, "en"):
        inside = [i for i in range(len(tokens)) if span.start <= starts[i] < span.stop]
        fates = [
            linked[i] for i in inside if i in linked and not english.is_stop(tokens[i].strip())
        ]
        if span.rule in ALWAYS_DROPPED or (fates and not any(fates)):
            gone.update(inside)
    return mend(tokens, [i for i in range(len(tokens)) if i not in gone], "en") if gone else text


def clean_sentence(cluster: Cluster, version: Version) -> str:
    phrases = [phrase.text for phrase in cluster.sentences[version.sentence].phrases]
    return mend(phrases, version.kept, cluster.language)


def clean_text(cluster: Cluster, versions: Sequence[Version]) -> str:
    space = " " if cluster.language == "en" else ""
    return space.join(clean_sentence(cluster, version) for version in versions)


def explain(
    problem: Problem, summary: Sequence[Version], searched: bool = True
) -> tuple[SummarySentence, ...]:
    """A phrase is scored by reversing its fate, with that of its neighbours who share its reason."""
    cluster, objective = problem.cluster, problem.objective
    reasons = [_reasons(problem, version, searched) for version in summary]
    reversals = list(map(_reversals, summary, reasons))
    cuts = list(dict.fromkeys(cut for cut in chain(summary, *reversals) if cut.kept))
    table = problem.concepts.table(cuts)
    own = table.counts[: len(summary)].toarray()
    gains = objective.gains(table, objective.worth(own.sum(axis=0) - own))  # without each in turn

    explained = []
    for number, version in enumerate(summary):
        gain, sentence = (
            dict(zip(cuts, gains[number].tolist(), strict=True)),
            cluster.sentences[version.sentence],
        )
        phrases = []
        for p, (phrase, cut) in enumerate(zip(sentence.phrases, reversals[number], strict=True)):
            change, is_kept = gain.get(cut, 0.0) - gain[version], p in version.kept
            phrases.append(
                SummaryPhrase(
                    phrase.text, is_kept, -change if is_kept else change, reasons[number][p]
                )
            )
        place = cluster.places[version.sentence]
        explained.append(
            SummarySentence(clean_sentence(cluster, version), place, sentence, tuple(phrases))
        )
    return tuple(explained)


def _reasons(problem: Problem, version: Version, searched: bool) -> list[str | None]:
    def reason(phrase: int) -> str | None:
        if phrase in version.kept:
            return "user" if phrase in problem.candidates.keep.get(version.sentence, ()) else None
        why = problem.candidates.reason(version, phrase)
        return "free" if why == "density" and not searched else why

    return list(map(reason, whole(problem.cluster, version.sentence).kept))


def _reversals(version: Version, reasons: list[str | None]) -> list[Version]:
    kept = set(version.kept)
    runs = (set(run) for _, run in groupby(range(len(reasons)), lambda p: (p in kept, reasons[p])))
    flipped = (kept ^ (run if reasons[p] else {p}) for run in runs for p in sorted(run))
    return [Version(version.sentence, tuple(sorted(phrases))) for phrases in flipped]
