"""What lies along each slider, with the other settings fixed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.lab.rouge import rouge_for
from crosssum.news.length import length_for
from crosssum.news.methods import ignored, method_for
from crosssum.pipeline import cluster_for, run
from crosssum.settings import Settings

Kept = frozenset[tuple[int, int]]  # a summary's phrases, as indices of a sentence and in it


class Point(NamedTuple):
    name: str  # of the parameter
    value: float
    summary: int  # a hash, which points with one summary share
    change: float  # the share of this summary and the current one that is not in both
    rouge: float | None  # the F-measure of ROUGE-2, if there are references


def points(
    cluster: Cluster, places: Sequence[tuple[str, float]], settings: Settings
) -> Iterator[Point]:
    """One for each parameter's name and value, at the cost of at most one solve."""
    cut = cluster_for(cluster, method_for(settings))
    current, _ = _outcome(cluster, _essential(cluster, settings))
    for name, value in places:
        moved: dict[str, Any] = {name: value}
        kept, rouge = _outcome(cluster, _essential(cluster, replace(settings, **moved)))
        both = _size(cut, kept) + _size(cut, current)
        yield Point(name, value, hash(kept), _size(cut, kept ^ current) / max(both, 1), rouge)


def nearest_changes(strip: Sequence[Point], value: float) -> list[Point]:
    """The first point on each side of `value` at which the summary differs. `strip` ascends."""
    below = [point for point in strip if point.change and point.value < value]
    above = [point for point in strip if point.change and point.value > value]
    return below[-1:] + above[:1]


def _essential(cluster: Cluster, settings: Settings) -> Settings:
    """Values of γ and α that give the same budget then share one solve."""
    budget = settings.budget or length_for(cluster, settings.gamma, settings.alpha).budget
    fixed = replace(settings, budget=budget)
    return fixed.with_defaults_for(ignored(fixed))


@partial(once_per_cluster, most=2000)
def _outcome(cluster: Cluster, settings: Settings) -> tuple[Kept, float | None]:
    try:
        summary = run(cluster, settings)
    except InputError:  # such as a budget that nothing fits
        return frozenset(), None
    kept = frozenset((v.sentence, phrase) for v in summary.versions for phrase in v.kept)
    if not cluster.references_in_language:
        return kept, None
    return kept, rouge_for(cluster).score(summary.text, ["rouge-2"])["rouge-2"].f


def _size(cluster: Cluster, kept: Kept) -> int:
    return sum(len(cluster.sentences[sentence].phrases[n].text) for sentence, n in kept)
