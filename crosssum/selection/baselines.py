"""From a ranking of sentences to a summary that fits the budget."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from crosssum.cluster import Cluster, Sentence
from crosssum.language import english
from crosssum.language.rules import licensed_spans
from crosssum.selection.objective import Version
from crosssum.selection.problem import Preset, Problem
from crosssum.settings import Settings

# A baseline ignores F, but its summary is scored by it, with the paper's weights.
WHOLE_SENTENCES = Preset("paper", "none", local_search=False)

# Looking further for a sentence that fits would only find scraps.
MOST_MISSES = 10


class Baseline(NamedTuple):
    rank: Callable[[Cluster, Settings], Sequence[int]]
    uses: tuple[str, ...] = ()  # the parameters that `rank` reads
    compresses: bool = False


def fill(problem: Problem, baseline: Baseline, settings: Settings) -> list[Version]:
    """The pins, and then each sentence of the ranking that still fits."""
    allowed = {version.sentence: version for version in problem.table.versions}
    summary: list[Version] = []
    room, misses = problem.budget.limit, 0
    for index in dict.fromkeys([*problem.pinned, *baseline.rank(problem.cluster, settings)]):
        if (version := allowed.get(index)) is None:
            continue
        if baseline.compresses:
            dropped = english_deletions(problem.cluster.sentences[index])
            kept = problem.wishes.apply(index, set(version.kept) - dropped)
            version = problem.objective.version(index, kept or version.kept)
        if (cost := problem.cost([version])) <= room:
            summary.append(version)
            room -= cost
        elif summary:
            misses += 1
            if misses == MOST_MISSES:
                break
    return summary or [min(allowed.values(), key=lambda version: problem.cost([version]))]


def english_deletions(sentence: Sentence) -> set[int]:
    """Baseline(ENcomp): the phrases whose English a deletion rule would drop.

    The paper compressed the English with a parser and an ILP, and then translated it.
    """
    if not any(phrase.english for phrase in sentence.phrases):  # there is only one language
        return {phrase for span in sentence.deletions for phrase in range(span.start, span.stop)}
    spans = licensed_spans(sentence.text("en"), "en")
    starts = accumulate(map(len, english.tokens(sentence.text("en"))), initial=0)
    gone = {i for i, at in enumerate(starts) if any(s.start <= at < s.stop for s in spans)}
    return {n for n, p in enumerate(sentence.phrases) if p.english and gone.issuperset(p.english)}
