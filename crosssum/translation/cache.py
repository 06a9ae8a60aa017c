"""Translations kept on disk, so that no sentence is translated twice.

Every call opens its own connection, and SQLite's locks keep threads and processes apart.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from crosssum.errors import InputError
from crosssum.folders import cache_folder

MOST_SENTENCES = 200_000  # past this, the oldest go


def look_up(identity: str, sentences: Sequence[str]) -> dict[str, str]:
    found = {}
    if sentences and _is_on():
        # A cache that cannot be read or written costs time, and must not cost the result.
        with suppress(sqlite3.Error, OSError), _database() as database:
            for english in sentences:
                query = "SELECT chinese FROM translations WHERE key = ?"
                if row := database.execute(query, [_key(identity, english)]).fetchone():
                    found[english] = row[0]
    return found


def store(identity: str, pairs: Sequence[tuple[str, str]]) -> None:
    if pairs and _is_on():
        with suppress(sqlite3.Error, OSError), _database() as database:
            rows = [(_key(identity, english), chinese) for english, chinese in pairs]
            database.executemany("INSERT OR IGNORE INTO translations VALUES (?, ?)", rows)
            database.execute(
                "DELETE FROM translations WHERE rowid <= (SELECT max(rowid) FROM translations) - ?",
                [MOST_SENTENCES],
            )


def clear_cache() -> None:
    """Forget every translation. The neural model stays."""
    try:
        _path().unlink(missing_ok=True)
    except OSError as error:
        raise InputError("The cache cannot be cleared: {cause}", cause=error.strerror) from None


def _is_on() -> bool:
    return os.environ.get("CROSSSUM_TRANSLATION_CACHE", "").lower() not in ("off", "0", "false")


def _path() -> Path:
    return cache_folder() / "translations.sqlite"


def _key(identity: str, english: str) -> bytes:
    return hashlib.sha256(ascii((identity, english)).encode()).digest()


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(_path(), timeout=30)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS translations (key BLOB UNIQUE, chinese TEXT)")
        yield database
