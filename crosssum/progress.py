"""How slow work tells its caller where it has got to."""

from collections.abc import Callable

from crosssum.errors import Message

Progress = Callable[[Message, int, int], None]  # what is being done, how much is done, of how much


def silent(doing: Message, done: int, total: int) -> None:
    """For a caller that does not ask."""
