"""Descriptions that a Chinese noun can lose and still name the same thing."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion
from crosssum.language.chinese import SOUND_CHARACTERS, tag, tokens
from crosssum.language.chinese_clauses import HEDGES, clause_around

_MEASURE = r"[名位个架艘座项场份家支辆条块所批笔起次种枚]"
_DESCRIBES = r"(?:旨在|名为|名叫|位于|来自|载有|装有|拥有|为期|价值|耗资|[长重高]达)"
_MODIFIER = re.compile(
    rf"(?:(?<=[一这那该]{_MEASURE})(?:{_DESCRIBES}|由|被|曾|从|有关|关于|针对)|位于)[^，；：。的]{{1,24}}的"
    r"|(?<![\d至到、和-])(?:现年|年仅|今年)?\d+岁的"
    r"|(?<=[了的])(?:为期|持续|长达)\d+(?:天|周|个月|年|小时)的"
)
_EPITHET = re.compile(
    r"(?:^|(?<=[，；]))(?:目前|曾|正在|现任|来自|以|受|被)[^，；：。的]{2,32}的"
    rf"(?=[^，；：。的和与及、]{{0,10}}[{SOUND_CHARACTERS}]·)"
)
# Without its modifier, "no plan that ..." or "the only ship that ..." would claim more.
_RESTRICTS = re.compile(
    r"[不没未无非仅只最首唯每]|所有|任何|第|是|成为|作为|禁止|拒绝|反对|否认|如果"
)
_COUNTED = re.compile(
    r"(?:\d+月\d+日)?(?:被|来自|试图|载有)[^，；：。的]{2,24}的(?=(?:全部)?\d+[名架艘])"
)
_HELD_AT = re.compile(r"正?在[^，；：。的在]{2,16}(?:举行|召开|举办)的")
_PRAISE = re.compile(
    r"(?<![很最更较太不常么越分当、而且和为])(?:著名|资深|知名|标志性|历史性)的(?=\w)"
)


def modifiers(text: str) -> Iterator[Deletion]:
    """一艘[载有80人的]渡轮沉没。"""
    for match in _MODIFIER.finditer(text):
        before, after = clause_around(text, match)
        nested = "的" in after[:8]  # the first 的 may belong to an inner phrase
        is_predicate = match[0].startswith("位于") and not re.search(
            r"^$|[在从对了往达于]$", before
        )
        if (
            not (nested or is_predicate or _RESTRICTS.search(before) or HEDGES.search(match[0]))
            and after[:1].isalnum()
        ):
            yield Deletion(*match.span(), "modifier")


def epithets(text: str) -> Iterator[Deletion]:
    """[曾任市长的]安娜·雷耶斯当选。 A full name picks out its bearer without help."""
    for match in _EPITHET.finditer(text):
        title = clause_around(text, match)[1].partition("·")[0]
        is_title = not any(tag(word)[0] in "vpd" for word in tokens(title)[:-1])
        if is_title and not HEDGES.search(match[0]):
            yield Deletion(*match.span(), "modifier")


def known_things(text: str) -> Iterator[Deletion]:
    """[被困井下的]12名矿工获救。 A number, or an event's name, already says which are meant."""
    for pattern in (_COUNTED, _HELD_AT, _PRAISE):
        for match in pattern.finditer(text):
            before, after = clause_around(text, match)
            opens_a_phrase = not before or tag(tokens(before)[-1]) in ("v", "ul")
            shares_preposition = pattern is _HELD_AT and re.search("[上中间后前时]", after)
            if (
                (opens_a_phrase or pattern is _PRAISE)
                and after[:1].isalnum()
                and not (shares_preposition or "的" in after[:8])
                and not (_RESTRICTS.search(before) or HEDGES.search(match[0]))
            ):
                yield Deletion(*match.span(), "modifier")
