"""A finished summary: its clean text, and for each phrase what happened to it and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from html import escape
from itertools import groupby
from typing import Literal

import numpy as np

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language, Place, Sentence
from crosssum.engine.arrays import Ints
from crosssum.engine.problem import Span
from crosssum.engine.text import Version, greyed
from crosssum.news.length import Length
from crosssum.news.problem import ClusterProblem, Search
from crosssum.news.spelling import SpelledConcept, spelled
from crosssum.news.story import facts_of
from crosssum.news.versions import size, whole
from crosssum.settings import Budget, Settings, Unit
from crosssum.text.cutting import mend, source_words
from crosssum.text.dates import Entry, date_label, timeline


@dataclass(frozen=True)
class SummaryPhrase:
    text: str
    kept: bool
    score: float  # kept: what F would lose without it. Dropped: what its span would add to F.
    reason: str | None  # a rule's name, "own", "density" (Algorithm 2), "free" (the ILP) or "user"


@dataclass(frozen=True)
class SummarySentence:
    text: str  # clean
    place: Place
    date: str | None  # of its article: 2031-05-09, or --05-09 if that names no year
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
    problem: ClusterProblem = field(repr=False, compare=False)
    search: Search | None = field(repr=False, compare=False)  # of a phrase-based method
    chosen_length: Length | None = field(repr=False)  # if no budget was given

    def size(self, unit: Unit | None = None) -> int:
        """The length, in the budget's unit unless another is given."""
        return size(self.problem.cluster, self.versions, unit or self.budget.unit)

    @cached_property
    def sentences(self) -> tuple[SummarySentence, ...]:
        counts = self.problem.counts(self.versions)
        return tuple(_explained(self, counts, version) for version in self.versions)

    @cached_property
    def concepts(self) -> tuple[SpelledConcept, ...]:
        """All that have a weight, heaviest first. What they earn, with η · distortion, is F."""
        problem, weights = self.problem, self.problem.objective.weights
        counts = problem.counts(self.versions)
        earned = problem.objective.earned(counts)
        rows = zip(problem.text.concepts, weights.tolist(), counts.tolist(), earned, strict=True)
        found = (
            replace(spelled(problem.cluster, concept, weight), count=count, earned=float(points))
            for concept, weight, count, points in rows
        )
        return tuple(sorted(found, key=lambda concept: -concept.weight))

    @property
    def distortion(self) -> float:
        """The English words jumped over, in all."""
        return self.problem.text.totals(self.versions)[1]

    def timeline(self, language: Language | None = None) -> list[Entry]:
        """The text under its dates. In English it is that of what was kept, where there is some."""
        cluster = self.problem.cluster
        told = english_sentence if language == "en" else clean_sentence
        chosen = ((facts_of(cluster)[version.sentence], version) for version in self.versions)
        sentences = ((own.when.date, own.place.document, told(cluster, v)) for own, v in chosen)
        return timeline(sentences, language or cluster.language)

    def _repr_html_(self) -> str:
        """For a notebook. The classes keep MathJax from reading prices as a formula."""
        language, rows = self.problem.cluster.language, ""
        for s in self.sentences:
            date = date_label(s.date, language) if s.date else ""
            source = escape(s.source.text("en")) * (language == "zh")
            phrases = "".join(greyed(phrase.text, phrase.kept) for phrase in s.phrases)
            rows += f'<p lang="{language}"><b>{date}</b> {phrases}<br><small>{source}</small></p>'
        about = f"{self.size()} of {self.budget}; F = {self.objective:.1f}. {' '.join(self.notes)}"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{rows}<p><i>{escape(about)}</i></p></div>'
        )

    @cached_property
    def rate(self) -> float:
        """What a unit of the budget earns in the thinnest sentence, which would have to make room."""
        problem, counts = self.problem, self.problem.counts(self.versions)
        gains = (_gains_in_place_of(problem, counts, v, [])[v] for v in self.versions)
        return min(g / problem.cost([v]) for g, v in zip(gains, self.versions, strict=True))


def kept_share(summary: Summary) -> float:
    """Of the chosen sentences' characters."""
    cluster = summary.problem.cluster
    uncut = [whole(cluster, version.sentence) for version in summary.versions]
    return summary.size("chars") / size(cluster, uncut, "chars")


