"""The words round a count that say what it counts. In every pattern, # stands for the number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crosssum.cluster import Language, Sentence
from crosssum.news.english import WEEKDAY
from crosssum.text import chinese, english
from crosssum.text.dates import MONTH
from crosssum.text.numbers import numbers

_ABOUT = (
    r"(?:(?:at least|more than|over|about|around|some|nearly|almost|an estimated|approximately"
    r"|up to|as many as|as much as|roughly|close to) )?"
)
_WHO = r"(?: (?:people|persons|others|(?P<noun>(?:[a-z]+ )?[a-z]+(?:s|men|ren))))?"
_WERE = r"(?: (?:were|was|are|is|have|has|had|been|remain|remained|still|now|left|known|to|confirmed|reported))*"
_ROSE = (
    r"\b(?:(?:[^#;,]{0,40}, which [^;,]{0,90},)?[^#;]{0,130}?(?: from #)? (?:to|at|is|was|hit"
    r"|(?:reach|pass|surpass|topp|exceed)(?:ed|es|ing))(?: be)?| of)"
    rf" {_ABOUT}#(?! ?(?:percent|%))"
)
_END = r"(?= (?:of them|and|in|on|as|at|when|since|so|across|last|with)\b|[,.;]|$|(?<!#))"
_MONEY = r"(?=[$£€]|# (?:dollars|euros))[$£€]?#(?: dollars| euros)?"


def _english(state: str, verb: str, total: str) -> str:
    """52 people were killed | killing at least 52 | the number of dead rose to 52"""
    who_again = _WHO.replace("<noun>", "<noun2>")
    return rf"#{_WHO}{_WERE} (?:{state})\b|\b(?:{verb}) (?:all )?{_ABOUT}#{who_again}{_END}|\b(?:{total}){_ROSE}"


_WHOM = r"[多余]?(?:人|[名位个](?:人|(?P<noun>[^\W\d]{0,4}?)))"
_ROSE_ZH = (
    r"(?:已?[从由]#人?)?[^#，。；]{0,12}?(?:至|到|达|为|是|超过|突破)了?(?:至少|大?约|近)?#(?!%)"
)


def _chinese(state: str) -> str:
    """52人死亡 | 死亡人数升至52"""
    return rf"#{_WHOM}(?:仍然?|依然|已经?|被迫?|确认|不幸|全部)*(?:{state})|(?:{state})者?(?:总?人数|总数){_ROSE_ZH}"


_ENGLISH = {
    "dead": _english(
        "killed|dead|died|deaths|fatalities|perished|drowned|lost their lives|lives",
        "killed|kills|killing|drowned|drowning|(?:took|taken|cost) the lives of|claimed the lives of",
        "(?<!injured )(?<!injury )toll|(?:death|body) count|number of (?:dead|deaths)",
    )
    + rf"|\bclaim(?:ed|ing) {_ABOUT}# victims",
    "bodies": "# bodies",  # may be fewer than the dead
    "injured": _english(
        "injured|wounded|hurt", "injured|injuring|wounded|wounding", "number of (?:injured|wounded)"
    ),
    "missing": _english("missing|unaccounted", "(?!)", "number of (?:people )?missing"),
    "homeless": _english("homeless", "(?!)", "number of homeless"),
    "evacuated": _english("evacuated", "evacuated|evacuation of", "number of evacuees"),
    # Only as a running total, since most arrests are events of their own.
    "arrested": rf"#(?: people)? have (?:now |so far )?been (?:arrested|detained)|number of arrests{_ROSE}",
    "homes": rf"# (?:homes|houses){_WERE} destroyed|destroy(?:ed|ing) {_ABOUT}# (?:homes|houses)",
    "cases": r"# (?:confirmed )?(?:(?P<noun>\w+) )?cases\b(?: of (?P<noun2>\w+))?"
    rf"|number of (?:confirmed )?cases{_ROSE}",
    "damage": rf"{_MONEY} (?:in|of|worth of) (?:damage|losses)"
    rf"|\b(?:damages?|losses|cost)\b[^#,;]{{0,40}}? (?:at|to|reached) {_ABOUT}{_MONEY}",
}
_CHINESE = {
    "dead": _chinese("死亡|遇难|丧生|罹难|身亡|溺亡|丧命")
    + r"|#死|死亡#人|夺[去走]了?(?:至少|超过|大?约|近)?#[多余]?(?:人的|条)[生性]命",
    "bodies": "#[多余]?具(?:遇难者)?[遗尸]体",
    "injured": _chinese("受伤") + "|#伤",
    "missing": _chinese("失踪|失联|下落不明"),
    "homeless": _chinese("无家可归"),
    "evacuated": _chinese("撤离|疏散|转移") + "|(?:疏散|转移)了?#[多余]?人",
    "arrested": rf"(?:已|共)有?#[多余]?人被(?:捕|逮捕|拘留)|被捕人数{_ROSE_ZH}",
    "homes": r"#[多余]?[所间栋座]房屋(?:被毁|倒塌)|摧毁了?约?#[多余]?[所间栋座]房屋",
    "cases": rf"#[多余]?[例起宗](?:确诊)?(?P<noun>\w{{0,4}}?)病例|确诊(?:病例)?#例|病例{_ROSE_ZH}",
    "damage": r"#[多余]?[美欧]?元的?(?:经济)?损失|损失[^#，。；]{0,6}[达为至计过]约?#[多余]?[美欧]?元",
}

# Each group's words may name one and the same event.
_ATTACK = "(?:bomb|attack)(?:ing|e[dr])?|blast|explosion|shooting"
_EVENTS = {
    "storm": ("typhoon|hurricane|cyclone|storm|tornado", "台风|飓风|风暴|气旋|龙卷风"),
    "quake": (r"\w*quake|tremor|tsunami", "地震|海啸"),
    "aftershock": ("aftershock", "余震"),
    "slide": ("landslide|mudslide|avalanche", "滑坡|泥石流|雪崩"),
    "flood": ("flood", "洪[水灾]"),
    "fire": ("wildfire|fire|blaze", "火灾|[大山]火"),
    "crash": ("crash(?:ed)?|accident", "事故|空难"),
    "attack": (_ATTACK, "爆炸|炸弹|枪击|袭击[案事中造]"),
    "war": ("war|fighting|clash(?:ed)?|riot(?:ing|er)?", "战争|冲突|骚乱"),
}
EVENTS = re.compile(  # whole words only: Bombay is no bombing
    "|".join(rf"(?P<{name}>\b(?:{en})(?:e?s)?\b|{zh})" for name, (en, zh) in _EVENTS.items()), re.I
)
# In the figure's clause, these make it a forecast, a day's increase or a part: no total so far.
NO_TOTAL = re.compile(
    r"\b(?:could|may|might|would|will|if|feared|expected|another|including|among|each|every|up to|as many as)\b"
    r"|# (?:more|new|other)\b|可能|恐|预计|或将|如果|新增|又有|其中|包括|每|多达",
)
# Anywhere in its clause, these make it the count of one period.
ONE_PERIOD = re.compile(r"\bin (?:the (?:past|last|previous)|a single|# day)\b|(?:过去|最近)#|单日")
# In its sentence, these say that a count has gone down.
LOWERED = re.compile(
    r"\b(?:lower|revis|correct|reduc)(?:e|ed|es|ing)?\b(?! up)|\bfinal (?:\w+ )?(?:toll|count)"
    r"|下[调修]|[修更]正|降[至到为]|最终"
)
# In its sentence, these tell of another event: "the last major storm", "a previous fire".
OTHER_TIME = re.compile(
    r"\b(?:(?<!for )the last|previous|an earlier|a similar|separate|years ago|last year)\b"
    r"|上一[场次]|年前|去年|另一[场次起]",
    re.I,
)
# Just before a number, these give it as the old one: "up from 23", "此前报道的23人".
OLD = re.compile(
    rf"(?:\bfrom|\b(?:earlier|previously|initially)\b[^,;#]{{0,40}}) {_ABOUT}\$?$"
    r"|(?:[从由]|(?:此前|先前|最初|早先)[^，；#]{0,12})$",
    re.I,
)
# Round a number, these say that it is not exact: "more than 50", "50多".
ROUGH = re.compile(rf"{_ABOUT[:-1]}\$?#|(?:约|近|超过|逾|高达)#|#(?:[多余]|.?(?:以上|左右))", re.I)


# The counts that a sentence gives: how many of what, in which event and in which place.

ROUNDING = 0.2  # how far a rough figure may be from the one that it restates
_CLAUSE_END = re.compile(r"[,;:—，；：]")
_NAME = rf"(?!{WEEKDAY}\b|{MONTH})[A-Z][\w-]+(?: [A-Z]\w+)*"
# in northern Kandara | Kandara has 17 dead | Kandara's toll
_PLACE = re.compile(
    rf"\b(?:[Ii]n|across) (?:the )?(?:[a-z]+ (?:of )?)?({_NAME})"
    rf"|({_NAME})(?= (?:has|had|reported|confirmed) (?:\w+ ){{0,2}}#|['’]s (?:\w+ ){{0,2}}toll)"
)
_LOCAL = re.compile(r"\b(?:there(?! (?:are|were|is|was|ha))|alone)\b|当地|仅|该[村镇市县省]")
_TOTAL = re.compile(r"toll|count\b|number of|人数|总数", re.I)
_PEOPLE = {"", "victim", "resid", "居民", "民众", "群众", "人员"}


class Figure(NamedTuple):
    kind: str  # "dead", "missing" …
    value: int
    is_rough: bool
    is_total: bool  # it is given as the toll, or as "the number of …"
    is_lowered: bool
    is_old: bool  # "earlier reports said 65"
    noun: str  # "" for people at large; else "soldier", "渔民" …
    event: str  # "storm", "slide" …, or "" if the sentence names none
    place: str  # "" if it names none, and "?" if it says only "there"
    year: int | None  # if the sentence names one

    def restates(self, other: "Figure") -> bool:
        """Whether it is the other rounded, as "more than 50" is 52."""
        step = 10 ** (len(str(self.value)) - len(str(self.value).rstrip("0")))
        return self.is_rough and abs(self.value - other.value) < min(step, ROUNDING * other.value)

    def agrees_with(self, other: "Figure") -> bool:
        return self.value == other.value or self.restates(other)


def source_text(sentence: Sentence) -> str:
    return sentence.english or chinese.simplified(sentence.text("zh"))


def figures_in(sentence: Sentence) -> Iterator[Figure]:
    """Only totals so far: no forecast, and no part."""
    text = source_text(sentence)
    language: Language = "en" if sentence.english else "zh"
    if OTHER_TIME.search(text):
        return
    masked, values = _masked(text.replace("#", " "), language)
    years = re.findall(r"(?:\b(?:in|the|of) |\d, )((?:19|20)\d\d)\b|(\d{4})年", text)
    year = int("".join(years[0])) if years else None
    for kind, pattern in (_CHINESE if language == "zh" else _ENGLISH).items():
        for found in re.finditer(pattern, masked, re.I):
            at = masked.rindex("#", 0, found.end())
            start = max((end.end() for end in _CLAUSE_END.finditer(masked, 0, at)), default=0)
            stop = at + len(_CLAUSE_END.split(masked[at:])[0])
            is_one_period = ONE_PERIOD.search(masked, start, stop)
            if is_one_period or NO_TOTAL.search(masked[start : found.end()]):
                continue
            nouns = (noun for noun in found.groupdict().values() if noun)
            noun = english.stem(next(nouns, "").rpartition(" ")[2])
            noun = "" if noun in _PEOPLE or english.is_stop(noun) else noun
            is_rough = any(rough.start() <= at < rough.end() for rough in ROUGH.finditer(masked))
            is_total, event = bool(_TOTAL.search(found[0])), _event(masked, found.end(), stop)
            place = _place(masked, start, found, stop, language)
            is_lowered = is_total and bool(LOWERED.search(masked, 0, stop))
            is_old = bool(OLD.search(masked[start:at]))
            yield Figure(
                kind, values[at], is_rough, is_total, is_lowered, is_old, noun, event, place, year
            )


def _masked(text: str, language: Language) -> tuple[str, dict[int, int]]:
    """The text with # for each number, and the value at each #."""
    masked, values, done = "", {}, 0
    for value, start, stop in numbers(text, language):
        masked += text[done:start]
        values[len(masked)] = value
        masked, done = masked + ("#多" if "多" in text[start:stop] else "#"), stop
    return masked + text[done:], values


