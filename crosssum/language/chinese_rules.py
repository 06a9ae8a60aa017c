"""Deletion rules for Chinese news prose. Each takes a sentence whose quotations are blanked out."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion
from crosssum.language.chinese import tag, tokens
from crosssum.language.chinese_clauses import (
    SPEAKS,
    clauses,
    ends_in_a_noun_phrase,
    is_complete,
    opens_with_subject,
)

_CONNECTIVE = re.compile(
    r"(?:与此同时|同时|此外|另外|另一方面|然而|不过|但是|可是|因此|所以|于是|随后|事实上|实际上|尽管如此"
    r"|即便如此|相比之下|相反|总之|最后|例如|对此|为此|除此之外|更重要的是)，|但是|但(?!凡|愿)|然而|不过|而且"
)
_ALSO_SAID = re.compile(rf"(?<=\w\w)(?:还|也|则|又)(?={SPEAKS})")
_PRONOUN = r"(?:[他她它我你]|其(?!他|实))"
_LEANS_BACK = re.compile(
    rf"{_PRONOUN}|其[他余]|该|那|上述|[前后]者|两[人者]|双方|对方|另[一有外]|而|并|也|还有|否则|的"
    r"|此(?!次|前)|这(?![场次起架艘])|随后|之后|后来|又|最初被|据说|声明|照片|图[中为]"
)
# Anywhere in the first clause, these point outside the sentence. 这场台风 names its own referent.
_POINTS_BACK = re.compile(
    r"(?<![应活])该(?!国|地区)|这(?![场次起架艘])|此[事举人]|对此|上述|那里|[前后]者|另一|补充[说道]"
)
_FIRST_PERSON = re.compile(r"[我你](?!国|军|方)")
_DATELINE = re.compile(r"\d+年\d+月\d+日，?星期. +|(?P<place>\w{2,10})——(?!.*——)")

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
)
_DATE = (
    r"(?:\d+[年月日]|[去今]年|[上本]个?[周月]|[初底末]|年|[早晚]些时候|近日|日前|最近|此前|目前)"
)
_TIME_CLAUSE = re.compile(
    rf"(?:就?在|于)?(?:{_ZONE}|{_DATE}|{_DAY}|{_HOUR}|{_CLOCK}|（□+）)+，"
    r"|[^，；：]{2,}(?:(?<![落最幕])后|(?<![小同临及])时|之际|期间|前夕)，"
)
_SETTING = re.compile(
    r"(?:在[^，；：在]{1,22}?(?:声明中|会上|会议上|采访时|采访中|讲话中|演讲中|信中|报告中|仪式上)"
    rf"|对(?:记者|媒体|[^，；：对]{{1,8}}(?:社|电台|电视台|广播公司))们?)(?=(?:对[^，；：]{{2,9}})?{SPEAKS})"
)
_MEASURE = r"[名位个架艘座项场份家支辆条块所批笔起次种枚]"
_DESCRIBES = r"(?:旨在|名为|名叫|位于|来自|载有|装有|拥有|为期|价值|耗资|[长重高]达)"
_MODIFIER = re.compile(
    rf"(?:(?<=[一这那该]{_MEASURE})(?:{_DESCRIBES}|由|被|曾|从|有关|关于|针对)|位于)[^，；：。的]{{1,24}}的"
    r"|(?<![\d至到、和-])(?:现年|年仅|今年)?\d+岁的"
)
# Without its modifier, "no plan that ..." or "the only ship that ..." would claim more.
_RESTRICTS = re.compile(
    r"[不没未无非仅只最首唯每]|所有|任何|第|是|成为|作为|禁止|拒绝|反对|否认|如果"
)
_HEDGES = re.compile(r"据[称信说]|疑似|涉嫌|所谓|可能|假|冒")
_QUALIFIES = re.compile(
    r"如果|除非|前提|条件|只要|否则|假如|倘若|一旦|而是|直到|(?:^|，)(?:或|若|还是)"
)
_CANNOT_GO_FIRST = re.compile(r"但|却|不过|然而|可是|尽管|虽然|[是都均就才便]|而(?:实际|事实)|其实")
_PREDICATE = re.compile(r"[已将被正因于曾在也仍还]|可能|目前|如今")


def spans(text: str) -> Iterator[Deletion]:
    start = _opening(text)
    if start:
        yield Deletion(0, start, "connective" if _CONNECTIVE.match(text) else "dateline")
    elif also := _ALSO_SAID.search(text, 0, clauses(text)[0].stop):
        yield Deletion(*also.span(), "connective")
    for rule in (_opening_time, _weekdays, _settings, _modifiers, _insertions, _trailing_clauses):
        for span in rule(text[start:]):
            yield Deletion(span.start + start, span.stop + start, span.rule)


def leans_back(text: str) -> bool:
    """Whether the sentence points at something that an earlier one said."""
    text = text[_opening(text) :]
    first, second, *_ = *(text[clause] for clause in clauses(text)), ""
    if _LEANS_BACK.match(first) or _FIRST_PERSON.search(text):
        return True
    if re.search(rf"{SPEAKS}：", first):  # a bare quotation answers a question that is not here
        return True
    only_names_a_source = re.search(rf"(?:{SPEAKS}|报道)，$", first) and len(first) < 25
    if _POINTS_BACK.search(first + second if only_names_a_source else first):
        return True
    pronoun = re.search(r"(?<![其吉])[他她它]", first + second)
    before = (first + second)[: pronoun.start()] if pronoun else ""
    return bool(pronoun) and not any(tag(word)[0] in "nj" for word in tokens(before))


def _opening(text: str) -> int:
    """The length of the connective or dateline that the sentence starts with."""
    dateline = _DATELINE.match(text)
    if dateline and all(tag(word) in ("ns", "nr") for word in tokens(dateline["place"] or "")):
        return dateline.end()
    connective = _CONNECTIVE.match(text)
    return connective.end() if connective else 0


def _opening_time(text: str) -> Iterator[Deletion]:
    """[洪水退去后，]居民返回家园。 Not where the time is a condition, or holds the subject."""
    if opening := _TIME_CLAUSE.match(text):
        rest = text[opening.end() :]
        main = rest[clauses(rest)[0]]
        depends = re.search(rf"[将会才就便这此该另]|{_PRONOUN}|可以|必须|应|仍|已有|只有", main)
        hedged = _HEDGES.search(opening[0]) or re.search(rf"{SPEAKS}|虽然|尽管|如果", opening[0])
        if opens_with_subject(main) and not depends and not hedged:
            yield Deletion(0, opening.end(), "opening-time")


def _weekdays(text: str) -> Iterator[Deletion]:
    """总理[周五]宣布辞职。"""
    for match in _WHEN.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        modifies_a_noun = re.match(r"[^，；了]{0,6}的", after) and match[0][0] in "在于"
        if not (
            _NEEDS_TIME_AFTER.search(before) or _NEEDS_TIME_BEFORE.match(after) or modifies_a_noun
        ):
            yield Deletion(*match.span(), "weekday")


def _settings(text: str) -> Iterator[Deletion]:
    """部长[在新闻发布会上]说，… The speaker stays, so a claim stays a claim."""
    for match in _SETTING.finditer(text):
        if re.search(r"[^，；：正现存]$", text[: match.start()]):
            yield Deletion(*match.span(), "setting")


def _modifiers(text: str) -> Iterator[Deletion]:
    """一艘[载有80人的]渡轮沉没。"""
    for match in _MODIFIER.finditer(text):
        clause = next(clause for clause in clauses(text) if clause.stop > match.start())
        before, after = text[clause.start : match.start()], text[match.end() : clause.stop]
        nested = "的" in after[:8]  # the first 的 may belong to an inner phrase
        is_predicate = match[0].startswith("位于") and not re.search(
            r"^$|[在从对了往达于]$", before
        )
        if (
            not (nested or is_predicate or _RESTRICTS.search(before) or _HEDGES.search(match[0]))
            and after[:1].isalnum()
        ):
            yield Deletion(*match.span(), "modifier")


def _insertions(text: str) -> Iterator[Deletion]:
    """两座城市[——甲城和乙城——]停电。"""
    for match in re.finditer(r"——[^—]+——(?=\w)", text):
        if not _QUALIFIES.search(match[0]):
            yield Deletion(*match.span(), "parenthesis")


def _trailing_clauses(text: str) -> Iterator[Deletion]:
    """大桥已经关闭[，渡轮照常运行]。 What stays must be a sentence, and must not be qualified."""
    if re.search(rf"(?:{SPEAKS}|报道)[。！]?$", text):  # the source comes last
        return
    for clause in clauses(text)[1:]:
        head, tail = text[: clause.start], text[clause.start :]
        is_predicate = _PREDICATE.match(tail) and ends_in_a_noun_phrase(head[clauses(head)[-1]])
        needed = is_predicate or _CANNOT_GO_FIRST.match(tail) or _QUALIFIES.search(tail)
        if is_complete(head) and not needed:
            yield Deletion(clause.start, len(text), "trailing-clause")
