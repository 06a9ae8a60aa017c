"""Several articles in one text, and where one ends and the next begins.

They stand between dividers, in DUC and TAC's SGML, or among the labels of a download from Nexis,
Factiva or ProQuest.
"""

import html
import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from crosssum.cluster import NO_CREDIT, Credit
from crosssum.reading.files import Origin, one_line, whole_records
from crosssum.reading.languages import script_of
from crosssum.reading.limits import MOST_FILES, check_length, too_many_documents
from crosssum.reading.names import extension
from crosssum.text.dates import FULL_DATE, date_in, newswire_date
from crosssum.text.lines import ENDS_SENTENCE, is_date_or_byline, paragraphs

SEPARATOR = re.compile(r"\|\|\|\|\|+|story_separator_special_tag")  # as Multi-News has them
_DIVIDER = re.compile(rf"\n[ \t]*+-{{3,}}+[ \t]*+(?=\n)|{SEPARATOR.pattern}")

_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_SGML_DOC = re.compile(r"<DOC\b([^<>]*)>(.*?)(?=<DOC\b|\Z)", re.I | re.S)
_SGML_NAME = re.compile(r"""(?:<DOCNO>|\bid=["'])\s*([^<>"'\s]+)""", re.I)
_SGML_FIELD = re.compile(r"<(HEADLINE|HEAD|HL|LP|TEXT|MAIN)\b[^<>]*>(.*?)(?:</\1>|\Z)", re.I | re.S)
_SGML_BLOCK = re.compile(r"</?(?:p|head|item|quote|row|cell|lb)\b[^<>]*>", re.I)
_SGML_DATE = re.compile(r"<DATE(?:_TIME)?>\s*([^<>]{6,60})", re.I)
_SGML_NOISE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)|&(?:UR|LR|Q[LCR]|HT);", re.S)

# The patterns of a download are matched at the start of a line.
# 2 of 9 DOCUMENTS   End of Document   Document VP00000020310509   a rule of underscores
_NUMBER = r"(?:AN\s+Document|AN|Document|文件)\s(?=[A-Za-z-]*\d)[A-Za-z][A-Za-z\d-]{4,}+"
_COUNT = r"(?:\d+ of \d+ (?:DOCUMENTS?|Documents?)|Document \d+ of \d+)"
_EDGE = re.compile(rf"(?:{_NUMBER}|{_COUNT}|End of Document|_{{20,}})$")
# LENGTH: 312 words   312 words
_LENGTH = re.compile(r"(?:length: )?[\d,]+ (?:words|字)$", re.I)
_OPENS_BODY = re.compile(r"(?:Body|BODY|FULL TEXT|Full [Tt]ext)(?:$|: ?)")
_ONLY_IN_EXPORTS = re.compile(  # searched for in the whole text
    r"(?:Load-Date|LOAD-DATE|Publication (?:info|title)|ProQuest document \w+):"
    rf"|^[^\S\n]*+(?:{_NUMBER}|{_COUNT}|End of Document)[^\S\n]*$",
    re.M,
)
_LABEL = re.compile(  # BYLINE: A. Reyes   Publication info: …
    r"(?:byline|section|length|dateline|highlight|headline|title|authors?|abstract[\w ()]*|source"
    r"|edition|links|url|publication \w+|copyright):",
    re.I,
)
_ENDS_BODY = re.compile(  # GRAPHIC: …   Classification
    r"(?i:load-date|language|graphic|publication[ -]\w+|document[ -]\w+|journal-code|issn"
    r"|proquest document \w+):|(?:URL|NOTES|SUBJECTS?|CORRECTION[\w-]*):"
    r"|(?:Graphic|Classification|Notes|DETAILS)$"
)
# ProQuest's index follows the article's last sentence. A paragraph may open with the same words.
_INDEX = re.compile(
    r"(?:subjects?|(?:business|company) [\w /]+|location|people|title|copyright|database):", re.I
)
# With its text on the same line, a caption may stand in the middle of the article.
_CAPTION = re.compile(r"(?:credit|illustration|photo(?:graph)?|caption(?:\(s\))?):", re.I)
_HEADLINE = re.compile(r"(?:HEADLINE|Title): ?")
# Factiva's field codes, with the labels that say the same. Elsewhere "TD Bank" is only a bank.
_CODES = {
    r"HD(?: |$)": "HEADLINE: ",
    r"LP(?: |$)": "BODY: ",
    r"(?:TD|PD|WC)(?: |$)": "\n",
    r"(?:CO|IN|NS|RE|AN)$|(?:CO|IN|NS|RE) (?=\w+ ?:|(?![A-Z]{2}).{,80}\w$)": "GRAPHIC: ",
    r"(?:ART|CT|RF|IPC|IPD|PUB)(?:$| (?![A-Z]{2}))": "GRAPHIC: ",
}
_RIGHTS = re.compile(r"\W*(?:copyright|\(c\)|©)|.*(?:all rights reserved|版权所有)", re.I)


