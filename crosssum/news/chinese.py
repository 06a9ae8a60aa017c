"""Chinese: a lexicon, enough grammar to see a main clause, and the table of deletion rules."""

import re

from crosssum.news.rule import Rule
from crosssum.text.chinese import is_stop, tag, tokens
from crosssum.text.words import count_chars, is_word

_FEWEST_WORDS, _FEWEST_CHARS = 4, 10  # besides stop words and the source

SPEAKS = r"(?:说|称|表示|指出|宣布|强调|警告|认为|写道|证实|透露|补充|承认|重申|呼吁|敦促)"
QUOTES = r"(?:[说称][，：。]|表示)"  # never part of a page's 说明 or 名称
SOME_DAY = r"(?:周|星期)[一二三四五六日]|[\d今昨][日天]"
I_OR_YOU = "[我你](?!国|军|方)"
HERE = "这里|此间"
NEGATION = "[没未]|并[非不]|不是"
CAVEAT = "[不未没仅除]|据[称信说传]|如果|可能|也许|至少|估计|疑似"  # （未经证实）
TAKES_BACK = "否认|撤[回销]|收回|不实|[有错]误|误[报传]|辟谣|谣[言传]|驳[斥回]|推翻|更正|澄清|无罪|并[非未不]|未经"
UNIT = "英[里尺寸亩]|公[里斤顷]|[厘毫千]?米|磅|加仑|[华摄]氏度|[美欧日]元|英镑"
_LEANING_START = re.compile(  # 他离开了。 其余的人获救。 20分钟后，…
    r"[他她它]|其(?!实)|那|[前后]者|两[人者]|双方|对方|另[一有外]|而|并|也|还有|否则|但|不过|然而|因此|所以"
    r"|随后|之后|后来|又|据说|即(?![使便将日])|第[二三]次|大?约?\d+(?:分钟|小时|天)后"
    r"|[^，]*："  # 市长说：“…” answers a question that is not here
)
_POINTER = re.compile(r"对此|此[事举人]|那里|[前后]者|补充[说道]|当时|这[是将也使意表让对就]")
_PRONOUN = re.compile(r"(?<![其吉])[他她它]")
# A clause that only introduces the next: 部长表示, 记者从警方了解到, 他告诉当地报社
_INTRODUCES = re.compile(
    rf"(?:{SPEAKS}|显示|表明|发现|估计|预计|预测|报告|报道|相信|担心|希望|决定|规定|要求|建议|指控|裁定"
    r"|同意|意味着|获悉|介绍|认定|确认|承诺|保证|声明|否认|解释|回忆|披露|证明|怀疑|觉得|得知|通报|消息"
    r"|发布|提出|明确|反映|查明|提醒|[提看解识意]到|[坦直]言|记者|告诉[^了]{1,16}|是)[过道]?$"
    r"|^(?:本报)?记者|[向对][^了]{1,12}(?:举报|投诉|交代|讲述|坦白)$"
)
_DEPENDENT = re.compile(  # 在洪水退去后, 球队凭借一记点球, 以欠薪为由
    r"^(?:[在据为自从对除继因就由同跟与像如按到]|以(?!色列)|当(?![地局])|经(?!济)|受(?![害灾])|"
    r"根据|关于|通过|作为|依据|截至|面对|针对"
    r"|至于|相比|考虑到|包括|加上|连同)|随着|[通经]过(?!了)|凭借|依[靠托]|借助|围绕|本着|利用|为了|(?<![原起病死基])因(?![此而素])"
    r"|(?:[后时前中下上里内来间际外的起]|为由|方面|而言|来说|来看|的话|[\d号]日"
    r"|\d[年月时点分](?:左右|许)?)$"
)
_FIRST_HALF = re.compile(  # 虽然…但, 不仅…而且
    r"虽|尽管|如果|假如|若(?!干)|要是|一旦|只要|只有|除非|[无不]论|不管|即[使便]|哪怕|由于|因为|鉴于|既"
    r"|不[仅但只是]|一方面|一边|与其|之所以|并非|除了|每当|越.*越|(?<![优领率事祖])先(?![生进驱锋前后])"
)
_SECOND_HALF = re.compile(r"但|却|仍|[因为]此|所以|而且|而是|，[^，]*[就则才还也]")
# It names a message and leaves it untold: 部长发表了讲话, 市长致函议会
_UNTOLD = re.compile(
    r"(?:讲话|演[讲说]|[声申]明|说法|言论|回应|表态|看法|观点|问题|消息|通知|公告|[批指]示|[提询]问)$"
    r"|致[函信电]|写信"
)
# In 被困井下三天的两名矿工 a counted noun comes last, and every verb may only describe it.
_LONG_SUBJECT = re.compile(r"(?!.*了).*的[\d一两二三四五六七八九十几数]+\w{2,8}$")
_ASPECT = ("已", "已经", "将", "正", "正在", "曾", "仍", "被")  # the verb comes next
# Verbs that take a whole clause, so that a later 的 is inside their object: 暴雨导致山区的公路中断
_GOVERNS = re.compile(rf"{SPEAKS}|是|要求|同意|拒绝|指责|造成|导致|使")
# What stands between a subject and its verb: 总理[在视察灾区时]宣布…
_ADVERBIAL = re.compile(r"在[^在了]+?[后时前中上下内间]")


