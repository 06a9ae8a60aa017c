"""The text of a PDF."""

import logging
import re
import unicodedata
from collections import Counter
from functools import cache
from io import BytesIO

from spellchecker import SpellChecker

from crosssum.errors import InputError, Message
from crosssum.reading.archives import locked
from crosssum.reading.files import File, parsing
from crosssum.reading.layout import Line, article_text, in_reading_order
from crosssum.reading.limits import MOST_UNPACKED
from crosssum.reading.omissions import omission_notes

MOST_PAGES = 500

_PAGE_NUMBER = re.compile(r"[- ]*(?:Page |第 ?)?\d{1,3}(?: ?(?:/|of) ?\d+)?(?: ?页)?[- ]*")
# Unicode's normal forms leave these radicals as they are.
_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)

_english = cache(SpellChecker)

# The libraries log each flaw that they work round. One that matters becomes a note.
for library in "pypdf", "pdfminer":
    logging.getLogger(library).addHandler(logging.NullHandler())


def pdf_text(file: File, notes: list[Message]) -> str:
    from crosssum.reading.glyphs import printed_pages  # slow to import

    with parsing(file.name):
        _check_limits(file)
        pages = _without_margins(printed_pages(file))
        lines = [line for page in pages for line in in_reading_order(page)]
    if not lines:
        raise InputError(
            "{name} has no text: it seems to be a scan. Run it through OCR first.", name=file.name
        )
    text = article_text(lines)
    notes += omission_notes(file.name, len(text), sum(len(line.text) for line in lines))
    # Fonts hand back ligatures such as ﬁ, and Chinese radicals for the characters they look like.
    text = re.sub(r"[ﬀ-ﬆ\u2f00-\u2fd5]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    return _unhyphenated(text.translate(_RADICALS))


def _unhyphenated(text: str) -> str:
    """govern-ment is joined and well-known is not, by the text's spelling or a dictionary's."""
    used = set(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def rejoin(cut: re.Match[str]) -> str:
        start, end = cut[1].lower(), cut[2].lower()
        if f"{start}-{end}" in used or not (start + end).isalpha() or cut[2].istitle():
            return f"{cut[1]}-{cut[2]}"
        if start + end in used or start + end in _english():
            return cut[1] + cut[2]
        is_compound = start in _english() and end in _english()
        return cut[1] + ("- " if end in ("and", "or") else "-" * is_compound) + cut[2]

    return re.sub(r"\b(\w+)[-‐]\n(\w+)", rejoin, text.replace("\xad\n", ""))


def _check_limits(file: File) -> None:
    """With pypdf, since pdfminer unpacks a stream of any size."""
    import pypdf

    try:
        reader = pypdf.PdfReader(BytesIO(file.data))
        if len(reader.pages) > MOST_PAGES:
            raise InputError(
                "{name} has more than the limit of {most} pages.", name=file.name, most=MOST_PAGES
            )
        size = 0
        for number in {number for table in reader.xref.values() for number in table}:
            part = reader.get_object(number)
            if isinstance(part, pypdf.generic.StreamObject) and part.get("/Subtype") != "/Image":
                size += len(part.get_data())
            if size > MOST_UNPACKED:
                raise pypdf.errors.LimitReachedError
    except pypdf.errors.LimitReachedError as error:
        raise InputError(
            "{name} is over the limit of 100 MB unpacked, or 75 MB for one part.", name=file.name
        ) from error
    except pypdf.errors.FileNotDecryptedError as error:
        raise InputError(locked(file.name)) from error


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers and running heads would land in the middle of a sentence."""

    def shape(line: Line) -> tuple[str, float]:
        return re.sub(r"\d+", "0", line.text), line.size

    rows = [sorted(page, key=lambda line: line.height) for page in pages]
    edges = [{*page[:3], *page[-3:]} for page in rows]
    counts = Counter(found for edge in edges for found in set(map(shape, edge)))

    def is_margin(line: Line) -> bool:
        repeats = counts[shape(line)] > 1 and (line.text[-1] not in ".。" or len(line.text) > 20)
        return repeats or bool(_PAGE_NUMBER.fullmatch(line.text))

    return [
        [line for line in page if not (line in edge and is_margin(line))]
        for page, edge in zip(pages, edges, strict=True)
    ]
