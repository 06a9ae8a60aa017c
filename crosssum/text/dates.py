"""Months, date lines and articles' dates. A date is 2031-05-09, or --05-09 if it has no year.

The task is to tell a date line from a sentence that mentions a date. dateparser refuses most
bylines, dateutil finds a date in "Page 2", and both make up a missing year, so neither is used.
"""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import groupby, takewhile
from typing import NamedTuple

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Document, Language
from crosssum.errors import Message

_LEAP_YEAR = 2000  # stands in for a year that is not given, since it has every day
_YEAR = 365.25  # days

_NAMES = "January February March April May June July August September October November December"
_FULL = _NAMES.split()
_SHORT = {name[:3]: n for n, name in enumerate(_FULL, 1) if name != "May"} | {"Sept": 9}
MONTHS = {name: n for n, name in enumerate(_FULL, 1)} | _SHORT
MONTH = rf"\b(?:(?:{'|'.join(_FULL)})\b|(?:{'|'.join(_SHORT)})\b\.?)"
AGENCY_MONTH = "Jan|Feb|Aug|Sept?|Oct|Nov|Dec"  # news agencies write the others in full
UNSURE_MONTHS = {"Mar", "Jun", "Jul", "Sep"}  # with no day beside them, mostly words or names

_TH = "(?:st|nd|rd|th)?"
FULL_DATE = re.compile(  # 9 May 2031   May 9, 2031   2031-5-9   2031 年 5 月 9 日
    rf"(?i:\b\d\d?{_TH}(?: of)?[ -]{MONTH}|{MONTH} \d\d?{_TH})(?:, ?|[ -])\d{{4}}"
    r"|\d{4}(?:[-/.]\d\d?[-/.]\d\d?| ?年 ?\d\d? ?月 ?\d\d?(?: ?日)?)"
)
_DATE = (  # the same, or without the year
    rf"(?:(?:(?P<before>\d\d?){_TH}(?: of)?[ -])?(?P<name>{MONTH})(?(before)| (?P<after>\d\d?){_TH})"
    r"(?:(?:, ?|[ -])(?P<year>\d{4}))?"
    r"|(?:(?P<first>\d{4}|-(?=-))(?: ?年 ?|[/.-]))?(?P<month>\d\d?)(?: ?月 ?|(?(first)[/.-]|月))"
    r"(?P<day>\d\d?)(?: ?[日号號])?)(?!(?<=\d)\d)"
)