def clauses(text: str) -> list[str]:
    """The stretches between commas, colons and full stops."""
    return [part.strip() for part in re.split(r"[，；：。！]|,(?!\d)", text) if part.strip()]


def tells_news(text: str) -> bool:
    """Whether this has a main clause, with more to it than who spoke or who someone is."""
    parts = clauses(text)
    sources = [number for number, part in enumerate(parts) if _INTRODUCES.search(part)]
    parts = parts[max(sources, default=-1) + 1 :]
    main = [part for part in parts if not (_DEPENDENT.search(part) or _FIRST_HALF.search(part))]
    words = [word for part in main for word in tokens(part) if is_word(word) and not is_stop(word)]
    is_scant = len(words) < _FEWEST_WORDS or count_chars("".join(words)) < _FEWEST_CHARS
    if is_scant or _UNTOLD.search(parts[-1]):
        return False
    if text.rstrip().endswith(("，", "；")):  # the writer went on, so show that it can end here
        pair = _FIRST_HALF.search(text)
        is_half = pair and not _SECOND_HALF.search(text, pair.end())
        last = parts[-1]
        if is_half or _LONG_SUBJECT.match(last) or last not in main or not main_verb(last):
            return False
    return any(has_subject(part) and main_verb(part) != "是" for part in main)


def main_verb(clause: str) -> str:
    """The verb that carries the clause, or nothing if each may only describe a noun."""
    return _split_at_verb(clause)[1]


def has_subject(clause: str) -> bool:
    """Whether a noun or pronoun stands before the clause's main verb."""
    before, verb = _split_at_verb(clause)
    return bool(verb) and any(is_word(word) and tag(word)[0] in "njrs" for word in before)


def _split_at_verb(clause: str) -> tuple[list[str], str]:
    words = tokens(_ADVERBIAL.sub("", clause))
    for index, word in enumerate(words):
        before, after = words[:index], words[index + 1 :]
        is_plain = after[:1] == ["了"] or bool(before and _GOVERNS.fullmatch(word))
        is_marked = is_plain or (index > 1 and before[-1] in _ASPECT)
        is_verb = is_plain or tag(word) == "v" or (is_marked and tag(word) == "vn")
        # In 被困井下的矿工 the verb describes a noun, and in 大坝的倒塌 it is one.
        if is_verb and "的" not in before[-1:] + after[:1] and (is_marked or "的" not in after):
            return before, word
    return [], ""


def has_main_clause(text: str) -> bool:
    """False for a caption or a list's item, in which no clause could be the main one."""
    main = [part for part in clauses(text) if not re.search("[后时]$|^来自", part)]  # 洪水过后
    return any(map(_may_have_verb, main))


def _may_have_verb(clause: str) -> bool:
    """A long clause nearly always has one, even if the dictionary lists it as a noun."""
    tags = [tag(word) for word in tokens(clause)]
    is_marked = re.search("[了已是]|正在", clause) or (tags[0][0] in "njs" and "v" in tags[:6])
    return bool(main_verb(clause) or is_marked or count_chars(clause) > 24)


def pointer(text: str) -> re.Match[str] | None:
    """The pronoun or connective that points back to an earlier sentence."""
    start = "，".join(text.split("，")[:2])
    pronoun = _PRONOUN.search(start)
    if pronoun and not any(tag(word)[0] in "nj" for word in tokens(start[: pronoun.start()])):
        return pronoun
    first = start.partition("，")[0]
    about = start if re.search("[说称示道]$", first) else first  # past "X said,"
    return _LEANING_START.match(text) or _POINTER.search(about)


# What a sentence might lose. Its quotations are already blanked out.

