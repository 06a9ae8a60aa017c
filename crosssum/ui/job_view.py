"""A job on the page: a progress bar while it runs, and afterwards whatever went wrong."""

from typing import Any

import streamlit as st

from crosssum.ui.background import Job
from crosssum.ui.strings import say, t
from crosssum.ui.text import notice, plain


def report(job: Job[Any], key: str) -> None:
    with st.container(gap="xsmall"):
        if not job.done:
            st.fragment(_progress, run_every=0.5)(job, key)
            return
        notice(*job.problems[:10], kind="error")
        if job.stopped and job.count < job.total:
            notice(t("job.stopped", done=job.count, total=job.total))


def _progress(job: Job[Any], key: str) -> None:
    if job.done:
        st.rerun()
    done = min(job.count, job.total)
    label = t("job.running" if job.running else "job.waiting", done=done, total=job.total)
    left, right = st.columns([5, 1], vertical_alignment="bottom")
    left.progress(done / max(job.total, 1), plain(say(job.doing)) if job.doing else label)
    right.button(t("job.stop"), on_click=job.stop, key=f"stop-{key}")
