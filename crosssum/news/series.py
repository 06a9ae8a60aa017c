"""Counts that change from report to report: which one stands, and which it supersedes.

Reprints, updated pages and live blogs confuse the order of reports. But a toll only grows, unless a
report says that it was lowered, so the largest count can stand whatever the dates say.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language, Sentence
from crosssum.news.figures import EVENTS, Figure, figures
from crosssum.news.order import dates_of, is_dated_later, story_order
from crosssum.text.chinese import simplified
from crosssum.text.dates import story_days
from crosssum.text.numbers import numbers

OPENING = 3  # sentences, in which an article names the story's event and place
PART = 0.5  # a detail with less than this share of the total counts only some of it
BY_CHANCE = 10  # two places may share a count up to this by chance
ROUNDING = 0.2  # how far a rough figure may be from the one that it restates
LONG = 14  # days
MAY_FALL = ("missing", "homeless", "evacuated")


class Report(NamedTuple):
    """A figure, where an article gives it."""

    figure: Figure
    sentence: int
    phrases: tuple[int, ...]  # of that sentence, which hold the number


class Series(NamedTuple):
    reports: tuple[Report, ...]  # oldest first
    current: Report

    def is_superseded(self, report: Report) -> bool:
        figure, current = report.figure, self.current.figure
        return figure.value != current.value and not _restates(figure, current)


@once_per_cluster
def all_series(cluster: Cluster) -> list[Series]:
    """Only those in which the count changes."""
    found = (_series(cluster, reports) for reports in _by_subject(cluster))
    return [series for series in found if any(map(series.is_superseded, series.reports))]


def current(cluster: Cluster) -> set[int]:
    """The sentences with the last word on a count that has changed."""
    return {series.current.sentence for series in all_series(cluster)}


@once_per_cluster
def outdated(cluster: Cluster) -> dict[int, dict[int, str]]:
    """By sentence and phrase, each figure that a later report supersedes."""
    found: dict[int, dict[int, str]] = {}
    for series in all_series(cluster):
        for figure, index, phrases in filter(series.is_superseded, series.reports):
            found.setdefault(index, {}).update(dict.fromkeys(phrases, f"{figure.value:,}"))
    return found


def toll_phrases(cluster: Cluster, sentence: int) -> set[int]:
    """Those that count the dead."""
    tolls = (f.value for f in _figures(cluster).get(sentence, ()) if f.kind == "dead")
    return {phrase for value in tolls for phrase in _holding(cluster, sentence, value)}


@once_per_cluster
def old_tolls(cluster: Cluster) -> dict[int, int]:
    """The leads whose toll was superseded long after, each with the sentence that has the last.

    Under its date such a toll reads as history, so the lead can still open a summary.
    """
    dates, leads = dates_of(cluster), {article[0] for article in cluster.articles}
    days = story_days(dates)
    return {
        index: series.current.sentence
        for series in all_series(cluster)
        for _, index, _ in filter(series.is_superseded, series.reports)
        if index in leads and dates[index] and days[series.current.sentence] - days[index] > LONG
    }


def has_own_count(cluster: Cluster, sentence: int, other: int) -> bool:
    """Whether it has a count that still stands, and that the other sentence does not give."""
    ones, others = (_figures(cluster).get(index, ()) for index in (sentence, other))
    agree = (a.value == b.value or _restates(a, b) or _restates(b, a) for a in ones for b in others)
    return bool(ones) and sentence not in outdated(cluster) and not any(agree)


@once_per_cluster
def _figures(cluster: Cluster, old: bool = False) -> dict[int, list[Figure]]:
    """Those that each sentence gives as current, or else those that it gives as out of date."""
    found = ((index, figures(*_source(cluster.sentences[index]))) for index in cluster.body)
    return {index: [figure for figure in own if figure.is_old == old] for index, own in found}


def _lowers(cluster: Cluster, report: Report) -> bool:
    """It says so, or its article gives a higher count as out of date."""
    figure, name = report.figure, cluster.places[report.sentence].document
    article = next(own for own in cluster.articles if cluster.places[own[0]].document == name)
    old = (f for i in article for f in _figures(cluster, old=True)[i] if f.kind == figure.kind)
    return figure.is_lowered or any(PART * f.value <= figure.value < f.value for f in old)


def _by_subject(cluster: Cluster) -> Iterator[list[Report]]:
    """Reports that count the same thing. One that names no event is about the story's own."""
    leads = [
        " ".join(_source(cluster.sentences[index])[0] for index in article[:OPENING])
        for article in cluster.articles
    ]
    events = Counter(event.lastgroup for lead in leads for event in EVENTS.finditer(lead))
    main_event = max(events, key=events.__getitem__, default="")
    years = (date[:4] for date in dates_of(cluster) if date)
    year = min(map(int, filter(str.isdigit, years)), default=None)
    subjects: dict[tuple[object, ...], defaultdict[str, list[Report]]] = {}
    for index in sorted(cluster.body, key=story_order(cluster).__getitem__):
        for figure in _figures(cluster)[index]:
            subject = figure.kind, figure.noun, figure.event or main_event, figure.year or year
            report = Report(figure, index, _holding(cluster, index, figure.value))
            subjects.setdefault(subject, defaultdict(list))[figure.place].append(report)
    for (_, _, event, _), places in subjects.items():
        named = [place for place in places if place not in ("", "?")]
        unplaced = {report.figure.value for report in places.get("", ())}
        for place in named:
            shared = unplaced.intersection(report.figure.value for report in places[place])
            is_usual = sum(place in lead for lead in leads) > len(leads) / 2
            if (is_usual and len(named) == 1) or max(shared, default=0) > BY_CHANCE:
                places[""] += places.pop(place)  # the whole story happens there
        if not named and event != main_event:
            places[""] += places.pop("?", [])  # a lesser event has one place
        places.pop("?", None)
        for reports in filter(None, places.values()):
            yield sorted(reports, key=lambda report: story_order(cluster)[report.sentence])


