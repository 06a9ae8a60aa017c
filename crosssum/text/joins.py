"""The tables of marks that seem to end a sentence, and do not."""

import re
from typing import NamedTuple

from crosssum.cluster import Language


class Join(NamedTuple):
    """The patterns see every kind of quotation mark as “ or ”."""

    example: str  # one sentence, with a bar at the false end. It is the rule's test.
    before: str  # matches up to the false end
    after: str = ""  # matches from there

    def holds(self, before: str, after: str) -> bool:
        return bool(re.match(self.after, after) and re.search(f"(?:{self.before})$", before))


TITLE = (  # Gov.   Govs.
    r"\b(?:(?:Spc|Sgt|Pfc|Pvt|Cpl|Lt|Col|Maj|Brig|Gen|Adm|Capt|Cmdr|Gov|Rep|Rev|Prof|Supt|Insp"
    r"|Det|Atty|Amb|Asst|Cllr|Fr|Hon|Msgr|Mme|Dr|Mt)s?|Sens|Messrs|Pres|Sts|Mr|Mrs|Ms|Ft|vs?)\."
)
_CAPITALS = r"(?:(?:[A-Z\d][\w'’-]*+|an?|the|and|of|to|in|on|at|for|with)[,:.!?]*+ ?+){1,12}"
_NEW_START = (
    r"(?:The|An?|It|Its|He|She|They|We|I|You|His|Her|Their|This|That|There|But|And)\b(?! [A-Z])|“"
)
_PERSON = (  # Dr. Ana Reyes   A port guard   Reyes, a nurse,
    r"(?!He |She |They )(?:[A-Z][a-z]{,3}\. )?[A-Z][\w'’-]*(?: (?!who )[a-z-]+){,2}(?: [A-Z][\w'’-]*){,4}"
    r"(?: (?:van|de|al|bin) \w+)?(?:, [^,.]{1,60},)? (?:\w+ly )?"
)
_CRIED = (
    r"(?:ask|shout|cri|yell|scream|exclaim|demand|plead|chant|sobb|whisper|roar|snapp|wonder|jok"
    r"|quipp|retort|repli|mutter|bellow|shriek|begg|gasp|laugh|tweet)ed"
    r"|promised|vowed|urged|told|called (?:out|from)"
)
_SAID = r"said|says|asks|added|wrote|posted|declared|recalled|insisted|warned"
_HOW = r"(?:on|at|in|to|from|as|with|after|before|during|outside|through|\w+day|\w+ly)\b"
# A quotation that opens a sentence has no speaker yet.
_UNCLAIMED = r"(?:^|[.!?”] ?)“[^“]*"
_ZH_SPEAKER = (
    r"[^。．！？“：]{1,40}?(?:[说說称稱问問喊叫吼嚷]道?|表示|指出|[强強][调調]|介[绍紹]|回[忆憶应應答]"
    r"|解[释釋]|坦言|感[慨叹嘆]|[补補]充|透露|提醒|[高惊驚欢歡]呼|哭[诉訴]|[喊叫][着著]"
    r"|[写寫答笑叹嘆释釋忆憶]道|告[诉訴]\w{1,10})"
)
_ZH_INSIDE = r"(?<=\w)(?<![说說道称稱问問喊叫呼着著])“"  # as a name stands, and no speech

