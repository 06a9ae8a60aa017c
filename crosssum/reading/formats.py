"""A file of any format as pieces of plain text.

Its name and how it starts tell which format it is in. Some formats are refused.
"""

import re
from collections.abc import Iterable
from itertools import chain, islice
from unicodedata import normalize

from crosssum.cluster import Credit
from crosssum.errors import InputError
from crosssum.reading import bilingual, bundles, files, markup, rows
from crosssum.reading.bundles import Piece
from crosssum.reading.collected import feed_rows, without_times
from crosssum.reading.files import File, Origin
from crosssum.reading.languages import script_of
from crosssum.reading.limits import MOST_FILES, Allowance, check_length, too_many_documents
from crosssum.reading.names import extension
from crosssum.reading.tables import CHINESE, DOCUMENT, ENGLISH, TEXT, Columns, plain, table_pieces

MUCH = 1 / 3  # of a file's sentences: if more are left out, a note says so

_STOP = re.compile(r"[a-z]{2} ?[.!?](?![\w/])|。|\\u3002")  # the last is JSON's 。
# A second line with a delimiter that prose would not have, or with a quoted cell that runs on.
_ROWS = re.compile(r"""\s*+.*+\s*+(?:"[^"\n]*\n|.*?(?:\t|[,;](?!["”’']?\s|(?<=\d,)\d{3}\b)))""")

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapping of a new file that has a password
_OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
# Each format's extensions, and how its text starts whatever it is called.
_REFUSED = {
    "RTF": (".rtf", r"\{\\rtf"),
    "Word 97-2003": (".doc .dot", ""),
    "Excel 97-2003": (".xls", ""),
    "PowerPoint": (".ppt .pptx", ""),
    "OpenDocument (ODT, ODS)": (".odt .ods .odp .fodt", ""),
    "iWork": (".pages .numbers", ""),
    "WPS": (".wps .et", ""),
    "EPUB": (".epub", ""),
    "Kindle": (".mobi .azw3", ""),
    "SRT subtitles": (".srt", r"\d+\s+[\d:,.]+ --> \d"),  # 1, then 00:00:01,000 --> 00:00:04,000
    "WebVTT subtitles": (".vtt", "WEBVTT"),
    "subtitles": (".ass .ssa .sbv .sub .lrc .ttml", r"\[Script Info\]"),
    "XLIFF": (".xlf .xliff .sdlxliff .mqxliff", r"(?:<[?!][^<>]*>\s*)*<xliff\b"),
    "gettext PO": (".po .pot", r'(?:#.*\n+)*msgid "'),
    "e-mail": (  # a block of headers that has From: and Subject:
        ".eml .emlx .msg .mbox",
        r"(?:From .*\n)?(?=(?:.+\n)*From: )(?=(?:.+\n)*Subject: )[\w-]+: ",
    ),
    "LaTeX": (".tex", r"(?:%.*\n+)*\\documentclass"),
    "BibTeX or RIS": (".bib .ris", r"@\w+\{|TY  - "),
    "YAML or TOML": (".yaml .yml .toml", ""),
    "source code": (".py .js .css .ipynb .sql", ""),
}
_BLOCKS = "(?:html|head|body|main|article|section|div|p|h[1-6]|table|ul|meta)"
_SURE_STARTS = {  # these overrule a table's extension too
    "SGML": r"(?i)(?:<[^<>]*>\s*){0,3}<DOC[ >\n]",
    ".html": r"(?i)(?:<[?!][^<>]*>\s*)*<(?:!doctype )?html\b",
}
_STARTS = {
    ".tmx": r"(?:<[?!][^<>]*>\s*)*<tmx\b",
    ".json": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^\n]*"\s*,\s*"',
    ".html": rf"(?:<[?!][^<>]*>\s*)*<(?:!doctype )?(?i:{_BLOCKS})[\s>]",
    ".rss": r"(?:<[?!][^<>]*>\s*)*<(?:rss|feed|rdf:RDF)\b",
    ".xml": r"<\?xml|<(?![bi]>)[\w:-]+(?: [^<>]*)?>\s*<\w",  # <data><row>
}
_ALIGNER_MARKS = re.compile(r"(?m)^<p>\t.*\n|<p> ~~~ | ~~~ <p>")  # between paragraphs
_NEXT_PAGE = re.compile(
    r"\n(?=---\n(?:title|url): .*\n\w+: )"
)  # a scraper prints each with front matter
_SYNONYMS = {".htm": ".html", ".xhtml": ".html", ".jsonl": ".json", ".ndjson": ".json"}

