"""Which sentences may stand in a summary, and which pairs may not stand together."""

from statistics import median

import numpy as np
from scipy import sparse

from crosssum.arrays import Mask
from crosssum.cluster import Cluster
from crosssum.language.counts import word_counts
from crosssum.memo import once_per_cluster
from crosssum.selection.versions import sentence_sizes

# Two sentences tell the same fact if this share of the shorter one's content words is in both.
SAME_FACT = 0.7
SHORTEST_SHARE = 1 / 3  # of the median sentence
_BLOCK = 500  # sentences compared with all the others at once


def among(cluster: Cluster, sentences: list[int] | tuple[int, ...]) -> Mask:
    mask = np.zeros(len(cluster.sentences), dtype=bool)
    mask[list(sentences)] = True
    return mask


@once_per_cluster
def self_contained(cluster: Cluster) -> Mask:
    """The sentences that a reader can follow without the ones before them.

    One that is far shorter than the others would only fill a gap in the budget, and says little.
    """
    sizes = sentence_sizes(cluster, "chars")
    fewest = SHORTEST_SHARE * median(sizes)
    long = (index for index, size in zip(cluster.body, sizes, strict=True) if size >= fewest)
    return among(cluster, [index for index in long if cluster.sentences[index].stands_alone])


@once_per_cluster
def repeats(cluster: Cluster) -> sparse.csr_array:
    """For each sentence, those that tell its fact again."""
    body, has = np.array(cluster.body), word_counts(cluster, cluster.language).sentences.sign()
    sizes = np.maximum(has.sum(axis=1), 1)
    pairs = []
    for start in range(0, len(body), _BLOCK):
        shared = (has[start : start + _BLOCK] @ has.T).tocoo()
        rows, columns = shared.row + start, shared.col
        alike = shared.data / np.minimum(sizes[rows], sizes[columns]) >= SAME_FACT
        pairs.append(body[[rows[alike], columns[alike]]])
    found = np.hstack(pairs)
    shape = (len(cluster.sentences),) * 2
    return sparse.csr_array((np.ones(found.shape[1], dtype=bool), tuple(found)), shape=shape)
