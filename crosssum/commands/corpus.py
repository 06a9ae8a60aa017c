"""Commands that work on a corpus. They import the lab late, since pandas would slow every command."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from crosssum.cluster import Language
from crosssum.commands.options import (
    Options,
    corpus_options,
    json_option,
    print_json,
    quiet_progress,
    read_settings,
    settings_options,
    sources,
    tell,
    tuning_options,
)
from crosssum.errors import InputError, Message
from crosssum.lab import systems, trials
from crosssum.lab.systems import Corpus
from crosssum.lab.trials import Failure
from crosssum.news.methods import METHODS, check_method
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import File, gather
from crosssum.reading.limits import MOST_CORPUS_FILES
from crosssum.settings import PARAMETERS, USUAL_BUDGETS
from crosssum.text.words import NATURAL_UNIT
from crosssum.workspace.sharing import signature

if TYPE_CHECKING:
    from pandas import DataFrame

_Item = TypeVar("_Item")
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "csv", "latex"]), default="text"
)


def open_corpus(options: Options) -> tuple[Corpus, Language]:
    files = read_corpus(sources(options))
    loading = trials.read_clusters(files, options["language"], options["translator"])
    corpus = dict(_done(trials.in_one_language(follow(loading, len(files), "Reading", False))))
    tell(f"{name}: {note}" for name, cluster in corpus.items() for note in cluster.reading_notes)
    tell(dict.fromkeys(note for cluster in corpus.values() for note in cluster.translation_notes))
    if any("dictionary" in cluster.translators for cluster in corpus.values()):
        tell(["Some of the Chinese is a dictionary draft."])
    return corpus, next(iter(corpus.values())).language


def follow(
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
    return _done(outcomes)


def _done(outcomes: Sequence[_Item | Failure]) -> list[_Item]:
    tell(dict.fromkeys(failure.message for failure in trials.failures(outcomes)))
    if not (done := [outcome for outcome in outcomes if not isinstance(outcome, Failure)]):
        raise InputError("No cluster could be used.")
    return done


def print_tables(
    rows: "DataFrame", signed: str, shown: Sequence[tuple[str, "DataFrame", str]], options: Options
) -> None:
    """CSV has all the `rows`. The other forms have the tables for people, each with its title."""
    from crosssum.lab import tables

    def records(table: "DataFrame") -> Any:
        named = table.rename(columns=tables.title_of).astype(object)
        return named.where(named.notna(), None).to_dict("records")

    if options["as_json"]:
        print_json([{"title": name, "signature": s, "rows": records(t)} for name, t, s in shown])
    elif options["form"] == "csv":
        click.echo(tables.as_csv(rows, signed), nl=False)
    elif options["form"] == "latex":
        click.echo("\n".join(tables.as_latex(t, f"{own}|{name}") for name, t, own in shown))
    else:
        click.echo("\n".join(f"{name}\n{tables.as_text(t, own)}" for name, t, own in shown))


@click.command()
@corpus_options
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help=f"One of your systems, or of {', '.join(METHODS)}. Repeat it for several. [default: all]",
)
@click.option(
    "--systems",
    "outputs",
    metavar="PATH",
    multiple=True,
    help="A folder or zip of your own summaries, each named after its cluster.",
)
@tuning_options
@format_option
@json_option
def evaluate(methods: Sequence[str], outputs: Sequence[str], **options: Any) -> None:
    """Score the systems on a corpus: a folder or zip of cluster folders.

    Without --budget it uses both of the paper's: 5 sentences, and 300 characters or 100 words.
    """
    from crosssum.lab import tables

    corpus, language = open_corpus(options)
    for path in outputs:
        corpus, notes = systems.with_outputs(corpus, _named_by_folder(Path(path)))
        tell(notes)
    known = [*METHODS, *systems.own_systems(corpus.values())]
    for method in methods:
        check_method(method, known)
    base = read_settings(options, language)
    usual = [USUAL_BUDGETS["sentences"], USUAL_BUDGETS[NATURAL_UNIT[language]]]
    points = {
        str(budget or "automatic length"): [
            replace(base, method=m, budget=budget) for m in dict.fromkeys(methods or known)
        ]
        for budget in ([base.budget] if options["budget"] else usual)
    }
    every, measures = [p for group in points.values() for p in group], trials.measures_for(corpus)
    done = follow(trials.run_trials(corpus, every, measures), len(corpus) * len(every))
    rows = tables.long(done, ["budget"])
    rows["budget"] = [str(budget or "automatic length") for budget in rows["budget"]]
    for budget, group in points.items():
        tell(f"{budget}: {note}" for note in systems.fairness_notes(corpus, group))

    kinds = {"ROUGE F by word": trials.BY_WORD, "ROUGE F by character": trials.BY_CHAR}
    kinds = kinds if trials.has_references(corpus) else {"No references": measures}
    means, tests = [], []
    for kind, own in kinds.items():
        for budget, table in rows[rows["measure"].isin(own)].groupby("budget", sort=False):
            signed, found = signature(points[budget][0], language, ["method"]), tables.means(table)
            fewest = found.filter(like="clusters").min(axis=None)
            where = f"{budget}, clusters: {fewest}" if "clusters" in found else str(budget)
            means.append((f"{kind}, {where}", found, signed))
            if fewest > 1 and own != trials.BY_CHAR:
                title = f"Paired tests, {where}"
                tests += [(title, tables.tested(table, measure), signed) for measure in own[:2]]
    rows["in_mean"] = tables.in_mean(rows)
    print_tables(rows, signature(base, language, ["method", "budget"]), means + tests, options)


def _named_by_folder(path: Path) -> list[File]:
    """The folder's own name may be the system's."""
    folder = f"{path.resolve().name}/" if path.is_dir() else ""
    return [file._replace(name=folder + file.name) for file in gather(path, MOST_CORPUS_FILES)]


@click.command()
@corpus_options
@click.option("--vary", multiple=True, metavar="NAME[=A,B,…]", help="One or two parameters.")
@click.option("--search", type=click.IntRange(1, 10_000), help="Or try so many of d, eta and r.")
@click.option(
    "--measure",
    "measures",
    multiple=True,
    type=click.Choice(trials.MEASURES),
    help="Repeat it for several; the first is judged. [default: rouge-2, or rate-distortion]",
)
@click.option("--by-cluster", is_flag=True, help="Each cluster's score, as in CSV, not the mean.")
@settings_options
@format_option
@json_option
def sweep(vary: Sequence[str], search: int | None, measures: list[str], **options: Any) -> None:
    """Score a grid of settings on a cluster or a corpus, or search for better ones.

    A setting is recommended only if it also wins on clusters that were kept aside.
    """
    from crosssum.lab import advice, tables, tuning

    if bool(vary) == bool(search) or len(vary) > 2:
        raise click.UsageError("Give --vary once or twice, or else --search.")
    axes = {name: values or tuning.steps(name) for name, values in map(_axis, vary)}
    if len(axes) < len(vary):
        raise click.BadParameter("give two different parameters", param_hint="--vary")
    corpus, language = open_corpus(options)
    base = tuning.starting_point(read_settings(options, language), axes)
    if len(corpus) > 1 and base != base.for_any_cluster():
        tell(["A focus, emphasis and edits belong to one cluster, and are left out."])
        base = base.for_any_cluster()
    measures = list(dict.fromkeys(measures)) or [trials.usual_measure(corpus)]
    names = tuning.searched(base) if search else list(axes)
    points = tuning.spread(base, search) if search else tuning.grid(base, axes)
    tries = list(dict.fromkeys([base, *points]))
    done = follow(trials.run_trials(corpus, tries, measures), len(corpus) * len(tries))
    if all(tables.finished(done, tries, measure).empty for measure in measures):
        raise InputError("No setting could be scored.")
    title = advice.advise(done, tries, measures[0]).message
    rows = tables.long((trial for trial in done if trial.settings in points), names)
    shown = tables.swept(done, points, names, measures)
    if options["by_cluster"]:
        shown = rows.pivot_table("f", ["cluster", *names], "measure", sort=False).reset_index()
    tell(trials.unscored(done))
    tell([title] * (options["form"] == "csv"))
    signed = signature(base, language, names)
    print_tables(rows, signed, [(title, shown, signed)], options)


def _axis(text: str) -> tuple[str, Sequence[float]]:
    name, _, values = text.partition("=")
    if name not in PARAMETERS:
        raise click.BadParameter(f"choose from {', '.join(PARAMETERS)}", param_hint="--vary")
    return name, [click.FLOAT(value) or 0.0 for value in values.split(",") if value]  # −0 becomes 0
