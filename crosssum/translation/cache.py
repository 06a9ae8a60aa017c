"""Translations cached on disk, so that no sentence is translated twice."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from crosssum.cache import Store
from crosssum.errors import InputError, Message

SENTENCES = Store("translations", most=200_000)


def look_up(identity: str, sentences: Sequence[str]) -> dict[str, str]:
    if not (sentences and _is_on(identity)):
        return {}
    keys = {_key(identity, english): english for english in sentences}
    found = _take_over_old_file() | SENTENCES.get(keys)
    return {english: found[key].decode() for key, english in keys.items() if key in found}


def store(identity: str, pairs: Sequence[tuple[str, str]]) -> None:
    if pairs and _is_on(identity):
        SENTENCES.put({_key(identity, english): chinese.encode() for english, chinese in pairs})


def damage() -> list[Message]:
    """It is told once. A server may charge for the lost translations again."""
    if not SENTENCES.damaged.is_set():
        return []
    SENTENCES.damaged.clear()
    return [
        Message("The translation cache was damaged. What it lost is translated again when needed.")
    ]


def forget(identity: str, sentences: Iterable[str]) -> None:
    SENTENCES.delete(_key(identity, english) for english in sentences)


def clear_cache() -> None:
    """Forget every translation. The neural model stays."""
    try:
        for path in SENTENCES.path, SENTENCES.path.with_suffix(".sqlite"):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("The cache cannot be cleared: {cause}", cause=error.strerror) from None


def _is_on(identity: str) -> bool:
    setting = os.environ.get("CROSSSUM_TRANSLATION_CACHE", "")
    return bool(identity) and setting.lower() not in ("off", "0", "false")


def _key(identity: str, english: str) -> bytes:
    return hashlib.sha256(ascii((identity, english)).encode()).digest()


def _take_over_old_file() -> dict[bytes, bytes]:
    """The first release stored translations without checksums. A server may have charged for them."""
    query = "SELECT key, chinese FROM translations WHERE typeof(key)||typeof(chinese) = 'blobtext'"
    found = {}
    with suppress(sqlite3.Error, OSError, UnicodeError):
        if (old := SENTENCES.path.with_suffix(".sqlite")).exists():
            with closing(sqlite3.connect(old)) as database:
                found = {key: text.encode() for key, text in database.execute(query)}
            SENTENCES.put(found)
            if SENTENCES.get(found):  # the new file may be impossible to write
                old.unlink()
    return found
