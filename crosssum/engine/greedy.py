"""Algorithm 1 of Yao et al. (2015): add the version with the best gain for its cost, and repeat.

Unlike in the paper, a sentence is used once, and the run stops when no gain is positive,
though never with an empty summary.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real

from crosssum.engine.compression import Compress, grow
from crosssum.engine.partial import Partial, Step
from crosssum.engine.problem import Problem
from crosssum.engine.text import Version


@dataclass(frozen=True)
class Run:
    problem: Problem = field(repr=False, compare=False)
    summary: tuple[Version, ...]
    value: float
    steps: tuple[Step, ...]  # all of them, even if line 12 prefers `single`
    single: Step | None  # the one step that gains most, if there was room for any

    def _repr_html_(self) -> str:
        html = self.problem.text.html
        steps = "".join(f"<li>{html([version])}: {gain:+.3g}</li>" for version, gain in self.steps)
        return f"<ol>{steps}</ol><p><b>F = {self.value:g}</b>: {html(self.summary)}</p>"


def greedy(
    problem: Problem,
    r: float = 1.0,
    compress: Compress | None = None,
    between_steps: Callable[[], object] = lambda: None,
) -> Run:
    """Without `compress`, sentences stay whole. `between_steps` can end a long run by raising."""
    if not (isinstance(problem, Problem) and isinstance(r, Real) and callable(compress or grow)):
        raise ValueError("Call it like greedy(example(articles, budget), r=1, compress=grow).")
    S = Partial(problem, compress)
    given = list(S.add_required(r))  # the paper requires nothing, so its S starts empty
    single, steps = algorithm_1(S, r, not given, between_steps)
    if not (given or single):
        is_offered = len(S.options().table)
        cause = "no sentence fits the budget" if is_offered else "the compression keeps no phrase"
        raise ValueError(f"There is nothing to choose: {cause}.")
    is_single_better = single and single.gain > sum(step.gain for step in steps)  # line 12
    summary, gains = zip(*given, *([single] if single and is_single_better else steps), strict=True)
    return Run(problem, summary, sum(gains), (*given, *steps), single)


def algorithm_1(
    S: Partial, r: float, is_empty: bool, between_steps: Callable[[], object]
) -> tuple[Step | None, list[Step]]:
    """The two summaries between which line 12 chooses."""
    steps, U = list[Step](), S.options()  # lines 1 and 2
    single = U.step(U.best(r=0)) if U.allowed.any() else None  # line 3
    while U.allowed.any():  # line 4
        between_steps()
        s = U.best(r)  # line 5
        if U.gains[s] <= 0 and (steps or not is_empty):
            break
        S.add(U.table, s)  # line 7
        steps.append(U.step(s))  # line 8
        U = S.options()  # lines 6 and 10: what is used, or no longer fits, is not allowed
    return single, steps
