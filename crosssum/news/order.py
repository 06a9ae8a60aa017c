"""The order in which a summary tells its sentences, and their dates."""

import datetime
from collections.abc import Sequence

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.text import Version
from crosssum.news.standing import is_statement
from crosssum.text.dates import article_date, story_days, weekdays_in
from crosssum.text.words import closeness

CENTRAL = 0.9  # of the most central lead's likeness to the cluster


def lead_first(cluster: Cluster, versions: Sequence[Version]) -> tuple[Version, ...]:
    """For sentences from anywhere. A lead needs nothing before it, so it may move to the front."""
    told = sorted(versions, key=lambda version: story_order(cluster)[version.sentence])
    leads = {article[0] for article in cluster.articles}
    opening = min(told, key=lambda v: (v.sentence not in openers(cluster), v.sentence not in leads))
    return (opening, *(version for version in told if version is not opening))


@once_per_cluster
def openers(cluster: Cluster) -> list[int]:
    """The leads that are nearest to the cluster as a whole."""
    near = closeness(cluster, cluster.source_language)
    firsts = (article[0] for article in cluster.articles)
    leads = [index for index in firsts if is_statement(cluster.sentences[index], cluster.language)]
    return [lead for lead in leads if near[lead] >= CENTRAL * max(map(near.__getitem__, leads))]


@once_per_cluster
def dates_of(cluster: Cluster) -> list[str | None]:
    """The date of each sentence's article."""
    dates = {document.name: article_date(document) for document in cluster.documents}
    return [dates[place.document] for place in cluster.places]


@once_per_cluster
def story_order(cluster: Cluster) -> dict[int, int]:
    """Each sentence's rank, by its article's date and then as written."""
    days = story_days(dates_of(cluster))
    told = sorted(range(len(days)), key=days.__getitem__)
    return {index: rank for rank, index in enumerate(told)}


def is_dated_later(cluster: Cluster, sentence: int, other: int) -> bool:
    """False on the same day, and wherever a date is lacking."""
    dates, order = dates_of(cluster), story_order(cluster)
    is_known = dates[sentence] and dates[other] and dates[sentence] != dates[other]
    return bool(is_known) and order[sentence] > order[other]


def is_under_its_day(cluster: Cluster, index: int) -> bool:
    """Whether the only weekday that the sentence names is that of its article's date."""
    date, text = dates_of(cluster)[index], cluster.sentences[index].text(cluster.source_language)
    if not date or date.startswith("-"):  # without a year, a date has no weekday
        return False
    return weekdays_in(text) == [datetime.date.fromisoformat(date).weekday()]


def are_days_apart(cluster: Cluster, *pair: int) -> bool:
    """By their articles' dates, or else by the weekdays that the two sentences name."""
    if all(dates := [dates_of(cluster)[index] for index in sorted(pair)]):
        first, last = story_days(dates)
        return abs(last - first) > 1
    ones, others = (weekdays_in(cluster.sentences[i].text(cluster.source_language)) for i in pair)
    return bool(ones and others) and all(1 < abs(a - b) < 6 for a in ones for b in others)
