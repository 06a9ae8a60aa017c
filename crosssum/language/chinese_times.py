"""The times that a Chinese sentence can lose without seeming to tell of another time."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion
from crosssum.language.chinese import tag, tokens
from crosssum.language.chinese_clauses import (
    HEDGES,
    PRONOUN,
    SPEAKS,
    clause_around,
    clauses,
    has_predicate,
    opens_with_subject,
)

_DAY = r"(?:(?:周|星期)[一二三四五六日天]|今天|昨天|今日|昨日)"
_HOUR = r"(?:凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚间|夜间|夜里|深夜|[早晚]些时候|晚)"
_CLOCK = r"\d+[时点](?:\d+分(?:\d+秒)?|半|整)?(?:（□+）)?(?:左右|许)?"
_ZONE = r"(?:当地时间|协调世界时|北京时间)"
_WHEN = re.compile(
    rf"[于在]?(?:{_ZONE}?(?:[上本]个?)?{_DAY}{_HOUR}?(?:{_CLOCK})?|{_ZONE}{_HOUR}?{_CLOCK})"
)
# A time that the words around it need: 定于周五, 从周一起, 周五的会议.
_NEEDS_TIME_AFTER = re.compile(
    r"(?:[定至到从自比是为的和与及或、每下个于在继早晚一]|\d[日号]，?|时间?|时区)$"
)
_NEEDS_TIME_BEFORE = re.compile(
    r"[的起至到和与及或、是为才就前后、，。；（\d]|[之以][前后来]|开始|[早晚夜午当凌]|.{0,2}[时点]"
    r"|一早|大?约|[有又共再仍]"
)
_DATE = (
    r"(?:\d+[年月日]|[去今]年|[上本]个?[周月]|[初底末]|年|[早晚]些时候|近日|日前|最近|此前|目前)"
)
_TIME_CLAUSE = re.compile(
    rf"(?:就?在|于)?(?:{_ZONE}|{_DATE}|{_DAY}|{_HOUR}|{_CLOCK}|（□+）)+，"
    r"|[^，；：]{2,}(?:(?<![落最幕])后|(?<![小同临及])时|之际|期间|前夕)，"
)
_INNER_TIME = re.compile(
    r"(?<=\w\w)(?<![正现存所旨是])在[^，；：。在]{3,24}?(?<![落最幕背身])后，?(?![的，来果续方期])"
)
_ANY_TIME = re.compile(rf"{_DAY}|\d ?[年月日]|[去今前明]年|上个?[周月]")
# Without its year, an old event reads as today's news.
_LONG_AGO = re.compile(r"\d{4} ?年|[去前]年|年[前代]|世纪")
# In a forecast or a rule, "after X" is a condition. With a negation or a tally, it sets the scope.
_BOUND_BY_TIME = re.compile(r"[将会才就便再仍应不没未无]|可[以能]|必须|已有|只有|共有|计划|有望")


def opening_time(text: str) -> Iterator[Deletion]:
    """[洪水退去后，]居民返回家园。 Not where the time is a condition, or holds the subject."""
    if (opening := _TIME_CLAUSE.match(text)) and _stands_without(opening):
        yield Deletion(0, opening.end(), "opening-time")


def _stands_without(opening: re.Match[str]) -> bool:
    """Whether the clause after this opening has a subject of its own, and needs nothing in it."""
    rest = opening.string[opening.end() :]
    main = rest[clauses(rest)[0]]
    points_at_it = re.search(rf"[这此该另]|{PRONOUN}", main)
    return opens_with_subject(main) and not points_at_it and _is_background(opening[0], main)


def inner_times(text: str) -> Iterator[Deletion]:
    """船员[在漂流三天后]获救。"""
    for match in _INNER_TIME.finditer(text):
        before, rest = clause_around(text, match)[0], text[match.end() :]
        main = rest[clauses(rest)[0]]
        starts_with_verb = re.match("[已被于]", main) or (main and tag(tokens(main)[0]) == "v")
        if (
            opens_with_subject(before)
            and starts_with_verb
            and has_predicate(main)
            and not re.search(rf"[这此该另的]|{PRONOUN}", main)
            and _is_background(match[0], before + main)
        ):
            yield Deletion(*match.span(), "opening-time")


def weekdays(text: str) -> Iterator[Deletion]:
    """总理[周五]宣布辞职。"""
    for match in _WHEN.finditer(text):
        before, after = text[: match.start()].rstrip(), text[match.end() :].lstrip()
        if _NEEDS_TIME_AFTER.search(before) or _NEEDS_TIME_BEFORE.match(after) or not after:
            continue
        modifies_a_noun = re.match(r"[^，；了]{0,6}的", after) and (
            match[0][0] in "在于"
            or tag(tokens(after)[0])[0] in "nbz"
            or tag(tokens(after)[0]) == "vn"
        )
        opens_a_phrase = match[0][0] == "在" and re.search(
            "[中上里下]$", clause_around(text, match)[1]
        )
        limits_a_negation = re.search(
            "不(?![信休满断少])|没|未", "".join(clause_around(text, match))
        )
        takes_an_earlier_time = _ANY_TIME.search(before) and re.search(f"{_DAY}|日", match[0])
        if not (modifies_a_noun or opens_a_phrase or limits_a_negation or takes_an_earlier_time):
            yield Deletion(*match.span(), "weekday")


def _is_background(time: str, main: str) -> bool:
    """Whether the main clause is as true, and as recent, without this time."""
    hedged = HEDGES.search(time) or re.search(rf"{SPEAKS}|虽然|尽管|如果", time)
    main = re.sub("[议国大峰委员协社教工运]会|会[议谈见晤]", "", main)  # nouns, not "will"
    return not (hedged or _LONG_AGO.search(time) or _BOUND_BY_TIME.search(main))
