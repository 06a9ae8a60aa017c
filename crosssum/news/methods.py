"""A method is made of independent parts. Every built-in one is named here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal, get_args

from crosssum.cluster import Cluster, Deletion, Sentence
from crosssum.engine.compression import Grow
from crosssum.errors import InputError, not_a_value
from crosssum.news import baselines
from crosssum.news.length import length_for
from crosssum.news.versions import by_english_rules, by_rules, by_the_user
from crosssum.news.weights import Weights
from crosssum.settings import PARAMETERS, Settings

Named = Literal["none", "algorithm-2", "rules"]
Deletions = Named | Callable[[Sentence], Iterable[tuple[int, int]]]
Ranking = Callable[[Cluster], Iterable[tuple[str, int]]]


@dataclass(frozen=True, kw_only=True)
class Method:
    """As it comes, it is pbcs-plus. A `ranking` takes the place of deletions, filters and search."""

    weights: Weights = "positional"
    deletions: Deletions = "rules"
    threshold: float = Grow.threshold  # of Algorithm 2
    self_contained: bool = True
    no_repeats: bool = True
    local_search: bool = True
    ranking: Ranking | None = None

    def __post_init__(self) -> None:
        threshold: object = self.threshold
        switches = ("self_contained", "no_repeats", "local_search")
        is_valid = {
            "weights": callable(self.weights) or str(self.weights) in ("paper", "positional"),
            "deletions": callable(self.deletions) or str(self.deletions) in get_args(Named),
            "threshold": isinstance(threshold, Real) and float(threshold) >= 0,
            "ranking": callable(self.ranking) or self.ranking is None,
        } | {name: isinstance(getattr(self, name), bool) for name in switches}
        if wrong := next((name for name in is_valid if not is_valid[name]), None):
            raise not_a_value(wrong, getattr(self, wrong))

    @property
    def compress(self) -> Grow | None:
        return Grow(self.threshold) if self.deletions == "algorithm-2" else None

    def spans(self, sentence: Sentence) -> list[Deletion]:
        """What may be dropped, if that is known before the search."""
        if callable(self.deletions):
            return by_the_user(sentence, self.deletions(sentence))
        return by_rules(sentence) if self.deletions == "rules" else []


class _CutInEnglish(Method):
    def spans(self, sentence: Sentence) -> list[Deletion]:
        return by_english_rules(sentence)


PBES = Method(
    weights="paper", deletions="none", self_contained=False, no_repeats=False, local_search=False
)
PRESETS = {"pbcs-plus": Method(), "pbcs": replace(PBES, deletions="algorithm-2"), "pbes": PBES}


def _by_bigrams(cluster: Cluster, settings: Settings) -> list[int]:
    language = cluster.language if settings.method == "baseline-cn" else cluster.source_language
    r = 0 if "r" in ignored(settings) else settings.r
    return baselines.by_bigrams(cluster, language, settings.d, r)


BASELINES: dict[str, Callable[[Cluster, Settings], Iterable[int]]] = {
    "bnp": lambda cluster, settings: length_for(cluster, settings.gamma, settings.alpha).sentences,
    "baseline-en": _by_bigrams,
    "baseline-cn": _by_bigrams,
    "baseline-encomp": _by_bigrams,
    "corank": lambda cluster, _: baselines.corank(cluster),
    "linear": lambda cluster, _: baselines.linear_ranking(cluster),
    "lexrank": lambda cluster, _: baselines.lexrank(cluster),
    "mmr": lambda cluster, _: baselines.mmr(cluster),
    "lead": lambda cluster, _: baselines.lead(cluster),
    "random": lambda cluster, _: baselines.random(cluster),
}
METHODS = [*PRESETS, *BASELINES]


def method_for(settings: Settings) -> Method:
    """A baseline ignores F, but its summary is scored by it, with the paper's weights."""
    check_method(settings.method)
    if settings.method in PRESETS:
        return PRESETS[settings.method]
    rank = BASELINES[settings.method]
    kind = _CutInEnglish if settings.method == "baseline-encomp" else Method
    return kind(weights="paper", ranking=lambda c: (c.places[i] for i in rank(c, settings)))


def check_method(name: str, known: Sequence[str] = METHODS) -> None:
    if name not in known:
        names = ", ".join(known)
        raise InputError(
            "There is no method called {name}. Choose from {names}.", name=name, names=names
        )


def ignored(settings: Settings) -> set[str]:
    """The settings that have no effect, given the others."""
    used = {"gamma", "alpha"} if settings.method == "bnp" or not settings.budget else set()
    if preset := PRESETS.get(settings.method):
        used |= {"d", "eta", "r", "local_search"} if preset.local_search else {"d", "eta", "r"}
    elif BASELINES[settings.method] is _by_bigrams:
        used |= {"d", "r"}
    if settings.budget and settings.budget.unit == "sentences":
        used.discard("r")  # every sentence costs 1, whatever the exponent
    return {*PARAMETERS, "local_search"} - used


def tunable(settings: Settings) -> list[str]:
    """The parameters that have an effect."""
    unused = ignored(settings)
    return [name for name in PARAMETERS if name not in unused]
