"""Commands that make many summaries and score them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import isnan
from typing import Any, TypeVar

import click

from crosssum.cluster import Language
from crosssum.commands.options import (
    Options,
    corpus_options,
    json_option,
    read_settings,
    settings_options,
    sources,
    tuning_options,
)
from crosssum.commands.output import print_json, quiet_progress, tell
from crosssum.errors import InputError, Message
from crosssum.experiments import sweep as sweeps
from crosssum.experiments import trials
from crosssum.experiments.comparison import Comparison
from crosssum.experiments.sheets import Sheet
from crosssum.experiments.trials import Corpus, Failure
from crosssum.experiments.tuning import Tried, tunable, tune
from crosssum.language.words import NATURAL_UNIT
from crosssum.reading.corpus import read_corpus
from crosssum.selection.methods import METHODS
from crosssum.settings import PARAMETERS, USUAL_BUDGETS
from crosssum.sharing import signature
from crosssum.translation.sources import find_translator

_Item = TypeVar("_Item")
_format_option = click.option(
    "--format", "form", type=click.Choice(["text", "csv", "latex"]), default="text"
)


@click.command()
@corpus_options
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS),
    multiple=True,
    help="Repeat it for several. [default: all]",
)
@tuning_options
@_format_option
@json_option
def evaluate(methods: Sequence[str], **options: Any) -> None:
    """Score the systems on a corpus: a folder or zip of cluster folders.

    Without --budget it uses both of the paper's: 5 sentences, and 300 characters or 100 words.
    """
    corpus, language = _open_corpus(options)
    base = read_settings(options, language)
    usual = [USUAL_BUDGETS["sentences"], USUAL_BUDGETS[NATURAL_UNIT[language]]]
    budgets = [base.budget] if options["budget"] else usual
    tables = {"No references": trials.WITHOUT_REFERENCES}
    if trials.has_references(corpus):
        tables = {"ROUGE F by word": trials.BY_WORD}
        tables |= {"ROUGE F by character": trials.BY_CHAR} if language == "zh" else {}
    points = {
        b: [replace(base, method=m, budget=b) for m in dict.fromkeys(methods or METHODS)]
        for b in budgets
    }
    every_point = [point for group in points.values() for point in group]
    work = trials.run_trials(corpus, every_point, [m for group in tables.values() for m in group])
    outcomes = _follow(work, len(corpus) * len(every_point))

    sheets = []
    for title, measures in tables.items():
        for budget, group in points.items():
            compared = Comparison(outcomes, group)
            if not compared.clusters:  # stopped before this budget's turn
                continue
            where = f"{budget or 'automatic length'}, clusters: {len(compared.clusters)}"
            signed = signature(group[0], language, ["method"])
            sheets.append((f"{title}, {where}", compared.means(measures), signed))
            if len(compared.clusters) > 1 and measures != trials.BY_CHAR:
                sheets += [
                    (f"Paired tests, {where}", compared.tests(m), signed) for m in measures[:2]
                ]
    _print(sorted(sheets, key=lambda sheet: sheet[0].startswith("Paired")), options)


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
@_format_option
@json_option
def sweep(vary: Sequence[str], search: int | None, measure: str | None, **options: Any) -> None:
    """Score a grid of settings on a cluster or a corpus, or search for the best."""
    if bool(vary) == bool(search) or len(vary) > 2:
        raise click.UsageError("Give --vary once or twice, or else --search.")
    axes = dict(map(_axis, vary))
    if len(axes) < len(vary):
        raise click.BadParameter("give two different parameters", param_hint="--vary")
    corpus, language = _open_corpus(options)
    base = read_settings(options, language)
    if len(corpus) > 1:
        base = trials.without_edits(base)
    measure = measure or ("rouge-2" if trials.has_references(corpus) else "rate-distortion")
    if search:
        tried = _follow(tune(corpus, base, measure, search), search)
        names, found = tunable(base), {t.settings: t.score for t in tried if t.score is not None}
    else:
        points = sweeps.grid(base, axes)
        scored = _follow(trials.run_trials(corpus, points, [measure]), len(corpus) * len(points))
        names, found, base = list(axes), sweeps.means(scored, measure, len(corpus)), points[0]
    if not found:
        raise InputError("No setting could be scored.")
    best = sweeps.best_of(found, measure)
    title = "Best: " + ", ".join(f"{name}={getattr(best, name):g}" for name in names)
    if search:
        title += _on_unseen(tried[0], next(t for t in tried if t.settings == best))
    _print(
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
    return name, [click.FLOAT(value) or 0.0 for value in values.split(",")]


def _open_corpus(options: Options) -> tuple[Corpus, Language]:
    language: Language = options["language"] or "zh"
    files = read_corpus(sources(options))
    loading = trials.load_corpus(files, language, find_translator(options["translator"]))
    corpus = dict(_follow(loading, len(files), "Reading", is_last=False))
    tell(f"{name}: {note}" for name, cluster in corpus.items() for note in cluster.notes)
    if any("dictionary" in cluster.translators for cluster in corpus.values()):
        tell(["Some of the Chinese is a dictionary draft."])
    return corpus, language


def _follow(
    work: Iterable[_Item | Failure], total: int, doing: str = "Scoring", is_last: bool = True
) -> list[_Item]:
    """Do the work under a progress bar. Ctrl-C in the last stage keeps what is finished."""
    outcomes: list[_Item | Failure] = []
    try:
        with quiet_progress() as progress:
            for outcome in work:
                outcomes.append(outcome)
                progress(Message(doing), len(outcomes), total)
    except KeyboardInterrupt:
        if not (is_last and len(outcomes) > len(trials.failures(outcomes))):
            raise
        tell(["Stopped. What was finished follows."])
    tell(dict.fromkeys(failure.message for failure in trials.failures(outcomes)))
    if not (done := [outcome for outcome in outcomes if not isinstance(outcome, Failure)]):
        raise InputError("No cluster could be used.")
    return done


def _print(sheets: Sequence[tuple[str, Sheet, str]], options: Options) -> None:
    if options["as_json"]:
        print_json(
            [
                {"title": title, "signature": signed, "rows": list(_records(sheet))}
                for title, sheet, signed in sheets
            ]
        )
        return
    for title, sheet, signed in sheets:
        if options["form"] == "text":
            click.echo(f"{title}\n{sheet.as_text(signed)}")
        else:
            click.echo(
                (sheet.as_csv if options["form"] == "csv" else sheet.as_latex)(f"{signed}|{title}")
            )


def _records(sheet: Sheet) -> Iterator[dict[str, object]]:
    for row in sheet.rows:
        cells = (None if isinstance(cell, float) and isnan(cell) else cell for cell in row)
        yield dict(zip(sheet.headers, cells, strict=True))
