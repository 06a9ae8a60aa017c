"""Sort a cluster's files into articles and reference summaries."""

import re
from typing import NamedTuple

import chardet

from crosssum.cluster import Language, Reference
from crosssum.errors import InputError, Message
from crosssum.language.chinese import HAN
from crosssum.progress import Progress, silent
from crosssum.reading.files import LARGEST_FILE, File
from crosssum.reading.tables import Columns


class AlignedPair(NamedTuple):
    english_tokens: tuple[str, ...]
    chinese_tokens: tuple[str, ...]
    links: tuple[tuple[int, int], ...]  # (English index, Chinese index)


class Article(NamedTuple):
    name: str
    english: str = ""
    chinese: str = ""
    aligned: tuple[AlignedPair, ...] = ()


class Reading(NamedTuple):
    articles: list[Article]
    references: list[Reference]
    notes: list[Message]  # what was skipped, and why


def read_articles(
    files: list[File], columns: Columns | None = None, progress: Progress = silent
) -> Reading:
    sides: dict[str, dict[Language, str]] = {}
    references, notes = [], []
    for file in sorted(files):
        try:
            text = read_text(file)
        except InputError as error:
            notes.append(error.message)
            continue
        language: Language = "zh" if len(HAN.findall(text)) > len(text) / 5 else "en"
        name = re.sub(r"(\.en|\.zh)?\.txt$", "", file.name)
        if name.startswith("references/"):
            references.append(Reference(name.removeprefix("references/"), language, text))
        else:
            sides.setdefault(name, {})[language] = text
    articles = [Article(n, side.get("en", ""), side.get("zh", "")) for n, side in sides.items()]
    return Reading(articles, references, notes)


def read_text(file: File) -> str:
    if len(file.data) > LARGEST_FILE:
        raise InputError("{name} is larger than the limit of 20 MB.", name=file.name)
    if not file.data.strip():
        raise InputError("{name} is empty.", name=file.name)
    encoding = chardet.detect(file.data)["encoding"]
    if encoding is None:
        raise InputError("{name} is not a text file.", name=file.name)
    return file.data.decode(encoding, errors="replace")
