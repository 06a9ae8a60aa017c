"""A table's rows as documents, or as the sentences of documents.

Headers and cells tell which columns hold the text, its translation and the document's name.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise, zip_longest
from typing import NamedTuple
from unicodedata import normalize

from crosssum.cluster import Credit
from crosssum.errors import InputError
from crosssum.reading.bundles import SEPARATOR, Piece, divided, note_clusters
from crosssum.reading.collected import cleaned, is_headline, printed, spoken
from crosssum.reading.files import Origin, encodable, one_line
from crosssum.reading.languages import script_of
from crosssum.reading.limits import MOST_DOCUMENTS, OverLimit
from crosssum.reading.names import numbered
from crosssum.text.dates import field_date, field_time, year_first
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.sentences import split_text

TEXT = {
    *("text", "content", "body", "sentence", "sentences", "paragraphs", "正文", "内容"),
    *(f"{kind}text" for kind in ("full", "main", "body", "article", "content", "raw", "clean")),
    *("articlebody", "fullcontent", "contenthtml", "contentencoded"),
}
# The start of an article, which serves where the service gave no more.
TEASER = {"description", "snippet", "contentsnippet", "excerpt", "leadparagraph", "teaser", "描述"}
HEADLINE = {"title", "headline", "webtitle", "标题"}
ENGLISH = {"english", "en", "eng", "texten", "entext", "englishtext", "英文"}
CHINESE = {"chinese", "zh", "cn", "zhcn", "textzh", "zhtext", "chinesetext", "中文"}
DOCUMENT = {
    *("document", "doc", "documentid", "docid", "docno", "documentname", "docname"),
    *("article", "articleid", "file", "filename", "文档", "文章"),
}
LABEL = {"id", "name", "编号", *HEADLINE}  # names a row, but joins none
SUMMARY = re.compile("summar|abstract|highlight|tldr|^gold|^ref(?:erence|s$|$)|摘要", re.I)
_CUE_START = re.compile(r"t?(?:start|begin|from|offset|timestamp)(?:time|s|ms|sec\w*)?")
_CUE_TIME = re.compile(r"\d+(?::\d\d)*(?:[.,]\d+)?s?$", re.M)
_DATE = re.compile(  # pubDate   date_publish   webPublicationDate; but a "publication" is a paper
    r"(?:web|first)?(?:pub|publish(?:ed|ing)?|publication|post(?:ed)?|created|article)"
    r"(?:at|on|date|time|datetime)|date(?:time(?:pub)?|publish(?:ed)?|posted|created)?"
    r"|published|posted|timestamp|(?:发布|发表)?(?:日期|时间)"
)
_UPDATED = re.compile(r"(?:date|last)?(?:updated|modified)(?:at|on|date|time)?|更新(?:日期|时间)")
_OUTLET = re.compile(  # source/name   source_domain   feed/title   sitename
    r"(?:source|publisher|publication|outlet|feed)(?:[/._ -]?(?:name|title|hostname|domain|id))?"
    r"|(?:thread/)?site_?(?:name)?|hostname|来源",
    re.I,
)
_ADDRESS = re.compile("/.*/|%2F")
_KNOWN = {*TEXT, *ENGLISH, *CHINESE, *DOCUMENT, *LABEL}

Rows = list[list[str]]
Table = dict[str, list[str]]  # each column's cells, under its header


class Columns(NamedTuple):
    text: str
    chinese: str | None = None
    document: str | None = None


class UnclearColumns(InputError):
    """The caller should ask the user for `Columns`."""

    def __init__(self, file: str, columns: tuple[str, ...]) -> None:
        super().__init__(
            "It is not clear which column of {name} holds the text. It has: {columns}.",
            name=file,
            columns=", ".join(columns),
        )
        self.file, self.columns = file, columns


def plain(header: str) -> str:
    """`Doc ID` as `docid`; JSON's `translation/en` as `en`, and its `title/rendered` as `title`."""
    last = re.sub(r"/(?:rendered|main)$", "", header).rpartition("/")[2]
    return re.sub(r"[\W_]", "", last).lower()


def known_headers(row: list[str]) -> int:
    return sum(len(cell) < 60 and plain(cell) in _KNOWN for cell in row)


def date_headers(titles: Iterable[str]) -> list[str]:
    return [t for t in titles if _DATE.fullmatch(plain(t)) or _UPDATED.fullmatch(plain(t))]


