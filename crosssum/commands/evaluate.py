"""Score the systems on a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from crosssum.commands.corpus import follow, format_option, open_corpus, print_sheets
from crosssum.commands.options import (
    corpus_options,
    json_option,
    read_settings,
    tuning_options,
)
from crosssum.experiments import trials
from crosssum.experiments.comparison import Comparison
from crosssum.language.words import NATURAL_UNIT
from crosssum.selection.methods import METHODS
from crosssum.settings import USUAL_BUDGETS
from crosssum.workspace.sharing import signature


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
@format_option
@json_option
def evaluate(methods: Sequence[str], **options: Any) -> None:
    """Score the systems on a corpus: a folder or zip of cluster folders.

    Without --budget it uses both of the paper's: 5 sentences, and 300 characters or 100 words.
    """
    corpus, language = open_corpus(options)
    base = read_settings(options, language)
    usual = [USUAL_BUDGETS["sentences"], USUAL_BUDGETS[NATURAL_UNIT[language]]]
    budgets = [base.budget] if options["budget"] else usual
    tables = {"No references": trials.WITHOUT_REFERENCES}
    if trials.has_references(corpus):
        tables = {"ROUGE F by word": trials.BY_WORD}
        if language == "zh":
            tables["ROUGE F by character"] = trials.BY_CHAR
    points = {
        b: [replace(base, method=m, budget=b) for m in dict.fromkeys(methods or METHODS)]
        for b in budgets
    }
    every_point = [point for group in points.values() for point in group]
    work = trials.run_trials(corpus, every_point, [m for group in tables.values() for m in group])
    outcomes = follow(work, len(corpus) * len(every_point))

    means, tests = [], []
    for title, measures in tables.items():
        for budget, group in points.items():
            compared = Comparison(outcomes, group)
            if not compared.clusters:  # stopped before this budget's turn
                continue
            where = f"{budget or 'automatic length'}, clusters: {len(compared.clusters)}"
            signed = signature(group[0], language, ["method"])
            means.append((f"{title}, {where}", compared.means(measures), signed))
            if len(compared.clusters) > 1 and measures != trials.BY_CHAR:
                tests += [
                    (f"Paired tests, {where}", compared.tests(m), signed) for m in measures[:2]
                ]
    print_sheets(means + tests, options)
