"""The text of a PDF."""

import logging
import math
import re
import unicodedata
from collections import Counter
from io import BytesIO
from typing import Any

from crosssum.errors import InputError, Message
from crosssum.reading.archives import locked
from crosssum.reading.files import LARGEST_FILE, File, encodable, parsing, too_large
from crosssum.reading.layout import Line, article_text
from crosssum.reading.limits import MOST_SENTENCES, fewest_sentences, too_many_sentences

MOST_PAGES = 500

_PAGE_NUMBER = re.compile(r"[- ]*(?:Page |第 ?)?\d{1,3}(?: ?(?:/|of) ?\d+)?(?: ?页)?[- ]*")
# Unicode's normal forms leave these radicals as they are.
_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)

# pypdf logs each flaw that it works round. One that matters becomes a note.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_text(file: File, notes: list[Message]) -> str:
    lines = _without_margins(_pdf_pages(file))
    if not lines:
        raise InputError(
            "{name} has no text: it seems to be a scan. Run it through OCR first.", name=file.name
        )
    text, left_out = article_text(lines)
    if left_out:
        notes.append(
            Message(
                "{name}: lines left out as menus, sidebars or small print: {count}.",
                name=file.name,
                count=left_out,
            )
        )
    # Fonts hand back ligatures such as ﬁ, and Chinese radicals for the characters they look like.
    text = re.sub(r"[ﬀ-ﬆ\u2f00-\u2fd5]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    text = text.translate(_RADICALS)
    words = set(re.findall(r"\w+", text.lower()))

    def rejoin(cut: re.Match[str]) -> str:
        hyphen = "" if (cut[1] + cut[2]).lower() in words else "-"
        return cut[1] + hyphen + cut[2]

    return re.sub(r"\b(\w+)-\n([a-z]+)", rejoin, text)


def _pdf_pages(file: File) -> list[list[Line]]:
    import pypdf

    with parsing(file.name):
        try:
            pages = list(pypdf.PdfReader(BytesIO(file.data)).pages[: MOST_PAGES + 1])
            if len(pages) > MOST_PAGES:
                raise InputError(
                    "{name} has more than the limit of {most} pages.",
                    name=file.name,
                    most=MOST_PAGES,
                )
            size = 0
            for page in pages:
                contents = page.get_contents()
                size += 0 if contents is None else len(contents.get_data())
                if size > LARGEST_FILE:
                    raise InputError(too_large(file.name))
        except pypdf.errors.LimitReachedError as error:
            raise InputError(too_large(file.name)) from error
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError) as error:
            raise InputError(locked(file.name)) from error
        found, sentences = [], 0.0
        for number, page in enumerate(pages):
            found.append(_lines(page, number))
            sentences += fewest_sentences("\n".join(line.text for line in found[-1]))
            if sentences > MOST_SENTENCES:
                raise too_many_sentences()
    return found


def _lines(page: Any, number: int) -> list[Line]:
    """pypdf reports runs of text, each with the page's matrix and the text's own."""
    from pypdf import mult

    rows: list[list[Line]] = [[]]

    def visit(text: str, outer: list[float], inner: list[float], _: Any, size: float) -> None:
        *_, across, up, left, height = mult(inner, outer)
        size = max(round(abs(size) * math.hypot(across, up), 1), 1)
        for index, part in enumerate(encodable(text).split("\n")):
            # pypdf may run a large first letter on to a sidebar's last line.
            initial = len(part.strip()) == 1 and rows[-1] and size > 1.8 * rows[-1][0].size
            if index or initial:
                rows.append([])
            rows[-1].append(Line(part, number, left, height - index * size, size))

    page.extract_text(visitor_text=visit)
    lines = []
    for row in rows:
        if runs := [run for run in row if run.text.strip()]:
            longest = max(runs, key=lambda run: len(run.text))  # not an initial or a superscript
            text = "".join(run.text for run in row).strip()
            lines.append(longest._replace(text=text, left=runs[0].left))
    return _with_initials(lines)


def _with_initials(lines: list[Line]) -> list[Line]:
    """A large first letter, drawn by itself, goes back to the highest line beside it."""
    for initial in [line for line in lines if len(line.text) == 1 and line.text.isupper()][:20]:
        for number, line in enumerate(lines):
            right, up = line.left - initial.left, line.height - initial.height
            if 0 < right < 1.5 * initial.size and 0 <= up < initial.size > 1.8 * line.size:
                lines[number] = line._replace(text=initial.text + line.text)
                lines.remove(initial)
                break
    return lines


def _without_margins(pages: list[list[Line]]) -> list[Line]:
    """Page numbers and running heads would land in the middle of a sentence."""

    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    edges = Counter(edge for page in pages for edge in set(map(shape, page[:2] + page[-2:])))

    def is_margin(line: Line) -> bool:
        repeats = edges[shape(line)] > max(1, len(pages) / 2) and line.text[-1] not in ".。"
        return repeats or bool(_PAGE_NUMBER.fullmatch(line.text))

    return [
        line
        for page in pages
        for number, line in enumerate(page)
        if 2 <= number < len(page) - 2 or not is_margin(line)
    ]
