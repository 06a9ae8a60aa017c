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
from crosssum.reading import tables
from crosssum.reading.files import File, encodable, parsing, without_controls
from crosssum.reading.limits import LARGEST_FILE, MOST_ROWS, too_many_sentences
from crosssum.reading.tables import SUMMARY, TEXT, Rows, is_prose, known_headers, plain

MOST_COLUMNS = 100

# The keys of a story's list of articles, and of an article's list of parts.
_ARTICLES = re.compile(r"(?:article|doc|document|source|text|storie|report)s$|news$", re.I)
_PARTS = re.compile(r"(?:sentence|sent|paragraph|segment|seg|pair|line)s$|content$|body$", re.I)
# Where a service's reply has words, though it has no articles.
_REASON = re.compile(r"(?:^|/)(?:errors?|fault)\b|^(?:\w+/)*(?:message|msg|detail|status)$", re.I)
_ECHO = re.compile(r"(?:^|/)(?:q|query|copyright|information)(?:/|$)|^feed/", re.I)

csv.field_size_limit(LARGEST_FILE)  # a cell may hold a whole article


def csv_rows(text: str, name: str) -> Rows:
    def fit(delimiter: str) -> tuple[int, int]:
        start = StringIO(text[:100_000].replace("|||||", ""))  # these divide articles
        reader = csv.reader(start, delimiter=delimiter, skipinitialspace=True)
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
    """The visible sheets. `file` is not compressed."""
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
    return sheets


def main_sheets(sheets: list[Rows]) -> list[Rows]:
    """Those with a known header and some prose, or else the longest."""
    headed = [rows for rows in sheets if any(map(known_headers, rows[:20])) and _prose(rows[:70])]
    return headed or [max(sheets, key=len, default=[])]


def json_rows(text: str, name: str) -> tuple[Rows, int]:
    """From one JSON value or several, as in JSON Lines; and how many lists of articles they hold."""
    with parsing(name):
        values = _bounded(_json_values(text, name))
        if len(values) == 1:
            values = [_json_feed(values[0])]
            _check_reply(values[0], name)
        outer = _bounded(_records(values[0])) if len(values) == 1 else values
        clusters = sum(map(_clusters, outer))
        articles = enumerate((a for record in outer for a in _articles(record)), start=1)
        records = _bounded(row for n, a in articles for row in _rows_of(a, str(n), clusters > 1))
    header = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    table = _filled([header, *([record.get(key, "") for key in header] for record in records)])
    return table, clusters


def _json_values(text: str, name: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := re.compile(r"[^\s\ufeff]").search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(
                "{name} is damaged or cut short: it is not valid JSON at line {line}.",
                name=name,
                line=error.lineno,
            ) from error
        yield value


def _json_feed(value: Any) -> Any:
    """A JSON Feed's items, whose outlet is the feed's title. Any other value comes back as it is."""
    if not (isinstance(value, dict) and "jsonfeed.org" in str(value.get("version"))):
        return value
    kept = "title", "summary", "url", "date_published", "date_modified"
    return [
        {key: item.get(key) for key in kept}
        | {
            "content": item.get("content_html") or item.get("content_text"),
            "source": value.get("title"),
        }
        for item in value["items"]
    ]


def _check_reply(value: Any, name: str) -> None:
    """Refuse a service's error, and a search that found nothing."""
    reasons, has_empty_list = [], False
    for path, leaf in _leaves(value):
        if not isinstance(leaf, str):
            has_empty_list |= leaf == []
        elif _REASON.search(path) and len(leaf) < 500:
            reasons += [leaf] * (not path.endswith("status") or is_prose(leaf))
        elif plain(path) in TEXT or (is_prose(leaf) and not _ECHO.search(path)):
            return
    if reason := encodable(max(reasons, key=len, default="")):
        raise InputError(
            "{name} holds no articles, only a service's message: “{reason}”",
            name=name,
            reason=reason,
        )
    if has_empty_list:
        raise InputError("{name} lists no articles.", name=name)


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}/{key}".lstrip("/")[-100:])
    elif isinstance(value, list) and value:
        for inner in islice(value, MOST_ROWS):
            yield from _leaves(inner, f"{path}[]")
    else:
        yield path, value


