"""Jobs on the page: a progress bar while one runs, and afterwards whatever went wrong.

A task is a job that changes the visit. It only computes; the page's own thread applies what it made.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import Progress
from crosssum.ui.background import LOADING, WAITING, Job, Task
from crosssum.ui.controls import redraw
from crosssum.ui.state import Visit, current_visit
from crosssum.ui.strings import say, t
from crosssum.ui.text import notice, plain

_BRIEFLY = 1.0  # seconds from its start for which a page waits for a job, to be drawn only once
_Result = TypeVar("_Result")


def start(visit: Visit, name: str, task: Task) -> None:
    """The task that had this name is dropped."""
    if earlier := visit.tasks.get(name):
        earlier.job.stop()
    visit.tasks[name] = task


def rework(
    visit: Visit,
    name: str,
    make: Callable[[Cluster, Progress], _Result],
    apply: Callable[[_Result], None],
    stands_alone: Callable[[_Result], bool] = lambda _: False,
) -> None:
    """Make something from the open cluster. If that changes meanwhile, it is made again."""
    called, cluster = visit.name, visit.cluster
    job = Job(partial(make, cluster), LOADING)

    def finish() -> None:
        if job.stopped:
            return
        visit.errors += job.problems
        for result in job.results:
            if stands_alone(result) or (visit.name == called and visit.cluster is cluster):
                apply(result)
            elif visit.name == called:
                rework(visit, name, make, apply, stands_alone)
            else:
                visit.notes.append(t("task.left"))

    start(visit, name, Task(job, finish))


def finish_tasks(visit: Visit) -> None:
    """Apply whatever has ended, which may start more."""
    for name, task in list(visit.tasks.items()):
        task.job.wait(_BRIEFLY)
        current_visit()  # Streamlit ends a run here if a click has replaced it meanwhile
        if task.job.done and visit.tasks.get(name) is task:
            del visit.tasks[name]
            task.finish()
            if not task.job.stopped:  # Cancel is answered without waiting for what it started
                finish_tasks(visit)


def show_tasks(visit: Visit) -> None:
    for name, task in list(visit.tasks.items()):
        with st.container(key=f"task-{name}"):
            _bar(task.job, name, t("task.cancel"), task.amount)


def report(job: Job[Any], key: str, is_current: bool) -> None:
    """A job on other articles than the page's is shown only while it runs, so that it can be stopped."""
    if job.done and not is_current:
        return
    with st.container(gap="xsmall"):
        if not job.done:
            _bar(job, key, t("job.stop"), counted)
            return
        notice(*job.problems[:10], kind="error")
        if job.stopped and job.count < job.total:
            notice(t("job.stopped", done=job.count, total=job.total))


def counted(done: int, total: int) -> str:
    return t("job.running", done=min(done, total), total=total) if total > 1 else ""


@st.fragment(run_every=0.4)
def _bar(job: Job[Any], key: str, stop: str, amount: Callable[[int, int], str]) -> None:
    if job.done:
        redraw()
    told = " · ".join(filter(None, [say(job.doing or ""), amount(job.count, job.total)]))
    label = (told or t("page.working")) if job.running else say(WAITING)
    left, right = st.columns([5, 1], vertical_alignment="bottom")
    left.progress(min(job.count / max(job.total, 1), 1.0), plain(label))
    right.button(stop, on_click=job.stop, key=f"stop-{key}")
