"""Finds, in a cluster, the cases that show an idea best. The lessons are built on them."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.language.words import is_stop
from crosssum.memo import once_per_cluster
from crosssum.pipeline import Optimum, optimum_from, summarize
from crosssum.selection.concepts import Concept
from crosssum.selection.objective import distortion
from crosssum.selection.summary import Summary
from crosssum.settings import Budget


class Repeated(NamedTuple):
    word: str
    weight: float
    count_in_summary: int


def jumps(cluster: Cluster, sentence: int) -> list[int]:
    return [distortion(*pair) for pair in pairwise(cluster.sentences[sentence].phrases)]


def most_reordered(cluster: Cluster) -> int:
    return max(cluster.body, key=lambda sentence: sum(jumps(cluster, sentence)))


def longest_with_a_rule(cluster: Cluster) -> int:
    cuttable = [index for index in cluster.body if cluster.sentences[index].deletions]
    return max(cuttable, key=lambda index: len(cluster.sentences[index].phrases))


def commonest_word(summary: Summary) -> Repeated:
    """The content word that the cluster uses most, as the summary counts it."""
    cluster, concepts = summary.problem.cluster, summary.problem.objective.concepts
    words = (
        w for i in cluster.body for phrase in cluster.sentences[i].phrases for w in phrase.words
    )
    [(word, _)] = Counter(word for word in words if not is_stop(word)).most_common(1)
    number = concepts.number[Concept((word,))]
    count = sum(version.concepts.count(number) for version in summary.versions)
    return Repeated(word, float(concepts.weights[number]), count)


@once_per_cluster
def greedy_and_best(cluster: Cluster, budgets: range) -> dict[int, tuple[Summary, Optimum]]:
    """`pbes` and its optimum, at each budget in characters that some sentence fits."""
    found = {}
    for limit in budgets:
        with suppress(InputError):
            greedy = summarize(cluster, "pbes", Budget(limit))
            found[limit] = greedy, optimum_from(greedy)
    return found
