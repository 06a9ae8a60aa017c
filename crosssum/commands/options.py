"""What the commands share: their options, named as in the Python interface, and their output."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import click

from crosssum.cluster import Language
from crosssum.errors import InputError, Message, Progress, silent
from crosssum.news.methods import METHODS
from crosssum.reading.files import Source
from crosssum.reading.tables import Columns, UnclearColumns
from crosssum.settings import DEFAULTS, PARAMETERS, UNITS, Budget, Settings
from crosssum.text.words import NATURAL_UNIT
from crosssum.translation import TRANSLATORS
from crosssum.workspace.loading import load_workspace
from crosssum.workspace.samples import SAMPLES, sample_files
from crosssum.workspace.sharing import with_option
from crosssum.workspace.storage import Workspace

Command = TypeVar("Command", bound=Callable[..., Any])
Options = dict[str, Any]


def _together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def parameter_options(*names: str) -> Callable[[Command], Command]:
    return _together(
        *(
            click.option(f"--{name}", default=p.default, help=f"{p.low:g} to {p.high:g}. {p.help}")
            for name, p in PARAMETERS.items()
            if name in names
        )
    )


def _number_or_auto(ctx: click.Context, option: click.Parameter, text: str | None) -> object:
    return text if text in (None, "auto") else click.INT(text, option, ctx)


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
translator_option = click.option("--translator", type=click.Choice(TRANSLATORS), default="auto")
corpus_options = _together(
    click.argument("paths", nargs=-1),
    click.option("--sample", type=click.Choice(SAMPLES), help="Use a sample in place of PATHS."),
    click.option(
        "--language",
        type=click.Choice(["zh", "en"]),
        help="The summary's. [default: zh, if there is Chinese or a translator]",
    ),
    translator_option,
)
cluster_options = _together(
    corpus_options,
    click.option("--text-column", help="A table's column of text, if that is unclear."),
    click.option("--chinese-column", help="With --text-column: its translation."),
    click.option("--document-column", help="With --text-column: each row's article."),
)
tuning_options = _together(
    click.option(
        "--budget",
        metavar="NUMBER|auto",
        callback=_number_or_auto,
        help="The longest summary. With auto, γ and α choose.",
    ),
    click.option("--unit", type=click.Choice(UNITS), help="[default: chars; words in English]"),
    parameter_options(*PARAMETERS),
    click.option("--local-search/--no-local-search", default=DEFAULTS.local_search),
)
settings_options = _together(
    click.option("--method", type=click.Choice(METHODS), default=DEFAULTS.method),
    tuning_options,
    click.option("--edits", help="Pins, bans and forced phrases, as the app writes them."),
    click.option("--focus", help="Words, in either language, that the summary should cover."),
    click.option(
        "--emphasis", help='Factors on the weights of words, such as {"rice": 3, "said": 0}.'
    ),
)


def sources(options: Options) -> Sequence[Source]:
    if bool(options["paths"]) == bool(options["sample"]):
        raise click.UsageError("Give either the articles' files or folder, or --sample.")
    return options["paths"] or sample_files(options["sample"])


def open_cluster(options: Options) -> Workspace:
    """The cluster, and its settings: a workspace's own, under those that the command gives."""
    names = [options[f"{role}_column"] for role in ("text", "chinese", "document")]
    columns = Columns(*names) if names[0] else None
    try:
        with quiet_progress() as progress:
            opened = load_workspace(
                sources(options), options["language"], options["translator"], columns, progress
            )
    except UnclearColumns as error:
        raise InputError(
            "{question} Name it with --text-column.", question=error.message
        ) from error
    cluster = opened.cluster
    tell(cluster.notes)
    if "dictionary" in cluster.translators:
        tell(["The Chinese is a dictionary draft. For a translation, run: crosssum download-model"])
    return replace(opened, settings=read_settings(options, cluster.language, opened.settings))


def read_settings(options: Options, language: Language, base: Settings = DEFAULTS) -> Settings:
    source = click.get_current_context().get_parameter_source
    given = {
        name: options[name]
        for name in ("method", "local_search", *PARAMETERS)
        if source(name) is click.core.ParameterSource.COMMANDLINE
    }
    if options.get("budget") == "auto":
        given["budget"] = None
    elif options.get("budget") is not None:
        given["budget"] = Budget(options["budget"], options["unit"] or NATURAL_UNIT[language])
    elif options.get("unit"):
        raise click.UsageError("--unit needs --budget.")
    settings = replace(base, **given)
    for name in ("edits", "focus", "emphasis"):
        if options.get(name) or (name == "focus" and options.get(name) is not None):
            settings = with_option(settings, name, options[name])
    return settings


# Results go to standard output; messages and progress go to standard error.


def tell(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(message, err=True)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, ensure_ascii=False, indent=2))


def write_whole(path: Path, text: str) -> None:
    """Replace the file, or leave it as it was. click's atomic files replace it after an error too."""
    target = path.resolve()  # a link stays a link
    unfinished = target.with_name(f".{uuid4().hex}")
    try:
        with unfinished.open("x", encoding="utf-8") as file:
            if target.exists():
                shutil.copymode(target, unfinished)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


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
