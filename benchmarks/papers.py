"""Measure the papers' claims: python -m benchmarks.papers EN-ZH DUC-2004 DUC-2003.

It writes crosssum/lab/measured.json, from which the Papers, Compare, Tune and Length pages take
their figures, and then docs/papers.md. Scores are crosssum's own ROUGE F. With no corpus named, it
only writes the doc again.
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

from streamlit.logger import set_log_level

import crosssum
from benchmarks.corpus import BUDGETS
from benchmarks.papers_doc import DOC, page
from crosssum import Budget
from crosssum.cluster import Cluster
from crosssum.lab import claims, lengths, tables, trials, tuning
from crosssum.lab.measured import CALIBRATED, CHINESE, SLIDER_METHODS, UNSEEN, key
from crosssum.lab.systems import PAPERS, Corpus
from crosssum.lab.trials import BY_CHAR, BY_WORD, TRAITS, WITHOUT_REFERENCES, Trial
from crosssum.news.methods import METHODS
from crosssum.settings import PARAMETERS, Settings

DATA = Path(crosssum.__file__).parent / "lab" / "measured.json"
Figures = Iterator[tuple[str, Iterable[float]]]


def scored(corpus: Corpus, points: list[Settings], measures: Iterable[str]) -> list[Trial]:
    outcomes = list(trials.run_trials(corpus, points, list(measures)))
    for failure in trials.failures(outcomes):
        raise SystemExit(failure.message)
    return [outcome for outcome in outcomes if isinstance(outcome, Trial)]


def systems(
    name: str, corpus: Corpus, budget: Budget | None, methods: Iterable[str], measures: list[str]
) -> Figures:
    points = [Settings(method, budget) for method in methods]
    done = scored(corpus, points, measures)
    for measure in measures:
        for point, scores in tables.wide(done, points, measure).items():
            yield key(name, budget or "automatic", point.method, measure), scores


def yao(corpus: Corpus) -> Figures:
    budget = BUDGETS["zh"]
    for own in claims.BUDGETS:
        yield from systems(CHINESE, corpus, Budget.parse(own), PAPERS, [*BY_WORD, *BY_CHAR])
    for name, values in {**tuning.FIGURE_2A, **tuning.FIGURE_2B}.items():
        points = tuning.grid(Settings("pbcs", budget), {name: values})
        done = scored(corpus, points, ["rouge-2"])
        for point, scores in tables.wide(done, points, "rouge-2").items():
            yield key(CHINESE, "figure 2", name, getattr(point, name)), scores
    for method, cuts in ("pbcs", "proposed"), ("pbcs", "any"), ("pbcs-plus", "any"):
        ratios = [
            crosssum.summarize(cluster, method, budget).objective
            / crosssum.optimum(cluster, method, budget, cuts=cuts, time_limit=120).bound  # type: ignore[arg-type]
            for cluster in corpus.values()
        ]
        yield key(CHINESE, "optimum", method, cuts), ratios


def words(cluster: Cluster) -> int:
    return crosssum.choose_length(cluster).words


def merged(clusters: list[Cluster], seed: int) -> list[tuple[Cluster, float]]:
    """Two by two, each with the mean length of its parts. Of an odd number, one is left over."""
    shuffled = random.Random(seed).sample(clusters, len(clusters))
    pairs = zip(shuffled[::2], shuffled[1::2], strict=False)
    return [(lengths.merge(*pair), mean(map(words, pair))) for pair in pairs]


def ma(name: str, corpus: Corpus) -> Figures:
    clusters = list(corpus.values())
    yield key(name, "original", "words"), map(words, clusters)
    changed = {
        "split": [(half, float(words(c))) for c in clusters for half in lengths.split(c)],
        "merged": merged(clusters, seed=1),
        "merged_again": merged(clusters, seed=2),
    }
    usual = round(mean(map(words, clusters)))
    for kind, members in changed.items():
        yield key(name, kind, "words"), [words(cluster) for cluster, _ in members]
        yield key(name, kind, "words before"), [before for _, before in members]
        rows = [lengths.compare_lengths(cluster, usual, 1, 1) for cluster, _ in members]
        for length in rows[0]:
            yield key(name, kind, length), [row[length][1] for row in rows]

    curves = [lengths.linear_prefixes(cluster, lengths.REACH) for cluster in clusters]
    lowest = [min(curve, key=lambda prefix: prefix.rate_distortion) for curve in curves]
    yield key(name, "original", "lowest"), [prefix.words for prefix in lowest]
    for size in claims.CURVE_WORDS:
        nearest = [min(curve, key=lambda prefix: abs(prefix.words - size)) for curve in curves]
        yield key(name, "linear", size), [prefix.rate_distortion for prefix in nearest]
    yield from systems(name, corpus, None, ["bnp", *lengths.SYSTEMS], ["rouge-1"])


def sliders(name: str, corpus: Corpus, method: str) -> Figures:
    """How far each slider moves each measure from its value at the defaults."""
    start, measures = Settings(method), ["rouge-2", *WITHOUT_REFERENCES, *TRAITS]
    curves = {parameter: tuning.along(start, parameter) for parameter in PARAMETERS}
    done = scored(corpus, list(dict.fromkeys(p for own in curves.values() for p in own)), measures)
    for parameter, points in curves.items():
        where = name, method, parameter
        sizes = tables.wide(done, points, "length")
        yield key(*where, "values"), [getattr(point, parameter) for point in points]
        yield key(*where, "length"), sizes.div(sizes[start], axis=0).mean()
        yield (
            key(*where, "p"),
            tables.against(tables.wide(done, points, "rouge-2"), start)["p"].fillna(1),
        )
        for measure in measures:
            scores = tables.wide(done, points, measure)
            changes = scores.sub(scores[start], axis=0)
            yield key(*where, measure, "mean"), changes.mean()
            yield key(*where, measure, "low"), changes.quantile(0.1)
            yield key(*where, measure, "high"), changes.quantile(0.9)


def everything(corpora: dict[str, Corpus]) -> Figures:
    yield from yao(corpora[CHINESE])
    for name in CALIBRATED, UNSEEN:
        yield from ma(name, corpora[name])
    for name, budget in (CHINESE, BUDGETS["zh"]), (UNSEEN, BUDGETS["en"]):
        yield from systems(name, corpora[name], budget, METHODS, ["rouge-1", "rouge-2"])
        for method in SLIDER_METHODS:
            yield from sliders(name, corpora[name], method)


def write_data(corpora: dict[str, Corpus]) -> None:
    """With a line for each figure, so that a change is easy to read in a diff."""
    figures = {name: [round(value, 4) for value in own] for name, own in everything(corpora)}
    compact = json.JSONEncoder(separators=(",", ":")).encode
    lines = ",\n".join(f"{json.dumps(name)}: {compact(own)}" for name, own in figures.items())
    clusters = json.dumps({name: len(corpus) for name, corpus in corpora.items()})
    head = f'"version": "{crosssum.__version__}",\n"clusters": {clusters}'
    DATA.write_text(f'{{\n{head},\n"figures": {{\n{lines}\n}}}}\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path)
    paths = parser.parse_args().corpora
    if len(paths) not in (0, 3):
        parser.error("Name all three corpora, or none.")
    if paths:
        languages = "zh", "en", "en"
        loaded = map(crosssum.load_corpus, paths, languages)  # type: ignore[arg-type]
        write_data(dict(zip((CHINESE, CALIBRATED, UNSEEN), loaded, strict=True)))
    set_log_level("error")  # or Streamlit warns, for each string, that no app is running
    DOC.write_text(page(), "utf-8")


if __name__ == "__main__":
    main()