# What may stand beside the date in a date line.
_UPDATE = re.compile(r"(?:last )?(?:updated?|modified)|(?:最[后後])?更新", re.I)
_LABEL = (  # First published on   Date   发布时间
    r"(?:(?:First|Last|Originally|Date|Publication|Publish|Release|Issue) )?"
    r"(?:Published|Updated?|Modified|Posted|Filed|Issued|Released|Created|Dated?)(?: online)?(?: on| at)?"
    r"|(?:最[后後])?(?:[发發][布佈表稿]|更新|出版|刊登)(?:时间|時間|日期|[于於])?|时间|時間|日期"
)
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b|(?:星期|[周週])."
_TIME = (  # at 18.05 GMT   9 a.m. ET on   T14:05:00+08:00   下午3时05分
    r"(?:at |@ ?|T|[上下中]午 ?)?\d\d?(?:[:：.时時点]\d\d(?::\d\d(?:\.\d+)?)?分?|(?= ?[ap]\.?m))"
    r"(?: ?(?:[ap]\.?m\b\.?|(?-i:[A-Z]{1,4})\b|[+-]\d\d?:?\d*|hrs|\w+ time|Eastern|Pacific)){,3}(?: on)?"
)
_GAP = r"[ ,，:：;.。()（）\[\]【】—–-]{,4}"
_NAME = (  # Ana de Reyes and Li Wei, science correspondent
    r"(?!\w+day)(?-i:[A-Z][\w.'’&-]*+(?:,? (?:[A-Z][\w.'’&-]*+|and|for|in|of|the|de|van|von"
    r"|(?:\w+ )?(?:correspondent|reporter|writer|editor)s?)){,11}?)"
)
_CHINESE_CREDIT = (
    r"(?:来源|來源|作者|[记記]者|[编編][辑輯]|文/)[^，。]{1,40}?|\w{1,9}[网網社报報闻聞台]"
)
_NO_STOP = r"(?!.*\d\.$)"  # with one, these forms are the last line of a wrapped sentence
_DATE_LINE = re.compile(
    rf"(?:(?-i:B[Yy]|(?:Written|Posted|Story) [Bb]y):? {_NAME}(?: on)?"
    rf"|(?=.*\d{{4}}){_NO_STOP}{_NAME}(?:,| ?[—–-] |(?= .*\d:\d\d))|{_CHINESE_CREDIT})??"
    rf"(?:{_GAP}(?:{_LABEL}|{_WEEKDAY}|{_NO_STOP}{_TIME})){{,4}}{_GAP}{_DATE}"
    rf"(?:{_GAP}(?:{_WEEKDAY}|{_TIME}|\d+[ -](?:min\w* read|comments?))){{,4}}"
    rf"(?:{_GAP}(?:by:? {_NAME}|(?<=[,—–-] ){_NAME}(?<!\.)|{_CHINESE_CREDIT}))?{_GAP}",
    re.IGNORECASE,
)
# A date that opens the story's first sentence.
_DATELINES = [
    re.compile(form)
    for form in (
        # PORT ELLIS, Ore., March 3 —   Port Ellis, March 3 (Wire) -   March 3, 2031 /Wire/ --
        rf"(?:[A-Z][A-Z .'’/-]{{2,30}}(?:, [A-Z][\w. ]{{1,20}})?(?:, | \(| ?[—–-] ))"
        rf"(?:{_WEEKDAY})?,? ?{_DATE}\)? ?[:—–-]",
        rf"(?:{_NAME}, )?{_DATE},? [(/][A-Z][\w /-]{{1,30}}[)/] ?[:—–-]",
        rf"(?:{_NAME}(?:, | [—–-] ))?(?={FULL_DATE.pattern}){_DATE} ?[—–-]+ ?[A-Z]",
        rf"(?:{_WEEKDAY}),? (?={FULL_DATE.pattern}){_DATE} [A-Z]",  # Friday, May 9, 2031 The river
        rf"[^，。\d]{{2,16}}{_DATE} ?(?:[电電讯訊]|消息|[报報][道導])(?:[ （(：，】]|$)",  # 新华社北京3月4日电
    )
]
_DIVIDER = re.compile(
    rf" ?[|｜丨·•] ?| / |(?<!last)(?<!date)[,;.，； (（—–-]{{1,3}}(?={_UPDATE.pattern})", re.I
)
_IS_SIGNED = re.compile(rf"\bby\b|{_LABEL}|来源|來源|[记記]者|作者", re.I)
_CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m)?", re.I)
_LOCAL_DATE = re.compile(r"\d\d?[/.-] ?\d\d?[/.-] ?(?:\d{4}|\d\d)\b")
_LOCAL_ORDERS = ("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%y %m %d")
_SPREADSHEET_EPOCH = datetime.datetime(1899, 12, 30)


def date_in(line: str) -> str | None:
    """The date of a date line, or of the dateline that opens a sentence."""
    datelines = (_date(form.match(line[:120])) for form in _DATELINES)
    return _line_date(_unambiguous(line)) or next(filter(None, datelines), None)


def is_date_line(line: str) -> bool:
    """Only with a year: "May 9" alone may be the end of a wrapped sentence."""
    return bool(FULL_DATE.search(line := _unambiguous(line)) and _line_date(line))