JOINS: dict[Language, dict[str, Join]] = {
    "en": {
        "small letter": Join("“Why now?” |she asked.", "", "(?![a-z]+[A-Z])[a-z,;:]"),  # but iPhone
        "title": Join("Army Spc. |Dale Voss left.", TITLE),
        "time of day": Join(
            "Crews came at 7 a.m. |Monday.",
            r"[ap]\.m\.",
            r"\w+day\b|[A-Z]{2,4}\b|Eastern|Pacific|[A-Z]\w+\.? \d",
        ),
        "initials": Join("Crews left Troy, N. |Y. at dawn.", r"\b[A-Z]\.", r"[A-Z]\."),
        "numbers": Join("Gates Nos. |3 and 4 were shut.", r"\b(?:Nos|Figs|Vols)\.", r"\d"),
        "name that exclaims": Join(
            "The baker Yum Yum! |Pies shut a shop.", r"\b[A-Z][\w'’]*+!", f"(?!{_NEW_START})"
        ),
        "name that asks": Join(
            "The magazine What Boat? |Weekly has closed.",
            rf"[a-z] (?:Wh(?:o|at|ich|y|ere)|How|Guess)(?:\?| {_CAPITALS}(?<=\?))",
            f"(?!{_NEW_START})",
        ),
        "title of a work": Join(
            "“Wait! |The Ice Is Thin” opens in May.", f"“{_CAPITALS}", f"{_CAPITALS}”"
        ),
        "end of a title": Join(
            "The show “Jump!” |Monday lost its star.",
            rf"(?:^|\. )(?:The|An?) (?:[a-z-]+(?<!ed) ){{1,3}}“{_CAPITALS}(?<=[!?])”",
            f"(?!{_NEW_START})",
        ),
        "slogan": Join(
            "They held “Jobs now! |No cuts!” signs.",
            r"“[^”]{,60}[!?]",
            r"[^“”]{,60}(?:[^,]” [a-z]|\w”)",
        ),
        "brackets": Join("The toll (ten? |More?) is unknown.", r"\w \([^()]*[!?]", r"[^()]{,60}\)"),
        "speaker": Join(
            "“Let us in!” |Ana Reyes called from the gate.",
            f"{_UNCLAIMED}[!?]”",
            rf"{_PERSON}(?:{_CRIED}|(?:{_SAID})(?=[.,]| {_HOW}))\b(?!(?: \w+){{,2}} that )",
        ),
        "bare speaker": Join("“We lost.” |Reyes said.", "”", rf"{_PERSON}(?:{_SAID})\."),
    },
    "zh": {
        "title of a work": Join("电影《快跑！|冰要裂了》五月上映。", "《[^》]*", "[^《]{,40}》"),
        "slogan": Join(
            "他们举着“要工作！|不要裁员”的牌子。",
            "“[^”。]{,30}[！？!?]",
            r"[^“”。]{,30}(?:\w”|”的)",
        ),
        "name in quotes": Join("糕点商“好吃！”|关闭了门店。", rf"{_ZH_INSIDE}\w{{1,8}}[！？!?]”"),
        "Latin name": Join("糕点商Yum!|关闭了门店。", r"[A-Z][A-Za-z]*+!"),
        "firm": Join(
            "好吃！|公司关闭了门店。",
            r"(?:^|[。，])[^\W是太真]{1,8}(?<![了啊吧呀])[！!]",
            "公司|集[团團]|品牌|[乐樂][队隊]",
        ),
        "words left out": Join("她说：“我们等了很久……|船还是没有来。”", "“[^”]*[…⋯]"),
        "speaker": Join("“船已经靠岸。”|船长说。", "”", f"{_ZH_SPEAKER}(?:[。．.]|$)"),
        "speaker between": Join(  # in 甲说：“…。”乙说，… the quotation has its speaker already
            "“靠岸了！”|她说，“都回家了。”",
            "(?:^|(?<![：:，,])(?<![：:，,] )“)[^“]*”",
            f"{_ZH_SPEAKER}，",
        ),
    },
}
_REACH = 250  # characters on either side of a mark


def true_ends(text: str, cuts: set[int], language: Language) -> list[int]:
    """The cuts that no rule joins again, in order."""
    text = text.translate(str.maketrans("「」", "“”"))
    if language == "zh":
        text = re.sub('"([^"]*)"', r"“\1”", text)
    else:
        text = re.sub(r"""(?<![^\s(])["'‘](?=\S)""", "“", text)
        text = re.sub(r"""["'’](?!\w)""", "”", text)

    def is_joined(cut: int) -> bool:
        before, after = text[max(cut - _REACH, 0) : cut].rstrip(), text[cut : cut + _REACH]
        return any(rule.holds(before, after) for rule in JOINS[language].values())

    return [cut for cut in sorted(cuts) if cut < len(text) and not is_joined(cut)]
