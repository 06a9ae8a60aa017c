"""Score many settings of one system."""

from collections.abc import Sequence
from typing import Any

import click

from crosssum.commands.corpus import follow, format_option, open_corpus, print_sheets
from crosssum.commands.options import (
    corpus_options,
    json_option,
    read_settings,
    settings_options,
)
from crosssum.errors import InputError
from crosssum.experiments import sweep as sweeps
from crosssum.experiments import trials
from crosssum.experiments.tuning import Tried, tunable, tune
from crosssum.settings import PARAMETERS
from crosssum.workspace.sharing import signature


@click.command()
@corpus_options
@click.option(
    "--vary", multiple=True, metavar="NAME[=A,B,…]", help="A parameter to sweep. Give one or two."
)
@click.option(
    "--search", type=click.IntRange(1, 10_000), help="Try this many settings with Optuna instead."
)
@click.option(
    "--measure", type=click.Choice(trials.MEASURES), help="[default: rouge-2, or rate-distortion]"
)
@settings_options
@format_option
@json_option
def sweep(vary: Sequence[str], search: int | None, measure: str | None, **options: Any) -> None:
    """Score a grid of settings on a cluster or a corpus, or search for the best."""
    if bool(vary) == bool(search) or len(vary) > 2:
        raise click.UsageError("Give --vary once or twice, or else --search.")
    axes = dict(map(_axis, vary))
    if len(axes) < len(vary):
        raise click.BadParameter("give two different parameters", param_hint="--vary")
    corpus, language = open_corpus(options)
    base = read_settings(options, language)
    if len(corpus) > 1:
        base = base.for_any_cluster()
    measure = measure or ("rouge-2" if trials.has_references(corpus) else "rate-distortion")
    if search:
        tried = follow(tune(corpus, base, measure, search), search)
        names = tunable(base)
        found = {t.settings: t.score for t in tried if t.score is not None}
    else:
        points = sweeps.grid(base, axes)
        scored = follow(trials.run_trials(corpus, points, [measure]), len(corpus) * len(points))
        names, found = list(axes), sweeps.means(scored, measure, len(corpus))
        base = points[0]  # for the signature: the grid may have lifted the budget
    if not found:
        raise InputError("No setting could be scored.")
    best = sweeps.best_of(found, measure)
    title = "Best: " + ", ".join(f"{name}={getattr(best, name):g}" for name in names)
    if search:
        title += _on_unseen(tried[0], next(t for t in tried if t.settings == best))
    print_sheets(
        [(title, sweeps.as_sheet(found, names, measure), signature(base, language, names))], options
    )


def _on_unseen(start: Tried, best: Tried) -> str:
    if start.unseen is None or best.unseen is None:
        return ". No cluster was kept aside, so this probably overfits."
    return f". On clusters that the search did not see: {best.unseen:.4f}, from {start.unseen:.4f}."


def _axis(text: str) -> tuple[str, Sequence[float]]:
    name, _, values = text.partition("=")
    if name not in PARAMETERS:
        raise click.BadParameter(f"choose from {', '.join(PARAMETERS)}", param_hint="--vary")
    if not values:
        return name, sweeps.steps(name)
    return name, [click.FLOAT(value) or 0.0 for value in values.split(",")]  # −0 becomes 0