def _unambiguous(line: str) -> str:
    """With 21/05/2031 as 2031-05-21. 01/02/2031 stays, and is no date."""
    local = r"\b\d\d?[/.-]\d\d?[/.-]\d{4}\b"
    return re.sub(local, lambda date: year_first([date[0]])[0], line, count=2)


def _line_date(line: str) -> str | None:
    """It may stand between bars, beside anything but a sentence."""
    if len(line) > 160:
        return None
    is_prose = re.search(r"[a-z]{2}[.!?]\W*$|[。！？]", line)
    parts = [line] if is_prose else _DIVIDER.split(line)
    found = map(_DATE_LINE.fullmatch, [*filter(_UPDATE.search, parts), *parts])
    return next(filter(None, map(_date, found)), None)


def updates_in(lines: Iterable[str]) -> list[str]:
    """The dates of those date lines that tell of an update."""
    return [date for line in lines if _UPDATE.search(line) and (date := date_in(line))]


def own_date(lines: Sequence[str]) -> str | None:
    """The last update; or else the first date, but a byline's and one with a year come before it."""
    dated = [(date, line) for line in lines if (date := date_in(line))]
    dated.sort(key=lambda pair: (not _IS_SIGNED.search(pair[1]), pair[0][0] == "-"))
    return max(updates_in(lines), default=dated[0][0] if dated else None)


def _date(found: re.Match[str] | None) -> str | None:
    if not found:
        return None
    year = (found["year"] or found["first"] or "").strip("-")
    day = int(found["before"] or found["after"] or found["day"])
    try:
        month = month_number(found["name"]) if found["name"] else int(found["month"])
        date = datetime.date(int(year or _LEAP_YEAR), month, day)
    except (KeyError, ValueError):  # without case, a pattern takes "Aprıl" for a month too
        return None
    return date.isoformat() if year else f"--{date:%m-%d}"


def month_number(name: str) -> int:
    return MONTHS[name.rstrip(".").title()]


def weekdays_in(text: str) -> list[int]:
    """The days of the week that it names, from 0 for Monday."""
    english = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
    days = enumerate(zip(english, "一二三四五六日", strict=True))
    return [number for number, (en, zh) in days if re.search(f"{en}|(?:周|星期){zh}", text)]


def field_date(value: str) -> str | None:
    """The day in a field that holds a date, in its own time zone. 01/02/2024 may be two days."""
    moment = _moment(value)
    return moment.date().isoformat() if moment else _line_date(value)


def field_time(value: str) -> float | None:
    """Seconds by which the fields of one day can be ordered, if the field gives a time of day."""
    if not (clock := _CLOCK.search(value)) and not (value.isdigit() and len(value) > 8):
        return None
    if moment := _moment(value):
        return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()
    if not (clock and (date := date_in(value))):
        return None
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4] in "pP")
    return (_day(date) - _day("1970-01-01")) * 86400 + hour * 3600 + minute * 60 + second


def _moment(value: str) -> datetime.datetime | None:
    """From the forms that programs write."""
    if (
        value.isdecimal() and len(value) > 8
    ):  # seconds or milliseconds since 1970, unless 2031050914
        if len(value) not in (10, 13) or re.match(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]", value):
            return None
        return datetime.datetime.fromtimestamp(int(value[:10]), datetime.UTC)
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(value)
    with suppress(ValueError, OverflowError):
        if not re.search(r"(?i)\d ?[ap]\.?m|updated", value):  # it would take PM for a time zone
            return parsedate_to_datetime(value)
    return None


