"""The lab's public calls: from a corpus to a DataFrame. docs/lab.md describes them."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import pandas as pd

from crosssum.cluster import Cluster, Language, Reference
from crosssum.errors import InputError, not_a_value
from crosssum.lab import tables, trials, tuning
from crosssum.lab.advice import advise
from crosssum.lab.systems import REFERENCE, Corpus, own_systems
from crosssum.lab.trials import Failure, Trial
from crosssum.news.methods import METHODS, Method, check_method, ignored
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import Source
from crosssum.settings import DEFAULTS, PARAMETERS, Budget, Settings
from crosssum.translation.protocol import Translator
from crosssum.workspace.corrections import with_summaries

System = str | Method | Mapping[str, str]  # the last has a summary for each cluster's name
_Item = TypeVar("_Item")


def load_corpus(
    path: Source | Iterable[Source],
    language: Language | None = None,
    translator: str | Translator = "auto",
) -> dict[str, Cluster]:
    """A folder or zip with a folder for each cluster. One that cannot be used gives a warning."""
    loaded = trials.read_clusters(read_corpus(path), language, translator)
    return dict(_done(trials.in_one_language(list(loaded))))


def evaluate(
    corpus: Corpus | Cluster,
    methods: Iterable[System] | Mapping[str, System] | None = None,
    budget: Budget | None = None,
    measures: Sequence[str] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each cluster, system and measure. `settings` are those of `summarize`."""
    corpus, names, own = _systems(corpus, methods)
    base = _base(budget, settings)
    points = [replace(base, method=name) for name in names]
    return tables.long(_scored(corpus, points, measures or trials.measures_for(corpus), own))


def sweep(
    corpus: Corpus | Cluster,
    methods: Iterable[System] | Mapping[str, System] | System = DEFAULTS.method,
    budget: Budget | None = None,
    measures: Sequence[str] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """As `evaluate`, at every combination of the parameters that are given as lists."""
    corpus, names, own = _systems(corpus, settings.pop("method", methods))
    listed = [n for n in settings if n in PARAMETERS and isinstance(settings[n], Iterable)]
    axes = {name: list(settings.pop(name)) for name in listed}
    if not (axes and all(axes.values())):
        raise InputError("Give a parameter's values as a list, such as d=[0, 0.5, 1].")
    base = _base(budget, settings)
    if budget and axes.keys() & {"gamma", "alpha"}:
        raise InputError("gamma and alpha choose the length, and have no effect under a budget.")
    # One of the methods must use the parameters. The others' flat lines are then of use.
    systems = (replace(base, method=name if name in METHODS else base.method) for name in names)
    first = min(systems, key=lambda system: len(ignored(system) & axes.keys()))
    points = [replace(point, method=name) for name in names for point in tuning.grid(first, axes)]
    measures = measures or trials.measures_for(corpus)[:2]
    return tables.long(_scored(corpus, points, measures, own), listed)


def sensitivity(
    corpus: Corpus | Cluster,
    method: str | Method = DEFAULTS.method,
    budget: Budget | None = None,
    measure: trials.Measure | None = None,
    runs: int = tuning.RUNS,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each parameter: its share of the variance, its own effect, and its recommended value."""
    corpus, [name], own = _systems(corpus, [method])
    if not (isinstance(runs, int) and 32 <= runs <= 4096):
        raise not_a_value("runs", runs)
    start = replace(_base(budget, settings), method=DEFAULTS.method if own else name)
    measure = measure or trials.usual_measure(corpus)
    points = tuning.survey(start, runs)
    done = _scored(corpus, points, [measure], {start.method: own[name]} if own else {})
    [scored_as] = done[0].scores
    table = tuning.what_matters(tables.finished(done, points, scored_as), start, runs)
    better = advise(done, tuning.spread(start, runs), scored_as).better or start
    return table.assign(recommended=[getattr(better, name) for name in table["parameter"]])


def _base(budget: Budget | None, settings: Mapping[str, Any]) -> Settings:
    known = {field.name for field in fields(Settings)} - {"method"}
    for name in settings.keys() - known:
        raise InputError("There is no setting called {name}.", name=name)
    return Settings(budget=budget, **settings)


def _systems(given: Corpus | Cluster, methods: Any) -> tuple[Corpus, list[str], dict[str, Method]]:
    """The corpus with the user's outputs in it, the systems' names, and the user's methods."""
    given = {"cluster": given} if isinstance(given, Cluster) else given
    if not (isinstance(given, Mapping) and set(map(type, given.values())) == {Cluster}):
        raise not_a_value("corpus", given)
    corpus, known = dict(given), [*METHODS, *own_systems(given.values())]
    methods = [methods] if isinstance(methods, str | Method) else methods
    if not isinstance(methods, Mapping):
        numbered = enumerate(known if methods is None else methods, start=1)
        methods = {m if isinstance(m, str) else f"own-{n}": m for n, m in numbered}
    if not methods:
        raise not_a_value("methods", methods)
    own = {}
    for name, system in methods.items():
        system = system.to_dict() if isinstance(system, pd.Series) else system
        if isinstance(system, str):
            check_method(system, known)
        if system != name and (isinstance(system, str) or name in (*METHODS, REFERENCE)):
            raise InputError("A built-in name cannot be changed or taken: {name}.", name=name)
        if isinstance(system, Method):
            own[name] = system
        elif isinstance(system, Mapping) and set(map(type, system.values())) == {str}:
            for key in system.keys() & corpus.keys():
                output = Reference(name, corpus[key].language, system[key])
                corpus[key] = with_summaries(corpus[key], (), [output])
        elif not isinstance(system, str):
            raise not_a_value("methods", system)
    return corpus, list(methods), own


def _scored(
    corpus: Corpus,
    points: Sequence[Settings],
    measures: Sequence[trials.Measure],
    own: Mapping[str, Method],
) -> list[Trial]:
    measures = [measures] if isinstance(measures, str) or callable(measures) else measures
    for measure in measures:
        if not (callable(measure) or measure in trials.MEASURES):
            raise not_a_value("measure", measure)
    return _done(list(trials.run_trials(corpus, points, measures, own=own)))


def _done(outcomes: Sequence[_Item | Failure]) -> list[_Item]:
    messages = list(dict.fromkeys(failure.message for failure in trials.failures(outcomes)))
    if not (done := [outcome for outcome in outcomes if not isinstance(outcome, Failure)]):
        raise InputError(messages[0])
    for message in messages:
        warnings.warn(message, stacklevel=4)
    return done
