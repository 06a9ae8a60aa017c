"""The objective, made small enough to look at: the heaviest words and names, and the rest in sums."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from crosssum.arrays import Floats, Ints
from crosssum.cluster import Cluster
from crosssum.language.words import is_stop
from crosssum.memo import once_per_cluster
from crosssum.selection.concepts import Concept, Concepts
from crosssum.selection.problem import Problem
from crosssum.selection.spelling import spelled
from crosssum.selection.versions import Version, whole

ROWS = 25
FEWEST_MENTIONS = 3  # of a name
ONE_NAME = 0.65  # two words are one name if they stand together this share of the time

Kind = Literal["word", "lighter", "pairs", "function"]


class Row(NamedTuple):
    kind: Kind  # all but "word" fold many concepts into one row
    text: str
    english: str
    concepts: Ints
    weight: float


class Bar(NamedTuple):
    row: Row
    shares: tuple[float, ...]  # what its first mention earned, its second, and so on

    @property
    def earned(self) -> float:
        return sum(self.shares)


def bars(problem: Problem, summary: Sequence[Version]) -> list[Bar]:
    """With the distortion, they add up to F."""
    counts, weights = problem.counts(summary), problem.objective.weights
    rows, row_of = rows_of(problem.cluster, problem.concepts)
    used = np.flatnonzero(counts)
    earned = [
        share * np.bincount(row_of[used], weights[used] * (counts[used] > n), len(rows))
        for n, share in enumerate(problem.objective.shares(counts.max(initial=0)))
    ]
    by_row = np.reshape(earned, (-1, len(rows))).T.tolist()
    return [Bar(row, tuple(filter(None, own))) for row, own in zip(rows, by_row, strict=True)]


def gain_by_row(
    problem: Problem, summary: Sequence[Version], added: Version
) -> list[tuple[Row, float]]:
    """What a version would earn from each row, words first and the largest first."""
    pairs = zip(bars(problem, summary), bars(problem, [*summary, added]), strict=True)
    gains = [
        (new.row, new.earned - old.earned) for old, new in pairs if new.earned > old.earned + 1e-9
    ]
    return sorted(gains, key=lambda pair: (pair[0].kind != "word", -pair[1]))


def rows_in_phrases(problem: Problem, sentence: int) -> list[list[int]]:
    """For each of a sentence's phrases, the word rows that it has."""
    rows, row_of = rows_of(problem.cluster, problem.concepts)
    inside, first = problem.concepts.inside, problem.concepts.phrases.first
    ends = inside.indptr[first[sentence] : first[sentence + 1] + 1].tolist()
    found = (row_of[inside.indices[start:stop]].tolist() for start, stop in pairwise(ends))
    return [sorted({number for number in own if rows[number].kind == "word"}) for own in found]


def best_with(problem: Problem, summary: Sequence[Version], row: Row) -> list[int]:
    """The other sentences with this row's words that would add most for their length, usable ones first."""
    table, chosen = problem.candidates.first_offer, {version.sentence for version in summary}
    gains: Floats = problem.objective.gains(table, problem.objective.worth(problem.counts(summary)))
    having = np.flatnonzero(table.counts[:, row.concepts].sum(axis=1))
    density = gains[having] / table.sizes["chars"][having]
    order = np.lexsort((-density, ~problem.eligible[table.sentences[having]]))
    found = dict.fromkeys(table.sentences[having[order]].tolist())
    return [sentence for sentence in found if sentence not in chosen][:3]


@once_per_cluster
def rows_of(cluster: Cluster, concepts: Concepts) -> tuple[list[Row], Ints]:
    """The rows, and the row of each concept."""
    is_function = np.array([all(map(is_stop, c.words)) for c in concepts.listed], dtype=bool)
    groups = _names(cluster, concepts, np.flatnonzero(~is_function & ~concepts.is_bigram))
    groups.sort(key=lambda group: -concepts.weights[group[1]].sum())
    rows = []
    for words, members in groups[:ROWS]:
        name = spelled(cluster, Concept(words), float(concepts.weights[members].sum()))
        rows.append(Row("word", name.text, name.english, np.array(members), name.weight))
    row_of = len(rows) + np.where(is_function, 2, concepts.is_bigram)
    for number, row in enumerate(rows):
        row_of[row.concepts] = number
    folded: tuple[Kind, ...] = ("lighter", "pairs", "function")
    for number, kind in enumerate(folded, start=len(rows)):
        own = np.flatnonzero(row_of == number)
        rows.append(Row(kind, "", "", own, float(concepts.weights[own].sum())))
    return rows, row_of


def _names(
    cluster: Cluster, concepts: Concepts, singles: Ints
) -> list[tuple[tuple[str, ...], list[int]]]:
    """Words that nearly always stand together are joined, with the bigrams between them."""
    mentions, _ = concepts.totals([whole(cluster, index) for index in cluster.body])
    groups = {n: (concepts.listed[n].words, [n]) for n in singles.tolist()}
    group_of = {words: n for n, (words, _) in groups.items() if len(words) == 1}
    for pair in np.flatnonzero(concepts.is_bigram & (mentions >= FEWEST_MENTIONS)).tolist():
        left, right = ((word,) for word in concepts.listed[pair].words)
        if (
            left in group_of
            and right in group_of
            and (a := group_of[left]) != (b := group_of[right])
        ):
            apart = max(mentions[concepts.number[Concept(word)]] for word in (left, right))
            meet = groups[a][0][-1:] == left and groups[b][0][:1] == right
            if meet and mentions[pair] >= ONE_NAME * apart:
                words, members = groups.pop(b)
                groups[a] = groups[a][0] + words, [*groups[a][1], *members, pair]
                group_of |= {(word,): a for word in words}
    return list(groups.values())