_LINK = (
    r"(?:(?:与此同时|同时|此外|另外|另一方面|然而|不过|但是|可是|因此|所以|于是|随后|事实上|实际上|尽管如此"
    r"|即便如此|相比之下|相反|总之|例如|比如|对此|为此|除此之外|不仅如此|(?:更重要|值得注意|值得一提)的是)，"
    r"|但是|但(?![凡愿])|然而|不过(?!是)|而且|此外|与此同时)"
)
_ROLE = (
    r"(?:总统|总理|首相|主席|总书记|国务卿|大臣|[部外州省市局议院校司]长|领导人|领袖|独裁者|发言人|负责人"
    r"|秘书长|总干事|主任|总裁|执行官|董事长|经理|大使|特使|司令|法官|检察官|律师|议员|教练|创始人|总督|专员|国王)"
)
_DAY = r"(?:(?:[上本]个?)?(?:周|星期)[一二三四五六日天]|[今昨][天日])"
_HOUR = r"(?:凌晨|[清早]晨|[早晚]上|[上中下]午|傍晚|[晚夜]间|深夜|[早晚]些时候|晚)"
_WHEN = rf"[于在]?(?:当地时间)?{_DAY}{_HOUR}?"  # 于周五上午
_ANY_TIME = re.compile(rf"{_DAY}|\d ?[年月日]|[去今前明]年|上个?[周月]")  # 5月, 去年
_MEASURE = r"[名位个架艘座项场份家支辆条块所批笔起次种枚]"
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


def _around(before: str, after: str) -> tuple[str, str]:
    """What stands before and after a span in its own clause."""
    return re.split("[，；。]", before)[-1].strip(), re.split("[，；。]", after)[0].strip()


def _is_unscoped(before: str, span: str, after: str) -> bool:
    return not _SCOPE.search("".join(_around(before, after)))


def _is_scene(before: str, span: str, after: str) -> bool:
    """What follows has a subject of its own."""
    clause = _around(before, after)[1]
    opens_with_subject = has_subject(clause) and tag(tokens(clause)[0])[0] in "njs"
    return opens_with_subject and _is_unscoped(before, span, after)


def _is_spare_day(before: str, span: str, after: str) -> bool:
    """It goes only from between a noun and what the noun did."""
    left, right = _around(before, after)
    if not (left and right) or _SCOPE.search(left + right[:4]) or _ANY_TIME.search(before):
        return False
    verb = tokens(right)[0]
    opens_the_predicate = tag(verb) == "v" or verb in (*"在向对就被", main_verb(right))
    follows_a_noun = tag(tokens(left)[-1])[0] in "njr"
    return opens_the_predicate and follows_a_noun and not re.match("[是到有]|开始", right)


def _is_further_statement(before: str, span: str, after: str) -> bool:
    first = clauses(span)[0]
    goes_on = tag(tokens(first)[0]) == "v" and not re.match("[将会可能有]|成为|意味", first)
    adds = has_subject(first) or goes_on or _ADDS.match(first)
    return bool(adds) and not _QUALIFIES.search(span.lstrip())


def _is_title(before: str, span: str, after: str) -> bool:
    """Only nouns stand before the role, and a name follows it."""
    is_nominal = all(
        tag(word)[0] in "njbsaf" or word in ("前", "副") or re.search(_ROLE, word)
        for word in tokens(span)
    )
    name = tokens(after)[0]
    is_named = re.match(r"\w{1,6}·", after) or (name.isalpha() and tag(name).startswith("nr"))
    return is_nominal and bool(is_named) and not re.match(f".?{_ROLE}", after)


