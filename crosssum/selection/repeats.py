"""Which pairs of sentences tell one fact, also in other words.

Each sentence is a set of stems weighted by the fourth root of idf, in English where there is some. It is taken both
whole and cut as short as the rules allow, since a summary may have either.
"""

import re

import numpy as np
from scipy import sparse

from crosssum.cluster import Cluster
from crosssum.language import english
from crosssum.language.counts import unit_rows, words_of
from crosssum.language.words import counted_forms, is_stop
from crosssum.memo import once_per_cluster

SAME_FACT = 0.3  # a cosine
FEWEST_SHARED = 2  # words
RARE = 0.08  # of the sentences
_FIGURE = re.compile(
    r"(?!(?:19|20)\d\d$|[12]\d$|3[01]$)\d[\d,.]+"
)  # 86 or 3,500; not a year or a day
_BLOCK = 1000  # rows compared with all the others at once


@once_per_cluster
def repeats(cluster: Cluster) -> sparse.csr_array:
    """For each sentence, those that tell its fact again."""
    body = np.array(cluster.body)
    sets = [words for index in cluster.body for words in _whole_and_cut(cluster, index)]
    number = {word: n for n, word in enumerate(dict.fromkeys(w for words in sets for w in words))}
    columns = [number[word] for words in sets for word in words]
    ends = np.cumsum([0, *map(len, sets)])
    has = sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(sets), len(number)))
    idf = np.log((len(body) + 1) / np.maximum(has[::2].sum(axis=0), 1))
    vectors = unit_rows(has * idf**0.25)
    # A rare figure is a fact by itself.
    is_figure = np.array([bool(_FIGURE.fullmatch(word)) for word in number], dtype=bool)
    figures = has * (is_figure & (has[::2].sum(axis=0) <= max(2, RARE * len(body))))
    pairs = []
    for start in range(0, len(sets), _BLOCK):
        block = slice(start, start + _BLOCK)
        alike = (vectors[block] @ vectors.T >= SAME_FACT) * (has[block] @ has.T >= FEWEST_SHARED)
        rows, others = (alike + (figures[block] @ figures.T > 0)).nonzero()
        pairs.append(body[[(rows + start) // 2, others // 2]])
    found = np.hstack(pairs)
    shape = (len(cluster.sentences),) * 2
    return sparse.csr_array((np.ones(found.shape[1], dtype=bool), tuple(found)), shape=shape)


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
    return [
        dict.fromkeys(w for w in words if not is_stop(w) and not w.endswith("dai"))
        for words in (whole, cut)
    ]