def is_prose(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]\S* +\S+ +\S*[^\W\d]|[\u3400-\u9fff]{4}", cell[:300]))


def _choose_columns(table: Table, origin: Origin, asked: Columns | None) -> Columns:
    """What the user asked for, and a guess at the rest."""

    def find(column: str | None) -> str | None:
        if not column or column in table:
            return column
        found = next((title for title in table if title.lower() == column.lower()), None)
        if not found:
            origin.note("{name} has no column called {column}.", column=column)
        return found

    text, chinese, document = map(find, asked or (None, None, None))
    taken = (chinese, document, *date_headers(table), *_outlets(table))
    free = [title for title in table if any(table[title]) and title not in taken]
    free = [title for title in free if not SUMMARY.search(title)]  # never taken for an article
    free = [title for title in free if not title.endswith("_parsed")]  # feedparser's times
    prose = [t for t in free if plain(t) not in LABEL and any(map(is_prose, table[t][:50]))]
    named = _called(TEXT | ENGLISH | CHINESE, free) or _teasers(table)[:1] * is_news(table)
    scripts = {t: Counter(script_of(cell[:200]) for cell in table[t][:50] if cell) for t in free}
    han = [title for title in free if scripts[title]["zh"] > scripts[title]["en"]]
    in_english = [t for t in named if t not in han] or [t for t in prose if t not in han]
    in_chinese = [t for t in named if t in han] or [t for t in prose if t in han]
    if not text:
        only_chinese = not in_english or (_called(TEXT, han) and in_english[0] not in named)
        likely = in_chinese if only_chinese else in_english
        if not likely and not any(is_prose(cell) for own in table.values() for cell in own[:50]):
            raise origin.error("{name} has no column of text.")
        if not likely and is_news(table):
            raise _only_headlines(origin)
        if likely and set(likely) <= set(named) and _headlines(table):  # with tags and without
            likely = [max(likely, key=lambda title: len(cleaned("".join(table[title][:50])).text))]
        if len(likely) != 1:
            raise UnclearColumns(origin.name, tuple(table))
        text = likely[0]
    if not chinese and text not in han and len(in_chinese) == 1:
        chinese = in_chinese[0]
    others = [title for title in free if title not in (text, chinese)]
    unique = [t for t in _called(LABEL, others) if len(set(table[t]) - {""}) == len(table[t])]
    names = (t for t in _called(DOCUMENT, others) + unique if not _ADDRESS.search(table[t][0]))
    return Columns(text, chinese, document or next(names, None))


def _outlets(table: Table) -> list[str]:
    """A name is better than an id or a host. Translations and addresses may be called source too."""
    found = []
    for title in filter(_OUTLET.fullmatch, table):
        has_sentence = any(ENDS_SENTENCE.search(c[-9:]) and len(c) > 30 for c in table[title])
        names = [cell for cell in table[title] if not _ADDRESS.search(cell)]
        if 0 < max(map(len, names), default=0) < 80 and not has_sentence:
            found.append(title)
    return sorted(found, key=lambda title: bool(re.search("(?i)(?:id|domain|^hostname)$", title)))


def _only_headlines(origin: Origin) -> InputError:
    return origin.error(
        "{name} lists headlines without their articles. Save the pages that it links to, and open those."
    )


def _headlines(table: Table) -> list[str]:
    return [title for title in _called(HEADLINE, table) if title not in _outlets(table)]


def is_news(table: Table) -> bool:
    """As a service lists it, and not as a data set does."""
    has_address = any(plain(title) in ("url", "link", "weburl") for title in table)
    return bool(_headlines(table)) and (has_address or bool(_outlets(table)))


def _teasers(table: Table) -> list[str]:
    """In a data set, a summary is the answer, and never the text."""
    found = _called(TEASER | {"summary", "abstract"} if is_news(table) else TEASER, table)
    return sorted((t for t in found if any(table[t])), key=lambda t: -sum(map(len, table[t])))


def _texts(columns: list[list[str]], credits: list[Credit], origin: Origin) -> list[str]:
    """The first column wins, unless the service left less of it than of a description."""
    texts, cut = [], 0
    for credit, cell, *others in zip(credits, *columns, strict=True):
        own = cleaned(cell, credit.headline)
        instead = (
            (cleaned(other, credit.headline) for other in others)
            if own.is_cut or not own.text
            else []
        )
        best = max([own, *instead], key=lambda found: len(found.text))
        texts.append(best.text)
        cut += own.is_cut or best.is_cut
    if cut:
        origin.note(
            "{name}: articles that were cut short before they were saved: {count}. Only their "
            "whole sentences are used. For more, get the full text.",
            count=cut,
        )
    return texts


