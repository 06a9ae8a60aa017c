"""The claims of the two papers, each with a verdict that is computed from our measurements."""

from collections.abc import Callable, Iterable
from functools import cache
from math import inf
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from crosssum.engine.arrays import Floats
from crosssum.lab.measured import CALIBRATED, CHINESE, PUBLISHED, UNSEEN, measured
from crosssum.lab.tables import margins
from crosssum.lab.tuning import FIGURE_2A, FIGURE_2B

Verdict = Literal["holds", "partly", "unclear", "fails"]

CORPORA = {"yao": (CHINESE,), "ma": (CALIBRATED, UNSEEN)}
BUDGETS = "5 sentences", "300 chars"
CURVE_WORDS = range(50, 301, 25)  # the range of Ma and Nakagawa's figures
CLOSE = 0.9  # Yao et al. say only "close". This is our reading of that word
AROUND = 0.8, 1.25  # and this is our reading of Ma and Nakagawa's "around"


class Finding(NamedTuple):
    """A quantity that lies between `low` and `high` if the claim is true."""

    name: str
    values: list[Floats]  # for each corpus, one for each cluster
    published: float | None = None  # None if the paper has only a picture
    low: float = 0
    high: float = inf
    is_same_scale: bool = False  # so that we can rule out a gain as large as the published one

    def verdicts(self) -> list[Verdict]:
        return [self._verdict(*interval(own)) for own in self.values]

    def _verdict(self, mean: float, margin: float) -> Verdict:
        """For a paired difference, this is the two-sided paired t-test at 5%."""
        if self.low < mean - margin and mean + margin < self.high:
            return "holds"
        least = max(self.low, self.published or 0) if self.is_same_scale else self.low
        return "fails" if mean + margin < least or mean - margin > self.high else "unclear"


class Claim(NamedTuple):
    name: str
    findings: list[Finding]
    systems: tuple[str, ...] = ()  # that it compares
    curve: tuple[tuple[float, float], ...] = ()  # our version of the paper's figure

    @property
    def verdict(self) -> Verdict:
        found = {verdict for finding in self.findings for verdict in finding.verdicts()}
        if "holds" in found:
            return "holds" if len(found) == 1 else "partly"
        return "fails" if "fails" in found else "unclear"


def interval(values: Floats) -> tuple[float, float]:
    """The mean, and half the width of its 95% confidence interval."""
    return float(values.mean()), float(margins(pd.DataFrame(values)).iloc[0])


@cache
def claims(paper: str) -> list[Claim]:
    return _yao() if paper == "yao" else _ma()


def rouge_name(by: str, metric: str) -> str:
    return f"char-{metric}" if by == "char" else metric


def tracking(corpus: str) -> float:
    """Pearson's r between each cluster's chosen length and the lowest point of its curve."""
    chosen, lowest = measured(corpus, "original", "words"), measured(corpus, "original", "lowest")
    return float(np.corrcoef(chosen, lowest)[0, 1])


def _beats(name: str, winner: str, loser: str) -> Claim:
    """By ROUGE-2, in each of the four parts of Tables 1 and 2."""
    findings = []
    for by, tables in PUBLISHED["yao"].items():
        for budget, table in tables.items():
            measure = rouge_name(by, "rouge-2")
            won, lost = (measured(CHINESE, budget, system, measure) for system in (winner, loser))
            label, published = f"{by}_{budget.split()[1]}", table[winner][1] - table[loser][1]
            findings.append(Finding(label, [won - lost], published, is_same_scale=True))
    return Claim(name, findings, (winner, loser))


def _yao() -> list[Claim]:
    d = {value: measured(CHINESE, "figure 2", "d", value) for value in FIGURE_2A["d"]}
    eta = {value: measured(CHINESE, "figure 2", "eta", value) for value in FIGURE_2B["eta"]}
    damping = [Finding("undamped", [d[0.5] - d[1]]), Finding("overdamped", [d[0.5] - d[0.2]])]
    optima = [
        Finding(cuts, [measured(CHINESE, "optimum", "pbcs", cuts)], low=CLOSE)
        for cuts in ("proposed", "any")
    ]
    return [
        _beats("best", "pbcs", "corank"),
        _beats("compression", "pbcs", "pbes"),
        _beats("pipeline", "pbcs", "baseline-encomp"),
        _beats("both_sides", "corank", "baseline-cn"),
        _beats("chinese_side", "baseline-cn", "baseline-en"),
        Claim("damping", damping, curve=_means(d.items())),
        Claim("distortion", [Finding("penalty", [eta[-0.5] - eta[0]])], curve=_means(eta.items())),
        Claim("greedy", optima),
    ]


def _means(scores: Iterable[tuple[float, Floats]]) -> tuple[tuple[float, float], ...]:
    return tuple((x, float(own.mean())) for x, own in scores)


def _on_both(values: Callable[[str], Floats]) -> list[Floats]:
    return [values(corpus) for corpus in CORPORA["ma"]]


def _length_ratio(name: str, low: float, high: float) -> Finding:
    """Each changed cluster's length, over that of the clusters that it was made from."""
    published = PUBLISHED["ma"][name]["words"] / PUBLISHED["ma"]["original"]["words"]
    ratios = _on_both(lambda c: measured(c, name, "words") / measured(c, name, "words before"))
    return Finding(name, ratios, published, low, high)


def _loss_saved(name: str, fixed: str) -> Finding:
    published = PUBLISHED["ma"][name][fixed] - PUBLISHED["ma"][name]["chosen"]
    saved = _on_both(lambda c: measured(c, name, fixed) - measured(c, name, "chosen"))
    return Finding(f"{name}_{fixed}", saved, published)


def _lead_over(system: str) -> Finding:
    def lead(corpus: str) -> Floats:
        own, other = (measured(corpus, "automatic", s, "rouge-1") for s in ("bnp", system))
        return own - other

    return Finding(system, _on_both(lead))


def _ma() -> list[Claim]:
    merged, fixed = ("merged", "merged_again"), ("predefined", "unchanged")
    others = "mmr", "lexrank"
    lowest = _on_both(
        lambda c: measured(c, "original", "lowest") / measured(c, "original", "words").mean()
    )
    curve = _means((words, measured(CALIBRATED, "linear", words)) for words in CURVE_WORDS)
    ratios = [_length_ratio("split", 0.5, 1), *(_length_ratio(name, 1, 2) for name in merged)]
    return [
        Claim("follows", ratios),
        Claim("split", [_loss_saved("split", length) for length in fixed]),
        Claim("merged", [_loss_saved(name, length) for name in merged for length in fixed]),
        Claim("lowest", [Finding("lowest", lowest, None, *AROUND)], curve=curve),
        Claim("quality", [*map(_lead_over, others)], ("bnp", *others)),
    ]
