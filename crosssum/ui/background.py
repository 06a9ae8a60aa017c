"""Who computes when: visitors take turns, and long work goes on in the background between them.

A job tells its progress, can be stopped, and keeps what it finished. Its work is a generator, each
of whose items is an outcome, or a function that takes a `Progress` and returns its one outcome. It
is stopped between two items, between a search's steps, or from inside its call of `Progress`.
"""

import os
import sys
from collections.abc import Callable, Generator, Hashable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import Any, Generic, NamedTuple, TypeVar

from crosssum.errors import InputError, Message, Progress, interruptible
from crosssum.lab.trials import Failure, failures
from crosssum.ui.internals import presence

WAITING = Message("Waiting for other work to finish…")
_QUIET = 0.05  # seconds around a turn, in which its request is read and its result is sent
_Result = TypeVar("_Result")


class Turns:
    """Visitors compute in the order in which they asked.

    Their threads share one core, and numpy hands Python's lock over at almost every call. Searches
    side by side therefore take several times as long as the same searches one after another.
    """

    def __init__(self, patience: float) -> None:
        """After `patience` seconds a turn passes on, and its work goes on beside the next one's."""
        self._patience, self._lock = patience, Lock()
        self._line: dict[Hashable, Event] = {}  # one place for each visitor
        self._served, self._ends, self._wanted_until = Event(), 0.0, 0.0

    @contextmanager
    def take(self, visitor: Hashable) -> Iterator[None]:
        """A visitor's newer request takes the place of the older, which is let go without a turn.

        So the line is never longer than the class, and moving again sends nobody to its end.
        """
        mine = Event()
        with self._lock:
            if older := self._line.get(visitor):
                older.set()
            self._line[visitor] = mine
        self._pass_on()
        while not mine.wait(self._patience / 2):
            self._pass_on()
        try:
            yield
        finally:
            self.expect()
            self._pass_on(finished=mine)

    def _pass_on(self, finished: Event | None = None) -> None:
        with self._lock:
            if finished is self._served:
                self._ends = 0.0
            if self._line and monotonic() >= self._ends:
                self._served = self._line.pop(next(iter(self._line)))
                self._ends = monotonic() + self._patience
                self._served.set()

    def expect(self) -> None:
        """A visitor is being answered."""
        self._wanted_until = monotonic() + _QUIET

    def give_way(self) -> None:
        """Background work waits here for the visitors, but not for ever if they never pause."""
        latest = monotonic() + self._patience
        while monotonic() < min(max(self._ends, self._wanted_until), latest):
            sleep(0.01)


TURNS = Turns(patience=2.0)


@dataclass(frozen=True)
class Lane:
    """A queue of its own, so that one kind of work never waits for the end of another kind's job."""

    threads: Executor
    grace: float = 30  # seconds for which work goes on without its visitor, who may come back
    unfinished: set[Future[None]] = field(default_factory=set)


class _Daemons(Executor):
    """Python waits for a pool's threads as it exits, and so would wait for a server that hangs."""

    def submit(self, work: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        def run() -> None:
            try:
                future.set_result(work(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        future: Future[_Result] = Future()
        future.set_running_or_notify_cancel()
        Thread(target=run, daemon=True).start()
        return future


def _lower_priority() -> None:
    """Only on Linux has a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


# Threads share one core with the visitors' moves, so these two hand their work to `worker.py`.
STRIPS = Lane(ThreadPoolExecutor(2), grace=0)
CLUSTER = Lane(ThreadPoolExecutor(4))
# A corpus takes every core, and stopping it stops joblib's workers, so corpora go one at a time.
CORPUS = Lane(ThreadPoolExecutor(1))
SOLVER = Lane(ThreadPoolExecutor(2, initializer=_lower_priority))  # HiGHS frees Python's lock
CURVES = Lane(ThreadPoolExecutor(2))
LOADING = Lane(ThreadPoolExecutor(8))
NETWORK = Lane(_Daemons())


class _Stopped(BaseException):
    """Not an `Exception`, which the work might catch and try again after."""


class Job(Generic[_Result]):
    def __init__(
        self,
        work: Generator[_Result | Failure] | Callable[[Progress], _Result],
        lane: Lane,
        total: int = 1,
    ) -> None:
        self.outcomes: list[_Result | Failure] = []
        self.doing: Message | None = None
        self.count, self.total, self.stopped = 0, total, False
        self._is_connected, self._grace = presence(), lane.grace
        self._began = self._seen = monotonic()
        self._future = lane.threads.submit(self._do, work)
        lane.unfinished.add(self._future)
        self._future.add_done_callback(lane.unfinished.discard)

    def _do(self, work: Generator[_Result | Failure] | Callable[[Progress], _Result]) -> None:
        with suppress(_Stopped), interruptible(self._go_on):
            self._go_on()
            if callable(work):
                self.outcomes.append(work(self._progress))
                return
            with closing(work):
                for outcome in work:
                    self.outcomes.append(outcome)
                    self.count += 1
                    self._go_on()

    def _progress(self, doing: Message, done: int, total: int) -> None:
        self.doing, self.count, self.total = doing, done, total
        TURNS.give_way()
        self._go_on()

    def _go_on(self) -> None:
        if self._is_connected():
            self._seen = monotonic()
        elif monotonic() - self._seen > self._grace:
            self.stopped = True
        if self.stopped:
            raise _Stopped

    @property
    def results(self) -> list[_Result]:
        return [outcome for outcome in self.outcomes[:] if not isinstance(outcome, Failure)]

    @property
    def problems(self) -> list[Message]:
        """What was wrong with the input. Any other error of the work is raised here."""
        found = list(dict.fromkeys(failure.message for failure in failures(self.outcomes[:])))
        try:
            if self.ended and not self._future.cancelled():
                self._future.result()
        except InputError as error:
            found.append(error.message)
        return found

    @property
    def running(self) -> bool:
        return self._future.running()

    @property
    def ended(self) -> bool:
        """Its thread is free."""
        return self._future.done()

    @property
    def done(self) -> bool:
        """There is nothing to wait for, though a stopped job's thread may still hang."""
        return self.stopped or self.ended

    def wait(self, age: float) -> None:
        """Until it is done, or is `age` seconds old."""
        if not self.done:
            wait([self._future], max(self._began + age - monotonic(), 0))

    def stop(self) -> None:
        if not self.ended:
            self.stopped = True
            self._future.cancel()


class Task(NamedTuple):
    """A job that changes the visit, and is therefore shown on every page."""

    job: Job[Any]
    finish: Callable[[], None]  # called by the page's thread once the job is done or stopped
    amount: Callable[[int, int], str] = lambda done, total: ""  # how far it has got, in words
