"""The strip under each slider: a band for each summary, shaded by how much it differs from this one.

It is worked out in the background, once the summary is drawn.
"""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from html import escape
from itertools import groupby
from time import monotonic, sleep

import streamlit as st

from crosssum.lab.strips import Point, nearest_changes, points
from crosssum.lab.worker import in_the_worker
from crosssum.news.methods import tunable
from crosssum.settings import PARAMETERS, Settings
from crosssum.ui.background import STRIPS, Job
from crosssum.ui.controls import slider_values
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, t
from crosssum.ui.text import asset

NAME = "strips"  # of the fragment, the element and the job
_PAUSE = 320  # milliseconds between two questions to the server, at the least
_DRAWING = 0.15  # seconds in which a browser on the same machine needs the other core
_COMPONENT = st.components.v2.component(
    "crosssum_strips", css=asset("strips.css"), js=asset("strips.js"), isolate_styles=False
)


@st.fragment(key=NAME)
def strips(visit: Visit, on_ask: Callable[[], None]) -> None:
    """A hidden element that draws into the sidebar, and asks again while a strip is missing."""
    work, settings = visit.work, visit.settings
    cluster, before = work.strips or (None, settings)
    if cluster is not visit.cluster or before != settings or work.jobs[NAME].stopped:
        _follow(visit, before)
    job = work.jobs[NAME]
    pending = not job.done
    drawn = {} if job.problems else in_this_language(_markup, job.results, settings)()
    # A long line asks seldom, or the questions would take the core from the moves.
    pause = _PAUSE if job.running else max(_PAUSE, 60 * len(STRIPS.unfinished))
    data = {"strips": drawn, "pending": pending, "pause": pause}
    _COMPONENT(key=NAME, data=data, on_ask_change=on_ask)


def legend() -> str:
    names = ("same", "other", "line")
    keys = "".join(f'<span><i class="cs-{n}"></i>{t(f"strip.key_{n}")}</span>' for n in names)
    return f'<p class="cs-aside cs-legend">{t("strip.key")} {keys}</p>'


def _tracks(settings: Settings) -> dict[str, list[float]]:
    """The values of each slider that the method uses."""
    return {name: slider_values(name, getattr(settings, name)) for name in tunable(settings)}


def _follow(visit: Visit, before: Settings) -> None:
    """New work goes to the end of the line, so in a class whoever stops to look is served first."""
    cluster, settings = visit.cluster, visit.settings
    tracks = _tracks(settings)
    # The slider that moved goes first, since its summaries are known already.
    names = sorted(tracks, key=lambda name: getattr(before, name) == getattr(settings, name))
    places = [(name, at) for name in names for at in tracks[name]]
    work = in_the_worker(partial(points, settings=settings), cluster, places)
    visit.work.keep(NAME, Job(_not_before(monotonic() + _DRAWING, work), STRIPS))
    visit.work.strips = cluster, settings


def _not_before(start: float, work: Generator[Point]) -> Generator[Point]:
    sleep(max(start - monotonic(), 0))
    yield from work


def _markup(found: Sequence[Point], settings: Settings) -> dict[str, str | None]:
    """None for a strip that is not whole yet."""
    drawn = {}
    for name, track in _tracks(settings).items():
        strip = [point for point in found if point.name == name]
        is_whole = len(strip) == len(track)
        drawn[name] = strip_markup(strip, getattr(settings, name)) if is_whole else None
    return drawn


def strip_markup(strip: Sequence[Point], value: float) -> str:
    places = t("strip.or").join(_number(point.value) for point in nearest_changes(strip, value))
    caption = t("strip.changes_at", places=places) if places else t("strip.never")
    bands = f'<div class="cs-bands" aria-hidden="true">{_bands(strip)}{_line(strip)}</div>'
    return f"{bands}<small>{caption}</small>"


def _bands(strip: Sequence[Point]) -> str:
    """A band ends half-way to the next value, except at the ends of the track."""
    bands, symbol = [], PARAMETERS[strip[0].name].symbol
    for _, group in groupby(strip, lambda point: point.summary):
        run = list(group)
        first, last = run[0], run[-1]
        width = len(run) - (first is strip[0]) / 2 - (last is strip[-1]) / 2
        span = t("strip.to").join(dict.fromkeys((_number(first.value), _number(last.value))))
        key = "strip.other" if first.change else "strip.same"
        title = t(key, symbol=symbol, span=span, share=f"{max(first.change, 0.01):.0%}")
        if first.rouge is not None:
            title += " " + t("strip.score", score=first.rouge)
        shade = f"{20 + 65 * first.change:.0f}%" if first.change else "0%"
        bands.append(f'<i style="flex:{width};--shade:{shade}" title="{escape(title)}"></i>')
    return "".join(bands)


def _line(strip: Sequence[Point]) -> str:
    scores = {n: point.rouge for n, point in enumerate(strip) if point.rouge is not None}
    low, high = min(scores.values(), default=0), max(scores.values(), default=0)
    middle, spread = (low + high) / 2, max(high - low, 0.02)  # a trifle does not fill the height
    corners = " ".join(f"{n},{0.5 - 0.8 * (y - middle) / spread:.2f}" for n, y in scores.items())
    box = f'viewBox="0 0 {len(strip) - 1} 1" preserveAspectRatio="none"'
    return f'<svg {box}><polyline points="{corners}"/></svg>'


def _number(value: float) -> str:
    return f"{value:.3g}".replace("-", "−")
