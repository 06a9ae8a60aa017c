"""The `crosssum` command, and those of its subcommands that summarize nothing."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from crosssum.commands.corpus import evaluate, sweep
from crosssum.commands.options import progress_bars, tell, translator_option
from crosssum.commands.summaries import length, optimum, summarize
from crosssum.errors import InputError
from crosssum.reading.files import open_file, read_text
from crosssum.text.word_links import align_words
from crosssum.translation import cache, find_translator
from crosssum.translation.dictionary import draft
from crosssum.translation.install import install_model
from crosssum.translation.protocol import Declined, translations
from crosssum.version import __version__


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(
    cls=_Commands,
    commands=[summarize, length, optimum, evaluate, sweep],
    context_settings={"show_default": True},
)
@click.version_option(__version__, prog_name="crosssum")
def commands() -> None:
    """Summarize English articles in Chinese, and see why each phrase was kept or dropped."""


@commands.command()
@click.option("--host", default="localhost", help="0.0.0.0 serves a whole room, with no login.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8501, or the next free one]")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser.")
@click.option(
    "--allow-download", is_flag=True, help="Let a room's visitors fetch the neural model."
)
def app(host: str, port: int | None, browser: bool, allow_download: bool) -> None:
    """Serve the app."""
    from crosssum.ui import launch  # slow to import, and not always needed

    if allow_download:
        os.environ["CROSSSUM_ALLOW_DOWNLOAD"] = "1"
    launch(host, port, browser)


@commands.command()
@click.argument("file")
@translator_option
def translate(file: str, translator: str) -> None:
    """Translate each line of FILE into Chinese."""
    lines = _lines(file)
    worded = [line for line in lines if line]
    found: dict[str, str] = {}
    notes: list[str] = []
    chosen = find_translator(translator)
    try:
        with progress_bars() as progress:
            found.update(translations(worded, chosen, progress))
    except InputError as error:
        # Whoever names a translator wants that one, or to be told that it has failed.
        if translator != "auto" and not isinstance(error, Declined):
            raise
        drafts = sum(line not in found for line in worded)
        notes = [error.message]
        if drafts:
            notes.append(f"Sentences given a dictionary draft instead: {drafts}.")
    for line in lines:
        click.echo(line and (found.get(line) or draft(line)))
    tell(notes)


@commands.command()
@click.argument("file")
def align(file: str) -> None:
    """Link the words of tokenised `english ||| chinese` lines, as i-j with the English first."""
    pairs = []
    for number, line in enumerate(_lines(file), start=1):
        english, bar, chinese = line.partition("|||")
        if line and not bar:
            raise InputError("{name}: line {number} has no |||.", name=file, number=number)
        pairs.append((english.split(), chinese.split()))
    for links in align_words(pairs):
        click.echo(" ".join(f"{i}-{j}" for i, j in links))


def _lines(file: str) -> list[str]:
    return [line.strip() for line in read_text(open_file(file)).removesuffix("\n").split("\n")]


@commands.command()
@click.argument("source", required=False)
def download_model(source: str | None) -> None:
    """Install the neural translator: the publisher's model, or your own folder or .zip."""
    with progress_bars() as progress:
        install_model(source, progress)
    click.echo("The neural model is installed.", err=True)


@commands.command()
def clear_cache() -> None:
    """Forget the stored translations. The neural model stays."""
    cache.clear_cache()
    click.echo("The translation cache is empty.", err=True)


def main() -> None:
    # HiGHS prints stray lines from C++. They go to standard error, so that --json stays JSON.
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):  # a pipe on Windows cannot otherwise carry Chinese
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        commands(prog_name="crosssum")
    except OSError as error:  # such as a full disk under `> summary.txt`
        click.echo(f"Error: {error}", err=True)
        with suppress(OSError):  # Python would try to write the rest again as it exits
            sys.stdout.close()
        sys.exit(2)
