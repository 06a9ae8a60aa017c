"""What the papers printed, and what `python -m benchmarks.papers` measured on real corpora."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from crosssum.engine.arrays import Floats

CHINESE = "en-zh"  # the default method was tuned on it
CALIBRATED, UNSEEN = "duc2004", "duc2003"  # in English
FOR_LANGUAGE = {"zh": CHINESE, "en": UNSEEN}
SLIDER_METHODS = "pbcs-plus", "pbcs"  # for which each slider's effect is measured

_FOLDER = files("crosssum.lab")
PUBLISHED: dict[str, Any] = tomllib.loads((_FOLDER / "published.toml").read_text("utf-8"))


@cache
def measurements() -> dict[str, Any]:
    """The `version`, the number of `clusters` in each corpus, and lists of `figures` by `key`."""
    return dict(json.loads((_FOLDER / "measured.json").read_text("utf-8")))


def key(*parts: object) -> str:
    return " / ".join(f"{part:.3g}" if isinstance(part, float) else str(part) for part in parts)


def measured(*parts: object) -> Floats:
    """A figure for each cluster, or for each value of a slider."""
    return np.array(measurements()["figures"][key(*parts)], dtype=float)


def clusters_in(corpus: str) -> int:
    return int(measurements()["clusters"][corpus])