# With the text that they were taken from, unless its reader tells what it leaves out.
Found = tuple[Iterable[Piece], str]


def read_pieces(file: File, origin: Origin, asked: Columns | None, room: Allowance) -> list[Piece]:
    _check_format(file, origin)
    found, source = _pieces(file, origin, asked, room)
    pieces = list(islice(found, MOST_FILES + 1))  # enough for the caller to refuse them
    stops = len(_STOP.findall(source))
    read = sum(len(_STOP.findall(text)) for piece in pieces for text in piece.texts)
    # A service's descriptions, and a transcript's segments, say the text a second time.
    is_listed = any(piece.credit.headline for piece in pieces) or '"segments"' in source
    is_listed &= extension(file.name) not in (".md", ".markdown")
    if pieces and not (asked or is_listed) and stops - read > max(MUCH * stops, 1):
        files.note_omission(origin, read, stops)
    pieces = _paired(pieces, origin)
    for texts in (piece.texts for piece in pieces if not piece.tokenised):
        texts[:] = [s for text in texts for s in bilingual.sides(normalize("NFC", text), origin)]
    return pieces


def _pieces(file: File, origin: Origin, asked: Columns | None, room: Allowance) -> Found:
    name, kind = file.name, extension(file.name)
    if kind == ".pdf" or file.data.startswith(b"%PDF-"):
        from crosssum.reading.pdf import pdf_text

        return _document(*pdf_text(file.data, origin), origin)
    if kind in (".docx", ".xlsx"):
        data = files.uncompressed(file, room)
        if b"purl.oclc.org/ooxml/officeDocument/relationships/officeDocument" in data:
            raise _refusal(origin, "Strict Open XML")
        if kind == ".docx":
            return _document(*markup.word_text(data, origin), origin)
        sheets = rows.excel_sheets(File(name, data))
        tables = (table_pieces(sheet, origin, asked) for sheet in rows.main_sheets(sheets))
        return chain(*tables), str(sheets)
    if kind in (".mhtml", ".mht"):
        return markup.page_pieces(markup.page_in_archive(file), origin), ""
    text = _ALIGNER_MARKS.sub("", files.read_text(file, origin)).replace("\xa0", " ")
    kind = _kind_of_text(text, origin)
    if kind == ".json":
        table, stories = rows.json_rows(text, name)
        is_told_twice = '"chunks"' in text  # by a transcriber: whole, and then with its times
        return table_pieces(table, origin, asked, stories), "" if is_told_twice else text
    if kind not in (".csv", ".tsv") and len(pages := _NEXT_PAGE.split(text.strip())) > 1:
        if len(pages) > MOST_FILES:
            raise too_many_documents()
        each = (_pieces(File(name, page.encode()), origin, asked, room)[0] for page in pages)
        return chain(*each), ""
    if kind == ".md":
        return markup.markdown_pieces(bilingual.untabled(text)), text
    if kind == "SGML":
        return bundles.sgml_documents(text, origin), text
    if kind == ".html":
        return markup.page_pieces(text, origin), ""
    if kind == ".tmx":
        return [Piece("", bilingual.memory_sides(text, name))], ""
    if kind == ".rss":
        return table_pieces(feed_rows(text, origin), origin, None), ""
    if kind == ".xml":
        raise _refusal(origin, "XML")
    whole = markup.front_matter(text)
    found, source = _plain_pieces(whole.texts[0], kind, origin, asked)
    dated = (p if p.date else p._replace(date=whole.date, time=whole.time) for p in found)
    return markup.credited(list(islice(dated, MOST_FILES + 1)), whole.credit), source


