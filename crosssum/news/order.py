"""When each sentence was written, which is the order in which a summary tells them."""

from typing import NamedTuple

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.text.dates import article_date, story_days


class When(NamedTuple):
    """These sort by their articles' dates, and then as written."""

    day: float  # an article with no date has the day of the one before it
    sentence: int
    date: str | None

    def is_dated_later(self, other: "When") -> bool:
        """False on the same day, and wherever a date is lacking."""
        return bool(self.date and other.date) and self.date != other.date and self > other


@once_per_cluster
def dates_of(cluster: Cluster) -> list[str | None]:
    """The date of each sentence's article."""
    dates = {document.name: article_date(document) for document in cluster.documents}
    return [dates[place.document] for place in cluster.places]


def story_order(cluster: Cluster) -> list[When]:
    dates = dates_of(cluster)
    return [When(day, index, dates[index]) for index, day in enumerate(story_days(dates))]