def _without_headlines(texts: list[str], credits: list[Credit], origin: Origin) -> list[str]:
    texts = ["" if is_headline(t, *credit) else t for t, credit in zip(texts, credits, strict=True)]
    if not any(texts):
        raise _only_headlines(origin)
    bare = (credit.headline for text, credit in zip(texts, credits, strict=True) if not text)
    if count := sum(any(map(str.isalpha, headline)) for headline in bare):
        origin.note(
            "{name}: headlines that came without their articles, and were left out: {count}.",
            count=count,
        )
    return texts


def _is_transcript(table: Table, text: str) -> bool:
    """Its rows have times that rise. Under an unknown header, the rows must also break off."""
    lines = list(filter(None, table[text]))
    names = _headlines(table) + _called(DOCUMENT, table)
    if len(lines) < 2 or any(len(set(table[title])) > 1 for title in names):
        return False
    are_broken = 2 * sum(not ENDS_SENTENCE.search(line[-9:]) for line in lines) >= len(lines) > 2
    for title, cells in table.items():
        times = [found[0] for found in map(_CUE_TIME.match, cells) if found]
        if len(times) < len(lines) or title == text or _are_dates(title, cells):
            continue
        if _CUE_START.fullmatch(plain(title)):
            return True
        numbers = [float(re.sub("[:s]", "", time).replace(",", ".")) for time in times]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        is_rising = min(steps, default=0) > 0 and steps != {1} and plain(title) not in LABEL
        if is_rising and are_broken and numbers[0] < 10_000:  # or it is a date
            return True
    return False


def _are_dates(title: str, cells: list[str]) -> bool:
    return bool(date_headers([title]) and all(map(field_date, year_first(cells[:3]))))


def _called(names: Container[str], titles: Iterable[str]) -> list[str]:
    return [title for title in titles if plain(title) in names]


def table_pieces(
    rows: Rows, origin: Origin, asked: Columns | None, stories: int = 0
) -> list[Piece]:
    """`stories` is how many clusters the file held. A cell with dividers is a cluster too."""
    table = _table(rows, origin)
    text, chinese, document = _choose_columns(table, origin, asked)
    if _is_transcript(table, text):
        return [Piece("", [spoken(table[title]) for title in (text, chinese) if title])]
    credited, places = (_headlines(table), _outlets(table)), range(len(table[text]))
    credits = [Credit(*(_first(table, titles, row) for titles in credited)) for row in places]
    has_others = not (asked or chinese) and _headlines(table)
    others = [*_called(TEXT, table), *_teasers(table)] if has_others else []
    sides = [_texts([table[title] for title in (text, *others)], credits, origin)]
    if has_others and is_news(table) and not _called(DOCUMENT, table):
        sides = [_without_headlines(sides[0], credits, origin)]
    sides += [[cleaned(cell).text for cell in table[chinese]]] if chinese else []
    spellings: dict[str, str] = {}  # ONE and one name the same article
    groups: dict[str | int, list[int]] = {}
    key: str | int = 0
    for row in places:
        if not document:
            key = row
        elif label := one_line(table[document][row]):  # a blank means "as above"
            key = spellings.setdefault(normalize("NFKC", label).casefold(), label)
        if any(side[row] for side in sides):
            groups.setdefault(key, []).append(row)
    if not document and len(set(table[text]) - {""}) > MOST_DOCUMENTS:
        raise OverLimit(
            "{name} has more rows than the limit of {most} documents. If its rows are sentences, "
            "name their article in a column called document.",
            name=origin.name,
            most=MOST_DOCUMENTS,
        )

    cells = list(filter(None, sides[0]))
    are_single = (len(cell) < 1000 and len(split_text(cell, script_of(cell))) < 2 for cell in cells)
    if len(groups) >= len(cells) > 2 and not is_news(table) and all(are_single):
        origin.note(
            "Each row of {name} is one sentence, and was read as an article. To get one "
            "article, add a column called document, with the same name in every row."
        )

    pieces, divided_cells = [], 0
    dates = _dates(table, groups.values(), origin)
    for (key, own), written in zip(groups.items(), dates, strict=True):
        date, clock = field_date(written), _first(table, _called({"time"}, table), own[0])
        time = field_time(written.removesuffix("00:00:00")) or field_time(f"{date} {clock}")
        texts = (divided(_joined([side[row] for row in own]), SEPARATOR) for side in sides)
        articles = list(zip_longest(*texts, fillvalue=""))
        divided_cells += len(articles) > 1
        title = key if isinstance(key, str) and len(articles) == 1 else ""
        credit = credits[own[0]]
        pieces += [
            Piece(title, list(article), date=date, credit=credit, time=time) for article in articles
        ]
    note_clusters(origin, max(stories, divided_cells))
    return pieces


