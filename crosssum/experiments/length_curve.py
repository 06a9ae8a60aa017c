"""Length against rate-distortion (Ma and Nakagawa 2013, Figure 4)."""

from collections.abc import Sequence
from typing import NamedTuple

from crosssum.cluster import Cluster, once_per_cluster
from crosssum.evaluation.rate_distortion import LARGEST_SHARE, RateDistortion, rate_distortion
from crosssum.language.words import NATURAL_UNIT
from crosssum.selection.concepts import concepts_of
from crosssum.selection.linear import linear
from crosssum.selection.objective import make_version
from crosssum.selection.table import size

LONGEST = {"chars": 1200, "words": 650}


class Point(NamedTuple):
    length: int  # in the natural unit of the summary's language
    score: RateDistortion


@once_per_cluster
def linear_curve(cluster: Cluster) -> list[Point]:
    """A point for each sentence that the Linear system adds, while the measure holds."""
    unit, concepts = NATURAL_UNIT[cluster.language], concepts_of(cluster, "positional")
    summary, points = [], []
    for sentence in linear(cluster):
        summary.append(make_version(cluster, concepts, sentence))
        point = Point(size(cluster, summary, unit), rate_distortion(cluster, summary))
        if point.score.share > LARGEST_SHARE or point.length > LONGEST[unit]:
            break
        points.append(point)
    return points


def inner_minimum(points: Sequence[Point], beta: float = 1.0) -> Point | None:
    """The lowest point, unless it is at an end of the curve, where it tells nothing."""
    lowest = min(points, key=lambda point: point.score.total(beta), default=None)
    return lowest if lowest in points[1:-1] else None
