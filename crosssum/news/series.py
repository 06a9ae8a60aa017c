"""Counts that change from report to report: which one stands, and which it supersedes.

Reprints, updated pages and live blogs confuse the order of reports. But a toll only grows, unless a
report says that it was lowered, so the largest count can stand whatever the dates say.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from crosssum.news.facts import Facts, When
from crosssum.news.figures import EVENTS, Figure, source_text

OPENING = 3  # sentences, in which an article names the story's event and place
PART = 0.5  # a detail with less than this share of the total counts only some of it
BY_CHANCE = 10  # two places may share a count up to this by chance
MAY_FALL = ("missing", "homeless", "evacuated")


class Report(NamedTuple):
    """A figure, where an article gives it."""

    figure: Figure
    sentence: int
    phrases: tuple[int, ...]  # of that sentence, which hold the number
    when: When


class Series(NamedTuple):
    reports: tuple[Report, ...]  # oldest first
    current: Report

    def is_superseded(self, report: Report) -> bool:
        return not report.figure.agrees_with(self.current.figure)


def all_series(facts: list[Facts], articles: list[list[Facts]]) -> list[Series]:
    """Only those in which the count changes."""
    years = (own.when.date[:4] for own in facts if own.when.date)
    year = min(map(int, filter(str.isdigit, years)), default=None)
    leads = {article[0].index for article in articles}
    found = (
        _latest_stands(reports)
        if reports[0].figure.kind in MAY_FALL
        else _largest_stands(reports, leads)
        for reports in _by_subject(articles, year)
    )
    return [series for series in found if any(map(series.is_superseded, series.reports))]


def _reports(article: list[Facts]) -> Iterator[Report]:
    """A count was also lowered if its article gives a higher one as out of date."""
    old = [figure for own in article for figure in own.all_figures if figure.is_old]
    for own in article:
        for figure in own.figures:
            earlier = (other.value for other in old if other.kind == figure.kind)
            if any(PART * value <= figure.value < value for value in earlier):
                figure = figure._replace(is_lowered=True)
            yield Report(figure, own.index, own.phrases_with(figure.value), own.when)


def _by_subject(articles: list[list[Facts]], year: int | None) -> Iterator[list[Report]]:
    """Reports that count the same thing. One that names no event is about the story's own."""
    leads = [" ".join(source_text(own.sentence) for own in a[:OPENING]) for a in articles]
    events = Counter(event.lastgroup for lead in leads for event in EVENTS.finditer(lead))
    main_event = max(events, key=events.__getitem__, default="")
    subjects: dict[tuple[object, ...], defaultdict[str, list[Report]]] = {}
    for report in sorted(chain(*map(_reports, articles)), key=lambda report: report.when):
        figure = report.figure
        subject = figure.kind, figure.noun, figure.event or main_event, figure.year or year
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
            yield sorted(reports, key=lambda report: report.when)


def _latest_stands(reports: list[Report]) -> Series:
    """For a count that may fall, only the dates can tell which is current."""
    end = reports[-1].when
    last = [report for report in reports if not end.is_dated_later(report.when)]
    current = _largest(last)
    in_doubt = [report for report in last if report is not current]
    return Series(tuple(report for report in reports if report not in in_doubt), current)


def _largest_stands(reports: list[Report], leads: set[int]) -> Series:
    standing = reports
    if lowered := [n for n, report in enumerate(reports) if report.figure.is_lowered]:
        # Only a toll that was not known before can overtake one that was lowered.
        withdrawn = {report.figure.value for report in reports[: lowered[-1]]}
        since = (r for r in reports[lowered[-1] :] if r.figure.value not in withdrawn)
        standing = [reports[lowered[-1]], *(report for report in since if report.figure.is_total)]
    current = _largest(standing)
    known = {report.figure.value for report in reports[: reports.index(current) + 1]}

    def counts_something_else(report: Report) -> bool:
        figure, total = report.figure, current.figure
        is_detail = not (report.sentence in leads or figure.event)
        if figure.is_total:
            return False
        if is_detail and figure.value < PART * total.value:
            return True
        # A new and smaller count on a later day is another event's, unless there is a running toll.
        is_later = report.when.is_dated_later(current.when)
        return is_later and figure.value not in known and not total.is_total

    return Series(tuple(r for r in reports if not counts_something_else(r)), current)


def _largest(reports: list[Report]) -> Report:
    """The first to give it, and 52 rather than "nearly 60"."""
    exact = [r for r in reports if not r.figure.is_rough]
    unrounded = (r for r in reports if not any(r.figure.restates(e.figure) for e in exact))
    return max(unrounded, key=lambda report: report.figure.value)
