"""What lies along each slider, with the other settings fixed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.news.length import length_for
from crosssum.news.methods import ignored
from crosssum.pipeline import run
from crosssum.settings import Settings

Phrases = frozenset[tuple[int, int, int]]  # of a summary: a sentence, a phrase, and its length


def differences(
    cluster: Cluster, places: Sequence[tuple[str, float]], settings: Settings
) -> Iterator[float]:
    """For each parameter's name and value, the share of its summary and the present one that is not in both."""
    present = _phrases(cluster, _essential(cluster, settings))
    for name, value in places:
        moved: dict[str, Any] = {name: value}
        other = _phrases(cluster, _essential(cluster, replace(settings, **moved)))
        yield _size(other ^ present) / max(_size(other) + _size(present), 1)


def _essential(cluster: Cluster, settings: Settings) -> Settings:
    """Values of γ and α that give the same budget then share one solve."""
    budget = settings.budget or length_for(cluster, settings.gamma, settings.alpha).budget
    fixed = replace(settings, budget=budget)
    return fixed.with_defaults_for(ignored(fixed))


@partial(once_per_cluster, most=2000)
def _phrases(cluster: Cluster, settings: Settings) -> Phrases:
    try:
        summary = run(cluster, settings)
    except InputError:  # such as a budget that nothing fits
        return frozenset()
    sentences = summary.problem.cluster.sentences
    kept = ((index, n) for index, own in summary.versions for n in own)
    return frozenset((index, n, len(sentences[index].phrases[n].text)) for index, n in kept)


def _size(phrases: Phrases) -> int:
    return sum(length for *_, length in phrases)
