"""News as feeds, news APIs, scrapers and transcribers leave it, made into plain text again."""

import ast
import re
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from crosssum.reading.files import Origin, parsing, whole_records, without_tags
from crosssum.reading.languages import script_of
from crosssum.reading.limits import MOST_FILES, too_many_documents
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.sentences import split_paragraph

_MORE = r"(?:Read|View) (?:[Mm]ore|(?:the )?(?:[Ff]ull|rest))|(?:Continue|Keep) [Rr]eading|(?:阅读|查看)全文"
# … [+2422 chars]   [1840 chars]   […]   … Continue reading "Dam fails" →   Read more »
_CUT_SHORT = re.compile(
    rf"(?:(?:…|\.{{3}}) ?)?(?:\[\+?[\d,]+ (?:chars|symbols)\]|[\[(](?:…|\.{{3}})[\])](?: ?(?:{_MORE}).{{,200}})?"
    rf"|(?:^|(?<=[.…!?。] )|(?<=[…。]))\W?(?:{_MORE}).{{,200}})$|(?:…|\.{{3}})$",
    re.M,
)
_WITHHELD = re.compile(r"\W*(?:only available (?:in|for|to) [\w ]{,40}|removed|comments)\W*", re.I)
# What a feed adds to every item.
_FOOTER = re.compile(
    r"The post .{1,300}? (?:appeared first|first appeared) on .{1,100}$"
    r"|(?:This|The) (?:article|story|post|entry) .{,200}?(?:originally|first) (?:appeared|published).{,120}$",
    re.M,
)
_OF_PUBLISHING = re.compile(
    r"\b(?:post|article|story|entry|piece|published|appeared|[Rr]ead (?:more|the))\b|[本原]文|来源|首发"
)
_BEFORE_SENTENCE = re.compile(r"""[.!?…\]]["”]?\s|[。！？\n]""")
# feedparser would take a photo's caption for the item's text.
_CAPTION = re.compile(r"<(media:description)\b[^<>]*(?<!/)>.*?(?:</\1>|\Z)", re.S)
# A scraper joins a page's paragraphs with commas. "Corp.," and "U.S.,Canada" are not that.
_JOINING_COMMA = re.compile(
    r"""(?:(?<=[a-z\d]{3}[.!?])|(?<=[.!?]["”])|(?<=[。！？])),(?=["“]?[A-Z一-鿿])"""
)
_TIME = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
_STAMP = re.compile(rf"^[ \t]*[\[(]?{_TIME}(?: ?(?:-->|[-–,]) ?{_TIME})?[\])]?(?:[ \t]+|$)", re.M)
_SOUND = re.compile(r"\[(?i:music|applause|laughter|inaudible|音乐|掌声)\]|>>")


class Cleaned(NamedTuple):
    text: str
    is_cut: bool  # by the service


def feed_rows(source: str, origin: Origin) -> list[list[str]]:
    """RSS or Atom as a table. feedparser would fetch a string that is an address, so it gets a file."""
    import feedparser  # slow to import, and not always needed

    if len(re.findall(r"<(?:item|entry)\b", source)) > MOST_FILES:
        raise too_many_documents()
    if not re.search(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", source):
        source = whole_records(source, "</(?:item|entry)>", origin)
    headers = {"content-type": "application/xml; charset=utf-8"}
    with parsing(origin.name):
        stream = BytesIO(_CAPTION.sub("", source).lstrip().encode())
        parsed = feedparser.parse(stream, response_headers=headers, resolve_relative_uris=False)
    if not parsed.entries:
        raise origin.error("{name} lists no articles.")
    return [["title", "content", "description", "source", "published", "updated", "link"]] + [
        [
            without_tags(entry.get("title", "")),
            max((part.value for part in entry.get("content", [])), key=len, default=""),
            entry.get("summary", ""),
            entry.get("source", {}).get("title") or parsed.feed.get("title", ""),
            *(dict(entry).get(key, "") for key in ("published", "updated", "link")),
        ]
        for entry in parsed.entries
    ]


def cleaned(cell: str, headline: str = "") -> Cleaned:
    """A cell's text. A sentence that the service cut off goes with its mark."""
    text = _FOOTER.sub("", without_tags(_unlisted(cell))).strip()
    text = _without_footer(_JOINING_COMMA.sub("\n", text), headline)
    if _WITHHELD.fullmatch(text):
        return Cleaned("", True)
    *_, mark = None, *_CUT_SHORT.finditer(text, max(len(text) - 300, 0))
    if not mark or mark.end() < len(text):
        return Cleaned(text, False)
    rest = text[: mark.start()].rstrip()
    if ENDS_SENTENCE.search(rest[-9:]) and not rest.endswith(("…", "...")):
        # A link alone may follow a whole text.
        return Cleaned(rest, bool(re.search(r"…|\.{3}|\d", mark[0][:12])))
    above, _, line = rest.rpartition("\n")
    *whole, _ = [sentence for sentence, _ in split_paragraph(line, script_of(line))] or [""]
    return Cleaned(f"{above}\n{spoken(whole)}".strip(), True)


def _without_footer(text: str, headline: str) -> str:
    """In whatever words, a footer repeats the headline and speaks of the article itself."""
    if len(headline.encode()) < 15:
        return text
    above, _, after = text.rpartition(headline)
    start = max((end.end() for end in _BEFORE_SENTENCE.finditer(above)), default=0)
    around = f"{above[start:]} {after}"
    is_last = start and len(around) < 200 and "\n" not in after
    return text[:start].rstrip() if is_last and _OF_PUBLISHING.search(around) else text


def is_headline(text: str, headline: str, outlet: str) -> bool:
    """A feed of headlines repeats each as its description, perhaps above those of other outlets."""
    first, *others = text.split("\n")
    words, known = (set(re.findall(r"\w+", t.lower())) for t in (first, f"{headline} {outlet}"))
    return words <= known and not any(re.search(r"[.!?](?!\w)|[。！？]", line) for line in others)


def printed(cell: str) -> Any:
    """The list or the dictionary that pandas printed into a cell, if there is one."""
    if re.match(r"""[\[{]\s*['"{]""", cell) and cell.endswith(("]", "}")):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(cell)
    return None


def _unlisted(cell: str) -> str:
    """From a list of paragraphs, or of feedparser's {"value": …}."""
    if isinstance(parts := printed(cell), list):
        with suppress(TypeError, KeyError):
            return "\n".join(part["value"] if isinstance(part, dict) else part for part in parts)
    return cell


def without_times(text: str) -> str:
    """A transcript's lines end anywhere, so they are joined. Any other text comes back as it is."""
    stamps = len(_STAMP.findall(text))
    if stamps < 3 or 3 * stamps < sum(bool(line.strip()) for line in text.split("\n")):
        return text
    above, *entries = _STAMP.split(text)
    if all(ENDS_SENTENCE.search(entry.rstrip()[-9:]) for entry in entries):  # as in a live blog
        return "\n\n".join([above, *(_SOUND.sub("", entry) for entry in entries)])
    return f"{above}\n\n{spoken(entries)}"


def spoken(lines: list[str]) -> str:
    text = " ".join(_SOUND.sub("", " ".join(lines)).split())
    return re.sub(r"(?<=[^\x00-\u2e7f]) (?=[^\x00-\u2e7f])", "", text)
