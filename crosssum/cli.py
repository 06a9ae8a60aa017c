"""The `crosssum` command. Results go to standard output, messages to standard error."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from crosssum.commands import evaluate, lines, model, serve, summaries, sweep
from crosssum.errors import InputError
from crosssum.version import __version__


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"show_default": True})
@click.version_option(__version__, prog_name="crosssum")
def commands() -> None:
    """Summarize English articles in Chinese, and see why each phrase was kept or dropped."""


for command in (
    serve.app,
    summaries.summarize,
    summaries.length,
    summaries.optimum,
    evaluate.evaluate,
    sweep.sweep,
    lines.translate,
    lines.align,
    model.download_model,
    model.clear_cache,
):
    commands.add_command(command)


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
