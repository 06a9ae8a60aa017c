"""Every method, by name."""

from crosssum.errors import InputError
from crosssum.selection.problem import Preset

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