# The ends of these spans are also ends of phrases for the paper's methods.
OPENINGS = (
    Rule(
        "dateline",
        "[晨光社伦敦电——]港口恢复了货运。",
        r"^(?:\d+年\d+月\d+日，星期. +|\w{2,16}(?<![停断供发])[电讯]——)",
        goes="always",
    ),
    Rule(
        "dateline",
        "[伦敦——]港口恢复了货运。",
        r"^\w{2,10}——(?!.*——)",
        lambda before, span, after: all(tag(word) in ("ns", "nr") for word in tokens(span[:-2])),
        goes="always",
    ),
    Rule("connective", "[与此同时，]港口恢复了货运。", f"^{_LINK}", goes="always"),
    Rule(
        "connective",
        "部长[还]表示，学校下月复课。",
        rf"^[^，]{{2,}}?(?P<cut>[还也则又]){SPEAKS}",
        goes="always",
    ),
)
RULES = (
    Rule(
        "opening-time",
        "[洪水退去后，]当地居民已经返回了沿河的十二个村庄。",  # but not 1987年，which dates old news
        rf"^(?:{_WHEN}|近日|日前|(?:在[^，；：年]{{2,40}}|[^，；：年]{{2,10}})(?<![落最幕背身])后)，"
        r"(?![^，]*[这此该另他她它其])",
        _is_scene,
    ),
    Rule(
        "setting",
        "部长[在新闻发布会上]说，灾区学校已经修好了全部教室。",
        r"(?<=[^，；：正现存])(?:在[^，；：在]{1,22}?(?:(?:声明|采访|讲话|演讲|信|报告)[中时]|(?:会议?|仪式)上)"
        rf"|对(?:记者|媒体)们?)(?={SPEAKS})",
        _is_unscoped,
    ),
    Rule(
        "modifier",
        "一艘[载有80人的]渡轮撞毁了北部湖区的客运码头。",
        rf"(?:(?<=[一这那该]{_MEASURE})(?:名为|名叫|位于|来自|载有|为期|价值|耗资|[长重高]达)[^，；：。的]{{1,24}}"
        r"|(?<![\d至到、和过满于-])(?:现年|年仅|今年)?\d+岁)的(?=\w)(?![^，]{0,7}的)",
        _is_unscoped,
        goes="once said",
    ),
    Rule(
        "parenthesis",
        "两座沿海城市[——甲城和乙城——]关闭了全部学校。",
        r"——[^—]+——(?=\w)",
        _is_unscoped,
    ),
    Rule("weekday", "总理[周五]宣布解散议会并提前举行大选。", _WHEN, _is_spare_day),
    Rule(
        "trailing-clause",
        "市政府已经关闭了两座跨河大桥，[渡轮照常运行。]",
        r"(?<=[，；。])(?=(?P<cut>.*\w.*))",
        _is_further_statement,
    ),
)
# These may divide the paper's phrases further, as in 总统 | 科尔万.
FINE_RULES = (
    Rule(
        "title",
        "[智利前总统]安娜·雷耶斯宣布解散议会并提前举行大选。",
        rf"(?:^|(?<=，))\w{{,12}}{_ROLE}(?=\w)",
        _is_title,
        goes="once said",
    ),
    Rule(
        "purpose",
        "市政府已经关闭了两座跨河大桥，[以防止洪水冲走车辆。]",
        r"(?<=，)(?:以(?![及来色前后上下])|旨在|目的是|为的是)[^，；。]+。$",
        goes="once said",
    ),
    Rule(
        "trailing-clause",
        "强烈风暴袭击了北部沿海岛屿，[造成至少41人死亡，]随后移向外海。",
        r"(?<=，)(?:已|共)?(?:造成|导致)[^，；。]+(?:；|，(?=[并随但迫使]|[^，]*[说称]。))",
    ),
)
# These are too bold by themselves, and hold only where an English rule cuts the same words.
CONFIRMED_RULES = (
    Rule(
        "title",
        "警方逮捕了[反对党领袖]安娜·雷耶斯和两名当地记者。",
        rf"(?<=[了的与和对同向把将被由捕见责求称说持请控评换渡押放])(?=(?P<cut>(?![了的])\w{{,12}}?{_ROLE})\w)",
        _is_title,
        goes="once said",
    ),
    Rule(
        "weekday",
        "两国官员[周五]将在首都签署新的渔业协定。",
        rf"(?<![\d到至从自是的于在和上本下每])(?!在){_WHEN}(?![的起前以之至到和早晚夜\d]|[上中下]午|凌晨|开始|举行的|发[表布]的)，?+(?<!\w，)"
        rf"|(?:^|(?<=，)){_WHEN}，",
    ),
    Rule(
        "title",
        "安娜·雷耶斯[总统]宣布解散议会并提前举行大选。",
        r"·\w{1,6}?(?P<cut>总统|总理|首相|国王)",
        goes="once said",
    ),
    Rule(
        "modifier",
        "[去年当选的]市长已经下令关闭两座跨河大桥。",
        rf"(?:^|(?<=[，了])|(?<=[一这那该]{_MEASURE}))(?!如果|尽管|用于|[对据但而在其这那该一])"
        r"[^，；：。的了]{2,30}的(?=\w)(?!最|[^，]{0,7}的)",
        lambda before, span, after: before.endswith("了") or main_verb(_around(before, after)[1]),
        goes="once said",
    ),
    Rule(
        "trailing-clause",
        "市政府已经关闭了两座跨河大桥，[原因是水位上涨，]渡轮照常运行。",
        r"(?<=，)(?![但却而也都就才则])[^，；。]+(?:，(?=[并但随同目此]|[^，]*[说称]。)|。$)|(?<=，)原因是[^，]+，",
    ),
)
ALL_RULES = (*OPENINGS, *RULES, *FINE_RULES, *CONFIRMED_RULES)
