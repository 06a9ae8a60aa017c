"""The options that several commands share, named as in the Python interface."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from crosssum.cluster import Cluster
from crosssum.language.words import NATURAL_UNIT
from crosssum.preparation import load
from crosssum.samples import SAMPLES, sample_folder
from crosssum.selection.methods import METHODS
from crosssum.settings import DEFAULTS, PARAMETERS, UNITS, Budget, Settings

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


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
translator_option = click.option("--translator", default="auto", help="auto or dictionary.")
cluster_options = _together(
    click.argument("paths", nargs=-1),
    click.option("--sample", type=click.Choice(SAMPLES), help="Use a sample in place of PATHS."),
    click.option(
        "--language", type=click.Choice(["zh", "en"]), default="zh", help="The summary's."
    ),
    translator_option,
)
settings_options = _together(
    click.option("--method", type=click.Choice(METHODS), default=DEFAULTS.method),
    click.option("--budget", type=int, help="The longest summary. Without it, γ and α choose."),
    click.option("--unit", type=click.Choice(UNITS), help="[default: chars; words in English]"),
    parameter_options(*PARAMETERS),
    click.option("--local-search/--no-local-search", default=DEFAULTS.local_search),
)


def open_cluster(options: Options) -> Cluster:
    if bool(options["paths"]) == bool(options["sample"]):
        raise click.UsageError("Give either the articles' files or folder, or --sample.")
    paths = options["paths"] or sample_folder(options["sample"])
    cluster = load(paths, options["language"], options["translator"])
    tell(cluster.notes)
    if cluster.language == "zh" and "dictionary" in cluster.translators:
        tell(["The Chinese is a dictionary draft: a gist, not a translation."])
    return cluster


def read_settings(options: Options) -> Settings:
    unit = options["unit"] or NATURAL_UNIT[options["language"]]
    budget = None if options["budget"] is None else Budget(options["budget"], unit)
    values = {name: options[name] for name in ("method", "local_search", *PARAMETERS)}
    return Settings(budget=budget, **values)


def tell(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(message, err=True)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, ensure_ascii=False, indent=2))
