"""Many versions as the rows of one sparse matrix, so that all their gains are one product."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crosssum.arrays import Floats
from crosssum.cluster import Cluster
from crosssum.language.words import count_chars
from crosssum.memo import once_per_cluster
from crosssum.selection.objective import Objective, Version
from crosssum.settings import Unit


@once_per_cluster
def phrase_sizes(cluster: Cluster, unit: Unit) -> list[list[int]]:
    """Each phrase's length in characters or in words."""
    if unit == "chars":
        return [[count_chars(p.text) for p in s.phrases] for s in cluster.sentences]
    if cluster.language == "en":
        return [[len(p.text.split()) for p in s.phrases] for s in cluster.sentences]
    return [[len(p.words) for p in s.phrases] for s in cluster.sentences]


def size(cluster: Cluster, versions: Sequence[Version], unit: Unit) -> int:
    if unit == "sentences":
        return len(versions)
    sizes = phrase_sizes(cluster, unit)
    return sum(sizes[version.sentence][index] for version in versions for index in version.kept)


class Table:
    def __init__(self, cluster: Cluster, concept_count: int, versions: Sequence[Version]) -> None:
        self.versions = versions
        self.sentences = np.array([version.sentence for version in versions], dtype=np.intp)
        self.distortion = np.array([version.distortion for version in versions])
        self._cluster = cluster
        self._sizes: dict[Unit, Floats] = {}
        columns = np.fromiter(chain.from_iterable(v.concepts for v in versions), dtype=np.int32)
        row_ends = np.cumsum([0, *(len(version.concepts) for version in versions)])
        self.counts = sparse.csr_array(
            (np.ones(len(columns), dtype=np.intp), columns, row_ends),
            shape=(len(versions), concept_count),
        )
        self.counts.sum_duplicates()

    @cached_property
    def concepts(self) -> list[NDArray[np.intp]]:
        """Each version's concepts, ready to index with."""
        return [np.array(version.concepts, dtype=np.intp) for version in self.versions]

    def sizes(self, unit: Unit) -> Floats:
        if unit not in self._sizes:
            sizes = [size(self._cluster, [version], unit) for version in self.versions]
            self._sizes[unit] = np.array(sizes, dtype=float)
        return self._sizes[unit]

    def gains(self, objective: Objective) -> Callable[[Floats], Floats]:
        """A function from the concepts' worth to every row's gain, column by column."""
        counts = self.counts
        # A concept that occurs k times in one version earns 1 + d + … + d^(k−1) of its worth.
        series = np.cumsum(objective.d ** np.arange(counts.data.max(initial=1)))
        damped = sparse.csr_array(
            (series[counts.data - 1], counts.indices, counts.indptr), shape=counts.shape
        )
        penalty = objective.eta * self.distortion
        return lambda worth: ((damped @ worth).T + penalty).T
