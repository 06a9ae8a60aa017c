"""What a phrase needs the summary to have said before it. This is settled before any search.

A need is met if the summary keeps one of its providers. A need with none rules its phrase out.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from crosssum.cluster import Cluster, Language
from crosssum.language import english
from crosssum.language.mentions import LEAD, PREVIOUS, Mention, chinese_mentions, english_mentions
from crosssum.language.script import simplified
from crosssum.memo import once_per_cluster
from crosssum.selection.figures import all_series, early_guesses
from crosssum.selection.order import story_order
from crosssum.selection.repeats import repeats
from crosssum.selection.versions import phrases_of

MOST_PROVIDERS = 30  # the earliest in their articles, which a summary is likeliest to have
COMMON_SHARE = 0.4  # of the articles. A rarer noun may mean something else in each.


class Need(NamedTuple):
    kind: Literal["mention", "opening", "figure"]
    text: str  # the words that have the need
    phrases: Sequence[int]  # which have it, numbered as in `Phrases`
    providers: Sequence[int]


class _Located(NamedTuple):
    mention: Mention
    sentence: int
    rank: tuple[int, int]  # in the order of telling
    phrase: int


def figure_needs(cluster: Cluster) -> list[Need]:
    """Nothing meets these, so a sentence is usable only without its superseded figure."""
    first = phrases_of(cluster).first
    exact = [
        Need("figure", f"{figure.value:,}", [int(first[index]) + p for p in phrases], [])
        for series in all_series(cluster)
        for figure, index, phrases in filter(series.is_superseded, series.reports)
    ]
    return exact + [
        Need("figure", text, range(*first[i : i + 2]), []) for i, text in early_guesses(cluster)
    ]


@once_per_cluster
def mention_needs(cluster: Cluster) -> list[Need]:
    """Read from the English if there is some: a translation hides "the", but lacks the referent too."""
    return list(_needs(cluster, cluster.source_language))


def _needs(cluster: Cluster, language: Language) -> Iterator[Need]:
    texts = [
        [simplified(cluster.sentences[i].text(language)) for i in own] for own in cluster.articles
    ]
    found = english_mentions(texts) if language == "en" else chinese_mentions(texts)
    mentions = dict(zip(cluster.body, found, strict=True))
    leads = {cluster.places[lead].document: lead for lead, *_ in cluster.articles}
    places, order, first = cluster.places, story_order(cluster), phrases_of(cluster).first

    asked = {mention.term for own in mentions.values() for mention in own if mention.text}
    givers: defaultdict[str, list[_Located]] = defaultdict(list)
    takers: list[_Located] = []
    for index in sorted(cluster.body, key=lambda index: places[index].number):
        own = [mention for mention in mentions[index] if mention.term in asked]
        for mention, phrase in zip(own, _phrases(cluster, language, index, own), strict=True):
            located = _Located(mention, index, (order[index], mention.at), phrase)
            (takers if mention.text else givers[mention.term]).append(located)
    spread = {term: len({places[g.sentence].document for g in own}) for term, own in givers.items()}

    for mention, index, rank, phrase in takers:
        article = places[index].document
        if mention.term in (PREVIOUS, LEAD):
            other = index - 1 if mention.term == PREVIOUS else leads[article]
            same = (
                repeats(cluster).in_any_words[[other]].indices.tolist()
                if mention.term == LEAD
                else []
            )
            told = [other, *(s for s in same if order[s] < order[index])][:MOST_PROVIDERS]
            providers = [p for s in told for p in range(first[s], first[s + 1])]
            yield Need("mention", mention.text, [phrase], providers)
            continue
        earlier = [giver for giver in givers[mention.term] if giver.rank < rank]
        if mention.is_noun and spread.get(mention.term, 0) < COMMON_SHARE * len(texts):
            earlier = [giver for giver in earlier if places[giver.sentence].document == article]
        if all(giver.sentence != index for giver in earlier):
            providers = [giver.phrase for giver in earlier[:MOST_PROVIDERS]]
            yield Need("mention", mention.text, [phrase], providers)


def _phrases(
    cluster: Cluster, language: Language, index: int, mentions: list[Mention]
) -> list[int]:
    """The phrase that has each mention, or else that translates the English nearest to it."""
    sentence, first = cluster.sentences[index], int(phrases_of(cluster).first[index])
    if language == cluster.language:
        ends = list(accumulate(len(phrase.text) for phrase in sentence.phrases[:-1]))
        return [first + bisect_right(ends, mention.at) for mention in mentions]
    ends = list(accumulate(map(len, english.tokens(sentence.text("en")))))
    owner = {token: n for n, phrase in enumerate(sentence.phrases) for token in phrase.english} or {
        0: 0
    }
    tokens = (bisect_right(ends, mention.at) for mention in mentions)
    return [
        first + owner[at if at in owner else min(owner, key=lambda t: abs(t - at))] for at in tokens
    ]