class Piece(NamedTuple):
    """One article of a file."""

    title: str  # if the file gives it one
    texts: list[str]  # one text, or the same in both languages, and perhaps their links
    tokenised: bool = False
    date: str | None = None  # if the markup gives it
    credit: Credit = NO_CREDIT
    time: float | None = None  # as `field_time` gives it


def divided(text: str, divider: re.Pattern[str] = _DIVIDER) -> list[str]:
    """The articles between lines of --- or between |||||."""
    text = text.replace("NEWLINE_CHAR", "\n")
    parts = divider.split(f"\n{text}\n", maxsplit=MOST_FILES)
    if len(parts) > MOST_FILES:
        raise too_many_documents()
    if len(parts) == 1:
        return [text]
    articles: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        above = articles[-1] if articles else "\n"
        if len(above) < 100 and "\n" not in above and not ENDS_SENTENCE.search(above):
            articles[-1] += f"\n\n{part}"  # the dashes only underlined a headline
        else:
            articles.append(part)
    return articles


def divided_lines(text: str, origin: Origin) -> list[str]:
    """As `divided`, but a line's end divides too where each line is a Multi-News cluster."""
    lines = text.strip().split("\n", MOST_FILES)
    stories = sum(len(SEPARATOR.split(line.strip("| "), maxsplit=1)) > 1 for line in lines)
    is_marked = extension(origin.name) == ".src" or "NEWLINE_CHAR" in text
    if stories == len(lines) or (stories and is_marked):
        note_clusters(origin, len(lines))
        text = "|||||".join(lines)
    return divided(text)


def note_clusters(origin: Origin, count: int) -> None:
    if count > 1:
        origin.note(
            "{name} holds several clusters ({count}), which were read as one. "
            "To summarize one story, save its record in a file of its own.",
            count=count,
        )


def sgml_documents(source: str, origin: Origin) -> Iterator[Piece]:
    """trafilatura's XML is much the same: <doc title="…" date="…" sitename="…"><main>."""
    check_length(_TAG.sub("", source))
    if re.search(r"<doc\b|<[^<>]*\Z", source.lower().rpartition("</doc>")[2]):
        source = whole_records(source, "</DOC>", origin)
    for document in _SGML_DOC.finditer(source):
        name = _SGML_NAME.search(document[0])
        paragraphs = []
        for field in _SGML_FIELD.finditer(_SGML_NOISE.sub("", document[2])):
            parts = _SGML_BLOCK.split(field[2])
            if len(parts) > 1 or field[1].upper() not in ("TEXT", "LP"):
                parts = [" ".join(part.split()) for part in parts]
            paragraphs += [html.unescape(_TAG.sub("", part)).strip() for part in parts]
        text = "\n\n".join(filter(None, paragraphs))
        text = re.sub(r"``|(?<![^\s(])''(?=\w)", "“", text).replace("''", "”")  # ''Go,'' he said
        title = name[1] if name else ""
        dated = _SGML_DATE.search(document[2])
        stated = {k: html.unescape(v) for k, v in re.findall(r'\b(\w+)="([^"]*)"', document[1])}
        date = newswire_date(dated[1].strip() if dated else stated.get("date", ""), title)
        credit = stated.get("title", ""), stated.get("sitename") or stated.get("hostname", "")
        yield Piece(title, [text], date=date, credit=Credit(*map(one_line, credit)))


def exported_articles(text: str, origin: Origin) -> list[Piece]:
    """Without their labels. There are none unless the text is a download from a database."""
    if not _ONLY_IN_EXPORTS.search(text):
        return []
    check_length(text)
    articles = list(filter(None, map(_article, _records(text))))
    if not articles:
        origin.note(
            "{name} looks like a download from a news database, but its articles could not be "
            "told from its labels. Download the full text as a Word or text file."
        )
    return articles


