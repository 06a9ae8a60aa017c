"""The spans that a Chinese sentence might lose. Its quotations are already blanked out."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion
from crosssum.language.chinese import tag, tokens
from crosssum.language.chinese_clauses import SPEAKS, clauses, has_subject, main_verb

_CONNECTIVE = re.compile(  # 此外，
    r"(?:与此同时|同时|此外|另外|另一方面|然而|不过|但是|可是|因此|所以|于是|随后|事实上|实际上|尽管如此"
    r"|即便如此|相比之下|相反|总之|例如|比如|对此|为此|除此之外|不仅如此|(?:更重要|值得注意|值得一提)的是)，"
    r"|但是|但(?![凡愿])|然而|不过(?!是)|而且|此外|与此同时"
)
_ALSO_SAID = re.compile(rf"[^，]{{2,}}?([还也则又]){SPEAKS}")  # 部长[还]表示
# 晨光社伦敦电——, 伦敦——, 2005年1月4日，星期二
_DATELINE = re.compile(
    r"\d+年\d+月\d+日，星期. +|\w{2,16}(?<![停断供发])[电讯]——|(?P<place>\w{2,10})——(?!.*——)"
)

_DAY = r"(?:(?:[上本]个?)?(?:周|星期)[一二三四五六日天]|[今昨][天日])"
_HOUR = r"(?:凌晨|[清早]晨|[早晚]上|[上中下]午|傍晚|[晚夜]间|深夜|[早晚]些时候|晚)"
_WHEN = re.compile(rf"[于在]?(?:当地时间)?{_DAY}{_HOUR}?")  # 于周五上午
_ANY_TIME = re.compile(rf"{_DAY}|\d ?[年月日]|[去今前明]年|上个?[周月]")  # 5月, 去年
_MEASURE = r"[名位个架艘座项场份家支辆条块所批笔起次种枚]"
_INSIDE = {
    "opening-time": re.compile(  # [洪水退去后，]居民…; but not [1987年，], which dates old news
        rf"^(?:{_WHEN.pattern}|近日|日前|(?:在[^，；：年]{{2,40}}|[^，；：年]{{2,10}})(?<![落最幕背身])后)，"
        r"(?![^，]*[这此该另他她它其])"
    ),
    "setting": re.compile(  # 部长[在新闻发布会上]说
        r"(?<=[^，；：正现存])(?:在[^，；：在]{1,22}?(?:(?:声明|采访|讲话|演讲|信|报告)[中时]|(?:会议?|仪式)上)"
        rf"|对(?:记者|媒体)们?)(?={SPEAKS})"
    ),
    "modifier": re.compile(  # 一艘[载有80人的]渡轮, [45岁的]船长
        rf"(?:(?<=[一这那该]{_MEASURE})(?:名为|名叫|位于|来自|载有|为期|价值|耗资|[长重高]达)[^，；：。的]{{1,24}}"
        r"|(?<![\d至到、和过满于-])(?:现年|年仅|今年)?\d+岁)的(?=\w)(?![^，]{0,7}的)"
    ),
    "parenthesis": re.compile(r"——[^—]+——(?=\w)"),  # 两座城市[——甲城和乙城——]停电
}
# In a negation, a forecast, a rule or a tally, a time or a description sets the scope.
_SCOPE = re.compile(
    r"[不没未无仅只最唯每才便再应将]|首[个位次]|第一|可[以能]|必须|所有|任何|禁止|如果|[已共]有|计划"
    r"|(?<![议国大峰员协社教工运布])会(?![议谈见晤上])"
)
# The tail takes something back, completes a pair, or names the source of what went before.
_QUALIFIES = re.compile(
    r"如果|除非|前提|条件|只要|否则|假如|倘若|一旦|而是|直到|但|却|不过|然而|可是|尽管|虽然|其实|实际上"
    rf"|^(?:[或若是都均就才便即至]|还是|以及|作为|因为|发现|结果)|^[^，]*[后时]，|(?:{SPEAKS}|报道)[。！]?$"
)
# How a clause without a subject of its own adds to a finished one: ，并下令撤离
_ADDS = re.compile(
    r"并|其中|包括|此前|此后|随后|同时|目前|这|以(?![及来])|从而|也|还|而|约|比|较|同比|为"
)


def spans(text: str) -> Iterator[Deletion]:
    text = re.sub(r",(?!\d)", "，", text)  # but not in 1,200
    links = list(_links(text))
    yield from links
    start = links[0].stop if links and links[0].start == 0 else 0
    for rule in (_inside_a_clause, _weekdays, _trailing_clauses):
        for span in rule(text[start:]):
            yield Deletion(span.start + start, span.stop + start, span.rule)


def _links(text: str) -> Iterator[Deletion]:
    dateline = _DATELINE.match(text)
    if dateline and all(tag(word) in ("ns", "nr") for word in tokens(dateline["place"] or "")):
        yield Deletion(*dateline.span(), "dateline")
    elif connective := _CONNECTIVE.match(text):
        yield Deletion(*connective.span(), "connective")
    elif also := _ALSO_SAID.match(text):
        yield Deletion(*also.span(1), "connective")


def _inside_a_clause(text: str) -> Iterator[Deletion]:
    for rule, pattern in _INSIDE.items():
        for match in pattern.finditer(text):
            before, after = _around(match)
            has_lost_its_subject = rule == "opening-time" and (
                not has_subject(after) or tag(tokens(after)[0])[0] not in "njs"
            )
            if not (has_lost_its_subject or _SCOPE.search(before + after)):
                yield Deletion(*match.span(), rule)


def _weekdays(text: str) -> Iterator[Deletion]:
    """总理[周五]宣布辞职。 It goes only from between a noun and what the noun did."""
    for match in _WHEN.finditer(text):
        before, after = _around(match)
        if not (before and after) or _SCOPE.search(before + after[:4]):
            continue
        follows_a_noun = tag(tokens(before)[-1])[0] in "njr" and not _ANY_TIME.search(
            text, 0, match.start()
        )
        verb = tokens(after)[0]
        opens_the_predicate = tag(verb) == "v" or verb in (*"在向对就被", main_verb(after))
        if follows_a_noun and opens_the_predicate and not re.match("[是到有]|开始", after):
            yield Deletion(*match.span(), "weekday")


def _trailing_clauses(text: str) -> Iterator[Deletion]:
    """大桥已经关闭，[渡轮照常运行。] What goes must be a further statement."""
    for pause in re.finditer(r"[，；。](?=.*\w)", text):
        tail = text[pause.end() :].lstrip()
        first = clauses(tail)[0]
        goes_on = tag(tokens(first)[0]) == "v" and not re.match("[将会可能有]|成为|意味", first)
        if (has_subject(first) or goes_on or _ADDS.match(first)) and not _QUALIFIES.search(tail):
            yield Deletion(pause.end(), len(text), "trailing-clause")


def _around(match: re.Match[str]) -> tuple[str, str]:
    """What stands before and after the match in its own clause."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    return re.split("[，；。]", before)[-1].strip(), re.split("[，；。]", after)[0].strip()
