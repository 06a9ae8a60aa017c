"""A file of any format as pieces of plain text."""

import re
from typing import NamedTuple

from crosssum.errors import InputError, Message
from crosssum.language.lines import ENDS_SENTENCE
from crosssum.reading import markup, rows
from crosssum.reading.aligned import is_pairs, split_pairs
from crosssum.reading.archives import locked, uncompressed
from crosssum.reading.files import File, check_file
from crosssum.reading.limits import MOST_FILES, Allowance, check_length, too_many_documents
from crosssum.reading.names import extension
from crosssum.reading.office import word_text
from crosssum.reading.pdf import pdf_text
from crosssum.reading.tables import Columns, table_documents
from crosssum.reading.text import read_text

_DIVIDER = re.compile(r"\n[ \t]*+-{3,}+[ \t]*+(?=\n)|\|\|\|\|\|+")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapping of a new file that has a password
_UNSUPPORTED = {".doc", ".xls", ".rtf", ".odt", ".ods", ".pages", ".numbers", ".epub", ".pptx"}
_OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz"}


class Piece(NamedTuple):
    """One article of a file."""

    title: str  # if the file gives it one
    texts: list[str]  # one text, or the same in both languages, and perhaps their links
    tokenised: bool = False
    date: str | None = None  # if the markup gives it


def read_pieces(
    file: File, columns: Columns | None, allowance: Allowance, notes: list[Message]
) -> list[Piece]:
    def from_tables(*tables: rows.Rows) -> list[Piece]:
        found = [table_documents(table, file.name, columns, notes) for table in tables]
        return [Piece(*document) for documents in found for document in documents]

    kind = extension(file.name)
    _check_format(file, kind)
    if kind == ".pdf" or file.data.startswith(b"%PDF-"):
        return _divided(pdf_text(file, notes))
    if kind == ".docx":
        return _divided(word_text(File(file.name, uncompressed(file, allowance))))
    if kind == ".xlsx":
        return from_tables(*rows.excel_sheets(File(file.name, uncompressed(file, allowance))))
    if kind in (".mhtml", ".mht"):
        return _web_page(markup.page_in_archive(file), file.name)
    text = read_text(file)
    if kind in (".csv", ".tsv"):
        return from_tables(rows.csv_rows(text, file.name))
    if kind in (".json", ".jsonl", ".ndjson"):
        return from_tables(rows.json_rows(text, file.name))
    if kind in (".md", ".markdown"):
        parts = _divided(markup.markdown_body(text))
        return [Piece("", [markup.markdown_text(part.texts[0])]) for part in parts]
    if markup.is_sgml(text):
        return [
            Piece(title, [body], date=date) for title, body, date in markup.sgml_documents(text)
        ]
    if kind in (".html", ".htm", ".xhtml", ".xml") or markup.is_web_page(text):
        return _web_page(text, file.name)
    if is_pairs(text):
        check_length(text.replace("。", ""))  # or each pair would count twice
        return [Piece("", list(split_pairs(text, file.name)), tokenised=True)]
    return _divided(text)


def _check_format(file: File, kind: str) -> None:
    check_file(file)
    if kind in _UNSUPPORTED or file.data.startswith(b"{\\rtf"):
        raise InputError(
            "{name} is in a format that cannot be read. Save it as .docx, .xlsx or plain text.",
            name=file.name,
        )
    if kind in _OTHER_ARCHIVES:
        raise InputError("{name} is not a .zip archive. Unpack it first.", name=file.name)
    if kind in (".docx", ".xlsx") and file.data.startswith(_OLD_OFFICE):
        raise InputError(locked(file.name))


def _web_page(source: str, name: str) -> list[Piece]:
    pieces = _divided(markup.web_page_text(source, name))
    date = markup.web_page_date(source, name)
    return [piece._replace(date=date) for piece in pieces]


def _divided(text: str) -> list[Piece]:
    """The articles between lines of --- or between |||||."""
    parts = _DIVIDER.split(f"\n{text}\n", maxsplit=MOST_FILES)
    if len(parts) > MOST_FILES:
        raise too_many_documents()
    if len(parts) == 1:
        return [Piece("", [text])]
    articles: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        if articles and _is_headline(articles[-1]):  # the dashes only underlined it
            articles[-1] += f"\n\n{part}"
        else:
            articles.append(part)
    return [Piece("", [article]) for article in articles]


def _is_headline(text: str) -> bool:
    return len(text) < 100 and "\n" not in text and not ENDS_SENTENCE.search(text)
