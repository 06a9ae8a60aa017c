"""A summarization problem: a text, an objective, a budget, and perhaps some rules.

The paper has no rules, and a first reading can pass over them. They are how a caller says what it
knows about news, or what its user has asked for. Every search keeps to the same ones.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from crosssum.engine.arrays import Floats, Ints
from crosssum.engine.objective import Objective
from crosssum.engine.text import NONE, Table, Text, Version


class Span(NamedTuple):
    """The phrases start:stop of a sentence."""

    sentence: int
    start: int
    stop: int

    def is_in(self, version: Version) -> bool:
        kept = version.kept if version.sentence == self.sentence else ()
        return any(self.start <= phrase < self.stop for phrase in kept)


class Rules:
    """With only a text, any sentence may stand with any other.

    eligible    the sentences that may be used
    cuts        for some of them, the only versions on offer
    forced      by sentence and phrase: whether it must be kept, or must be dropped
    required    the sentences that every summary has. Each has `cuts`
    needs       for a sentence, the one without which it cannot be used
    conflicts   pairs of spans, of which a summary may keep something of only one
    """

    def __init__(
        self,
        text: Text,
        eligible: Iterable[int] | None = None,
        cuts: Mapping[int, Sequence[Version]] | None = None,
        forced: Mapping[tuple[int, int], bool] | None = None,
        required: Sequence[int] = (),
        needs: Mapping[int, int] | None = None,
        conflicts: Sequence[tuple[Span, Span]] = (),
    ) -> None:
        sentences = range(len(text.sentences))
        self.text, self.eligible = text, list(sentences if eligible is None else eligible)
        self.cuts, self.forced, self.required = cuts or {}, forced or {}, required
        self.needs, self.conflicts = needs or {}, conflicts

        # The rest says the same again, in the forms that a search can use quickly.
        self.versions = [v for s in self.eligible for v in self.cuts.get(s, [text.whole(s)])]
        self.table = text.table(self.versions)
        self.needed = np.array([self.needs.get(sentence, NONE) for sentence in sentences])
        self.barred = np.ones(len(text.sentence))  # 1 for a phrase that no summary may keep
        self.barred[np.isin(text.sentence, self.eligible)] = 0
        self.barred[[text.first[s] + p for (s, p), keep in self.forced.items() if not keep]] = 1
        self.pool: Any = None  # local search leaves its tables here, since they outlast d, η and r
        self._conflicts_of: defaultdict[int, list[tuple[Span, Span]]] = defaultdict(list)
        for a, b in conflicts:
            self._conflicts_of[a.sentence].append((a, b))
            self._conflicts_of[b.sentence].append((b, a))

    def rivals(self, version: Version) -> list[Span]:
        """The spans that conflict with what the version keeps."""
        pairs = self._conflicts_of.get(version.sentence, ())
        return [other for own, other in pairs if own.is_in(version)]

    def barred_by(self, version: Version) -> Ints:
        """The phrases that cannot join a summary with this version: its sentence's and its rivals'."""
        first = self.text.first
        spans = [
            np.arange(first[s] + start, first[s] + stop) for s, start, stop in self.rivals(version)
        ]
        return np.concatenate([np.arange(*first[version.sentence : version.sentence + 2]), *spans])


@dataclass(frozen=True, eq=False)
class Problem:
    text: Text
    objective: Objective  # F
    budget: float  # B
    costs: Floats | None  # of each phrase. With None the budget counts sentences.
    rules: Rules

    def value(self, summary: Sequence[Version]) -> float:
        """F(S)."""
        return self.objective.value(*self.text.totals(summary))

    def cost(self, summary: Sequence[Version]) -> int:
        """C(S)."""
        if self.costs is None:
            return len(summary)
        return int(self.costs[[self.text.first[s] + p for s, kept in summary for p in kept]].sum())

    def costs_of(self, table: Table) -> Floats:
        """C({s}) for each version s of the table."""
        return np.ones(len(table)) if self.costs is None else table.total(self.costs)
