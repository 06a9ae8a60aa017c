"""A typed example, and the engine's run on it taken apart into moments: one for each thing decided."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from crosssum import engine
from crosssum.engine.compression import Compressions, Grow
from crosssum.engine.greedy import Run
from crosssum.engine.ilp import Solution
from crosssum.engine.partial import Options, Partial
from crosssum.engine.problem import Problem
from crosssum.engine.text import Version
from crosssum.errors import InputError
from crosssum.settings import Settings

MOST_SENTENCES, MOST_PHRASES, MOST_WORDS = 6, 8, 60


@dataclass(frozen=True)
class Example:
    text: str
    d: float = 0.5
    eta: float = 0.0
    r: float = 1.0
    budget: int = 5
    compress: bool = False
    threshold: float = 1.0


# The settings of the ready examples. Their texts are in the interface's language.
READY: dict[str, dict[str, Any]] = {
    "first": {},
    "damping": {"budget": 7},
    "cost": {"r": 0.0},
    "greedy": {"d": 0.0},
    "distortion": {"eta": -0.5, "compress": True},
    "growing": {"budget": 10, "compress": True, "threshold": 1.5},
}


def budget_for(text: str) -> int:
    """Room for any one sentence, and for about two thirds of the text."""
    sizes = [len(re.findall(r"\w+", line)) for line in text.splitlines()]
    return min(max(*sizes, 2 * sum(sizes) // 3, 1), MOST_WORDS)


class Growth(NamedTuple):
    """Algorithm 2 in one sentence. Its lists have an entry for each phrase, or each junction."""

    sentence: int
    scores: list[float]
    bonds: list[float]
    kept: tuple[int, ...]
    queue: tuple[int, ...]
    test: tuple[int, int, float] | None = None  # p, its neighbour, and their density


class Moment(NamedTuple):
    kind: str
    lines: tuple[int, ...]  # as printed: of Algorithm 2 if it has a `growth`
    summary: tuple[Version, ...]
    options: Options
    row: int | None = None  # of the option that it is about
    growth: Growth | None = None


class Worked(NamedTuple):
    run: Run
    best: Solution
    moments: list[Moment]


def problem_of(example: Example) -> Problem:
    """Blank lines divide the articles. With none, each line is one."""
    Settings(d=example.d, eta=example.eta, r=example.r)  # it checks their ranges
    if not (1 <= example.budget <= MOST_WORDS and 0 <= example.threshold <= 10):
        raise InputError(
            "The budget is from 1 to {most}, and the threshold from 0 to 10.", most=MOST_WORDS
        )
    text = example.text.replace("｜", "|").strip()
    lines = [line for line in text.splitlines() if line.strip()]
    widest = max((line.count("|") + 1 for line in lines), default=0)
    is_long = len(re.findall(r"\w+", text)) > MOST_WORDS or len(text) > 12 * MOST_WORDS
    if not 0 < len(lines) <= MOST_SENTENCES or widest > MOST_PHRASES or is_long:
        raise InputError(
            "An example has 1 to {sentences} sentences of at most {phrases} phrases, and {words} words in all.",
            sentences=MOST_SENTENCES,
            phrases=MOST_PHRASES,
            words=MOST_WORDS,
        )
    for number, line in enumerate(lines, start=1):
        if not all(re.search(r"\w", phrase) for phrase in line.split("|")):
            raise InputError(
                "Sentence {n} has a phrase with no word. Put | only between words.", n=number
            )
    articles = re.split(r"\n\s*\n", text)
    articles = articles if articles[1:] else lines
    return engine.example(articles, example.budget, example.d, example.eta)


@lru_cache(64)
def worked(example: Example) -> Worked:
    problem, grow = problem_of(example), Grow(example.threshold) if example.compress else None
    try:
        run = engine.greedy(problem, example.r, grow)
    except ValueError:
        raise InputError(
            "There is nothing to choose. Raise the budget, or for Algorithm 2 lower the threshold."
        ) from None
    best = engine.ilp(problem, example.compress, time_limit=5, known=run.summary)
    return Worked(run, best, list(_moments(run, example.r, grow)))


def _moments(run: Run, r: float, grow: Grow | None) -> Iterator[Moment]:
    so_far, summary = Partial(run.problem, grow), tuple[Version, ...]()
    options = so_far.options()
    yield Moment("start", (1, 2), summary, options)
    for step in (*run.steps, None):
        if grow:
            for kind, lines, growth in _growths(so_far, summary, grow):
                yield Moment(kind, lines, summary, options, growth=growth)
        if not summary:
            yield Moment("single", (3,), summary, options, options.best(r=0))
        if step:
            yield Moment("choose", (5,), summary, options, row := options.best(r))
            so_far.add(options.table, row)
            summary, options = (*summary, step.version), so_far.options()
            yield Moment("add", (6, 7, 8, 10), summary, options)
    in_play = {*options.table.sentences, *dict(summary)}
    is_emptied = len(in_play) < len(run.problem.text.sentences)
    cause = "no_gain" if options.allowed.any() else "no_seeds" if is_emptied else "no_room"
    yield Moment(cause, (4,), summary, options)
    yield Moment("end", (12,), run.summary, options)


def _growths(
    so_far: Partial, summary: tuple[Version, ...], grow: Grow
) -> Iterator[tuple[str, tuple[int, ...], Growth]]:
    """The engine empties the queue a round at a time. Here its tests are put back in printed order."""
    text = so_far.problem.text
    inputs = Compressions(so_far.problem, grow).inputs(so_far.counts)
    alone, leftwards, rightwards = grow.densities(*inputs)
    for sentence in sorted(set(range(len(text.sentences))) - dict(summary).keys()):
        start, stop = text.first[sentence : sentence + 2].tolist()
        numbers = sentence, inputs[0][start:stop].tolist(), inputs[2][start : stop - 1].tolist()
        kept = np.flatnonzero(alone[start:stop] > grow.threshold).tolist()
        queue = deque(kept)
        yield "seeds", (2, 3, 4, 5, 6), Growth(*numbers, tuple(kept), tuple(queue))
        while queue:
            p = queue.popleft()
            for new, densities, line in (p - 1, leftwards, 12), (p + 1, rightwards, 15):
                if 0 <= new < stop - start and new not in kept:
                    density = float(densities[start + min(p, new)])
                    if joins := density > grow.threshold:
                        kept.append(new)
                        queue.append(new)
                    growth = Growth(*numbers, tuple(sorted(kept)), tuple(queue), (p, new, density))
                    kind, lines = ("joins", (line, line + 1)) if joins else ("fails", (line,))
                    yield kind, lines, growth
        yield "grown", (9, 19), Growth(*numbers, tuple(sorted(kept)), ())
