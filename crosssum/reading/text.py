"""Bytes to text."""

import chardet

from crosssum.errors import InputError
from crosssum.reading.files import LARGEST_FILE, File, check_file

# Given every encoding to choose from, chardet takes "It cost £5." for Greek.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5hkscs"),
    *("cp932", "cp949", "cp1251"),  # so that Japanese, Korean and Russian are known, and refused
)


def encoding_of(data: bytes) -> str | None:
    return chardet.detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]


def read_text(file: File) -> str:
    check_file(file)
    encoding = encoding_of(file.data)
    if encoding is None:
        raise InputError("{name} is not a text file.", name=file.name)
    return file.data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