def _plain_pieces(text: str, kind: str, origin: Origin, asked: Columns | None) -> Found:
    if kind != ".csv" and not asked and (articles := bilingual.tabbed_pairs(text)):
        if len(articles) > 1:
            origin.note(
                "{name} was divided into {count} articles by a column beside its text. "
                "If that column names no articles, delete it.",
                count=len(articles),
            )
        return [Piece("", [article]) for article in articles], text
    if kind in (".csv", ".tsv"):
        return table_pieces(rows.csv_rows(text, origin.name), origin, asked), text
    if bilingual.is_pairs(text):
        check_length(text.replace("。", ""))  # or each pair would count twice
        return [Piece("", bilingual.split_pairs(text, origin), tokenised=True)], ""
    return _prose(without_times(text), origin)


def _document(text: str, title: str, origin: Origin) -> Found:
    found, source = _prose(text, origin)
    if source:  # a database's download, whose title is no article's
        return found, source
    return markup.credited(list(found), Credit(title)), ""


def _prose(text: str, origin: Origin) -> Found:
    if exported := bundles.exported_articles(text, origin):
        return exported, text
    return (Piece("", [article]) for article in bundles.divided_lines(text, origin)), ""


def _paired(pieces: list[Piece], origin: Origin) -> list[Piece]:
    """Articles that only dividers set apart from their translations."""
    if any(piece.title or len(piece.texts) != 1 for piece in pieces):
        return pieces
    english = [piece for piece in pieces if script_of(piece.texts[0]) == "en"]
    chinese = [piece for piece in pieces if script_of(piece.texts[0]) == "zh"]
    pairs = list(zip(english, chinese, strict=False))
    alike = (en.date == zh.date and bilingual.are_alike(*en.texts, *zh.texts) for en, zh in pairs)
    if len(english) != len(chinese) or not all(alike):
        return pieces
    if pairs:
        origin.note("The Chinese in {name} was read as the translation of its English.")
    return [en._replace(texts=en.texts + zh.texts) for en, zh in pairs]


def _check_format(file: File, origin: Origin) -> None:
    files.check_file(file)
    kind = extension(file.name)
    for label, (extensions, _) in _REFUSED.items():
        if kind in extensions.split():
            raise _refusal(origin, label)
    if kind in _OTHER_ARCHIVES:
        raise origin.error("{name} is not a .zip archive. Unpack it first.")
    if file.data.startswith(_OLD_OFFICE):
        if "WordDocument".encode("utf-16-le") in file.data:
            raise _refusal(origin, "Word 97-2003")
        if kind in (".docx", ".xlsx"):
            raise files.locked(file.name)
        raise _refusal(origin, "Office 97-2003")


def _kind_of_text(text: str, origin: Origin) -> str:
    """The extension that the text should have."""
    kind, start = extension(origin.name), text[:4000].lstrip()
    if (kind := _SYNONYMS.get(kind, kind)) in (".md", ".markdown"):
        return ".md"
    for label, (_, sign) in _REFUSED.items():
        if sign and re.match(sign, start):
            raise _refusal(origin, label)
    guesses = {} if kind in (".csv", ".tsv", ".html") else _STARTS
    for found, sign in (*_SURE_STARTS.items(), *guesses.items()):
        if kind != ".json" and re.match(sign, start):
            return found
    if kind in (".html", ".json", ".tmx", ".rss", ".xml"):
        return kind
    # A table under another extension, as Excel saves "Unicode text". A title may stand above it.
    lines = text.lstrip().split("\n", 20)
    top = [set(map(plain, re.split("\t|[,;](?! )", line[:300]))) for line in lines]
    is_named = any(row & (ENGLISH | CHINESE) and (row & DOCUMENT or kind == ".tsv") for row in top)
    return ".csv" if is_named or (len(top[0]) > 1 and top[0] & TEXT and _ROWS.match(text)) else kind


def _refusal(origin: Origin, label: str) -> InputError:
    if "subtitles" in label:
        return origin.error(
            "{name} is in a format that cannot be read: {format}. "
            "Export the transcript as plain text, with its punctuation.",
            format=label,
        )
    return origin.error(
        "{name} is in a format that cannot be read: {format}. Save it as .docx, .xlsx or plain text.",
        format=label,
    )
