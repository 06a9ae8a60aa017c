"""Named bytes, from the disk or from an upload."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from crosssum.errors import InputError

LARGEST_FILE = 20 * 2**20


class File(NamedTuple):
    name: str  # with the folders above it, divided by /
    data: bytes


Source = str | os.PathLike[str] | File


def gather(sources: Source | Iterable[Source]) -> list[File]:
    """The files themselves, and those in and below the folders."""
    if isinstance(sources, str | os.PathLike | File):
        sources = [sources]
    files = []
    for source in sources:
        if isinstance(source, File):
            files.append(source)
        elif (path := Path(source)).is_dir():
            below = sorted(entry for entry in path.rglob("*") if entry.is_file())
            files += [open_file(entry, entry.relative_to(path).as_posix()) for entry in below]
        else:
            files.append(open_file(path))
    return files


def open_file(path: str | Path, name: str = "") -> File:
    try:
        with Path(path).open("rb") as stream:
            return File(name or Path(path).name, stream.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError("{name}: {cause}.", name=str(path), cause=error.strerror) from error
