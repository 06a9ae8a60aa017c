"""What one sentence says that another has said. The English is compared where there is some.

Counting shared words cannot tell a repeat from a denial or an outcome. So the test asks for much
of the wording, and where the later sentence may bring news, it is the later one that stays.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from crosssum.cache import once_per_cluster
from crosssum.cluster import MOST_SENTENCES, Cluster, Deletion
from crosssum.news.deletions import ONLY_IF_SAID
from crosssum.news.order import story_order
from crosssum.news.series import current, has_own_count
from crosssum.news.story import lead_of
from crosssum.text.cutting import source_words
from crosssum.text.dates import weekdays_in
from crosssum.text.words import count_rows, counted_forms, is_stop, word_counts

# Stems are weighed by their idf. Either test makes two sentences alike.
COSINE = 0.43
CONTAINED = 0.57  # the share of the later sentence that the earlier one has
BACKGROUND = 0.25  # the same share, from which a sentence below a lead only recalls old news
# The share of its stems that must have been said before a span is cut whatever the room.
CLAUSE_SAID, DESCRIPTION_SAID = 0.5, 0.75
_BLOCK = 500  # rows compared with all the others at once
_NEGATION = re.compile(r"\b(?:not?|never|neither|none)\b|n['’]t|[没未]|并[非不]|不是", re.I)

Stems = frozenset[str]


class Repeat(NamedTuple):
    earlier: int
    later: int
    is_update: bool  # the later one may deny the earlier, or say how it came out


def repeats(cluster: Cluster, sentences: Collection[int]) -> list[Repeat]:
    """The pairs that are alike, unless the earlier one has a count that the later lacks."""
    told = sorted(sentences, key=story_order(cluster).__getitem__)
    found, texts = [], {index: cluster.sentences[index].text("en") or index for index in told}
    for a, b in _alike(cluster, [stems(cluster, index) for index in told]):
        earlier, later = told[a], told[b]
        first, spans = stems(cluster, earlier), cluster.sentences[later].deletions
        # A writer's sentences share their subject, and seldom their news.
        is_own = cluster.places[earlier].document == cluster.places[later].document
        if is_own and first != stems(cluster, later):
            continue
        # What they share in a clause that can go costs only that clause.
        said = (span for span in spans if is_said(cluster, later, span, first))
        if not any(
            _alike(cluster, [first, stems(cluster, later, _without(cluster, later, *said))])
        ):
            continue
        if is_negative(cluster, earlier) != is_negative(cluster, later):
            is_reprint = any(texts[index] == texts[later] for index in told[:a])
            found.append(Repeat(earlier, later, not is_reprint))
        elif not has_own_count(cluster, earlier, later):
            # An article has its news in its lead. Further down, it only recalls what is known.
            is_reprint = stems(cluster, later) <= first
            found.append(
                Repeat(earlier, later, later == lead_of(cluster, later) and not is_reprint)
            )
    return found


def background(cluster: Cluster, sentences: Collection[int]) -> dict[int, int]:
    """The sentences below a lead that recall an earlier article, each with the one that it recalls.

    Every report retells the story so far. Those sentences share the most words with the other
    articles, and would win on weight, though the earlier report is on offer itself.
    """
    told, places = sorted(sentences, key=story_order(cluster).__getitem__), cluster.places
    pairs = _alike(cluster, [stems(cluster, index) for index in told], inf, BACKGROUND)
    return {
        later: earlier
        for earlier, later in ((told[a], told[b]) for a, b in pairs)
        if places[earlier].document != places[later].document
        if later != lead_of(cluster, later) and later not in current(cluster)
        if is_negative(cluster, earlier) == is_negative(cluster, later)
    }


def is_negative(cluster: Cluster, index: int) -> bool:
    return bool(_NEGATION.search(cluster.sentences[index].text(cluster.source_language)))


def _alike(
    cluster: Cluster, texts: Sequence[Stems], cosine: float = COSINE, contained: float = CONTAINED
) -> Iterator[tuple[int, int]]:
    """Each pair, as the earlier and the later one's numbers."""
    has, columns = count_rows(map(sorted, texts))
    idf = np.array([_idf(cluster).get(stem, 1) for stem in columns] or [0])
    weights = np.maximum(has @ idf, 1e-9)
    for start in range(0, len(texts), _BLOCK):
        block = slice(start, start + _BLOCK)
        shared = ((has[block] * idf) @ has.T).toarray()
        cosines = shared / np.sqrt(np.outer(weights[block], weights))
        for a, b in np.argwhere((cosines >= cosine) | (shared >= contained * weights)).tolist():
            if a + start < b:
                yield a + start, b


@once_per_cluster
def _idf(cluster: Cluster) -> dict[str, float]:
    counts = word_counts(cluster, cluster.source_language)
    spread = np.maximum(counts.sentences.sign().sum(axis=0), 1)
    return dict(zip(counts.vocabulary, np.log((len(cluster.body) + 1) / spread), strict=False))


def is_said(cluster: Cluster, index: int, span: Deletion, before: Stems) -> bool:
    """Whether `before` has the span's words and all its numbers.

    A description must have been given of the same thing: one prime minister is not another.
    """
    words = _words(cluster, index, _without(cluster, index, span))
    inside = [number for number, (_, is_inside) in enumerate(words) if is_inside]
    own = {words[number][0] for number in inside}
    new = own - before
    share = DESCRIPTION_SAID if span.rule in ONLY_IF_SAID else CLAUSE_SAID
    if not own or len(new) > (1 - share) * len(own) or any(stem[0].isdigit() for stem in new):
        return False
    if span.rule not in ONLY_IF_SAID:
        return True
    described = inside[-1] + 1 if span.rule in ("title", "modifier") else inside[0] - 1
    return 0 <= described < len(words) and words[described][0] in before


def stems(cluster: Cluster, index: int, kept: frozenset[int] | None = None) -> Stems:
    """Of the kept phrases, or of them all."""
    words = _words(cluster, index, _without(cluster, index) if kept is None else kept)
    return frozenset(stem for stem, is_dropped in words if not is_dropped)


def _without(cluster: Cluster, index: int, *spans: Deletion) -> frozenset[int]:
    phrases = frozenset(range(len(cluster.sentences[index].phrases)))
    return phrases.difference(*(range(span.start, span.stop) for span in spans))


@partial(once_per_cluster, most=MOST_SENTENCES)
def _words(cluster: Cluster, index: int, kept: frozenset[int]) -> list[tuple[str, bool]]:
    """The stems of its content words, but no weekday, each with whether it is dropped."""
    sentence = cluster.sentences[index]
    if cluster.source_language == cluster.language:
        words = [(w, n not in kept) for n, p in enumerate(sentence.phrases) for w in p.words]
    else:
        source = source_words(sentence, kept)
        words = [(w, token.dropped) for token in source for w in counted_forms([token.text])]
    return [pair for pair in words if not (is_stop(pair[0]) or _is_day(pair[0]))]


def _is_day(stem: str) -> bool:
    return stem.endswith("dai") or bool(weekdays_in(stem))  # Porter's stem of Monday is "mondai"