def _event(text: str, end: int, stop: int) -> str:
    """ "killed by the storm", or else the last event before the count, and rather a subject."""
    after = EVENTS.search(text, end, stop)
    if after and re.fullmatch(r" (?:by|in|from) (?:\S+ ){0,2}\w*", text[end : after.start()]):
        return after.lastgroup or ""
    before = list(EVENTS.finditer(text, 0, end))
    causes = r"(?<!toll )\b(?:from|by|of) (?:the |an? )?$"  # a landslide set off by the storm
    subjects = [event for event in before if not re.search(causes, text[: event.start()])]
    return ((subjects or before)[-1].lastgroup or "") if before else ""


def _place(text: str, start: int, found: re.Match[str], stop: int, language: Language) -> str:
    if language == "zh":
        words = chinese.tokens(re.sub("“.*?”", " ", text[start : found.end()]))  # 台风“维拉”
        names = [word for word in words if len(word) > 1 and chinese.tag(word) in ("ns", "nrt")]
    else:
        # An opening place holds for the whole sentence: "In Kandara, 17 died and 30 were hurt".
        opening = 0 if _PLACE.match(text) else start
        nearby = text[opening:stop]
        if "toll from" in found[0]:  # the slide in Kandara raised the toll from the storm to 134
            nearby = re.sub(r" (?:that|which) [^,#]*", "", text[found.start() : stop])
        names = ["".join(name) for name in _PLACE.findall(nearby)]
    names = [name for name in names if not EVENTS.search(name)]
    return names[-1] if names else "?" if _LOCAL.search(text[start:stop]) else ""
