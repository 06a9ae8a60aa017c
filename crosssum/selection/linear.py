"""The Linear system (Ma and Wan 2010, as Ma and Nakagawa use it): rebuild the cluster's word
counts from a few sentences, with weights that are never negative."""

from collections.abc import Iterator

import numpy as np

from crosssum.cluster import Cluster
from crosssum.language.counts import unit_rows, word_counts


def linear(cluster: Cluster) -> Iterator[int]:
    """Sentences in the order of choice: each is the one nearest to what is still unexplained."""
    from scipy.optimize import nnls  # slow to import, and not always needed

    counts = word_counts(cluster, cluster.language).sentences
    sentences, target = unit_rows(counts), counts.sum(axis=0)
    target = residual = target / max(np.linalg.norm(target), 1e-12)
    chosen: list[int] = []
    while len(chosen) < len(cluster.body):
        closeness = sentences @ residual
        closeness[chosen] = -np.inf
        chosen.append(int(closeness.argmax()))
        yield cluster.body[chosen[-1]]
        basis = sentences[chosen]
        words = np.unique(basis.indices)  # the other words' error does not depend on the weights
        if len(words):
            weights, _ = nnls(basis[:, words].toarray().T, target[words])
            residual = target - weights @ basis
