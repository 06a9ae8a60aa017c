"""The text of a PDF.

Glyphs make lines, and lines make blocks. Size and position tell the article from its surroundings.
"""

import logging
import re
import unicodedata
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from itertools import chain, groupby, pairwise
from statistics import median_low
from typing import Any, NamedTuple

import pypdf
from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LAParams, LTChar, LTTextLine
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from spellchecker import SpellChecker

from crosssum.news.furniture import REFERENCES
from crosssum.reading.files import Origin, encodable, locked, note_omission, parsing
from crosssum.reading.limits import MOST_UNPACKED, check_length
from crosssum.text.dates import is_date_line
from crosssum.text.lines import ENDS_SENTENCE, as_heading, is_date_or_byline, superscript

MOST_PAGES = 500
MOST_GLYPHS = 200_000  # on a page

_HOLE = bytes(64)  # as a failed download or disk leaves it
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

_SPACING = LAParams(char_margin=3, line_overlap=0.3)  # wide enough for justified lines

# A page may set this in the article's own type and column, in the middle of a sentence.
_ADVERT_LABELS = ("advertisement", "sponsored", "广告", "廣告")


class Line(NamedTuple):
    text: str
    page: int
    left: float
    height: float  # above the foot of the page
    size: float
    width: float


def pdf_text(data: bytes, origin: Origin) -> tuple[str, str]:
    """The article, and its headline if that is in large type."""
    with parsing(origin.name):
        is_damaged = any([*map(_is_damaged, _streams(data, origin))]) or _has_hole(data)
        pages = _without_margins(_printed_pages(data, origin))
        lines = [line for page in pages for line in in_reading_order(page)]
    if is_damaged and not lines:
        raise origin.error("{name} is damaged and cannot be opened.")
    if is_damaged:
        origin.note("{name} is damaged, so some of its text may be missing. Get a new copy of it.")
    if not lines:
        raise origin.error("{name} has no text: it seems to be a scan. Run it through OCR first.")
    text = article_text(lines)
    note_omission(origin, len(text), _length(lines))
    [(body, _)] = _sizes(lines).most_common(1)
    has_headline = any(_is_large([line], body) and text.startswith(line.text) for line in lines)
    # Fonts hand back ligatures such as ﬁ, and Chinese radicals for the characters they look like.
    text = re.sub(r"[ﬀ-ﬆ\u2f00-\u2fd5]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    text = _unhyphenated(text.translate(_RADICALS))
    return text, text.partition("\n")[0] if has_headline else ""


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


def _streams(data: bytes, origin: Origin) -> Iterator[pypdf.generic.StreamObject]:
    """All but the pictures, within the limits. With pypdf, since pdfminer unpacks a stream of any size."""
    try:
        reader = pypdf.PdfReader(BytesIO(data))
        if len(reader.pages) > MOST_PAGES:
            raise origin.error("{name} has more than the limit of {most} pages.", most=MOST_PAGES)
        size = 0
        for number in {number for table in reader.xref.values() for number in table}:
            part = reader.get_object(number)
            if isinstance(part, pypdf.generic.StreamObject) and part.get("/Subtype") != "/Image":
                size += len(part.get_data())
                yield part
            if size > MOST_UNPACKED:
                raise pypdf.errors.LimitReachedError
    except pypdf.errors.LimitReachedError as error:
        raise origin.error(
            "{name} is over the limit of 100 MB unpacked, or 75 MB for one part."
        ) from error
    except pypdf.errors.FileNotDecryptedError as error:
        raise locked(origin.name) from error


def _is_damaged(stream: pypdf.generic.StreamObject) -> bool:
    """Both libraries read what they can of a broken stream, and say nothing."""
    filters, packed = str(stream.get("/Filter", "")), stream._data
    try:
        if "ASCII85" in filters:
            packed = pypdf.filters.ASCII85Decode.decode(packed)
        if "Flate" in filters and packed.strip():
            unpacker = zlib.decompressobj()
            unpacker.decompress(packed, MOST_UNPACKED)
            return not unpacker.eof
    except (zlib.error, ValueError):
        return True
    return _HOLE in packed and bool(re.search(rb"[)>\]] ?T[jJ]\s", packed))  # it shows text


def _has_hole(data: bytes) -> bool:
    """Zeros between the streams, where a page or its font was described."""
    ends = (part.partition(b"stream")[0] for part in data.rstrip(b"\0").split(b"endstream"))
    return any(_HOLE in part for part in ends)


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

    margins = {line for edge in edges for line in edge if is_margin(line)}
    return [[line for line in page if line not in margins] for page in pages]


class _Page(PDFLayoutAnalyzer):
    """Takes each upright glyph once: overprinting imitates bold, and watermarks slant."""

    def __init__(self, resources: PDFResourceManager, origin: Origin) -> None:
        super().__init__(resources)
        self.origin = origin
        self.glyphs: list[LTChar] = []
        self.drawn: set[tuple[str, int, int, int]] = set()

    def render_char(self, *arguments: Any) -> float:
        advance = super().render_char(*arguments)
        glyph: Any = self.cur_item._objs.pop()
        text, size = glyph.get_text(), max(round(glyph.size), 1)
        x, y = round(12 * glyph.x0 / size), round(12 * glyph.y0 / size)
        near = {(text, size, x + right, y + up) for right in (-1, 0, 1) for up in (-1, 0, 1)}
        if abs(glyph.matrix[1]) < 0.2 * abs(glyph.matrix[0]) and self.drawn.isdisjoint(near):
            self.glyphs.append(glyph)
            self.drawn.add((text, size, x, y))
        if text == " ":
            glyph.width = size  # a justified line stretches its spaces, and must not part there
        if len(self.glyphs) > MOST_GLYPHS:
            raise self.origin.error(
                "{name} has more than the limit of {most} characters on a page.",
                most=f"{MOST_GLYPHS:,}",
            )
        return advance

    def handle_undefined_char(self, *_: Any) -> str:
        return ""


def _printed_pages(data: bytes, origin: Origin) -> list[list[Line]]:
    resources, pages, text = PDFResourceManager(), [], ""
    for number, source in enumerate(PDFPage.get_pages(BytesIO(data))):
        PDFPageInterpreter(resources, page := _Page(resources, origin)).process_page(source)
        rows = page.cur_item.group_objects(_SPACING, page.glyphs) if page.glyphs else []
        pages.append(_with_initials([line for row in rows if (line := _line(row, number)).text]))
        check_length(text := text + "\n".join(line.text for line in pages[-1]))
    return pages


def _line(row: LTTextLine, page: int) -> Line:
    glyphs = [glyph for glyph in row if isinstance(glyph, LTChar)]
    size, height = median_low(g.size for g in glyphs), median_low(g.matrix[5] for g in glyphs)
    text = ""
    runs = groupby(row, lambda g: isinstance(g, LTChar) and g.size < 0.9 * size and g.y0 > height)
    for raised, run in runs:
        part = "".join(glyph.get_text() for glyph in run)
        text = text.rstrip() + superscript(text.rstrip(), part) if raised else text + part
    if glyphs[0].size > 1.8 * size and text[1:2] == " " and glyphs[1].get_text() != " ":
        text = text[0] + text[2:]  # the gap after a large first letter is no space
    text = encodable(" ".join(text.split()))
    return Line(text, page, row.x0, height, max(round(size, 1), 1), row.width)


def _with_initials(lines: list[Line]) -> list[Line]:
    """A large first letter, drawn by itself, goes back to the highest line beside it."""
    for initial in [line for line in lines if len(line.text) == 1 and line.text.isalpha()][:20]:
        for number, line in enumerate(lines):
            right, up = line.left - initial.left, line.height - initial.height
            if 0 < right < 1.5 * initial.size and 0 <= up < initial.size > 1.8 * line.size:
                lines[number] = line._replace(text=initial.text + line.text)
                lines.remove(initial)
                break
    return lines


Block = list[Line]  # a paragraph, or the part of one that is in one column


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Column by column, between the lines that cross the gutter. A file may draw in any order."""
    lines = sorted(lines, key=lambda line: (-round(line.height), line.left))
    pairs = (sorted(pair, key=lambda line: line.left) for pair in pairwise(lines))
    level = ((a, b) for a, b in pairs if abs(a.height - b.height) < a.size)
    edges = {b.left - 1 for a, b in level if a.left + a.width < b.left - 2}
    if not edges:
        return lines
    lefts, rights = sorted(x.left for x in lines), sorted(x.left + x.width for x in lines)
    # The fewest lines cross it: they start before it, and have not ended.
    gutter = min(sorted(edges), key=lambda x: bisect_left(lefts, x) - bisect_right(rights, x))
    ordered: list[Line] = []
    for _, band in groupby(lines, lambda line: line.left < gutter < line.left + line.width):
        from_left = sorted(band, key=lambda line: line.left)
        for _, column in groupby(from_left, lambda line: line.left < gutter):
            ordered += in_reading_order(list(column))
    return ordered


def article_text(lines: list[Line]) -> str:
    """The article, with blank lines between paragraphs."""
    sizes = _sizes(lines)
    [(body, _)] = sizes.most_common(1)
    smallest = min(s for s in sizes if s == body or sizes[s] > sizes.total() / 4)
    blocks = _blocks(_without_references(lines, body), body)
    taken: list[Block] = []
    has_begun = False
    for block in _in_columns(blocks, body):
        is_advert = len(block) == 1 and block[0].text.lower() in _ADVERT_LABELS
        if max(line.size for line in block) >= 0.88 * smallest and not is_advert:
            taken.append(block)
            has_begun |= _is_paragraph(block, body)
        elif not has_begun:  # the date is often in small type; later dates are other stories'
            taken += [[line] for line in block if is_date_line(line.text)]
    taken = _from_headline(taken, body)
    if _length(chain(*taken)) < _length(chain(*blocks)) / 2:
        taken = blocks  # not a layout that these rules understand
    paragraphs: list[Block] = []
    for block in taken:
        if paragraphs and _runs_on(paragraphs[-1][-1], block[0]):  # from the column before
            paragraphs[-1] += block
        else:
            paragraphs.append(block)
    return "\n\n".join(_joined(block, _is_large(block, body)) for block in paragraphs)


def _sizes(lines: list[Line]) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return sizes


def _length(lines: Iterable[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _without_references(lines: list[Line], body: float) -> list[Line]:
    """A list of works has years in it, and runs from its heading to the next heading."""
    taken, listing = lines[:1], False
    for number, line in enumerate(lines[1:], 1):
        if REFERENCES.fullmatch(line.text):
            listing = any(re.search(r"(?:19|20)\d\d", x.text) for x in lines[number : number + 6])
        elif line.size > 1.05 * body:
            listing = False
        if not listing:
            taken.append(line)
    return taken


def _blocks(lines: list[Line], body: float) -> list[Block]:
    steps = [a.height - b.height for a, b in pairwise(lines) if a.size == b.size == body]
    leading = median_low([step for step in steps if step > 0] or [body]) / body
    blocks = [[lines[0]]]
    for above, line in pairwise(lines):
        close = 0 <= above.height - line.height <= 1.25 * max(leading, 1.2) * line.size
        aligned = abs(above.left - line.left) < max(above.width, line.width)
        if above.page == line.page and close and aligned and _same_type(above, line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _in_columns(blocks: list[Block], body: float) -> list[Block]:
    """A column is where full lines of body type stand. A sidebar is narrower, or in other type."""
    lines = [line for block in blocks for line in block if 0.9 <= line.size / body <= 1.1]
    width = sorted(line.width for line in lines or blocks[0])[len(lines) * 4 // 5]
    edges = {round(line.left, -1) for line in lines if line.width >= 0.75 * width}
    taken: list[Block] = []
    for block in blocks:
        first = block[0]
        inside = any(edge - first.width / 2 <= first.left <= edge + width for edge in edges)
        # The last column may hold no more than the end of a sentence.
        tail = len(block) == 1 and ENDS_SENTENCE.search(first.text)
        if inside or (tail and taken and _runs_on(taken[-1][-1], first)):
            taken.append(block)
    return taken


def _from_headline(blocks: list[Block], body: float) -> list[Block]:
    """The headline is the most large type before the first paragraph. Menus stand above it."""
    large = {}
    for number, block in enumerate(blocks):
        if _is_large(block, body):
            large[number] = sum(line.width for line in block)
        elif _is_paragraph(block, body):
            break
    start = max(large, key=large.__getitem__, default=0)
    if start - 1 in large:  # a subtitle is longer than its title, and stands close under it
        title, below = blocks[start - 1][-1], blocks[start][0]
        is_close = title.height - below.height < 2.5 * title.size
        start -= is_close and below.size < min(title.size, 1.55 * body)
    return blocks[start:]


def _is_paragraph(block: Block, body: float) -> bool:
    ends = block[0].width > block[-1].width and ENDS_SENTENCE.search(block[-1].text)
    return bool(ends) and not _is_large(block, body)


def _is_large(block: Block, body: float) -> bool:
    return block[0].size >= 1.15 * body


def _same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.1 * one.size


def _runs_on(last: Line, first: Line) -> bool:
    """Whether a sentence may go on from one block to the next."""
    if ENDS_SENTENCE.search(last.text):
        return False
    new_column = first.page != last.page or first.height >= last.height
    return _same_type(last, first) and (new_column or first.text[0].islower())


def _joined(lines: Block, is_heading: bool) -> str:
    text, above = lines[0].text, None
    for line, after in pairwise(lines):
        # Against its neighbour, not the column, since lines beside a picture are shorter.
        full = line.width >= max(0.7 * (above or after).width, 10 * line.size)
        apart = is_date_or_byline(line.text) or is_date_or_byline(after.text)
        if apart or line.text[-1] in "-‐\xad" or not (full or is_heading):
            gap = "\n"
        else:
            gap = "" if max(line.text[-1], after.text[0]) >= "\u2e80" else " "
        text += gap + after.text
        above = None if gap == "\n" else line
    return as_heading(text) if is_heading else text
