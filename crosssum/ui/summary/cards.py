"""The three cards beside the summary. This is the one part of the page that polls."""

from functools import partial
from html import escape
from itertools import pairwise
from typing import Any

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.lab import lengths
from crosssum.lab.lengths import Curves
from crosssum.lab.worker import in_the_worker
from crosssum.news.length import length_for
from crosssum.news.summary import Summary
from crosssum.news.versions import sentence_sizes, size
from crosssum.pipeline import Cuts, Optimum
from crosssum.settings import Settings
from crosssum.ui.background import CURVES, SOLVER, STRIPS, Job
from crosssum.ui.length.curves import chosen_in_words
from crosssum.ui.optimum.solving import gaps, kinds_of, solving
from crosssum.ui.optimum.stepper import frames
from crosssum.ui.phrase_view import action, phrase_view
from crosssum.ui.small_plot import SmallPlot
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, method_name, say, t
from crosssum.ui.strips import strips

BRIEFLY = 0.4  # seconds for which the cards wait, so that quick work needs no second message
PAUSE = 320  # milliseconds between two questions to the server, at the least
MOST_ARTICLES, MOST_BARS = 12, 14


@st.fragment(key="cards")
def cards(visit: Visit) -> None:
    if (summary := visit.open.latest) is None or summary.settings != visit.settings:
        return  # these settings give no summary
    work = partial(_curves, visit.cluster, summary.settings)
    curves: Job[Curves] = visit.job("curves", summary, work, CURVES)
    cuts = kinds_of(summary)[0]
    solve = solving(visit, summary, cuts) if summary.search else None
    jobs: list[Job[Any]] = [curves, solve] if solve else [curves]
    queue = len(SOLVER.unfinished) + len(STRIPS.unfinished)
    for job in jobs if queue < 4 else ():
        job.wait(BRIEFLY)
    is_done = all(job.ended for job in jobs)
    style, has_strips = strips(visit, summary, may_start=is_done)
    drawn = (
        in_this_language(_sources, summary),
        in_this_language(_trace, summary, cuts, solve),
        in_this_language(_length, visit, summary, curves),
    )
    markup = (
        f'<div class="cs-cards" data-stamp="{id(summary)}" data-working="{t("page.working")}"'
        f' data-strips="{has_strips}">{"".join(card() for card in drawn)}<style>{style}</style></div>'
    )
    # In a long queue it asks seldom, or the questions would take the core from the moves.
    phrase_view([markup], "cards", pause=0 if is_done and has_strips else max(PAUSE, 60 * queue))


def _curves(cluster: Cluster, settings: Settings) -> Curves:
    """A dozen summaries for each move would hold up a class, so another process makes them."""
    [curves] = in_the_worker(lengths.small_curves, cluster, [settings])
    return curves


def _card(page: str, answer: str, picture: str, is_busy: bool = False) -> str:
    link = f'<button data-action="{action("page", page)}">{t(f"page.{page}")} →</button>'
    return (
        f'<section class="cs-view cs-view-{page}" aria-busy="{str(is_busy).lower()}">'
        f"<h2>{t(f'card.{page}')}</h2>{link}<p>{escape(answer)}</p>{picture}</section>"
    )


def _sources(summary: Summary) -> str:
    """A column for each article, and a bar for each sentence. What was cut from one is paler."""
    cluster, chosen = summary.problem.cluster, {v.sentence: v for v in summary.versions}
    used = [article for article in cluster.articles if chosen.keys() & article]
    unused = (article for article in cluster.articles if article not in used)
    shown = sorted([*used, *unused][:MOST_ARTICLES])
    deepest = max((n for own in shown for n, index in enumerate(own) if index in chosen), default=0)
    rows = max(MOST_BARS, deepest + 1)
    sizes = dict(zip(cluster.body, sentence_sizes(cluster, "chars"), strict=True))
    columns, longest = "", max(sizes[index] for own in shown for index in own[:rows]) or 1
    for article in shown:
        bars = ""
        for index in article[:rows]:
            width = f"width:{sizes[index] / longest:.0%}"
            if index in chosen:
                kept = size(cluster, [chosen[index]], "chars") / max(sizes[index], 1)
                bars += f'<i data-sentence="{index}" style="{width};--kept:{kept:.0%}"></i>'
            else:
                bars += f'<i style="{width}"></i>'
        name = escape(cluster.places[article[0]].document)
        columns += f'<div title="{name}"><small>{name}</small>{bars}</div>'
    answer = t("card.sources", used=len(used), articles=len(cluster.articles))
    return _card("documents", answer, f'<div class="cs-bars" style="--rows:{rows}">{columns}</div>')


def _trace(summary: Summary, cuts: Cuts, solve: Job[Optimum] | None) -> str:
    if not (summary.search and solve):
        answer = t("optimum.no_search", method=method_name(summary.settings.method))
        return _card("optimum", answer, "")
    steps, is_busy = frames(summary.search), not solve.ended
    points = [(float(number), frame.value) for number, frame in enumerate(steps)]
    optima = dict(zip([cuts], solve.results, strict=False))
    plot = SmallPlot(points + [(0, best.objective) for best in optima.values()], right=96)
    for best in optima.values():
        name = t("card.best" if best.proven else "card.found", value=best.objective)
        plot.line([(0, best.objective), (len(steps) - 1, best.objective)], "optimum", name)
    name = t("card.swaps" if summary.search.moves else "card.greedy", value=summary.objective)
    plot.line(points, "ours", name)
    for point, (before, frame) in zip(points[1:], pairwise(steps), strict=True):
        added = " ".join(str(v.sentence) for v in frame.summary if v not in before.summary)
        plot.dot(point, "swap" if frame.kind == "local" else "ours", f'data-sentence="{added}"')
    answer = " ".join([*gaps(summary, optima), *map(say, solve.problems)])
    answer = t("card.solving") if is_busy else answer
    return _card("optimum", answer, plot.svg(t("card.optimum"), t("optimum.step")), is_busy)


def _length(visit: Visit, summary: Summary, curves: Job[Curves]) -> str:
    settings, is_busy = summary.settings, not curves.ended
    length = length_for(visit.cluster, settings.gamma, settings.alpha)
    overruled = t("length.overruled") if settings.budget else ""
    answer = " ".join([*map(say, length.notes)] or [chosen_in_words(length)]) + f" {overruled}"
    lines = {
        method: [(point.length, point.score.total()) for point in points]
        for found in curves.results
        for method, points in found.items()
    }
    if not (points := [point for own in lines.values() for point in own]):
        text = t("page.working" if is_busy else "card.no_curve")
        return _card("length", answer, f'<div class="cs-blank">{text}</div>', is_busy)
    (low, high), y = length.band, points[0][1]
    plot = SmallPlot([*points, (0, y), (high, y)], right=86)
    for method, own in lines.items():
        plot.line(own, "ours" if method == settings.method else "other", _short_name(method))
    plot.upright(length.budget.limit, low, high, t("length.marker", size=length.budget.limit))
    axis = t("card.axis", unit=t(f"unit.{length.budget.unit}"))
    return _card("length", answer, plot.svg(t("card.length"), axis))


def _short_name(method: str) -> str:
    short = {"pbcs-plus": t("sidebar.ours"), "pbcs": t("sidebar.papers")}
    return short.get(method) or method_name(method)
