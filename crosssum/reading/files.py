"""Named bytes, from the disk, an upload or a zip archive, and the text that they encode.

Archives are read in memory. Word and Excel files are zip archives too.
"""

import html
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import chardet

from crosssum.errors import InputError, Message
from crosssum.reading.limits import LARGEST_FILE, MOST_CORPUS_FILES, MOST_FILES, Allowance
from crosssum.reading.names import extension, is_clutter, is_junk, natural_order
from crosssum.text.lines import HEADING_MARK

# Given every encoding to choose from, chardet takes "It cost £5." for Greek.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5hkscs"),
    *("cp932", "cp949", "cp1251"),  # so that Japanese, Korean and Russian are known, and refused
)
_CONTROLS = re.compile(rf"\x1b\[[\d;]*[mK]|[\0-\x08\x0e-\x1b{HEADING_MARK}]")  # a terminal's too
_NO_TEXT = re.compile(  # what is unseen, and captions
    r"<(script|style|svg|title|figcaption|p(?= [^<>]*wp-caption-text))\b.*?(?:</\1>|\Z)"
    r"|<!--.*?(?:-->|\Z)",
    re.I | re.S,
)
LOST = "\ufffd"  # stands for what could not be read
_BLOCK = re.compile(r"</?(?:p|div|br|hr|h[1-6]|li|[uo]l|t[rdh]|table|blockquote)\b[^<>]*>", re.I)
# <o:p>, <a href=…>, <details open> and <!DOCTYPE html>, but not "a <b and c> d"
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>=]*=[^<>]*| [a-z]*)?/?>|<[!?][A-Za-z][^<>]*>")

DEEPEST = 10
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of a member's flags


class File(NamedTuple):
    name: str  # with the folders above it, divided by /
    data: bytes
    fault: Message | None = None  # why a file of a folder or an archive could not be read


Source = str | os.PathLike[str] | File


class Origin(NamedTuple):
    """Where a text comes from. It fills in the {name} of each message about that text."""

    name: str
    notes: list[Message]

    def note(self, template: str, **values: object) -> None:
        self.notes.append(Message(template, name=self.name, **values))

    def error(self, template: str, **values: object) -> InputError:
        return InputError(template, name=self.name, **values)


def note_omission(origin: Origin, read: int, whole: int) -> None:
    if read < 0.9 * whole:
        origin.note(
            "{name} was read. About {share}% of its text lay outside the articles, and was left out.",
            share=round(100 * (1 - read / whole)),
        )


def whole_records(source: str, closing_tag: str, origin: Origin) -> str:
    """Of a file that breaks off, the part before its broken article, if there is another."""
    origin.note("{name} is damaged: it breaks off part-way, so some of its text is missing.")
    ends = [found.end() for found in re.finditer(closing_tag, source, re.I)]
    return source[: max(ends, default=None)]


def listed(sources: Source | Iterable[Source]) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike | File) else list(sources)


def gather(sources: Source | Iterable[Source], most_files: int = MOST_FILES) -> list[File]:
    """The files themselves, and those in and below the folders."""
    sources = listed(sources)
    folders = [_folder_of(Path(source)) for source in sources if not isinstance(source, File)]
    root = Path(os.path.commonpath(folders or [Path()]))
    allowance, files = Allowance(most_files), []
    for source in sources:
        if isinstance(source, File):
            files.append(source)
        elif (path := Path(source)).is_dir():
            found = list(_walk(path.resolve(), allowance))  # all are counted before one is read
            named = {at: encodable(at.relative_to(root).as_posix()) for at in found}
            below = [_file_or_fault(name, partial(_bytes, at)) for at, name in named.items()]
            files += sorted(below, key=lambda file: natural_order(file.name))
        else:
            name = (_folder_of(path) / path.name).relative_to(root).as_posix()
            files.append(File(encodable(name), _bytes(path)))
            allowance.take(path.name, len(files[-1].data))
    return files


def open_file(path: str | Path) -> File:
    return File(encodable(Path(path).name), _bytes(path))


def _bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError("{name}: {cause}.", name=str(path), cause=error.strerror) from error