def _first(table: Table, titles: list[str], row: int) -> str:
    return one_line(next((table[title][row] for title in titles if table[title][row]), ""))


def _joined(cells: list[str]) -> str:
    return cells[0] if len(cells) == 1 else "\n".join(" ".join(cell.split()) for cell in cells)


def _dates(table: Table, articles: Iterable[list[int]], origin: Origin) -> list[str]:
    """Each article's last update, or else its publication."""
    titles = [title for title in date_headers(table) if any(table[title])]
    columns = {title: year_first(list(map(_since_1970, table[title]))) for title in titles}
    updated = [title for title in titles if _UPDATED.fullmatch(plain(title))]
    published = [title for title in titles if title not in updated]
    # Beside another date, these tell when the row was made.
    published = [t for t in published if not re.search("timestamp|created", plain(t))] or published
    published.sort(key=lambda title: not re.search("pub|发", plain(title)))

    def written(rows: list[int]) -> str:
        first, update = (
            next((columns[t][row] for t in kind for row in rows if columns[t][row]), "")
            for kind in (published, updated)
        )
        return max(first or update, update, key=lambda c: (field_date(c) or "", field_time(c) or 0))

    cells = list(map(written, articles))
    if unread := [cell for cell in cells if cell and not field_date(cell)]:
        origin.note(
            "{name} has dates that are not clear, such as “{value}”, so they were not used. "
            "Write the year, the month and the day, as in 2031-05-09.",
            value=unread[0][:40],
        )
    return cells


def _since_1970(cell: str) -> str:
    """A count of seconds or milliseconds as a date. 2031050914 is no such count."""
    count = re.fullmatch(r"(?!20\d\d[01]\d[0-3]\d(?:\d\d){1,2}$)(-?\d{9,13})(?:\.\d+)?", cell)
    if not count:
        return cell
    seconds = int(count[1]) / (1000 if abs(int(count[1])) >= 10**10 else 1)
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat()


def _spread(title: str, cells: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A column of printed dictionaries, such as {'id': None, 'name': …}, as JSON would give it."""
    inner = [printed(cell) if cell.startswith("{") else None for cell in cells]
    records = [record if isinstance(record, dict) else {} for record in inner]
    if 2 * sum(map(bool, records)) <= sum(map(bool, cells)):
        yield title, cells
        return
    for key in [k for k in max(records, key=len) if plain(f"{title}/{k}") in _KNOWN][:5]:
        yield f"{title}/{key}", [encodable(str(record.get(key) or "")) for record in records]


def _table(rows: Rows, origin: Origin) -> Table:
    """The header is not always the first row: a title may stand above it, or it may be missing."""
    if not rows:
        raise origin.error("{name} is empty.")
    top = rows[:20]
    filled = [sum(map(bool, row)) for row in top]
    usual = Counter(filled).most_common(1)[0][0]
    start = max(range(len(top)), key=lambda n: (known_headers(top[n]), filled[n] >= min(usual, 2)))
    header, body = rows[start], rows[start + 1 :]
    if any(ENDS_SENTENCE.search(cell[-9:]) and is_prose(cell) for cell in header):
        header, body = [""] * max(map(len, rows)), rows[start:]
    for row in body:
        if any(row[len(header) :]):
            raise origin.error(
                "{name} has more cells than headers in the row that starts “{start}”. "
                "Put quotation marks round each text.",
                start=", ".join(row)[:40],
            )
    body = [row for row in body if row != header]
    titles = numbered(title or str(number) for number, title in enumerate(header, start=1))
    columns = ([row[n] if n < len(row) else "" for row in body] for n in range(len(header)))
    return dict(pair for spread in map(_spread, titles, columns) for pair in spread)
