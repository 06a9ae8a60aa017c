"""Every method, by name."""

from crosssum.errors import InputError
from crosssum.selection.problem import Preset
from crosssum.settings import Settings

PRESETS = {
    "pbcs-plus": Preset("positional", "rules", local_search=True),
    "pbcs": Preset("paper", "algorithm-2", local_search=False),
    "pbes": Preset("paper", "none", local_search=False),
}
METHODS = [*PRESETS]


def check_method(name: str) -> None:
    if name not in METHODS:
        raise InputError(
            "There is no method called {name}. Choose from {names}.",
            name=name,
            names=", ".join(METHODS),
        )


def ignored(settings: Settings) -> set[str]:
    """The settings that have no effect, given the others."""
    unused = {"gamma", "alpha"} if settings.budget else set()
    if not PRESETS[settings.method].local_search:
        unused.add("local_search")
    return unused