def encodable(text: str) -> str:
    """A file's name, JSON and a PDF's font can each hold half a character, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise InputError("{name} is larger than the limit of 20 MB.", name=name)


def check_file(file: File) -> None:
    if file.fault:
        raise InputError(file.fault)
    _check_size(len(file.data), file.name)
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


def _walk(top: Path, allowance: Allowance) -> Iterator[Path]:
    try:
        entries = {path.name: path for path in top.iterdir()}
    except OSError:
        yield top  # opening it will give the cause
        return
    wanted = [path for name, path in entries.items() if not is_clutter(name, entries)]
    allowance.take(top.name, 0, files=len(wanted))
    for path in wanted:
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, allowance)
        elif path.is_file():
            allowance.take(path.name, min(path.stat().st_size, LARGEST_FILE), files=0)
            yield path


def _file_or_fault(name: str, read: Callable[[], bytes]) -> File:
    try:
        return File(name, read())
    except InputError as error:
        return File(name, b"", error.message)


def encoding_of(data: bytes) -> str | None:
    # For one stray byte, chardet rules UTF-8 out. No other encoding comes this near to it.
    text = data.decode(errors="replace")
    if len(text) - len(text.encode("ascii", "ignore")) > 5 * text.count(LOST) > 0:
        return "utf-8-sig"
    return chardet.detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]


def read_text(file: File, origin: Origin | None = None) -> str:
    check_file(file)
    encoding = encoding_of(file.data)
    if encoding is None:
        raise InputError("{name} is not a text file.", name=file.name)
    text = unicodedata.normalize("NFC", file.data.decode(encoding, errors="replace"))
    text = re.sub(r"\0{16,}", LOST, text.rstrip("\0"))  # as a failing disk leaves them
    if origin and (lost := text.count(LOST) - file.data.count(LOST.encode())) > 0:
        origin.note(
            "{name} is damaged. What could not be read is marked with �. Marks: {count}.",
            count=lost,
        )
    return without_controls(text)


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def without_tags(source: str) -> str:
    """With a line break where each block starts or ends."""
    text = _TAG.sub("", _BLOCK.sub("\n", _NO_TEXT.sub("", source)))
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)


def one_line(field: str) -> str:
    """A headline or a name, as it can be cited."""
    return " ".join(without_tags(field).split())[:300]


def unpack(files: Iterable[File], allowance: Allowance, depth: int = 0) -> Iterator[File]:
    """The files without the junk, and with each archive turned into a folder of its name."""
    for file in (file for file in files if not is_junk(file.name)):
        is_archive, folder = extension(file.name) == ".zip", file.name[: -len(".zip")]
        if depth == 0:  # an archive's members count instead of its own size
            allowance.take(file.name, 0 if is_archive else min(len(file.data), LARGEST_FILE))
        if not is_archive:
            yield file
            continue
        _check_entries(file, MOST_CORPUS_FILES)
        try:
            check_file(file)
            if depth == DEEPEST:
                raise InputError(
                    "{name} lies deeper than the limit of {most} archives.",
                    name=file.name,
                    most=DEEPEST,
                )
            with parsing(file.name):
                archive = ZipFile(BytesIO(file.data))
        except InputError as error:
            yield File(f"{folder}/{PurePosixPath(file.name).name}", b"", error.message)
            continue
        members = _members(archive)
        allowance.take(file.name, sum(info.file_size for _, info in members), len(members))
        for name, info in members:
            read = partial(_read, archive, info, f"{file.name}/{name}")
            yield from unpack([_file_or_fault(f"{folder}/{name}", read)], allowance, depth + 1)


def uncompressed(file: File, allowance: Allowance) -> bytes:
    """A Word or Excel file, stored again without compression, so that its true size is known."""
    _check_entries(file, MOST_FILES)
    with parsing(file.name), ZipFile(copy := BytesIO(), "w") as stored:
        archive = ZipFile(BytesIO(file.data))
        parts = {info.filename: info for info in archive.infolist()}
        allowance.take(file.name, sum(p.file_size for p in parts.values()) - len(file.data), 0)
        for name, info in parts.items():
            stored.writestr(name, _read(archive, info, file.name))
    return copy.getvalue()


def locked(name: str) -> InputError:
    return InputError("{name} is protected by a password. Save it again without one.", name=name)


def _check_entries(archive: File, most: int) -> None:
    """Counting the entries' signatures is quicker than parsing a huge list of them."""
    Allowance(most).take(archive.name, 0, files=archive.data.count(b"PK\x01\x02"))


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


def _read(archive: ZipFile, info: ZipInfo, name: str) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise locked(name)
    _check_size(info.file_size, name)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        raise InputError("{name} is compressed in an unusual way. Make an ordinary zip.", name=name)
    with parsing(name), archive.open(info) as stream:
        return stream.read(info.file_size + 1)