def year_first(column: Sequence[str]) -> list[str]:
    """With serial numbers as dates, and 21/05/2031 too if only one reading fits the whole column."""
    local = {found[0] for cell in column if (found := _LOCAL_DATE.match(cell))}
    readings = []
    for order in _LOCAL_ORDERS:
        with suppress(ValueError):
            read = {d: datetime.datetime.strptime(re.sub(r"\D+", " ", d), order) for d in local}
            readings.append(read)
    is_clear = readings and all(reading == readings[0] for reading in readings)

    def rewritten(cell: str) -> str:
        if re.fullmatch(r"[2-6]\d{4}(?:[.,]\d+)?", cell):  # days, from 1954 to 2091
            moment = _SPREADSHEET_EPOCH + datetime.timedelta(float(cell.replace(",", ".")))
            return moment.isoformat()
        if is_clear and (found := _LOCAL_DATE.match(cell)):
            return f"{readings[0][found[0]].date()}{cell[found.end() :]}"
        return cell

    return list(map(rewritten, column))


def newswire_date(field: str, name: str) -> str | None:
    """From an SGML article's date, which puts the month first, or its name: VP19980509.0001."""
    date = date_in(re.sub(r"^(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", field))
    if date and date[0] != "-":
        return date
    digits = re.search(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)[.-]\d", name)
    return date_in("-".join(digits.groups())) if digits else None


def article_date(document: Document) -> str | None:
    """From its file's markup, or else from the lines at its top, which a menu may push down.

    They are tried from the story upwards, since a masthead has the day on which it was saved.
    """
    above = len(list(takewhile(lambda s: s.role == "heading" or s.furniture, document.sentences)))
    top = [s.english or s.text("zh") for s in document.sentences[: max(above + 1, 4)]]
    return document.date or own_date([*reversed(top[:above]), *top[above:]])


def story_days(dates: Sequence[str | None]) -> list[float]:
    """Each article's day. One with no date of its own stays behind the one before it."""
    days = []
    last, near = 0.0, next((_day(date) for date in dates if date and date[0] != "-"), 0.0)
    for date in dates:
        if date:
            last = _day(date)
            if date[0] == "-" and near:  # in the year that puts it nearest to the last date
                last += _YEAR * round((near - last) / _YEAR)
            near = last
        days.append(last)
    return days


@once_per_cluster
def undated_notes(cluster: Cluster) -> list[Message]:
    """The order that `story_days` assumes, where there is more than one article."""
    used = [document for document in cluster.documents if not document.left_out]
    names = [d.name[:30] + "…" * (len(d.name) > 30) for d in used if not article_date(d)]
    listed = ", ".join(names if len(names) < 6 else [*names[:3], "…", names[-1]])
    if len(used) < 2 or not names:
        return []
    if len(names) == len(used):
        note = Message(
            "The articles have no dates, so they are taken in this order: {names}.", names=listed
        )
    else:
        note = Message(
            "No date was found for {n} of the {all} articles: {names}. "
            "Each is taken to follow the article that is listed before it.",
            n=len(names),
            all=len(used),
            names=listed,
        )
    return [note]


def _day(date: str) -> float:
    return datetime.date.fromisoformat(date.replace("--", f"{_LEAP_YEAR}-")).toordinal()


def date_label(date: str, language: Language) -> str:
    """May 9, 2031 or 2031年5月9日, and without the year if the date has none."""
    year, month, day = date.replace("--", "-").split("-")
    if language == "zh":
        return f"{year and year + '年'}{int(month)}月{int(day)}日"
    return f"{_FULL[int(month) - 1]} {int(day)}{year and ', ' + year}"


class Entry(NamedTuple):
    """A paragraph of a timeline."""

    label: str  # its date and a colon, or nothing if it has no date
    text: str

    def __str__(self) -> str:
        return self.label + self.text


def timeline(sentences: Iterable[tuple[str | None, str, str]], language: Language) -> list[Entry]:
    """From each sentence's date, article and text: a paragraph for each date or undated article."""
    colon, space = (": ", " ") if language == "en" else ("：", "")
    told = ((date, "" if date else article, text) for date, article, text in sentences if text)
    return [
        Entry(date_label(date, language) + colon if date else "", space.join(s[2] for s in run))
        for (date, _), run in groupby(told, key=lambda sentence: sentence[:2])
    ]
