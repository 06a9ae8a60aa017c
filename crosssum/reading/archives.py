"""Zip archives, read in memory. Word and Excel files are zip archives too."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from crosssum.errors import InputError, Message
from crosssum.reading.files import File, check_file, parsing, too_large
from crosssum.reading.limits import (
    LARGEST_FILE,
    MOST_CORPUS_FILES,
    MOST_FILES,
    Allowance,
    OverLimit,
)
from crosssum.reading.names import extension, is_clutter, is_junk
from crosssum.reading.text import encoding_of

DEEPEST = 10
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of a member's flags


def unpack(files: Iterable[File], allowance: Allowance, depth: int = 0) -> Iterator[File]:
    """The files without the junk, and with each archive turned into a folder of its name."""
    for file in files:
        if is_junk(file.name):
            continue
        if depth == 0:
            allowance.take(file.name, min(len(file.data), LARGEST_FILE))
        if extension(file.name) != ".zip":
            yield file
            continue
        folder = file.name[: -len(".zip")]
        allowance.size -= len(file.data) if depth == 0 else 0  # its members count instead
        try:
            check_file(file)
            if depth == DEEPEST:
                raise InputError(
                    "{name} lies deeper than the limit of {most} archives.",
                    name=file.name,
                    most=DEEPEST,
                )
            archive = _open(file)
        except OverLimit:
            raise
        except InputError as error:
            yield File(f"{folder}/{PurePosixPath(file.name).name}", b"", error.message)
            continue
        members = _members(archive)
        allowance.take(file.name, sum(info.file_size for _, info in members), len(members))
        inside = (
            _read(archive, info, f"{file.name}/{name}")._replace(name=f"{folder}/{name}")
            for name, info in members
        )
        yield from unpack(inside, allowance, depth + 1)


def uncompressed(file: File, allowance: Allowance) -> bytes:
    """A Word or Excel file, stored again without compression, so that its true size is known."""
    archive, copy = _open(file), BytesIO()
    parts = {info.filename: info for info in archive.infolist()}
    size = sum(info.file_size for info in parts.values())
    allowance.take(file.name, size - len(file.data), files=0)
    Allowance(MOST_FILES).take(file.name, 0, files=len(parts))
    with parsing(file.name), ZipFile(copy, "w") as stored:
        for name, info in parts.items():
            part = _read(archive, info, file.name)
            if part.fault:
                raise InputError(part.fault)
            stored.writestr(name, part.data)
    return copy.getvalue()


def locked(name: str) -> Message:
    return Message("{name} is protected by a password. Save it again without one.", name=name)


def _open(file: File) -> ZipFile:
    # Counting the entries' signatures is quicker than parsing a huge list of them.
    Allowance(MOST_CORPUS_FILES).take(file.name, 0, files=file.data.count(b"PK\x01\x02"))
    with parsing(file.name):
        return ZipFile(BytesIO(file.data))


def _members(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    infos = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
    # zipfile takes unmarked names for cp437, but macOS writes UTF-8 and Chinese Windows GBK.
    # From Python 3.12, `filename` may hold a second, Unicode name, which cp437 cannot encode.
    raw = {i: i.orig_filename.encode("cp437") for i in infos if not i.flag_bits & _UTF8_NAME}
    encoding = encoding_of(b"\n".join(raw.values())) or "cp437"
    names = [raw[i].decode(encoding, errors="replace") if i in raw else i.filename for i in infos]
    names = [re.sub(r"^(?:\.{0,2}/)+", "", name.replace("\\", "/")) for name in names]
    beside = set(names)
    return [(n, info) for n, info in zip(names, infos, strict=True) if not is_clutter(n, beside)]


def _read(archive: ZipFile, info: ZipInfo, name: str) -> File:
    if info.flag_bits & _ENCRYPTED:
        return File(name, b"", locked(name))
    if info.file_size > LARGEST_FILE:
        return File(name, b"", too_large(name))
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        fault = Message("{name} is compressed in an unusual way. Make an ordinary zip.", name=name)
        return File(name, b"", fault)
    try:
        with parsing(name), archive.open(info) as stream:
            return File(name, stream.read(info.file_size + 1))
    except InputError as error:
        return File(name, b"", error.message)
