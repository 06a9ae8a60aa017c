"""The sample clusters that come with the package."""

from pathlib import Path

from crosssum.errors import InputError
from crosssum.folders import SAMPLE_FOLDER

SAMPLES = ("typhoon", "expedition", "ferry", "library")


def sample_folder(name: str) -> Path:
    if name not in SAMPLES:
        raise InputError(
            "There is no sample called {name}. Choose from {names}.",
            name=name,
            names=", ".join(SAMPLES),
        )
    return SAMPLE_FOLDER / name
