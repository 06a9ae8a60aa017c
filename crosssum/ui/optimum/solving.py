"""The ILP, solved in the background so that no page waits for it."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.memo import once_per_cluster
from crosssum.pipeline import Optimum, optimum_from
from crosssum.selection.summary import Summary
from crosssum.settings import Settings
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice


def _give_way() -> None:
    """Whoever is moving a slider goes first. Only on Linux has a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


# HiGHS lets go of Python's lock while it works, so a thread will do.
_SOLVERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="ilp", initializer=_give_way)


@once_per_cluster
def _slot(cluster: Cluster, problem: Settings, time_limit: float) -> list[Future[Optimum]]:
    """Holds the solve of one problem, for whoever asks for it."""
    return []


def optimum_if_ready(visit: Visit, summary: Summary, time_limit: float) -> Optimum | None:
    """The optimum for exactly this summary's problem. Until it is known, says so and waits."""
    given = summary.settings
    problem = Settings(given.method, summary.budget, given.d, given.eta, edits=given.edits)
    slot = _slot(visit.cluster, problem, time_limit)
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
    aside(t(verdict, seconds=best.seconds, bound=best.bound))
    return best


def _wait(solve: Future[Optimum], time_limit: float) -> None:
    if solve.done():
        st.rerun()
    aside(t("optimum.solving", seconds=time_limit))
