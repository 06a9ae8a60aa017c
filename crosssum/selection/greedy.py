"""Algorithm 1 of Yao et al. (2015): add the version with the best gain for its cost, and repeat.

Unlike in the paper, a sentence is used once, and the run stops when no gain is positive,
though never before its first step.

On the ferry sample, each step earns less for a character than the one before:

>>> import crosssum
>>> ferry = crosssum.load(crosssum.sample_folder("ferry"))
>>> problem = crosssum.summarize(ferry, "pbes", crosssum.Budget(45)).problem
>>> [round(step.gain / problem.cost([step.version]), 2) for step in greedy(problem, r=1).steps]
[1.36, 1.31, 0.92, 0.9]
"""

from typing import NamedTuple

import numpy as np

from crosssum.arrays import Floats
from crosssum.progress import checkpoint
from crosssum.selection.partial import Options, Partial
from crosssum.selection.problem import Problem
from crosssum.selection.versions import Version


class Step(NamedTuple):
    version: Version
    gain: float


class Greedy(NamedTuple):
    summary: tuple[Version, ...]
    steps: tuple[Step, ...]
    single: Step  # the best summary of one sentence


def greedy(problem: Problem, r: float) -> Greedy:
    summary, steps = Partial(problem), list[Step]()  # line 1
    options = summary.options()
    best = int(ratios(options, r=0).argmax())
    single = Step(options.table.version(best), float(options.gains[best]))  # line 3

    while options.allowed.any():  # line 4. Lines 6 and 10 pass over what is not allowed.
        checkpoint()
        if (row := summary.way_to_much_more(options, r)) is None:  # only with filters
            row = int(ratios(options, r).argmax())  # line 5
            if options.gains[row] <= 0 and steps and not summary.pins_to_place:
                break
        summary.add(options.table, row)  # line 7
        steps.append(Step(summary.versions[-1], float(options.gains[row])))
        options = summary.options()

    # Line 12. A summary never loses a pin.
    single_wins = single.gain > sum(step.gain for step in steps) and len(problem.pinned) < 2
    chosen = [single.version] if single_wins else summary.versions
    return Greedy(tuple(chosen), tuple(steps), single)


def ratios(options: Options, r: float) -> Floats:
    """gain / cost^r, rounded so that a tie goes to the earlier sentence on every machine."""
    return np.where(options.allowed, (options.gains / options.costs**r).round(12), -np.inf)
