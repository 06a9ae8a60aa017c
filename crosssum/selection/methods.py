"""Every method, by name. To add one, write a ranking and give it a line in BASELINES."""

from crosssum.errors import InputError
from crosssum.length.choice import length_for
from crosssum.selection.baselines import Baseline
from crosssum.selection.problem import Preset
from crosssum.selection.rankings import (
    by_bigrams,
    corank,
    lead,
    lexrank,
    linear_ranking,
    mmr,
    random,
)
from crosssum.settings import Settings

PRESETS = {
    "pbcs-plus": Preset("positional", "rules", local_search=True),
    "pbcs": Preset("paper", "algorithm-2", local_search=False),
    "pbes": Preset("paper", "none", local_search=False),
}
_BY_SOURCE = Baseline(lambda c, s: by_bigrams(c, c.source_language, s.d, s.r), ("d", "r"))
BASELINES = {
    "bnp": Baseline(lambda c, s: length_for(c, s.gamma, s.alpha).sentences, ("gamma", "alpha")),
    "baseline-en": _BY_SOURCE,
    "baseline-cn": Baseline(lambda c, s: by_bigrams(c, c.language, s.d, s.r), ("d", "r")),
    "baseline-encomp": _BY_SOURCE._replace(compresses=True),
    "corank": Baseline(lambda c, _: corank(c)),
    "linear": Baseline(lambda c, _: linear_ranking(c)),
    "lexrank": Baseline(lambda c, _: lexrank(c)),
    "mmr": Baseline(lambda c, _: mmr(c)),
    "lead": Baseline(lambda c, _: lead(c)),
    "random": Baseline(lambda c, _: random(c)),
}
METHODS = [*PRESETS, *BASELINES]


def check_method(name: str) -> None:
    if name not in METHODS:
        raise InputError(
            "There is no method called {name}. Choose from {names}.",
            name=name,
            names=", ".join(METHODS),
        )


def ignored(settings: Settings) -> set[str]:
    """The settings that have no effect, given the others."""
    used = set() if settings.budget else {"gamma", "alpha"}
    if preset := PRESETS.get(settings.method):
        used |= {"d", "eta", "r", "local_search"} if preset.local_search else {"d", "eta", "r"}
    else:
        used |= set(BASELINES[settings.method].uses)
    return {"d", "eta", "r", "gamma", "alpha", "local_search"} - used
