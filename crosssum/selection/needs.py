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
from crosssum.language.mentions import Mention, chinese_mentions, english_mentions
from crosssum.language.script import simplified
from crosssum.memo import once_per_cluster
from crosssum.selection.order import story_order
from crosssum.selection.versions import phrases_of

MOST_PROVIDERS = 30  # the earliest in their articles, which a summary is likeliest to have
COMMON_SHARE = 0.4  # of the articles. A rarer noun may mean something else in each.


class Need(NamedTuple):
    kind: Literal["mention", "opening", "figure"]
    text: str  # the words that have the need
    phrases: Sequence[int]  # which have it, numbered as in `Phrases`
    providers: Sequence[int]


@once_per_cluster
def mention_needs(cluster: Cluster) -> list[Need]:
    """Both sides count: a translation may hide an article, but it lacks the referent all the same."""
    return [need for language in ("en", "zh") for need in _needs(cluster, language)]


def _needs(cluster: Cluster, language: Language) -> Iterator[Need]:
    if language == "zh" and cluster.language == "en":
        return
    texts = [[_text(cluster, index, language) for index in article] for article in cluster.articles]
    found = english_mentions(texts) if language == "en" else chinese_mentions(texts)
    mentions = dict(zip(cluster.body, found, strict=True))
    places, order = cluster.places, story_order(cluster)

    givers: defaultdict[str, list[tuple[int, Mention]]] = defaultdict(list)
    for index in sorted(cluster.body, key=lambda index: places[index].number):
        for mention in mentions[index]:
            givers[mention.term] += [(index, mention)] * bool(mention.term and not mention.text)
    for index in cluster.body:
        for mention in (mention for mention in mentions[index] if mention.text):
            own = givers[mention.term]
            articles = {places[other].document for other, _ in own}
            is_common = len(articles) >= COMMON_SHARE * len(texts) or not mention.is_noun
            earlier = [
                (other, giver)
                for other, giver in own
                if (order[other], giver.at) < (order[index], mention.at)
                and (is_common or places[other].document == places[index].document)
            ]
            if all(other != index for other, _ in earlier):
                providers = [
                    _phrase(cluster, language, *giver) for giver in earlier[:MOST_PROVIDERS]
                ]
                yield Need(
                    "mention", mention.text, [_phrase(cluster, language, index, mention)], providers
                )


def _text(cluster: Cluster, index: int, language: Language) -> str:
    sentence = cluster.sentences[index]
    is_draft = language == "zh" and sentence.translator == "dictionary"  # its grammar is English
    return "" if is_draft or not sentence.phrases else simplified(sentence.text(language))


def _phrase(cluster: Cluster, language: Language, index: int, mention: Mention) -> int:
    """The phrase that has the mention, or else that translates the English nearest to it."""
    phrases, first = cluster.sentences[index].phrases, int(phrases_of(cluster).first[index])
    if language == cluster.language:
        return first + bisect_right(list(accumulate(len(p.text) for p in phrases[:-1])), mention.at)
    ends = accumulate(map(len, english.tokens(cluster.sentences[index].text("en"))))
    token = bisect_right(list(ends), mention.at)
    distances = [min((abs(token - own) for own in p.english), default=999) for p in phrases]
    return first + distances.index(min(distances))
