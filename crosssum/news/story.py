"""Which sentences tell the story, and what each needs before it.

Journalists have done most of this work: an article's opening stands alone, and its lead gives the
rest their context. So a summary draws on the openings that are on the story, each under its lead.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from math import ceil

import numpy as np
from scipy import sparse

from crosssum.cache import once_per_cluster
from crosssum.cluster import MOST_SENTENCES, Cluster
from crosssum.engine.arrays import unit_rows
from crosssum.news.english import SAID, WEEKDAY
from crosssum.news.order import story_order
from crosssum.news.series import current, toll_phrases
from crosssum.news.standing import is_statement, leans_back
from crosssum.news.versions import size, whole
from crosssum.settings import Budget
from crosssum.text.dates import MONTH
from crosssum.text.words import by_article, word_counts

OPENING = 5  # sentences
# As shares of the best nearness: what a lead must reach, and any other sentence of an opening.
LEAD_BAR, BAR = 0.6, 0.45
FULL_VOTE = 8  # other articles. Fewer are weaker evidence, and the bars are that much lower.
TRIVIAL = 0.65  # of its bar. A sentence below this is left out, however much room there is.
STRAY = 0.4  # of the middle article's nearness. An article below this tells another story.
FEWEST_VOTERS = 3  # other articles, without which nothing can be called trivial
MAIN_EVENT = 0.7  # of the nearest early lead's nearness
TOLL = 1.3  # the gain in nearness of one of the first three leads, if it counts the dead
SAME_ARTICLE = 0.7  # a cosine of two openings, from which one is a rewrite of the other
FEATURE = 0.7  # of its nearness is left to a lead that names no day or source, where most do
EARLY = 2 / 3  # of the leads, among which the story begins
_KNOWN = re.compile(  # a name by itself, or "the plan"
    r"(?:^|\b[a-z]+,? |Mrs? |Ms |Dr )([A-Z][a-z]+)\b(?! [A-Z])|\b[Tt]he ([a-z]{4,})\b(?! of)"
)
_PRONOUN = re.compile("(?:It|He|She|They|This) ")
_NEWS = re.compile(
    rf"\b(?:{WEEKDAY}|[Tt]oday|[Yy]esterday|{SAID})\b|{MONTH} \d|(?:周|星期)[一二三四五六日]|[\d今昨][日天]"
)


@once_per_cluster
def nearness(cluster: Cluster) -> dict[int, float]:
    """Each sentence's cosine to how many other articles' openings have each stem. The best is 1."""
    has = word_counts(cluster, cluster.source_language).sentences.sign()
    starts = np.cumsum([0, *map(len, cluster.articles)])
    opens = np.concatenate([np.arange(len(own)) < OPENING for own in cluster.articles])
    openings = by_article(cluster, sparse.csr_array(has * opens[:, None])).sign()
    # An article's rewrites share one vote, and have none on the article itself.
    rewrites = (unit_rows(openings) @ unit_rows(openings).T).toarray() >= SAME_ARTICLE
    voters = sparse.csr_array(~rewrites / np.maximum(rewrites.sum(axis=0), 1))
    votes, sentences = unit_rows(voters @ openings), unit_rows(has)
    own_rows = enumerate(pairwise(starts))
    near = np.concatenate([sentences[a:b] @ votes[[n]].toarray()[0] for n, (a, b) in own_rows])
    leads = (cluster.sentences[own[0]].text(cluster.source_language) for own in cluster.articles)
    is_news = np.array([bool(_NEWS.search(lead)) for lead in leads])
    if is_news.mean() > 0.5:
        near[starts[:-1][~is_news]] *= FEATURE
    words = has.sum(axis=1)
    near *= np.minimum(words / max(np.median(words), 1), 1)  # a few stems match by chance
    best = near[opens].max()  # 0 if there is no other article to ask
    return dict(zip(cluster.body, (near / best if best else near + 1).tolist(), strict=True))


@partial(once_per_cluster, most=MOST_SENTENCES)
def states(cluster: Cluster, sentence: int) -> bool:
    return is_statement(cluster.sentences[sentence], cluster.language)


def lead_of(cluster: Cluster, sentence: int) -> int | None:
    """None for page furniture, and for an article that opens with no statement."""
    return _leads(cluster).get(cluster.places[sentence].document)


@once_per_cluster
def _leads(cluster: Cluster) -> dict[str, int]:
    """A writer may put a quotation or a question before the lead."""
    found = {}
    for article in cluster.articles:
        for index in article[:OPENING]:
            sentence = cluster.sentences[index]
            text = sentence.text(cluster.language)
            if states(cluster, index):
                found[cluster.places[index].document] = index
                break
            if not (sentence.role == "quoted" or text[0] in '“"「' or text[-1] in "?？"):
                break
    return found


@partial(once_per_cluster, most=MOST_SENTENCES)
def need_of(cluster: Cluster, sentence: int) -> int | None:
    """Its article's lead, or the later sentence that it leans on. A lead needs nothing."""
    lead = lead_of(cluster, sentence)
    if lead is None or sentence <= lead:
        return None
    above = [index for index in range(lead, sentence) if index in nearness(cluster)]
    if leans_back(cluster.sentences[sentence], cluster.language):
        return above[-1]
    return max([lead, *_introducers(cluster, sentence, above)])


