"""The text of Markdown, of web pages, and of DUC and TAC's SGML."""

import email.policy
import html
import re
import warnings
from collections.abc import Iterator

from crosssum.errors import InputError
from crosssum.reading.files import File, parsing
from crosssum.reading.limits import MOST_FILES, at_most, check_length, too_many_documents
from crosssum.reading.text import read_text

MOST_TAGS = 100_000

_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_UNSEEN = re.compile(r"<(script|style|svg)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w-]+:.*\n)(?:[\w-]+:.*\n|[ #-] ?.*\n|\n){0,99}?---\n")
_UNDERLINED = re.compile(r"(?<=\n\n)([^\n]{1,100}(?<=\w))\n-{4,} *$", re.M)
_SGML_DOC = re.compile(r"<DOC\b([^<>]*)>(.*?)(?=<DOC\b|\Z)", re.I | re.S)
_SGML_NAME = re.compile(r"""(?:<DOCNO>|\bid=["'])\s*([^<>"'\s]+)""", re.I)
_SGML_FIELD = re.compile(r"<(HEADLINE|HEAD|HL|LP|TEXT)\b[^<>]*>(.*?)(?:</\1>|\Z)", re.I | re.S)
_SGML_NOISE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)|&(?:UR|LR|Q[LCR]|HT);", re.S)


def is_sgml(text: str) -> bool:
    return bool(re.match(r"\s*(?:<[^<>]*>\s*){0,3}<DOC[ >\n]", text[:1000], re.I))


def is_web_page(text: str) -> bool:
    return bool(re.match(r"\s*(?:<[?!][^<>]*>\s*)*<(?:!doctype )?html\b", text[:1000], re.I))


def markdown_body(source: str) -> str:
    """Without embedded pictures, and without the lines of dashes that divide no articles."""
    source = re.sub(r"data:image/[\w+]+;base64,[\w+/=]+", "picture", source)
    check_length(source)
    return _UNDERLINED.sub(r"# \1", _FRONT_MATTER.sub("", source))


def markdown_text(source: str) -> str:
    """The headings and paragraphs. Code, tables and pictures are not sentences."""
    from markdown_it import MarkdownIt

    paragraphs, in_table = [], False
    for block in MarkdownIt().enable(["table", "strikethrough"]).parse(source):
        if block.type in ("table_open", "table_close"):
            in_table = block.type == "table_open"
        elif block.type == "html_block":
            paragraphs.append(html.unescape(_TAG.sub("", _UNSEEN.sub("", block.content))))
        elif block.type == "inline" and not in_table:
            paragraph = ""
            for token in block.children or []:
                if token.type in ("text", "code_inline"):
                    paragraph += token.content
                elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
                    paragraph += "\n"
            # CommonMark leaves the stars of **完。**下, which Chinese writers mean as bold.
            paragraphs.append(re.sub(r"\*\*([^*]+)\*\*|\[\^\w+\]", r"\1", paragraph))
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def web_page_text(source: str, name: str) -> str:
    """The article, without menus, adverts and comments."""
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        import trafilatura

    source = _UNSEEN.sub("", source)
    if source.count("<") > MOST_TAGS:
        raise InputError(
            "{name} has more than the limit of {most} tags.", name=name, most=f"{MOST_TAGS:,}"
        )
    check_length(_TAG.sub(" ", source))
    with parsing(name):
        text = trafilatura.extract(
            source if is_web_page(source) else f"<html><body>{source}</body></html>",
            include_comments=False,
            prune_xpath="//nav | //footer | //aside | //figure",
        )
    if not text:
        raise InputError("No article was found in the web page {name}.", name=name)
    return re.sub(r"^- ", "", text, flags=re.M)


def page_in_archive(file: File) -> str:
    """The HTML of a page that a browser saved as a single .mhtml file."""
    with parsing(file.name):
        parts = email.message_from_bytes(file.data, policy=email.policy.default).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
        data = page.get_payload(decode=True)
    return read_text(File(file.name, data if isinstance(data, bytes) else b""))


def sgml_documents(source: str) -> Iterator[tuple[str, str]]:
    """Each <DOC>'s name, if it has one, and text."""
    check_length(_TAG.sub("", source))
    for document in at_most(MOST_FILES, _SGML_DOC.finditer(source), too_many_documents()):
        name = _SGML_NAME.search(document[0])
        paragraphs = []
        for field in _SGML_FIELD.finditer(_SGML_NOISE.sub("", document[2])):
            parts = re.split(r"</?[Pp]>", field[2])
            if len(parts) > 1 or field[1].upper() not in ("TEXT", "LP"):
                parts = [" ".join(part.split()) for part in parts]
            paragraphs += [html.unescape(_TAG.sub("", part)).strip() for part in parts]
        text = "\n\n".join(filter(None, paragraphs))
        yield name[1] if name else "", text.replace("``", "“").replace("''", "”")
