"""Named bytes, from the disk or from an upload."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from crosssum.errors import InputError, Message
from crosssum.reading.limits import LARGEST_FILE, MOST_FILES, Allowance
from crosssum.reading.names import is_clutter, natural_order


class File(NamedTuple):
    name: str  # with the folders above it, divided by /
    data: bytes
    fault: Message | None = None  # why a file of a folder or an archive could not be read


Source = str | os.PathLike[str] | File


def listed(sources: Source | Iterable[Source]) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike | File) else list(sources)


def gather(sources: Source | Iterable[Source], most_files: int = MOST_FILES) -> list[File]:
    """The files themselves, and those in and below the folders."""
    sources = listed(sources)
    folders = [_folder_of(Path(source)) for source in sources if not isinstance(source, File)]
    root = Path(os.path.commonpath(folders or [Path()]))
    allowance = Allowance(most_files)
    files = []
    for source in sources:
        if isinstance(source, File):
            files.append(source)
            continue
        path = Path(source)
        folder = _folder_of(path).relative_to(root)
        if path.is_dir():
            found = list(_walk(path, folder, allowance))  # all are counted before one is read
            below = [_open_or_fault(*entry) for entry in found]
            files += sorted(below, key=lambda file: natural_order(file.name))
        else:
            files.append(open_file(path, (folder / path.name).as_posix()))
            allowance.take(path.name, len(files[-1].data))
    return files


def open_file(path: str | Path, name: str = "") -> File:
    name = encodable(name or Path(path).name)
    try:
        with Path(path).open("rb") as stream:
            return File(name, stream.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError("{name}: {cause}.", name=str(path), cause=error.strerror) from error


def encodable(text: str) -> str:
    """A file's name, JSON and a PDF's font can each hold half a character, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def too_large(name: str) -> Message:
    return Message("{name} is larger than the limit of 20 MB.", name=name)


def check_file(file: File) -> None:
    if file.fault:
        raise InputError(file.fault)
    if len(file.data) > LARGEST_FILE:
        raise InputError(too_large(file.name))
    if not file.data.strip():
        raise InputError("{name} is empty.", name=file.name)


@contextmanager
def parsing(name: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError("{name} is damaged and cannot be opened.", name=name) from error


def _folder_of(path: Path) -> Path:
    return (path if path.is_dir() else path.parent).resolve()


def _walk(top: Path, name: Path, allowance: Allowance) -> Iterator[tuple[Path, str]]:
    try:
        with os.scandir(top) as listing:
            # Twice the allowance, since a Mac writes a hidden twin of each file on some disks.
            entries = {entry.name: entry for entry in islice(listing, 2 * allowance.most_files + 1)}
    except OSError:
        yield top, name.as_posix()  # opening it will give the cause
        return
    kept = [entry for key, entry in entries.items() if not is_clutter(key, entries)]
    cut_short = len(entries) > 2 * allowance.most_files
    allowance.take(top.name, 0, files=len(entries if cut_short else kept))
    for entry in kept:
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(top / entry.name, name / entry.name, allowance)
        elif Path(entry).is_file():
            allowance.take(entry.name, min(entry.stat().st_size, LARGEST_FILE), files=0)
            yield top / entry.name, (name / entry.name).as_posix()


def _open_or_fault(path: Path, name: str) -> File:
    try:
        return open_file(path, name)
    except InputError as error:
        return File(name, b"", error.message)