def _records(text: str) -> list[list[str]]:
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    if re.search(r"(?m)^(?:PD|WC)\s+\d", text):
        for code, label in _CODES.items():
            text = re.sub(f"(?m)^(?:{code})", label, text)
    # Only ProQuest divides with a rule. In the others, one belongs to the article.
    has_rules = re.search(r"(?im)^full text\b", text)
    taken = (_set_apart(x) for x in text.split("\n") if has_rules or not x.startswith("___"))
    lines = paragraphs("\n".join(taken), script_of(text))
    runs = groupby(lines, lambda line: bool(_EDGE.match(line)))
    return [list(run) for is_edge, run in runs if not is_edge]


def _set_apart(line: str) -> str:
    """So that joining wrapped lines joins no label to its neighbour."""
    if _EDGE.match(line) or _LENGTH.match(line) or FULL_DATE.fullmatch(line):
        return f"\n{line}\n"
    is_label = any(x.match(line) for x in (_LABEL, _OPENS_BODY, _ENDS_BODY, _INDEX, _CAPTION))
    return f"\n{line}" if is_label and not line[0].islower() else line


def _article(record: list[str]) -> Piece | None:
    """None for a cover page, and for a record with only an abstract."""
    if (start := _first(_OPENS_BODY, record)) is not None:
        rest = [_OPENS_BODY.sub("", record[start], count=1), *record[start + 1 :]]
    else:
        signs = (_first(sign, record) for sign in (_LENGTH, re.compile("BYLINE:"), FULL_DATE))
        top = next(filter(None, signs), len(record))
        start = next((n for n in range(top, len(record)) if _is_story(record[n])), len(record))
        labels = [n for n in range(top, start) if _is_label(record[n])]
        start = labels[-1] + 1 if labels else start  # the first paragraph may be no sentence
        rest = record[start:]
    rest = list(takewhile(lambda x: not (_ENDS_BODY.match(x) or _CAPTION.fullmatch(x)), rest))
    body = [line for line in rest if line and not _CAPTION.match(line)]
    if not any(map(_is_story, body)):
        return None
    if record[start].lower().startswith("full text"):
        ends = (n for n, x in enumerate(body, 1) if ENDS_SENTENCE.search(x) and not _INDEX.match(x))
        last = max(ends, default=1)
        body[last:] = takewhile(lambda x: not _INDEX.match(x), body[last:])
    while len(body) > 1 and not _is_story(body[-1]) and _RIGHTS.match(body[-1]):
        body.pop()
    head = record[:start]
    dates = [n for n, x in enumerate(head) if FULL_DATE.match(x) or "info:" in x[:20]]
    found = FULL_DATE.search(head[dates[-1]]) if dates else None
    date = date_in(found[0]) if found else None
    is_nexis_uni = record[start] == "Body"  # headline, publication, date
    if is_nexis_uni and dates:
        head = head[max(dates[-1] - 2, 0) :]
    text = "\n\n".join([_headline(head, is_nexis_uni).rstrip("."), *body]).strip()
    return Piece("", [text], date=date)


def _headline(head: list[str], opens_with_headline: bool) -> str:
    if (labelled := _first(_HEADLINE, head)) is not None:
        below = "".join(head[labelled + 1 : labelled + 2])
        return _HEADLINE.sub("", head[labelled], count=1) or below
    above = list(takewhile(lambda x: not (_LABEL.match(x) or _LENGTH.match(x)), head))
    undated = (x for x in above if not (is_date_or_byline(x) or FULL_DATE.match(x)))
    plain = [x for x in undated if not _RIGHTS.match(x)]
    if _first(FULL_DATE, above) and not opens_with_headline:
        return "".join(plain[-1:])  # the older Nexis: publication, date, headline
    return next((line for line in plain if line.count(" ") > 1), "".join(plain[:1]))


def _is_story(line: str) -> bool:
    is_sentence = ENDS_SENTENCE.search(line[-9:]) and (line.count(" ") > 2 or not line.isascii())
    return bool(is_sentence or len(line) > 120) and not (_is_label(line) or is_date_or_byline(line))


def _is_label(line: str) -> bool:
    return bool(_LABEL.match(line) or _RIGHTS.match(line[:300]))


def _first(pattern: re.Pattern[str], lines: list[str]) -> int | None:
    return next((number for number, line in enumerate(lines) if pattern.match(line)), None)
