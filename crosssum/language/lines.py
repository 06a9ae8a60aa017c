"""A text's lines, tidied, and joined again where an editor wrapped them."""

import datetime
import re
from itertools import pairwise

from crosssum.cluster import Language
from crosssum.language import english

LEAP_YEAR = 2000  # stands in for a year that is not given, since it has every day
ENDS_SENTENCE = re.compile(r"""[.!?…⋯。．｡！？]["'”’」』)）\]]*$""")

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = (
    rf"(?:\w+day,? )?(?:{_MONTH} \d\d?\w*,? \d{{4}}|\d\d?\w* {_MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d)"
)
_DATE_OR_BYLINE = re.compile(
    rf"(?:(?:Published|Updated|Posted):? )?{_DATE}(?:,? (?:at )?\d\d?:\d\d[\w .]{{0,10}})?\.?"
    r"|B[Yy] (?:[A-Z][\w.'’-]*,? ?|and |\| ){2,9}(?<![a-z]\.)"
    r"|\d{4}年\d\d?月\d\d?日[，, ]*(?:星期.|[周週].)?。?|(?:本[报報])?[记記]者[ ：:].{2,12}"
)
# Monday, September 8   Updated: 9 May 2031, 14:05 GMT   2031-05-09   9月8日，星期一
_DATE_LINE = re.compile(
    r"(?:(?:Published|Updated|Posted|发布时间|时间)[:：]? ?)?(?:\w+day,? )?"
    rf"(?:(?:(?P<before>\d\d?)[a-z]* )?(?P<name>{_MONTH})(?(before)| (?P<after>\d\d?)[a-z]*)"
    r"(?:,? (?P<year>\d{4}))?"
    r"|(?:(?P<first>\d{4})[年/-])?(?P<month>\d\d?)(?(first)[月/-]|月)(?P<day>\d\d?)日?)"
    r"[，, ]*(?:星期.|[周週].)?(?:[ T]?(?:at )?\d\d?:\d\d[\w .:+-]{0,14})?[.。]?"
)
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_WIDEST_WRAP = {"en": 132, "zh": 80}


def tidy_lines(text: str) -> list[str]:
    """Lines with single spaces, and with a wire service's ``quotes'' and _ dashes _ mended."""
    text = _INVISIBLE.sub("", text).replace("``", "“").replace("''", "”")
    text = re.sub(r"(?<=[\s“])`(?=\w)", "‘", text)
    text = re.sub(r"(?<!\S)(?:_|--)(?!\S)", "—", text)
    return [" ".join(line.split()) for line in text.splitlines()]


def is_date_or_byline(line: str) -> bool:
    return len(line) < 80 and bool(_DATE_OR_BYLINE.fullmatch(line))


def wrap_width(lines: list[str], language: Language) -> int | None:
    """The column at which the lines were wrapped, if they were."""
    widths = sorted(len(line) for line in lines if line) or [0]
    width = widths[len(widths) * 9 // 10]  # not the widest: a headline or an address may overhang
    full = [(line, after) for line, after in pairwise(lines) if after and len(line) > 0.7 * width]
    cut = sum(
        not ENDS_SENTENCE.search(line)
        and not is_date_or_byline(after)
        and (language == "zh" or after[0].islower())
        for line, after in full
    )
    least = 1 if language == "en" else 2  # Chinese has no small letter to tell a headline by
    return width if width <= _WIDEST_WRAP[language] and cut >= max(least, len(full) / 4) else None


def paragraphs(text: str, language: Language) -> list[str]:
    """Runs of text that no sentence crosses. A headline is a paragraph of its own."""
    lines = tidy_lines(text)
    width = wrap_width(lines, language)
    runs: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if before and line and _continues(before, line, width):
            runs[-1].append(line)
        elif line:
            runs.append([line])
    return [(" " if language == "en" else "").join(run) for run in runs]


def _continues(line: str, after: str, width: int | None) -> bool:
    if is_date_or_byline(line) or is_date_or_byline(after):
        return False
    unfinished = not ENDS_SENTENCE.search(line)
    first_word = re.split(r"(?<=[^\x00-\u2e7f])| ", after, maxsplit=1)[0]
    if unfinished and (first_word.islower() or line[-1] in ",，、"):
        return True
    if width is None:
        return False
    if unfinished and first_word.istitle() and first_word not in ("I", "May", "Mr", "Mrs", "Ms"):
        after_headline = english.is_stop(first_word) and line[-1].isalnum()
        if after_headline:  # "The" has a capital only where a sentence starts
            return False
    return len(line) + 1 + len(first_word) > 0.82 * width  # the next word would not have fitted


def date_in(line: str) -> str | None:
    """A date line's date, as ISO 8601 writes it: 2031-05-09, or --05-09 without a year."""
    run_on = re.match(rf"(?=\w+day){_DATE}(?= [A-Z])", line)  # Friday, May 9, 2031 The river …
    if not (found := _DATE_LINE.fullmatch(run_on[0] if run_on else line)):
        return None
    year = found["year"] or found["first"]
    month = _MONTHS.index(found["name"][:3]) + 1 if found["name"] else int(found["month"])
    day = int(found["before"] or found["after"] or found["day"])
    try:
        date = datetime.date(int(year or LEAP_YEAR), month, day)
    except ValueError:
        return None
    return date.isoformat() if year else f"--{date:%m-%d}"
