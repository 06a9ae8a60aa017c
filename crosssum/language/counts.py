"""Sentences and documents as counts of their content words."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.cluster import Cluster, Language, Sentence
from crosssum.language.words import counted_forms, is_stop, tokens
from crosssum.memo import once_per_cluster


class Counts(NamedTuple):
    sentences: sparse.csr_array  # a row for each of `cluster.body`
    documents: sparse.csr_array  # a row for each of `cluster.articles`
    vocabulary: dict[str, int]


def words_of(sentence: Sentence, language: Language, cluster: Cluster) -> tuple[str, ...]:
    if language == cluster.language:
        return tuple(word for phrase in sentence.phrases for word in phrase.words)
    return counted_forms(tokens(sentence.text(language), language))


@once_per_cluster
def word_counts(cluster: Cluster, language: Language) -> Counts:
    vocabulary: dict[str, int] = {}
    columns: list[int] = []
    values: list[int] = []
    row_ends = [0]
    for index in cluster.body:
        words = words_of(cluster.sentences[index], language, cluster)
        for word, count in Counter(word for word in words if not is_stop(word)).items():
            columns.append(vocabulary.setdefault(word, len(vocabulary)))
            values.append(count)
        row_ends.append(len(columns))
    shape = (len(cluster.body), max(len(vocabulary), 1))
    sentences = sparse.csr_array((values, columns, row_ends), shape=shape, dtype=float)
    article_ends = np.cumsum([0, *map(len, cluster.articles)])
    membership = sparse.csr_array((np.ones(shape[0]), np.arange(shape[0]), article_ends))
    return Counts(sentences, membership @ sentences, vocabulary)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    norms = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(norms, 1e-12)) @ matrix)