def _introducers(cluster: Cluster, sentence: int, above: list[int]) -> Iterator[int]:
    """For each bare name and each "the plan" in it, the first sentence above that has that word."""
    texts = {index: cluster.sentences[index].text("en") for index in above}
    for name, thing in _KNOWN.findall(cluster.sentences[sentence].text("en")):
        fuller = rf"[A-Z]\w+ {name}\b" if name else rf"(?i)\b{thing}"
        first = next((i for i in above if (name or thing) in texts[i]), None)
        if first is not None and re.search(fuller, texts[first]):
            yield first


@once_per_cluster
def strays(cluster: Cluster) -> set[int]:
    """The sentences of each article that tells another story, as a keyword search may bring in."""
    near = nearness(cluster)
    best = [np.mean(sorted(near[i] for i in own[:OPENING])[-3:]) for own in cluster.articles]
    bar = STRAY * np.median(best) * np.sqrt(_evidence(cluster))
    pairs = zip(cluster.articles, best, strict=True)
    return {index for article, own in pairs if own < bar for index in article}


def _evidence(cluster: Cluster) -> float:
    return min(max(len(cluster.articles) - 1, 1) / FULL_VOTE, 1)


@once_per_cluster
def fits(cluster: Cluster) -> dict[int, float]:
    """How well each sentence that is not trivial clears its bar, best first. From 1 up, it does.

    Below the opening it is less than 1, and falls. It is never more than that of the lead.
    """
    near, evidence, found = nearness(cluster), _evidence(cluster), {}
    # The last word on the toll is on the story, though its lead may no longer name the event.
    latest = current(cluster)
    for article in cluster.articles:
        lead = lead_of(cluster, article[0])
        if lead is None or (lead in strays(cluster) and lead not in latest):
            continue
        found[lead] = max(near[lead] / (evidence * LEAD_BAR), lead in latest)
        for depth, index in enumerate(article[article.index(lead) + 1 :], start=1):
            own = max(near[index] / (evidence * BAR), index in latest)
            if depth >= OPENING:
                own = min(own, 1) * OPENING / (depth + 1)
            found[index] = min(own, found[lead])
    least = TRIVIAL if len(cluster.articles) > FEWEST_VOTERS else 0
    return {i: found[i] for i in sorted(found, key=lambda i: -found[i]) if found[i] >= least}


def up_to(cluster: Cluster, sentences: Iterable[int], budget: Budget, times: float) -> list[int]:
    """The first sentences, until they would fill the budget so many times."""
    taken, length = [], 0
    for index in sentences:
        if length >= times * budget.limit:
            break
        taken.append(index)
        length += size(cluster, [whole(cluster, index)], budget.unit)
    return taken


def beginnings(cluster: Cluster, leads: list[int]) -> list[int]:
    """The leads, by how well they would begin: first the earliest that states the main event."""
    told = sorted(leads, key=story_order(cluster).__getitem__)
    tolls = [lead for lead in told[:3] if toll_phrases(cluster, lead)]
    near = {lead: nearness(cluster)[lead] * (TOLL if lead in tolls else 1) for lead in told}
    share = MAIN_EVENT if len(cluster.articles) > FEWEST_VOTERS else MAIN_EVENT / 3
    bar = share * max((near[lead] for lead in told[: ceil(EARLY * len(told))]), default=0)
    is_vague = {lead: bool(_PRONOUN.match(cluster.sentences[lead].text("en"))) for lead in told}
    return sorted(told, key=lambda lead: (is_vague[lead], -min(near[lead], bar)))
