"""Which sentences tell the story, and what each needs before it.

Journalists have done most of this work: an article's opening stands alone, and its lead gives the
rest their context. So a summary draws on the openings that are on the story, each under its lead.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.arrays import Floats, unit_rows
from crosssum.engine.text import Phrase
from crosssum.news import chinese, english
from crosssum.news.facts import Facts, When
from crosssum.news.series import Series, all_series
from crosssum.news.versions import phrase_sizes
from crosssum.settings import Unit
from crosssum.text.dates import article_date, story_days
from crosssum.text.words import by_article, closeness, word_counts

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
CENTRAL = 0.9  # of the most central lead's likeness to the cluster
LONG = 14  # days, after which a superseded toll reads as history
_NEWS = re.compile(f"{english.DAY_OR_SOURCE}|{chinese.SOME_DAY}")


class Story(NamedTuple):
    """What is known of a cluster, whatever the settings. Nothing may change it once it is made."""

    facts: list[Facts]  # of each of `cluster.sentences`
    series: list[Series]
    phrases: list[list[Phrase]]  # of each sentence, as the engine takes them
    costs: dict[Unit, Floats]  # of all those phrases, in words and in characters


@once_per_cluster
def story_of(cluster: Cluster) -> Story:
    facts, phrases = [], []
    units: list[Unit] = ["words", "chars"]
    language, source_language, idf = cluster.language, cluster.source_language, _idf(cluster)
    for index, when in enumerate(story_order(cluster)):
        sentence, place = cluster.sentences[index], cluster.places[index]
        sizes = {unit: phrase_sizes(sentence, language, unit) for unit in units}
        facts.append(Facts(index, sentence, place, when, language, source_language, idf, sizes))
        sized = zip(sentence.phrases, sizes["words"], strict=True)
        phrases.append([Phrase(p.words, p.start, p.end, length) for p, length in sized])
    costs = {unit: np.concatenate([f.sizes[unit] for f in facts], dtype=float) for unit in units}

    articles = [[facts[index] for index in article] for article in cluster.articles]
    _mark_articles(facts, articles)
    changing = all_series(facts, articles)
    for series in changing:
        _mark_counts(facts, series)
    for index, nearness in zip(cluster.body, _nearness(cluster), strict=True):
        facts[index].nearness = nearness
    _mark_fits(articles)
    _mark_openers(articles, closeness(cluster, source_language))
    return Story(facts, changing, phrases, costs)


def facts_of(cluster: Cluster) -> list[Facts]:
    return story_of(cluster).facts


def story_order(cluster: Cluster) -> list[When]:
    by_name = {document.name: article_date(document) for document in cluster.documents}
    dates = [by_name[place.document] for place in cluster.places]
    return [When(day, index, dates[index]) for index, day in enumerate(story_days(dates))]


def _idf(cluster: Cluster) -> dict[str, float]:
    counts = word_counts(cluster, cluster.source_language)
    spread = np.maximum(counts.sentences.sign().sum(axis=0), 1)
    idf = np.log((len(cluster.body) + 1) / spread)
    return dict(zip(counts.vocabulary, idf.tolist(), strict=False))


def _mark_articles(facts: list[Facts], articles: list[list[Facts]]) -> None:
    found = {}
    for article in articles:
        for position, own in enumerate(article):
            own.position = position
        sentences = {own.index: own.sentence for own in article}
        found[article[0].place.document] = sentences, _lead(article)
    for own in facts:  # furniture too, since it can be pinned
        own.article, own.lead = found.get(own.place.document, ({}, None))


def _lead(article: list[Facts]) -> int | None:
    """A writer may put a quotation or a question before the lead."""
    for own in article[:OPENING]:
        if own.is_statement:
            return own.index
        text = own.sentence.text(own.language)
        if not (own.sentence.role == "quoted" or text[0] in '“"「' or text[-1] in "?？"):
            break
    return None


def _mark_counts(facts: list[Facts], series: Series) -> None:
    last = facts[series.current.sentence]
    last.is_last_word = True
    for figure, index, phrases, _ in filter(series.is_superseded, series.reports):
        own = facts[index]
        own.superseded.update(dict.fromkeys(phrases, f"{figure.value:,}"))
        if own.position == 0 and own.when.date and last.when.day - own.when.day > LONG:
            own.last_toll = last.index


def _nearness(cluster: Cluster) -> list[float]:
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
    return list(map(float, near / best if best else near + 1))


def _mark_fits(articles: list[list[Facts]]) -> None:
    """Below the opening a fit is less than 1, and falls. It is never more than that of the lead."""
    evidence = min(max(len(articles) - 1, 1) / FULL_VOTE, 1)
    least = TRIVIAL if len(articles) > FEWEST_VOTERS else 0
    best = [np.mean(sorted(own.nearness for own in a[:OPENING])[-3:]) for a in articles]
    stray_bar = STRAY * np.median(best) * np.sqrt(evidence)
    for article, nearness in zip(articles, best, strict=True):
        for own in article:
            own.is_stray = bool(nearness < stray_bar)
        lead = next((own for own in article if own.is_lead), None)
        # The last word on the toll is on the story, though its lead may no longer name the event.
        if lead is None or (lead.is_stray and not lead.is_last_word):
            continue
        lead_fit = max(lead.nearness / (evidence * LEAD_BAR), lead.is_last_word)
        for depth, own in enumerate(article[lead.position :]):
            fit = max(own.nearness / (evidence * BAR), own.is_last_word)
            if depth >= OPENING:
                fit = min(fit, 1) * OPENING / (depth + 1)
            if (fit := min(fit, lead_fit)) >= least:
                own.fit, own.is_candidate = fit, True


def _mark_openers(articles: list[list[Facts]], central: dict[int, float]) -> None:
    leads = [article[0] for article in articles if article[0].is_statement]
    bar = CENTRAL * max((central[lead.index] for lead in leads), default=0)
    for lead in leads:
        lead.is_opener = central[lead.index] >= bar


def beginnings(facts: Sequence[Facts], leads: list[int]) -> list[int]:
    """The leads, by how well they would begin: first the earliest that states the main event."""
    told = sorted((facts[lead] for lead in leads), key=lambda lead: lead.when)
    tolls = [lead for lead in told[:3] if lead.toll_phrases]
    near = {lead: lead.nearness * (TOLL if lead in tolls else 1) for lead in told}
    articles = sum(own.position == 0 for own in facts)
    share = MAIN_EVENT if articles > FEWEST_VOTERS else MAIN_EVENT / 3
    bar = share * max((near[lead] for lead in told[: ceil(EARLY * len(told))]), default=0)
    is_vague = {lead: bool(english.PRONOUN.match(lead.sentence.text("en"))) for lead in told}
    told.sort(key=lambda lead: (is_vague[lead], -min(near[lead], bar)))
    return [lead.index for lead in told]
