"""Visitors take turns at computing.

Their threads share one core, and numpy hands Python's lock over at almost every call. Many searches
side by side therefore take several times as long as the same searches one after another.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic, sleep

_QUIET = 0.1  # seconds around a turn, in which its request is read and its result is sent


class Turns:
    def __init__(self, patience: float) -> None:
        """After `patience` seconds a turn passes on, and its work goes on beside the next one's."""
        self._patience, self._ends, self._passed = patience, 0.0, Condition()
        self._wanted_until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._passed:
            while (left := self._ends - monotonic()) > 0:
                self._passed.wait(left)
            self._ends = mine = monotonic() + self._patience
        try:
            yield
        finally:
            self.expect()
            with self._passed:
                if self._ends == mine:
                    self._ends = 0.0
                    self._passed.notify()

    def expect(self) -> None:
        """A visitor is being answered."""
        self._wanted_until = monotonic() + _QUIET

    def give_way(self) -> None:
        """Background work waits here for the visitors, but not for ever if they never pause."""
        latest = monotonic() + self._patience
        while monotonic() < min(max(self._ends, self._wanted_until), latest):
            sleep(0.01)


TURNS = Turns(patience=2.0)
