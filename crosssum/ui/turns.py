"""Visitors take turns at computing, in the order in which they asked.

Their threads share one core, and numpy hands Python's lock over at almost every call. Many searches
side by side therefore take several times as long as the same searches one after another.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic, sleep

_QUIET = 0.1  # seconds around a turn, in which its request is read and its result is sent


class Turns:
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
