"""Whether a corpus shows that any setting is better than the starting one.

The top of many tries wins partly by luck. So the best is chosen on half of the clusters, and is
recommended only if it also wins a paired test on the half that was kept aside.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import pandas as pd

from crosssum.errors import Message
from crosssum.lab.tables import finished, margins
from crosssum.lab.trials import TRAITS, WITHOUT_REFERENCES, Trial
from crosssum.settings import PARAMETERS, SHAPING, Settings

FEWEST_CLUSTERS = 6  # so that three are kept aside
WORTH_FINDING = 0.05  # a gain, as a share of the starting score
_POWER = 1.96 + 0.84  # in standard errors: a two-sided test at 5% then finds a gain 80% of the time


class Advice(NamedTuple):
    better: Settings | None
    message: Message


def holds_up(gains: pd.DataFrame) -> Settings | None:
    """`gains` has a row for each cluster, and a column for each setting."""
    if len(gains) < FEWEST_CLUSTERS:
        return None
    seen, aside = gains.iloc[::2], gains.iloc[1::2]
    best: Settings = seen.mean().idxmax()
    return best if seen[best].mean() > 0 and aside[best].mean() > margins(aside)[best] else None


def clusters_needed(gains: pd.DataFrame, gain: float) -> int:
    """The usual sample size of a paired t-test, twice over, since half of the clusters choose."""
    spread = gains.var().mean() ** 0.5
    return max(2 * ceil((_POWER * spread / gain) ** 2 + 2), FEWEST_CLUSTERS)


def values_of(point: Settings, start: Settings) -> str:
    """Those in which it differs."""
    changed = (name for name in PARAMETERS if getattr(point, name) != getattr(start, name))
    return ", ".join(f"{PARAMETERS[n].symbol} = {getattr(point, n):.3g}" for n in changed)


def advise(trials: Sequence[Trial], points: Sequence[Settings], measure: str) -> Advice:
    """The first point is the start. Only those with its method and its length compete with it."""
    start = points[0]
    alike = [p for p in points if p.with_defaults_for(SHAPING) == start.with_defaults_for(SHAPING)]
    scores = finished(trials, alike, measure).sort_index()
    if measure in TRAITS:
        said = Message("This measure has no better end, so no setting is recommended.")
    elif len(alike) == 1 < len(points) or (start.budget and start.budget.unit == "sentences"):
        said = Message(
            "These settings give summaries of different lengths, so none of them is recommended."
        )
    elif len(scores) == 1:
        said = Message("One cluster cannot tell a gain from luck, so no setting is recommended.")
    elif start not in scores or scores.shape[1] == 1:
        said = Message("Too few settings have a score on every cluster to be compared.")
    else:
        return _compared(scores, finished(trials, alike, "length"), start, measure)
    return Advice(None, said)


def _compared(scores: pd.DataFrame, lengths: pd.DataFrame, start: Settings, measure: str) -> Advice:
    sign = -1 if measure in WITHOUT_REFERENCES else 1
    gains = sign * scores.drop(columns=[start]).sub(scores[start], axis=0).round(12)
    if better := holds_up(gains):
        aside = scores.iloc[1::2].mean()
        said = Message(
            "{values} is recommended. On the {n} clusters that were kept aside, it scores {new:.4f} and the starting "
            "settings {old:.4f}, which is more than chance. The mean length goes from {before:.0f} to {after:.0f}.",
            values=values_of(better, start),
            n=len(scores) // 2,
            new=aside[better],
            old=aside[start],
            before=lengths[start].mean(),
            after=lengths[better].mean(),
        )
        return Advice(better, said)
    n, needed = len(scores), clusters_needed(gains, WORTH_FINDING * scores[start].mean() or 0.01)
    found = Message(
        "The starting settings are as good as any that were tried, as far as these {n} clusters can tell.",
        n=n,
    )
    if n < FEWEST_CLUSTERS:
        found = Message(
            "{n} clusters are too few to test a setting on some that are kept aside.", n=n
        )
    more = Message(
        "{found} To find a gain of {share:.0%} would take about {needed} clusters.",
        found=found,
        share=WORTH_FINDING,
        needed=needed,
    )
    return Advice(None, more if needed > n else found)
