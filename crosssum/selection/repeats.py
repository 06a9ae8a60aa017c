"""Which pairs of sentences tell one fact, also in other words. English is compared if there is some.

Two do if their words are alike, whole or cut as short as the rules allow; or if one has nearly all
of a clause of the other; or if both give the same rare figure. Shared names alone make no fact.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.arrays import Ints
from crosssum.cluster import Cluster, Sentence
from crosssum.language import english
from crosssum.language.counts import count_rows
from crosssum.language.numbers import numbers
from crosssum.language.rules import mask
from crosssum.language.words import counted_forms, is_stop, tokens
from crosssum.memo import once_per_cluster
from crosssum.selection.figures import updates

SAME_FACT = 0.3  # a cosine of stems, each weighted by the fourth root of its idf
SAME_WORDING = 0.5  # a cosine so high that even a later figure does not make the second one news
INSIDE = 0.6  # or this share of the shorter one is in the longer
SUBJECT = 0.3  # a word in more of the sentences is the story's subject, and counts as a name
SAME_CLAUSE, SHORTEST_CLAUSE = 0.75, 4  # a share of its words, and their number
RARE = 0.08  # of the sentences. A figure that more of them give is a name: "the 15 sailors".
_SOURCE = re.compile(r", (\w+) (?:said|says?)\b")  # ", officials said": no part of a fact
_BLOCK = 500  # rows compared with all the others at once


class Repeats(NamedTuple):
    """For each sentence, the others that tell its fact again."""

    in_any_words: sparse.csr_array
    in_much_the_same: sparse.csr_array


@once_per_cluster
def repeats(cluster: Cluster) -> Repeats:
    alike, reworded = zip(*_in_words(cluster), strict=True)

    def matrix(*pairs: Ints) -> sparse.csr_array:
        found, shape = np.array(cluster.body)[np.hstack(pairs)], (len(cluster.sentences),) * 2
        return sparse.csr_array((np.ones(found.shape[1], dtype=bool), tuple(found)), shape=shape)

    same = matrix(*alike, _in_figures(cluster))
    return Repeats((same + same.T > updates(cluster)) + matrix(*reworded), matrix(*reworded))


def _in_words(cluster: Cluster) -> Iterator[tuple[Ints, Ints]]:
    """Pairs of positions in `cluster.body`: those that are alike, and those that are very alike."""
    sentences = [cluster.sentences[index] for index in cluster.body]
    clauses = [_clauses(cluster, sentence) for sentence in sentences]
    wholes = [list(chain(*own)) for own in clauses]
    texts = [*wholes, *(_shortest(cluster, sentence) for sentence in sentences), *chain(*clauses)]
    count = len(sentences)
    # A row for each whole sentence, then for each at its shortest, then for each clause.
    owner = np.concatenate(
        [range(count), range(count), np.repeat(range(count), [*map(len, clauses)])]
    )

    sources = _stems(_SOURCE.findall(" ".join(sentence.text("en") for sentence in sentences)))
    unnamed = [[token for token in text if not token[0].isupper()] for text in texts]
    both, _ = count_rows([s for s in _stems(own) if s not in sources] for own in (*texts, *unnamed))
    has, plain = both[: len(texts)], both[len(texts) :]
    spread = has[:count].sum(axis=0)
    weighted = has * np.log((count + 1) / np.maximum(spread, 1)) ** 0.25
    lengths, sizes = np.sqrt((weighted * weighted).sum(axis=1)), plain.sum(axis=1)
    telling = plain * (spread <= max(2, SUBJECT * count))
    for start in range(0, len(texts), _BLOCK):
        block = slice(start, start + _BLOCK)
        rows, others = (telling[block] @ telling[: 2 * count].T).nonzero()
        words, dots = (
            (m[block] @ m[: 2 * count].T).toarray()[rows, others] for m in (plain, weighted)
        )
        rows, is_whole = rows + start, rows + start < 2 * count
        cosines = dots / (lengths[rows] * lengths[others])
        is_inside = dots >= INSIDE * np.minimum(lengths[rows], lengths[others]) ** 2
        is_told = (sizes[rows] >= SHORTEST_CLAUSE) & (words >= SAME_CLAUSE * sizes[rows])
        alike = np.where(is_whole, (cosines >= SAME_FACT) | is_inside, is_told)
        pairs = owner[[rows, others]]
        yield pairs[:, alike], pairs[:, is_whole & (cosines >= SAME_WORDING)]


def _in_figures(cluster: Cluster) -> Ints:
    """By numbers that two sentences would hardly share by chance: no day, year or small round one."""
    language = cluster.source_language
    texts = (mask(cluster.sentences[index].text(language)) for index in cluster.body)  # (134 mph)
    found = (numbers(text, language) for text in texts)
    values = ({n.value for n in own if n.value > 31 and not 1900 < n.value < 2100} for own in found)
    has, _ = count_rows([n for n in own if n > 100 or n % 5] for own in values)
    rare = has * (has.sum(axis=0) <= max(3, RARE * len(cluster.body)))
    return np.array((rare @ rare.T).nonzero())


def _clauses(cluster: Cluster, sentence: Sentence) -> list[list[str]]:
    clauses: list[list[str]] = [[]]
    for token in tokens(sentence.text(cluster.source_language), cluster.source_language):
        clauses[-1].append(token)
        if re.match("[,;:—，；：]", token):
            clauses.append([])
    return clauses


def _shortest(cluster: Cluster, sentence: Sentence) -> list[str]:
    gone = {phrase for span in sentence.deletions for phrase in range(span.start, span.stop)}
    kept = [phrase for number, phrase in enumerate(sentence.phrases) if number not in gone]
    if cluster.source_language == cluster.language:
        return tokens("".join(phrase.text for phrase in kept), cluster.language)
    source = english.tokens(sentence.text("en"))
    return [source[index] for phrase in kept for index in phrase.english]


def _stems(text: Iterable[str]) -> dict[str, None]:
    """Content words, but no weekday."""
    words = counted_forms([token for token in text if not token.strip().endswith("day")])
    return dict.fromkeys(word for word in words if not is_stop(word))
