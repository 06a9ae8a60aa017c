"""When each sentence was written, which is the order in which a summary tells them."""

from typing import NamedTuple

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


def story_order(cluster: Cluster) -> list[When]:
    by_name = {document.name: article_date(document) for document in cluster.documents}
    dates = [by_name[place.document] for place in cluster.places]
    return [When(day, index, dates[index]) for index, day in enumerate(story_days(dates))]
