"""Commands that look after the neural model and the translation cache."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from crosssum.errors import Message
from crosssum.progress import Progress
from crosssum.translation import cache
from crosssum.translation.install import install_model


@click.command("download-model")
@click.argument("source", required=False)
def download_model(source: str | None) -> None:
    """Install the neural translator: the publisher's model, or your own folder or .zip."""
    with progress_bars() as progress:
        install_model(source, progress)
    click.echo("The neural model is installed.", err=True)


@click.command("clear-cache")
def clear_cache() -> None:
    """Forget the stored translations. The neural model stays."""
    cache.clear_cache()
    click.echo("The translation cache is empty.", err=True)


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
