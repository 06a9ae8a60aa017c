"""What is slow to make, kept on disk. Whatever happens to the files costs time, never a result."""

import logging
import os
import pickle
import sqlite3
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from importlib.metadata import version
from multiprocessing import parent_process
from pathlib import Path
from threading import Event, Lock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from zlib import crc32

from platformdirs import user_cache_path

from crosssum.cluster import Cluster

_Value = TypeVar("_Value")
_Arguments = ParamSpec("_Arguments")

# A wheel carries the app and the samples inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
APP_FOLDER = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent
SAMPLE_FOLDER = APP_FOLDER / "sample_data"

# SQLite quotes a garbled schema in its error, which Python may then fail to decode.
_FAULTS = (sqlite3.Error, OSError, UnicodeError)
# These say nothing against the file, so what it holds is worth keeping.
_NOT_DAMAGE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "READONLY")
_unwritable: set[Path] = set()


@dataclass(frozen=True)
class Store:
    """Bytes by key. SQLite's locks keep threads and processes apart.

    SQLite does not notice a changed value, so each has a checksum. That also covers the `stamp`,
    which says what the value was made from: a stale value is missing, as a garbled one is.
    """

    name: str
    most: int  # past this many values, the oldest go
    damaged: Event = field(default_factory=Event)  # set when damage has cost a value

    @property
    def path(self) -> Path:
        return cache_folder() / f"{self.name}.db"

    def get(self, keys: Iterable[bytes], stamp: bytes = b"") -> dict[bytes, bytes]:
        found = {}
        query = "SELECT CAST(value AS BLOB), checksum FROM entries WHERE key = ?"
        with suppress(*_FAULTS), self._opened() as database:
            for key in keys:
                value, checksum = database.execute(query, [key]).fetchone() or (None, None)
                if value and checksum == crc32(value, crc32(stamp + key)):
                    found[key] = value
                elif value and not stamp:
                    self.damaged.set()
        return found

    def put(self, values: Mapping[bytes, bytes], stamp: bytes = b"") -> None:
        rows = [(key, crc32(value, crc32(stamp + key)), value) for key, value in values.items()]
        for _try in range(2):  # the first may find the file damaged, and remove it
            try:
                with self._opened() as database:
                    database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
                    database.execute(
                        "DELETE FROM entries WHERE rowid <= (SELECT max(rowid) FROM entries) - ?",
                        [self.most],
                    )
                return
            except _FAULTS as error:
                cause = getattr(error, "strerror", error)
        if cache_folder() not in _unwritable and not parent_process():  # or each worker says it
            _unwritable.add(cache_folder())
            logging.getLogger(__name__).warning(
                f"The cache in {cache_folder()} cannot be written ({cause}), so runs are slower. "
                "Set CROSSSUM_CACHE to another folder."
            )

    def delete(self, keys: Iterable[bytes]) -> None:
        with suppress(*_FAULTS), self._opened() as database:
            database.execute("PRAGMA secure_delete = ON")  # or the bytes would stay in the file
            database.executemany("DELETE FROM entries WHERE key = ?", zip(keys))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                with suppress(OSError):  # it may hold a user's articles
                    self.path.chmod(self.path.stat().st_mode & 0o700)
                database.execute(
                    "CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, checksum, value BLOB)"
                )
                yield database
        except (sqlite3.Error, UnicodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            has_bad_header = code == "SQLITE_READONLY" and os.access(self.path, os.W_OK)
            if has_bad_header or not any(name in code for name in _NOT_DAMAGE):
                self.damaged.set()
                self.path.unlink(missing_ok=True)
            raise


_TABLES = Store("tables", most=10_000)
_in_memory: dict[str, Any] = {}
_making: defaultdict[str, Lock] = defaultdict(Lock)


def on_disk(
    name: str,
    make: Callable[[], _Value],
    files: Iterable[str | Path] = (),
    libraries: Iterable[str] = (),
) -> _Value:
    """What `make` gives, made again when one of the files or libraries has changed.

    Callers get the same object, and those who come together wait for one result.
    """
    with _making[name]:
        if name not in _in_memory:
            sources = [crc32(Path(file).read_bytes()) for file in files], [*map(version, libraries)]
            key, stamp = name.encode(), repr(sources).encode()
            if stored := _TABLES.get([key], stamp):
                _in_memory[name] = pickle.loads(stored[key])
            else:
                _in_memory[name] = make()
                _TABLES.put({key: pickle.dumps(_in_memory[name])}, stamp)
        return cast(_Value, _in_memory[name])


def cache_folder() -> Path:
    """It may be missing, or impossible to make."""
    return Path(os.environ.get("CROSSSUM_CACHE") or user_cache_path("crosssum"))


def once_per_cluster(
    function: Callable[Concatenate[Cluster, _Arguments], _Value], most: int = 48
) -> Callable[Concatenate[Cluster, _Arguments], _Value]:
    """Keep each cluster's `most` recent results. One that held its cluster would keep it for ever."""
    caches: dict[int, Callable[..., _Value]] = {}  # by identity: hashing a cluster reads all of it

    @wraps(function)
    def remembered(cluster: Cluster, /, *args: Any, **kwargs: Any) -> _Value:
        if id(cluster) not in caches:
            alive: Callable[[], Any] = weakref.ref(cluster)
            weakref.finalize(cluster, caches.pop, id(cluster), None)
            caches[id(cluster)] = lru_cache(most)(lambda *a, **k: function(alive(), *a, **k))
        return caches[id(cluster)](*args, **kwargs)

    return remembered