def _series(cluster: Cluster, reports: list[Report]) -> Series:
    if reports[0].figure.kind in MAY_FALL:  # only the dates can tell which is current
        last = [r for r in reports if not is_dated_later(cluster, reports[-1].sentence, r.sentence)]
        current = _largest(last)
        in_doubt = [report for report in last if report is not current]
        return Series(tuple(report for report in reports if report not in in_doubt), current)

    standing = reports
    if lowered := [n for n, report in enumerate(reports) if _lowers(cluster, report)]:
        # Only a toll that was not known before can overtake one that was lowered.
        withdrawn = {report.figure.value for report in reports[: lowered[-1]]}
        since = (r for r in reports[lowered[-1] :] if r.figure.value not in withdrawn)
        standing = [reports[lowered[-1]], *(report for report in since if report.figure.is_total)]
    current = _largest(standing)
    known = {report.figure.value for report in reports[: reports.index(current) + 1]}
    leads = {article[0] for article in cluster.articles}

    def counts_something_else(report: Report) -> bool:
        figure, total = report.figure, current.figure
        is_detail = not (report.sentence in leads or figure.event)
        if figure.is_total or (is_detail and figure.value < PART * total.value):
            return not figure.is_total
        # A new and smaller count on a later day is another event's, unless there is a running toll.
        is_later = is_dated_later(cluster, report.sentence, current.sentence)
        return is_later and figure.value not in known and not total.is_total

    return Series(tuple(r for r in reports if not counts_something_else(r)), current)


def _largest(reports: list[Report]) -> Report:
    """The first to give it, and 52 rather than "nearly 60"."""
    exact = [r for r in reports if not r.figure.is_rough]
    unrounded = (r for r in reports if not any(_restates(r.figure, e.figure) for e in exact))
    return max(unrounded, key=lambda report: report.figure.value)


def _restates(figure: Figure, other: Figure) -> bool:
    """Whether it is the other rounded, as "more than 50" is 52."""
    step = 10 ** (len(str(figure.value)) - len(str(figure.value).rstrip("0")))
    gap = abs(figure.value - other.value)
    return figure.is_rough and gap < min(step, ROUNDING * other.value)


def _source(sentence: Sentence) -> tuple[str, Language]:
    return (sentence.english, "en") if sentence.english else (simplified(sentence.text("zh")), "zh")


def _holding(cluster: Cluster, index: int, value: int) -> tuple[int, ...]:
    """The phrases with that number, or all of them if a translation has put it another way."""
    texts = [simplified(phrase.text) for phrase in cluster.sentences[index].phrases]
    ends = list(accumulate(map(len, texts)))
    starts = [n.start for n in numbers("".join(texts), cluster.language) if n.value == value]
    holders = (sum(end <= start for end in ends) for start in starts)
    return tuple(dict.fromkeys(holders)) or tuple(range(len(texts)))
