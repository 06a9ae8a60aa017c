"""CSV, Excel and JSON files as rows of cells."""

import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import Any

from crosssum.errors import InputError
from crosssum.reading.columns import is_prose, known_headers
from crosssum.reading.files import LARGEST_FILE, File, encodable, parsing
from crosssum.reading.limits import MOST_ROWS, at_most, too_many_sentences

Rows = list[list[str]]
MOST_COLUMNS = 100

csv.field_size_limit(LARGEST_FILE)  # a cell may hold a whole article


def csv_rows(text: str, name: str) -> Rows:
    def fit(delimiter: str) -> tuple[int, int]:
        reader = csv.reader(StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        rows = list(islice(reader, 20))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(map(known_headers, rows), default=0), max(widths.values(), default=0)

    def parse(**dialect: Any) -> Rows:
        lines = StringIO(re.sub(r"\Asep=.\n", "", text))
        return _filled(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect))

    delimiter = max("\t,;|" if "\t" in text[:100_000] else ",;|", key=fit)
    try:
        return parse(strict=True)
    except csv.Error as error:
        if delimiter == "\t":  # many programs write tabs and leave quotation marks as they are
            return parse(quoting=csv.QUOTE_NONE)
        raise InputError(
            "{name} has a quotation mark that is not closed, or not doubled.", name=name
        ) from error


def excel_sheets(file: File) -> list[Rows]:
    """The sheets with a known header, or else the longest. `file` is not compressed."""
    import openpyxl

    if file.data.count(b"</c></row>") > MOST_ROWS:  # openpyxl would take seconds to tell
        raise too_many_sentences()
    sheets = []
    with parsing(file.name), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(BytesIO(file.data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs declare a wrong size
                rows = islice(sheet.iter_rows(values_only=True), 2**20)
                sheets.append(_filled(list(map(_cell, row[:MOST_COLUMNS])) for row in rows if row))
    headed = [rows for rows in sheets if any(map(known_headers, rows[:20]))]
    return headed or [max(sheets, key=len, default=[])]


def json_rows(text: str, name: str) -> Rows:
    """One JSON value, or one after another, as in JSON Lines."""
    with parsing(name):
        values = at_most(MOST_ROWS, _json_values(text, name), too_many_sentences())
        found = _records(values[0]) if len(values) == 1 else values
        records = [dict(_fields(r)) for r in at_most(MOST_ROWS, found, too_many_sentences())]
    header = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    return _filled([header, *([record.get(key, "") for key in header] for record in records)])


def _json_values(text: str, name: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := re.compile(r"[^\s\ufeff]").search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(
                "{name} is not valid JSON at line {line}.", name=name, line=error.lineno
            ) from error
        yield value


def _records(value: Any) -> Iterable[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    named = known_headers([key for key in islice(value, 100) if key not in ("title", "name", "id")])
    lists = [v for v in inner if isinstance(v, list) and v]
    if named and all(isinstance(v, list | dict) and len(v) == len(inner[0]) for v in inner):
        columns = (v.values() if isinstance(v, dict) else v for v in inner)  # as pandas writes
        return (dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True))
    if named:
        return [value]
    if lists and (len(lists) == 1 or any(isinstance(v[0], dict) for v in lists)):
        return max(lists, key=lambda v: (isinstance(v[0], dict), len(v)))  # {"articles": [...]}
    if len(inner) == 1 and isinstance(inner[0], dict):
        return _records(inner[0])
    if all(isinstance(v, dict | list) or is_prose(str(v)) for v in inner):  # by name
        return ({"id": key, **dict(_fields(v))} for key, v in value.items())
    return [value]


def _fields(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in islice(value.items(), MOST_COLUMNS):
            yield from _fields(inner, encodable(f"{path}/{key}" if path else key))
    elif isinstance(value, list):  # of sentences or paragraphs
        yield path or "text", "\n".join(_cell(item) for item in value if isinstance(item, str))
    else:
        yield path or "text", _cell(value)


def _cell(value: object) -> str:
    text = "" if value is None else str(value).replace("_x000D_", "")  # Excel's carriage return
    return encodable(text)


def _filled(rows: Iterable[list[str]]) -> Rows:
    cells = ([cell.strip() for cell in row[:MOST_COLUMNS]] for row in rows if any(row))
    return at_most(MOST_ROWS, filter(any, cells), too_many_sentences())
