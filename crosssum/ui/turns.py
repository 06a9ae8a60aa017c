"""Visitors take turns at computing.

Their threads share one core, and numpy hands Python's lock over at almost every call. Many searches
side by side therefore take several times as long as the same searches one after another.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic


class Turns:
    def __init__(self, patience: float) -> None:
        """After `patience` seconds a turn passes on, and its work goes on beside the next one's."""
        self._patience, self._ends, self._passed = patience, 0.0, Condition()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._passed:
            while (left := self._ends - monotonic()) > 0:
                self._passed.wait(left)
            self._ends = mine = monotonic() + self._patience
        try:
            yield
        finally:
            with self._passed:
                if self._ends == mine:
                    self._ends = 0.0
                    self._passed.notify()


TURNS = Turns(patience=2.0)
