"""The order in which a summary tells its sentences: a lead, and then the story as it happened."""

import datetime
from collections.abc import Container, Sequence

from crosssum.cluster import Cluster, Document
from crosssum.language.lines import LEAP_YEAR, date_in
from crosssum.memo import once_per_cluster
from crosssum.selection.versions import Version

YEAR = 365.25  # days


def reading_order(
    cluster: Cluster, versions: Sequence[Version], openers: Container[int]
) -> tuple[Version, ...]:
    """An opener is a lead, which needs nothing before it, and so may be moved to the front."""
    order, leads = story_order(cluster), {article[0] for article in cluster.articles}
    told = sorted(versions, key=lambda version: order[version.sentence])
    opening = min(told, key=lambda v: (v.sentence not in openers, v.sentence not in leads))
    return (opening, *(version for version in told if version is not opening))


@once_per_cluster
def story_order(cluster: Cluster) -> dict[int, int]:
    """Each sentence's rank, by its article's date and then as written."""
    dates = _dates(cluster)
    told = sorted(
        range(len(cluster.places)), key=lambda index: dates[cluster.places[index].document]
    )
    return {index: rank for rank, index in enumerate(told)}


def article_date(document: Document) -> str | None:
    """From its markup or else its date line: 2031-05-09, or --05-09 if no year is given."""
    top = (sentence.english or sentence.text("zh") for sentence in document.sentences[:4])
    return document.date or next(filter(None, map(date_in, top)), None)


def _dates(cluster: Cluster) -> dict[str, float]:
    """In days. An article with no date of its own stays behind the one before it."""
    given = {document.name: article_date(document) for document in cluster.documents}
    dates: dict[str, float] = {}
    last, near = 0.0, next((_day(date) for date in given.values() if date and date[0] != "-"), 0.0)
    for name, date in given.items():
        if date:
            last = _day(date)
            if date[0] == "-" and near:  # in the year that puts it nearest to the last date
                last += YEAR * round((near - last) / YEAR)
            near = last
        dates[name] = last
    return dates


def _day(date: str) -> float:
    return datetime.date.fromisoformat(date.replace("--", f"{LEAP_YEAR}-")).toordinal()
