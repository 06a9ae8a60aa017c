"""A job on the page: a progress bar while it runs, and afterwards whatever went wrong."""

from typing import Any

import streamlit as st

from crosssum.ui.background import Job, Task
from crosssum.ui.reruns import redraw
from crosssum.ui.strings import say, t
from crosssum.ui.text import notice, plain


def report(job: Job[Any], key: str, is_current: bool) -> None:
    """A job on other articles than the page's is shown only while it runs, so that it can be stopped."""
    if job.done and not is_current:
        return
    with st.container(gap="xsmall"):
        if not job.done:
            st.fragment(_progress, run_every=0.5)(job, key)
            return
        notice(*job.problems[:10], kind="error")
        if job.stopped and job.count < job.total:
            notice(t("job.stopped", done=job.count, total=job.total))


def watch(task: Task, key: str) -> None:
    st.fragment(_task_progress, run_every=0.4)(task, key)


def _task_progress(task: Task, key: str) -> None:
    job = task.job
    doing = say(job.doing) if job.doing else t("page.working" if job.running else "job.waiting")
    label = " · ".join(filter(None, [doing, task.amount(job.count, job.total)]))
    _bar(job, key, label, t("task.cancel"))


def _progress(job: Job[Any], key: str) -> None:
    done = min(job.count, job.total)
    label = t("job.running" if job.running else "job.waiting", done=done, total=job.total)
    _bar(job, key, say(job.doing) if job.doing else label, t("job.stop"))


def _bar(job: Job[Any], key: str, label: str, stop: str) -> None:
    if job.done:
        redraw()
    left, right = st.columns([5, 1], vertical_alignment="bottom")
    left.progress(min(job.count / max(job.total, 1), 1.0), plain(label))
    right.button(stop, on_click=job.stop, key=f"stop-{key}")
