"""Automatic search over the parameters, with Optuna.

The target is never F: d and η are part of F's definition, so its values do not compare.
"""

from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from crosssum.errors import InputError
from crosssum.experiments.sweep import best_of, means
from crosssum.experiments.trials import (
    WITHOUT_REFERENCES,
    Corpus,
    Failure,
    Trial,
    failures,
    run_trials,
)
from crosssum.selection.methods import ignored
from crosssum.settings import PARAMETERS, Settings

ROUND = 8  # settings tried at once, so that a corpus keeps all cores busy


class Tried(NamedTuple):
    settings: Settings
    score: float | None  # on the clusters that the search sees
    unseen: float | None  # on the others; measured for the start and for each new best


def divide(corpus: Corpus, measure: str) -> tuple[Corpus, Corpus]:
    """Of the clusters that `measure` can score: those to search on, and every third, kept aside."""
    usable = [
        name
        for name, cluster in corpus.items()
        if measure in WITHOUT_REFERENCES or cluster.references_in_language
    ]
    unseen = {name: corpus[name] for name in usable[1::3]}
    return {name: corpus[name] for name in usable if name not in unseen}, unseen


def tunable(settings: Settings) -> list[str]:
    return [name for name in PARAMETERS if name not in ignored(settings)]


def tune(corpus: Corpus, start: Settings, measure: str, count: int) -> Generator[Tried | Failure]:
    """`count` settings, of which `start` is the first."""
    import optuna  # slow to import, and not always needed

    if not tunable(start):
        raise InputError(
            "{method} has no parameter to tune under a fixed budget.", method=start.method
        )
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        direction="minimize" if measure in WITHOUT_REFERENCES else "maximize",
        sampler=optuna.samplers.TPESampler(seed=0),
    )
    study.enqueue_trial({name: getattr(start, name) for name in tunable(start)})
    seen, unseen = divide(corpus, measure)
    for name, cluster in corpus.items():
        if name not in seen and name not in unseen:  # one trial fails, and says why
            yield from failures(run_trials({name: cluster}, [start], [measure]))
    if not seen:
        return
    so_far: list[Trial | Failure] = []
    for done in range(0, count, ROUND):
        asked = [study.ask() for _ in range(min(ROUND, count - done))]
        points = [_suggest(trial, start) for trial in asked]
        outcomes = list(run_trials(seen, points, [measure]))
        so_far += outcomes
        found = means(so_far, measure, len(seen))
        # Every new best is checked, since the search may be stopped after any of them.
        checked = [p for p in _records(found, measure) if p in points]
        held = list(run_trials(unseen, checked, [measure])) if unseen and checked else []
        yield from failures(outcomes + held)
        for trial, point in zip(asked, points, strict=True):
            failed = None if point in found else optuna.trial.TrialState.FAIL
            study.tell(trial, found.get(point), state=failed)
            yield Tried(point, found.get(point), means(held, measure, len(unseen)).get(point))


def _records(found: Mapping[Settings, float], measure: str) -> list[Settings]:
    """The settings that beat all before them."""
    records: list[Settings] = []
    for point in found:
        if best_of({p: found[p] for p in (*records[-1:], point)}, measure) == point:
            records.append(point)
    return records


def _suggest(trial: Any, start: Settings) -> Settings:
    values: dict[str, Any] = {}
    for name in tunable(start):
        parameter = PARAMETERS[name]
        value = trial.suggest_float(name, parameter.low, parameter.high, log=not parameter.step)
        values[name] = round(value, 2)  # as the sliders show it
    return replace(start, **values) if trial.number else start
