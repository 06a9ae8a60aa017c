"""Results go to standard output; messages and progress go to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

import click

from crosssum.errors import Message
from crosssum.progress import Progress, silent


def tell(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(message, err=True)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, ensure_ascii=False, indent=2))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on standard error for each stage. Away from a terminal, only the stage's name."""
    with ExitStack() as shown:
        bars = {}

        def show(doing: Message, done: int, total: int) -> None:
            if doing not in bars:
                shown.close()
                bar = click.progressbar(length=total, label=doing, file=sys.stderr)
                bars[doing] = shown.enter_context(bar)
            bars[doing].update(done - bars[doing].pos)

        yield show


def quiet_progress() -> AbstractContextManager[Progress]:
    """Bars on a terminal, and nothing elsewhere."""
    return progress_bars() if sys.stderr.isatty() else nullcontext(silent)
