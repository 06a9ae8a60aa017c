"""Which pairs of sentences tell one fact, also in other words.

Each sentence is a set of stems weighted by the fourth root of idf, in English where there is some. It is taken both
whole and cut as short as the rules allow, since a summary may have either. Two sentences
that give the same rare figure tell one fact too.
"""

from collections.abc import Collection, Hashable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from crosssum.cluster import Cluster
from crosssum.language import english
from crosssum.language.counts import unit_rows, words_of
from crosssum.language.numbers import numbers
from crosssum.language.words import counted_forms, is_stop
from crosssum.memo import once_per_cluster
from crosssum.selection.figures import updates
from crosssum.selection.figures import updates

SAME_FACT = 0.3  # a cosine
FEWEST_SHARED = 2  # words
RARE = 0.08  # of the sentences. A figure that more of them give is a name: "the 15 sailors".
_BLOCK = 1000  # rows compared with all the others at once


@once_per_cluster
def repeats(cluster: Cluster) -> sparse.csr_array:
    """For each sentence, those that tell its fact again."""
    body = np.array(cluster.body)
    has = _matrix([words for index in cluster.body for words in _whole_and_cut(cluster, index)])
    idf = np.log((len(body) + 1) / np.maximum(has[::2].sum(axis=0), 1))
    vectors = unit_rows(has * idf**0.25)
    pairs = []
    for start in range(0, has.shape[0], _BLOCK):
        block = slice(start, start + _BLOCK)
        alike = (vectors[block] @ vectors.T >= SAME_FACT) * (has[block] @ has.T >= FEWEST_SHARED)
        rows, others = alike.nonzero()
        pairs.append(body[[(rows + start) // 2, others // 2]])

    figures = _matrix([_figures(cluster, index) for index in cluster.body])
    figures = figures * (figures.sum(axis=0) <= max(3, RARE * len(body)))
    found = np.hstack([*pairs, body[list((figures @ figures.T).nonzero())]])
    shape = (len(cluster.sentences),) * 2
    same = sparse.csr_array((np.ones(found.shape[1], dtype=bool), tuple(found)), shape=shape)
    return same > updates(cluster)


def _matrix(sets: Sequence[Collection[Hashable]]) -> sparse.csr_array:
    number = {item: n for n, item in enumerate(dict.fromkeys(chain(*sets)))}
    columns, ends = [number[item] for item in chain(*sets)], np.cumsum([0, *map(len, sets)])
    return sparse.csr_array(
        (np.ones(len(columns)), columns, ends), shape=(len(sets), len(number) + 1)
    )


def _figures(cluster: Cluster, index: int) -> set[int]:
    """Numbers that two sentences would hardly share by chance: no day, year or small round one."""
    language = cluster.source_language
    values = (found.value for found in numbers(cluster.sentences[index].text(language), language))
    return {n for n in values if n > 31 and not 1900 < n < 2100 and (n > 100 or n % 5)}


def _whole_and_cut(cluster: Cluster, index: int) -> list[dict[str, None]]:
    sentence, language = cluster.sentences[index], cluster.source_language
    gone = {phrase for span in sentence.deletions for phrase in range(span.start, span.stop)}
    kept = [phrase for number, phrase in enumerate(sentence.phrases) if number not in gone]
    whole = words_of(sentence, language, cluster)
    if language == cluster.language:
        cut = [word for phrase in kept for word in phrase.words]
    else:
        tokens = english.tokens(sentence.text("en"))
        cut = list(counted_forms([tokens[i] for phrase in kept for i in phrase.english]))
    # Porter's stem of a weekday ends in dai.
    return [
        dict.fromkeys(w for w in words if not is_stop(w) and not w.endswith("dai"))
        for words in (whole, cut)
    ]