def english_sentence(cluster: Cluster, version: Version) -> str:
    """The English that is not grey beside this version."""
    sentence = cluster.sentences[version.sentence]
    if cluster.language == "en" or not sentence.english:
        return clean_sentence(cluster, version) if sentence.english else ""
    words = source_words(sentence, version.kept)
    kept = [number for number, word in enumerate(words) if not word.dropped]
    if len(kept) == len(words):
        return sentence.english
    return mend([word.text for word in words], kept, "en") if kept else ""


@partial(once_per_cluster, most=1024)  # most sentences outlast a slider's move
def clean_sentence(cluster: Cluster, version: Version) -> str:
    phrases = [phrase.text for phrase in cluster.sentences[version.sentence].phrases]
    return mend(phrases, version.kept, cluster.language)


def clean_text(cluster: Cluster, versions: Sequence[Version]) -> str:
    space = " " if cluster.language == "en" else ""
    return space.join(clean_sentence(cluster, version) for version in versions)


def _explained(summary: Summary, counts: Ints, version: Version) -> SummarySentence:
    """A phrase is scored by reversing its fate, with that of its neighbours who share its reason."""
    cluster, index, kept = summary.problem.cluster, version.sentence, set(version.kept)
    sentence, reasons = cluster.sentences[index], _reasons(summary, version)
    runs = (set(run) for _, run in groupby(range(len(reasons)), lambda p: (p in kept, reasons[p])))
    flipped = (kept ^ (run if reasons[p] else {p}) for run in runs for p in sorted(run))
    reversals = [Version(index, tuple(sorted(phrases))) for phrases in flipped]
    gain = _gains_in_place_of(summary.problem, counts, version, reversals)
    phrases = []
    for p, phrase in enumerate(sentence.phrases):
        change = gain.get(reversals[p], 0.0) - gain[version]
        score = -change if p in kept else change
        phrases.append(SummaryPhrase(phrase.text, p in kept, score, reasons[p]))
    text, date = clean_sentence(cluster, version), facts_of(cluster)[index].when.date
    return SummarySentence(text, cluster.places[index], date, sentence, tuple(phrases))


def _gains_in_place_of(
    problem: ClusterProblem, counts: Ints, version: Version, cuts: Sequence[Version]
) -> dict[Version, float]:
    """What each cut would add to the summary that has these `counts`, were `version` not in it."""
    cuts = list(dict.fromkeys([version, *(cut for cut in cuts if cut.kept)]))
    table = problem.text.table(cuts)
    own = table.concepts[table.holders == 0]
    np.subtract.at(counts, own, 1)  # and put back: a copy for each sentence would be quadratic
    gains = problem.objective.gains(table, counts)
    np.add.at(counts, own, 1)
    return dict(zip(cuts, gains.tolist(), strict=True))


def _reasons(summary: Summary, version: Version) -> list[str | None]:
    problem, index = summary.problem, version.sentence
    spans = problem.method.spans(problem.cluster.sentences[index])
    gone = [span for span in spans if not Span(index, span.start, span.stop).is_in(version)]
    asked = {p for s, own in problem.demands.wanted if s == index for p in own}

    def reason(phrase: int) -> str | None:
        if phrase in version.kept:
            return "user" if phrase in asked and (index, phrase) in problem.rules.forced else None
        if problem.rules.forced.get((index, phrase)) is False:
            return "user"
        if problem.method.compress:
            return "density" if summary.search or index in problem.rules.cuts else "free"
        covering = [span for span in gone if span.start <= phrase < span.stop]
        return max(covering, key=lambda span: span.stop - span.start).rule if covering else "user"

    return list(map(reason, whole(problem.cluster, index).kept))


Change = Literal["entered", "left", "recut"]


def changes(old: Summary, new: Summary) -> dict[Place, Change]:
    """How two summaries differ. A sentence that is in both, with the same phrases, is not listed."""
    before = {old.problem.cluster.places[index]: kept for index, kept in old.versions}
    after = {new.problem.cluster.places[index]: kept for index, kept in new.versions}
    found: dict[Place, Change] = {place: "left" for place in before if place not in after}
    for place, kept in after.items():
        if before.get(place) != kept:
            found[place] = "recut" if place in before else "entered"
    return found
