"""The text of Word and PDF files."""

import logging
import re
import unicodedata
from collections import Counter
from io import BytesIO

from crosssum.errors import InputError
from crosssum.reading.archives import locked
from crosssum.reading.files import LARGEST_FILE, File, encodable, parsing, too_large
from crosssum.reading.limits import MOST_SENTENCES, fewest_sentences, too_many_sentences

MOST_PAGES = 500

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_WORD}p": "\n\n", f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
_PAGE_NUMBER = re.compile(r"[- ]*(?:Page |第 ?)?\d{1,3}(?: ?(?:/|of) ?\d+)?(?: ?页)?[- ]*")

# pypdf logs each flaw that it works round. One that matters becomes a note.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def word_text(file: File) -> str:
    """The paragraphs, also of tables, as they read with tracked changes accepted."""
    import docx

    with parsing(file.name):
        body = docx.Document(BytesIO(file.data)).element.body
        for aside in list(body.iter(f"{_WORD}txbxContent", f"{_WORD}moveFrom")):
            aside.clear()
        nodes = body.iter(f"{_WORD}t", *_MARKS)
        return "".join(_MARKS.get(node.tag) or node.text or "" for node in nodes).strip()


def pdf_text(file: File) -> str:
    text = "\n".join(_without_margins(_pdf_pages(file)))
    if not text:
        raise InputError(
            "{name} has no text: it seems to be a scan. Run it through OCR first.", name=file.name
        )
    # Fonts hand back ligatures such as ﬁ, and Chinese radicals for the characters they look like.
    text = re.sub(r"[ﬀ-ﬆ\u2f00-\u2fd5]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    words = set(re.findall(r"\w+", text.lower()))

    def rejoin(cut: re.Match[str]) -> str:
        hyphen = "" if (cut[1] + cut[2]).lower() in words else "-"
        return cut[1] + hyphen + cut[2]

    return re.sub(r"\b(\w+)-\n([a-z]+)", rejoin, text)


def _pdf_pages(file: File) -> list[list[str]]:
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
        texts, sentences = [], 0.0
        for page in pages:
            texts.append(encodable(page.extract_text()))
            sentences += fewest_sentences(texts[-1])
            if sentences > MOST_SENTENCES:
                raise too_many_sentences()
    return [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers and running heads would land in the middle of a sentence."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(edge for page in pages for edge in set(map(shape, page[:2] + page[-2:])))

    def is_margin(line: str) -> bool:
        repeats = edges[shape(line)] > max(1, len(pages) / 2) and line[-1] not in ".。"
        return repeats or bool(_PAGE_NUMBER.fullmatch(line))

    return [
        line
        for page in pages
        for number, line in enumerate(page)
        if 2 <= number < len(page) - 2 or not is_margin(line)
    ]