def _records(value: Any) -> Iterable[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    named = known_headers([key for key in islice(value, 100) if key not in ("title", "name", "id")])
    if named and all(isinstance(v, list | dict) and len(v) == len(inner[0]) for v in inner):
        columns = (v.values() if isinstance(v, dict) else v for v in inner)  # as pandas writes
        return (dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True))
    if named or _inner_articles(value):
        return [value]
    rest = {key: v for key, v in value.items() if not SUMMARY.search(key)}
    inner = list(rest.values())
    lists = [v for v in inner if isinstance(v, list) and _prose(v)]
    if len(lists) == 1:
        return lists[0]
    if len(inner) == 1 and isinstance(inner[0], dict):
        return _records(inner[0])
    if rest and all(isinstance(v, dict | list) or is_prose(str(v)) for v in inner):  # by name
        return ({"id": key, **dict(_fields(v))} for key, v in rest.items())
    return [value]


def _clusters(record: Any) -> int:
    inner = _inner_articles(record)
    return sum(map(_clusters, inner)) or bool(inner)


def _articles(record: Any) -> list[Any]:
    """The record, or else the articles in it, however deep they lie."""
    return [found for item in _inner_articles(record) for found in _articles(item)] or [record]


def _inner_articles(record: Any) -> list[Any]:
    """The list in a record that has the most prose, if that is more than the record's own."""
    if not isinstance(record, dict):
        return [v for v in record if isinstance(v, dict)] if isinstance(record, list) else []
    has_text = any(plain(key) in TEXT for key in record)
    own, lists, stories = 0, [], []
    for key, value in record.items():
        if SUMMARY.search(key):
            continue
        if isinstance(value, str) or plain(key) in TEXT or _PARTS.search(key):
            own = max(own, _prose(value))
        elif _ARTICLES.search(key) and isinstance(value, list):
            lists.append(value)
        elif _ARTICLES.search(key) and _is_by_name(value):
            lists.append([*value.values()])
        elif not has_text and (inner := _inner_articles(value)):
            stories += [value] * isinstance(value, dict)
            lists.append(inner)
    most = max([stories, *lists], key=_prose)
    return most if _prose(most) > own else []


def _is_by_name(value: Any) -> bool:
    """{"first": …, "second": …}, but neither an article nor {"results": […], "page": 1}."""
    if not isinstance(value, dict) or known_headers([*value]):
        return False
    return not any(isinstance(inner, int) for inner in value.values())


def _prose(value: Any) -> int:
    """How many characters of it are prose."""
    if isinstance(value, dict | list):
        return sum(map(_prose, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) and is_prose(value) else 0


def _rows_of(article: Any, place: str, among_stories: bool) -> list[dict[str, str]]:
    """One row, or one for each of its parts: {"sentences": [{"en": …, "zh": …}]}."""
    row = dict(_fields(article))
    label = next((k for k in row if plain(k) in tables.DOCUMENT and len(row[k]) < 60), None)
    if label and among_stories:  # each story may have its own "d1"
        row[label] = f"{place} {row[label]}"
    for key, value in article.items() if isinstance(article, dict) else ():
        is_list = _PARTS.search(key) and isinstance(value, list) and value and not row.get(key)
        if is_list and isinstance(value[0], dict):
            shared = {title: row[title] for title in tables.date_headers(row)}
            shared["document"] = row.get(label or "id", place)
            return [shared | dict(_fields(part)) for part in value]
    return [row]


def _fields(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in islice(value.items(), MOST_COLUMNS):
            yield from _fields(inner, encodable(f"{path}/{key}" if path else key))
    elif isinstance(
        value, list
    ):  # of sentences or paragraphs, feedparser's values or YouTube's words
        parts = (v.get("value", v.get("utf8")) if isinstance(v, dict) else v for v in value)
        yield path or "text", "\n".join(_cell(v) for v in parts if isinstance(v, str | int | float))
    else:
        yield path or "text", _cell(value)


def _cell(value: object) -> str:
    text = "" if value is None else str(value).replace("_x000D_", "")  # Excel's carriage return
    return without_controls(encodable(text))


def _filled(rows: Iterable[list[str]]) -> Rows:
    cells = ([cell.strip() for cell in row[:MOST_COLUMNS]] for row in rows if any(row))
    return _bounded(filter(any, cells))


def _bounded(rows: Iterable[Any]) -> list[Any]:
    if len(taken := list(islice(rows, MOST_ROWS + 1))) > MOST_ROWS:
        raise too_many_sentences()
    return taken
