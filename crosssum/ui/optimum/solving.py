"""The ILP, solved in the background so that no page waits for it."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.pipeline import Optimum, optimum_from
from crosssum.selection.summary import Summary
from crosssum.settings import DEFAULTS, Settings
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice, paragraph


def _give_way() -> None:
    """Whoever is moving a slider goes first. Only on Linux has a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


# HiGHS lets go of Python's lock while it works, so a thread will do.
_SOLVERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="ilp", initializer=_give_way)


def _slot(cluster: Cluster, problem: Settings, time_limit: float) -> list[Future[Optimum]]:
    """Holds the solve of one problem, for whoever asks for it."""
    return []


def optimum_if_ready(visit: Visit, summary: Summary, time_limit: float) -> Optimum | None:
    """The optimum for exactly this summary's problem. Until it is known, says so and waits."""
    problem = replace(  # without the settings that only steer the search, or chose the budget
        summary.settings,
        budget=summary.budget,
        r=DEFAULTS.r,
        gamma=DEFAULTS.gamma,
        alpha=DEFAULTS.alpha,
        local_search=DEFAULTS.local_search,
    )
    slot = visit.shelf.get(_slot, problem, time_limit)
    if not slot or slot[0].cancelled():
        slot[:] = [_SOLVERS.submit(optimum_from, summary, time_limit)]
    solve = slot[0]
    if visit.solve and visit.solve is not solve:
        visit.solve.cancel()  # if it has not started; anyone else who wants it will ask again
    visit.solve = solve
    if not solve.done() or solve.cancelled():
        st.fragment(_wait, run_every=0.4)(solve, time_limit)
        return None
    try:
        best = solve.result().at_least(summary)
    except InputError as error:
        notice(error.message)
        return None
    verdict = "optimum.proven" if best.proven else "optimum.unproven"
    aside(t(verdict, seconds=best.seconds, bound=best.bound), _assumptions(summary))
    return best


def _assumptions(summary: Summary) -> str:
    """Under other settings or edits, a summary may well score more."""
    settings, budget = summary.settings, summary.budget
    edits = settings.edits.count()
    return t(
        "optimum.assumed",
        d=settings.d,
        eta=settings.eta,
        method=settings.method,
        limit=budget.limit,
        unit=t(f"unit.{budget.unit}"),
        edits=t("optimum.with_edits", n=edits) if edits else t("optimum.without_edits"),
    )


def about_the_floor(summary: Summary) -> None:
    """What Theorem 1 of Yao et al. takes for granted."""
    with st.popover(t("floor.title"), type="tertiary", icon=":material/help:"):
        paragraph(t("floor.claim"))
        paragraph(t("floor.r", r=summary.settings.r))
        paragraph(t("floor.steps"))
        paragraph(t("floor.eta", eta=summary.settings.eta))


def _wait(solve: Future[Optimum], time_limit: float) -> None:
    if solve.done():
        st.rerun()
    aside(t("optimum.solving", seconds=time_limit))
