"""The sample clusters that come with the package, prepared once and then kept on disk."""

import pickle
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import get_args

from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError
from crosssum.folders import SAMPLE_FOLDER, cache_folder
from crosssum.workspace.loading import load

SAMPLES = ("typhoon", "expedition", "ferry", "library")

# Visitors who come together wait for one result, and nobody waits for another language's.
_preparing = {(name, language): Lock() for name in SAMPLES for language in get_args(Language)}


def sample_folder(name: str) -> Path:
    if name not in SAMPLES:
        raise InputError(
            "There is no sample called {name}. Choose from {names}.",
            name=name,
            names=", ".join(SAMPLES),
        )
    return SAMPLE_FOLDER / name


def prepared_sample(name: str, language: Language) -> Cluster:
    """The same object for every caller, so that they share what it remembers.

    English alone gets drafts, since a page is waiting.
    """
    with _preparing[name, language]:
        return _prepared(name, language)


@lru_cache(maxsize=16)
def _prepared(name: str, language: Language) -> Cluster:
    path = cache_folder() / f"sample-{name}-{language}.pickle"
    stamp = _stamp(name)
    with suppress(OSError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        if file.read(len(stamp)) == stamp:
            stored: Cluster = pickle.load(file)
            return stored
    cluster = load(sample_folder(name), language, "dictionary")
    with suppress(OSError):
        path.write_bytes(stamp + pickle.dumps(cluster))
    return cluster


def _stamp(name: str) -> bytes:
    """Changes with the code and the sample's files."""
    package = Path(__file__).parents[1]
    files = [*package.rglob("*.py"), *package.rglob("*.txt"), *sample_folder(name).rglob("*.txt")]
    return sha256(repr(sorted((f, f.stat().st_mtime_ns) for f in files)).encode()).digest()
