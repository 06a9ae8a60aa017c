"""Long work in the background. It shows progress, can be stopped, and keeps what it finished."""

import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Generic, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from crosssum.errors import InputError
from crosssum.experiments.trials import Corpus, Failure, Trial, failures, run_trials
from crosssum.settings import Settings
from crosssum.ui.strings import t
from crosssum.ui.text import notice

# A corpus takes every core, and stopping it stops joblib's workers, so corpora go one at a time.
_CORPUS_LANE, _CLUSTER_LANE = ThreadPoolExecutor(1), ThreadPoolExecutor(4)
_TURN = Lock()
_GRACE = 30.0  # seconds for which work goes on without its visitor, whose network may come back
_Result = TypeVar("_Result")


@contextmanager
def _turn() -> Iterator[None]:
    """Threads share one core, and each that computes slows every slider. So jobs take turns.

    Time that a turn spent off the processor shows that visitors want it: all jobs then rest.
    """
    with _TURN:
        clock, processor = time.perf_counter(), time.thread_time()
        yield
        lost = (time.perf_counter() - clock) - (time.thread_time() - processor)
        time.sleep(min(max(4 * lost, 0), 2))


class Job(Generic[_Result]):
    def __init__(self, work: Generator[_Result | Failure], total: int, clusters: int) -> None:
        self.outcomes: list[_Result | Failure] = []
        self.total, self.stopped = total, False
        context = get_script_run_ctx()
        self._session, self._seen = context.session_id if context else "", time.monotonic()
        self._is_corpus = clusters > 1  # then other processes do the work
        self._future = (_CORPUS_LANE if self._is_corpus else _CLUSTER_LANE).submit(self._do, work)

    def _do(self, work: Generator[_Result | Failure]) -> None:
        while not self.stopped:
            with nullcontext() if self._is_corpus else _turn():
                outcome = next(work, None)
            if outcome is None:
                break
            self.outcomes.append(outcome)
            if self._is_abandoned():
                self.stopped = True
            time.sleep(0.001)  # lets go of Python's lock, for whoever is moving a slider
        work.close()

    def _is_abandoned(self) -> bool:
        """Others may be waiting for the lane."""
        if not runtime.exists() or runtime.get_instance().is_active_session(self._session):
            self._seen = time.monotonic()
        return time.monotonic() - self._seen > _GRACE

    @property
    def results(self) -> list[_Result]:
        return [outcome for outcome in self.outcomes[:] if not isinstance(outcome, Failure)]

    @property
    def done(self) -> bool:
        return self._future.done()

    def stop(self) -> None:
        self.stopped = True
        self._future.cancel()

    def report(self, key: str) -> None:
        """A progress bar while it runs, and afterwards whatever went wrong."""
        with st.container(gap="xsmall"):
            if not self.done:
                st.fragment(self._progress, run_every=0.5)(key)
                return
            problems: list[str] = list(
                dict.fromkeys(failure.message for failure in failures(self.outcomes))
            )
            try:
                if not self._future.cancelled():
                    self._future.result()
            except InputError as error:
                problems.append(error.message)
            notice(*problems[:10], kind="error")
            if self.stopped and len(self.outcomes) < self.total:
                notice(t("job.stopped", done=len(self.outcomes), total=self.total))

    def _progress(self, key: str) -> None:
        if self.done:
            st.rerun()
        done = min(len(self.outcomes), self.total)
        label = t(
            "job.running" if self._future.running() else "job.waiting", done=done, total=self.total
        )
        left, right = st.columns([5, 1], vertical_alignment="bottom")
        left.progress(done / self.total, label)
        right.button(t("job.stop"), on_click=self.stop, disabled=self.stopped, key=f"stop-{key}")


def trials_job(corpus: Corpus, points: Sequence[Settings], measures: Sequence[str]) -> Job[Trial]:
    return Job(run_trials(corpus, points, measures), len(corpus) * len(points), len(corpus))
