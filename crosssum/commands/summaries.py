"""Commands that work on one cluster."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import click

from crosssum import pipeline
from crosssum.commands.options import (
    cluster_options,
    json_option,
    open_cluster,
    parameter_options,
    print_json,
    settings_options,
    tell,
    write_whole,
)
from crosssum.errors import InputError
from crosssum.news.summary import Summary
from crosssum.reading.files import open_file
from crosssum.workspace.brief import Brief, as_text, freeze
from crosssum.workspace.sharing import signature
from crosssum.workspace.storage import Workspace, dump, is_workspace


@click.command()
@cluster_options
@settings_options
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Write a workspace.")
@click.option("--cite", is_flag=True, help="Print the brief, with numbered sources.")
@click.option(
    "--dates", is_flag=True, help="Print it as a timeline, a line for each date or undated article."
)
@json_option
def summarize(as_json: bool, cite: bool, dates: bool, save: Path | None, **options: Any) -> None:
    """Print a summary of the articles in PATHS."""
    opened = open_cluster(options)
    summary = pipeline.run(opened.cluster, opened.settings)
    if save:
        _save(opened, save)
    tell(note for note in summary.notes if note not in opened.cluster.notes)
    if as_json:
        print_json(_described(summary))
    elif cite:
        click.echo(as_text(_brief(opened, summary), [opened.cluster.language]), nl=False)
    else:
        click.echo("\n".join(map(str, summary.timeline())) if dates else summary.text)


@click.command()
@cluster_options
@parameter_options("gamma", "alpha")
@json_option
def length(as_json: bool, **options: Any) -> None:
    """Print the summary length that the beta process chooses."""
    opened = open_cluster(options)
    chosen = pipeline.choose_length(opened.cluster, opened.settings.gamma, opened.settings.alpha)
    tell(chosen.notes)
    if as_json:
        print_json({key: value for key, value in asdict(chosen).items() if key != "sentences"})
    else:
        click.echo(f"{chosen.words} words of {chosen.source_words}; budget: {chosen.budget}")
        tell(["The model's central 80% is from {} to {} words.".format(*chosen.interval)])


@click.command()
@cluster_options
@settings_options
@click.option("--time-limit", default=pipeline.TIME_LIMIT, help="For the solver, in seconds.")
@click.option(
    "--cuts",
    type=click.Choice(get_args(pipeline.Cuts)),
    default="any",
    help="For the paper's method: any cuts, or only those that Algorithm 2 proposed.",
)
@json_option
def optimum(as_json: bool, time_limit: float, cuts: pipeline.Cuts, **options: Any) -> None:
    """Print the ILP's best summary, and how near the search came to it."""
    opened = open_cluster(options)
    searched = pipeline.run(opened.cluster, opened.settings)
    best = pipeline.optimum_from(searched, time_limit, cuts)
    tell(note for note in searched.notes if note not in opened.cluster.notes)
    if as_json:
        figures = {"bound": best.bound, "proven": best.proven, "search": searched.objective}
        print_json(_described(best.summary) | figures)
        return
    verdict = "optimal" if best.proven else f"best found in the time; bound {best.bound:.2f}"
    click.echo(f"search: {searched.objective:.2f}\nILP: {best.objective:.2f} ({verdict})")
    click.echo(best.summary.text)


def _brief(opened: Workspace, summary: Summary) -> Brief:
    """The one that the user edited in the app, if the workspace has it."""
    if opened.brief and opened.brief.is_edited and opened.brief.language == opened.cluster.language:
        tell(["This is the brief as it was edited in the app. Settings do not change it."])
        if opened.brief.is_stale(opened.cluster):
            tell(["The articles have changed since it was made."])
        return opened.brief
    return freeze(summary)


def _save(workspace: Workspace, path: Path) -> None:
    if path.exists() and not is_workspace(open_file(path)):
        raise InputError("{name} exists and is not a workspace, so it stays.", name=str(path))
    # Replacing a file needs only leave to write in its folder, and root may write to any file.
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError("{name} is read-only, so it stays.", name=str(path))
    try:
        write_whole(path, dump(workspace))
    except OSError as error:
        raise InputError("{name}: {cause}.", name=str(path), cause=error.strerror) from error


def _described(summary: Summary) -> dict[str, Any]:
    sentences = [
        {"text": s.text, **s.place._asdict(), "date": s.date, "english": s.source.english}
        | {"phrases": [asdict(phrase) for phrase in s.phrases]}
        for s in summary.sentences
    ]
    return {
        "text": summary.text,
        "objective": summary.objective,
        "budget": asdict(summary.budget),
        "size": summary.size(),
        "signature": signature(summary.settings, summary.problem.cluster.language),
        "sentences": sentences,
        "distortion": summary.distortion,
        "concepts": [asdict(concept) for concept in summary.concepts if concept.count],
    }
