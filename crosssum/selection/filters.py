"""Which sentences may stand in a summary, and what each needs there. Edits do not enter."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import median
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from crosssum.arrays import Mask
from crosssum.cluster import Cluster
from crosssum.language.counts import closeness, unit_rows, word_counts
from crosssum.memo import once_per_cluster
from crosssum.selection.needs import Need, figure_needs, mention_needs
from crosssum.selection.repeats import repeats
from crosssum.selection.versions import Table, phrases_of

FEWEST_WORDS = 0.35  # of the median sentence's content words. A shorter one is a teaser or filler.
TOP = 3  # an article's first sentences, which tell its news
CENTRAL_SHARE = 0.3  # further down, a sentence must be in this share nearest to the story
FEWEST_CENTRAL = 40  # so a small cluster loses none
OFF_SUBJECT = 0.2  # of the median article's likeness to the others
MAIN_EVENT = 0.9  # of the most central lead's likeness to the cluster


def among(cluster: Cluster, sentences: Sequence[int]) -> Mask:
    mask = np.zeros(len(cluster.sentences), dtype=bool)
    mask[list(sentences)] = True
    return mask


@once_per_cluster
def too_short(cluster: Cluster) -> Mask:
    words = word_counts(cluster, cluster.source_language).sentences.sign().sum(axis=1)
    return among(cluster, np.array(cluster.body)[words < FEWEST_WORDS * median(words)].tolist())


def details(cluster: Cluster) -> Mask:
    """Sentences deep in their article and far from the story."""
    near = closeness(cluster, cluster.source_language)
    central = sorted(near.values(), reverse=True)[
        : max(int(CENTRAL_SHARE * len(near)), FEWEST_CENTRAL)
    ]
    return among(
        cluster, [i for own in cluster.articles for i in own[TOP:] if near[i] < central[-1]]
    )


@once_per_cluster
def off_subject(cluster: Cluster) -> Mask:
    """The sentences of an article that shares next to nothing with the others."""
    documents = unit_rows(word_counts(cluster, cluster.source_language).documents)
    likeness = documents @ documents.sum(axis=0) - 1
    strays = np.flatnonzero(likeness < OFF_SUBJECT * np.median(likeness) - 1e-9)
    return among(cluster, [index for number in strays for index in cluster.articles[number]])


@once_per_cluster
def self_contained(cluster: Cluster, however_slight: bool = False) -> Mask:
    """The sentences that a reader can follow, once their needs are met."""
    standing = among(cluster, [i for i in cluster.body if cluster.sentences[i].stands_alone])
    standing &= ~off_subject(cluster)
    return standing if however_slight else standing & ~too_short(cluster) & ~details(cluster)


@once_per_cluster
def openers(cluster: Cluster) -> list[int]:
    """The leads that state the main event: those that are nearest to the cluster as a whole."""
    usable = self_contained(cluster)
    near = closeness(cluster, cluster.source_language)
    leads = {lead: near[lead] for lead, *_ in cluster.articles if usable[lead]}
    central = [lead for lead, own in leads.items() if own >= MAIN_EVENT * max(leads.values())]
    # A lead cut short of its old toll would shut out the rewrite that has the new one.
    current = [lead for lead in central if lead not in outdated(cluster)]
    rewritten = repeats(cluster).in_much_the_same[current].indices
    return [lead for lead in central if lead in current or lead not in rewritten]


@once_per_cluster
def outdated(cluster: Cluster) -> frozenset[int]:
    """The sentences that have a superseded figure."""
    sentence = phrases_of(cluster).sentence
    return frozenset(int(sentence[need.phrases[0]]) for need in figure_needs(cluster))


def fitness(cluster: Cluster, sentence: int) -> tuple[bool, int, float]:
    """Higher for a sentence that serves better all by itself."""
    unmet = _need_counts(cluster)[sentence]
    near = closeness(cluster, cluster.source_language)
    return cluster.sentences[sentence].stands_alone, -unmet, near[sentence]


@once_per_cluster
def _need_counts(cluster: Cluster) -> Counter[int]:
    listed = needs(cluster, False, frozenset()).listed
    return Counter(int(phrases_of(cluster).sentence[need.phrases[0]]) for need in listed)


class Needs:
    """Needs as two matrices, with a row for each phrase and a column for each need."""

    def __init__(self, cluster: Cluster, listed: Sequence[Need]) -> None:
        self.listed, self._first = listed, phrases_of(cluster).first
        self.having = self._matrix([need.phrases for need in listed])
        self.meeting = self._matrix([need.providers for need in listed])
        self._tables: WeakKeyDictionary[Table, tuple[sparse.csr_array, sparse.csr_array]] = (
            WeakKeyDictionary()
        )

    def of(self, table: Table) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The needs that each version has, and those that it meets."""
        if table not in self._tables:
            phrases = table.kept + self._first[table.sentences].repeat(np.diff(table.starts))
            shape = len(table.sentences), self._first[-1]
            kept = sparse.csr_array(
                (np.ones(len(phrases), dtype=bool), phrases, table.starts), shape
            )
            self._tables[table] = kept @ self.having, kept @ self.meeting
        return self._tables[table]

    def _matrix(self, columns: list[Sequence[int]]) -> sparse.csr_array:
        rows, ends = np.fromiter(chain(*columns), np.intp), np.cumsum([0, *map(len, columns)])
        shape = self._first[-1], len(columns)
        return sparse.csc_array((np.ones(len(rows), dtype=bool), rows, ends), shape).tocsr()


@once_per_cluster
def no_needs(cluster: Cluster) -> Needs:
    return Needs(cluster, [])


@once_per_cluster
def needs(cluster: Cluster, with_opening: bool, pinned: frozenset[int] = frozenset()) -> Needs:
    """A pinned sentence needs nothing. Every other needs one that states the main event."""
    sentence = phrases_of(cluster).sentence
    listed = mention_needs(cluster) + figure_needs(cluster)
    if with_opening:
        opens = among(cluster, openers(cluster))[sentence]
        listed = [
            *listed,
            Need("opening", "", np.flatnonzero(~opens).tolist(), np.flatnonzero(opens).tolist()),
        ]
    if pinned:
        listed = [
            n._replace(phrases=[p for p in n.phrases if sentence[p] not in pinned]) for n in listed
        ]
    return Needs(cluster, listed)
