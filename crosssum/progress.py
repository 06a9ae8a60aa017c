"""How slow work tells its caller where it has got to, and how the caller ends it early."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from crosssum.errors import Message

Progress = Callable[[Message, int, int], None]  # what is being done, how much is done, of how much
_check: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


def silent(doing: Message, done: int, total: int) -> None:
    """For a caller that does not ask."""


@contextmanager
def interruptible(check: Callable[[], object]) -> Iterator[None]:
    """Searches in this block call `check` between their steps. It ends them by raising."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def checkpoint() -> None:
    if check := _check.get():
        check()
