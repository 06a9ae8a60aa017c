"""Page furniture: the captions, credits, notices and lists that come with an article.

Only a form that news never has is enough by itself. Other signs give points, since a lead may
recur, a story may be about cookies, and a last sentence may stray. Each example is its rule's test.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from crosssum.cluster import Document, Sentence
from crosssum.news import chinese
from crosssum.news.english import QUOTES, TENSED
from crosssum.news.figures import source_text
from crosssum.text.chinese import HAN, simplified
from crosssum.text.dates import FULL_DATE, MONTH
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.sentences import EDITORS_NOTE, LONGEST_ASIDE, POST, SIGNATURE
from crosssum.text.words import content_words, is_stop

ENOUGH = 4  # points
STRANGE = 0.2  # of a line's content words are in the story, at most
SHORT = 70  # characters: a credit, or a piece of a headline


class Sign(NamedTuple):
    example: str
    pattern: str  # for both languages. It is tried outside quotations.


class Line(NamedTuple):
    text: str
    in_story: int  # how many of its words the story above it has
    in_passage: int | None  # how many only the passage has. None for its first line.


class Passage(NamedTuple):
    example: str  # a line to each paragraph
    opens: str  # matches its first line. A heading has a line break and the next line after it.
    holds: Callable[[Line], object]  # it ends at the first line for which this is false


FORMS = {
    "credit": Sign(
        "Crews hose the store. (AP Photo/Ida Marsh)",
        r"(?:^|[(\[|]|\. )(?:[A-Z]\w+ ){,2}(?i:photo(?:graph)?s?|images?|pictures?|illustration|credit)"
        r"(?: credit)?(?: ?[:/]| by [A-Z]| courtesy\b|[)\]]\W*$)|(?:^|\()(?:REUTERS|Reuters|AFP|EPA|AP)/[A-Z]"
        r"|(?:/ ?|via )(?:Getty|AP|AFP|Reuters|EPA|PA|Bloomberg|\w+ Images)\b[\w ]{,12}\W*$"
        r"|(?:[ /]摄影?|记者\w{2,4}摄|(?<!提)供图|/图)\W*$|(?:^|[（( ])(?:摄影|图片?(?:来源)?)[：:/|]",
    ),
    "label": Sign(
        "Read more: Why grain dust burns.",
        r"^\W*(?:(?i:(?:read|see) (?:more|also|next)|also read|related(?: \w+)?|more|watch|video|sources?"
        r"|tags|disclaimer|disclosure|note|caption|pictured|above|file(?: photo)?"
        r"|sponsored|advertisement|fig(?:ure|\.) \d+) ?(?:[:|]|[—–-] )"
        r"|(?:(?:Additional r|R)eporting|Writing|Written|Edit(?:ing|ed)|Compiled|Sponsored) by [A-Z]"
        r"(?!.*, (?:the|it|an?) )"
        r"|By (?:[A-Z][\w.'’-]+ ){1,2}[A-Z][\w'’-]+(?: and [A-Z].{,30})?"
        r"[,|] ?[\w ]{,30}(?i:writer|reporter|correspondent|editor|press|news)\W*$"
        r"|(?:原标题|原题|来源|出处|作者|[责任值班本文]*编辑|责编|校对|审核|监制|记者|通讯员|文|\w{,4}声明"
        r"|风险提示|(?:相关|延伸|推荐)\w\w)[：:/|丨】]|[上下左右]?图为|图\d+[ ：:]|资料图|完\W*$)"
        r"|^[▲△↑]|[（(](?:资料|示意)(?:图片?|照片)[）)]\W*$"
        r"|\b(?:[Ii]n this [\w ,.]{,30}(?:photo|image)|contributed (?:reporting|to this (?:report|story|article)))\b",
    ),
    "rights": Sign(
        "© 2031 The Bugle.",
        r"©|^\W*Copyright (?:\(c\) ?)?(?:\d{4}|by |[A-Z])|(?i:all rights reserved)|版权所有(?![人者权])"
        r"|(?:不得|禁止|严禁|谢绝)\w{,6}转载|如[有涉]\w?侵权",
    ),
    "citation": Sign(
        "Fire Notes 8(4):57-68.",
        r"\d ?\(\d+\)[:,：] ?\d+[-–]\d|\bpp\. ?\d+[-–]\d|\bdoi(?::|\.org)|\bISBN\b|\[[JMCDN]\]|\barXiv:"
        r"|^(?:\[\d+\] )?[A-Z][\w-]+, (?:[A-Z]\. ?)+(?:,? (?:&|et al)|.{,80}\(\d{4}\w?\))",
    ),
    "editor's note": Sign("Clarification: The store held barley.", EDITORS_NOTE),
    "post": Sign("The port is gone. — Ida (@ida) May 9, 2031.", POST),
    "prompt": Sign(
        "Listen to the emergency call here.",
        r"(?i)^[^\w'‘]*(?:please |you can |(?:for|to) [^,]{,40}, )?(?:watch|see|view|listen|hear|read|scroll|click"
        r"|tap|swipe|check|(?:take|have) a look|find out|catch up|follow|tell|let|refresh|keep reading|stay)"
        r" (?=(?:the|our|an?|this|it|to|for|down|on|at|all|more|what|how|full|live|us|up|out"
        r"|here|below|tuned|as|through|along)\b)"
        r".*\b(?:below|above|here|videos?|footage|clip|gallery|comments|updates|link|(?:for|out) more|full story)\b"
        r"|^(?:please )?(?:(?:send|email|contact) us|get in touch)\b"
        r"|\b(?:video|footage|clip|gallery|photo|picture|map|chart|player)s? (?:above|below)(?= ?[,.]| shows?\b)"
        r"|(?:^\W*|[，请])(?:点击|观看|[详请]?[见看]|查看|收听|滑动|戳)(?:[上下][方面图]|以下|文末|这里|此处|视频|链接)(?!的人)",
    ),
    "greeting": Sign(
        "Hello, and thanks for joining us.",
        r"(?i)^(?:(?:good (?:morning|afternoon|evening)|hello|hi|welcome(?: back)?)(?: ?[,.!]| and| from| everyone)"
        r"|welcome (?:back )?to (?:our|this|.*\b(?:live|coverage|blog)\b)|thanks?(?: you)? for \w+ing"
        r"|that(?:['’]s| is) (?:all|it) (?:for (?:to|now|our|this)|from (?:us|me))|stay with us"
        r"|(?:I['’]m .{,30} and )?(?:we|I)(?:['’]ll| will) (?:be )?(?:bring|keep|tak|with)\w* you"
        r"|we\b.{,30} our coverage"
        r"|here(?:['’]s| is) a (?:summary|recap))|\b(?:this|our) (?:live ?(?:blog|coverage|page)|blog is)"
        r"|^(?:(?:大家|各位\w{,4}?，?)?(?:早上|上午|下午|晚上|大家)好[，！。]|(?:欢迎|感谢).{,25}(?:直播|报道|收看)|(?:本[次场]|今天的)\w{,4}直播)",
    ),
}
HINTS = {
    "itself": Sign(
        "Our readers paid for this article.",
        r"(?i)\b(?:this (?:web ?)?(?:story|article|material|content|site|page|video|post|column)"
        r"|our (?:\w+ ){,2}(?:site|website|app|journalism|readers|newsroom|coverage|partners|terms)"
        r"|(?:views|opinions) expressed|(?:story|reading|continues) below|(?:follow|like|support) us)\b"
        r"|\w@\w+\.\w|(?<![日基根资成版文样脚])本(?:文(?![化件物明])|网|站|平台|号|栏目|稿)|小编|仅供参考",
    ),
    "web": Sign(
        "The newsletter is free.",
        r"(?i)\b(?:newsletters?|cookies?|inbox|browser|javascript|subscri\w+|advertisement|ad.?blocker"
        r"|privacy policy|affiliate|(?<!must )(?<!to )(?<!can )sign up|click here"
        r"|on (?:facebook|twitter|instagram))\b| @\w"
        r"|公众号|二维码|扫码|客户端|转载|订阅|点赞|浏览器|原文|评论区|朋友圈|APP\b",
    ),
    "reader": Sign(
        "Send a tip.",
        r"^\W*(?i:please|sign (?:up|in)|subscribe|click|tap|follow|share|read|watch|listen|download|get|join"
        r"|register|log in|support|donate|contact|email|send|visit|enable|accept|become|scroll|stay|don['’]t)"
        r"\b(?! (?:prices?|for|of|was|is|has)\b)|\b(?:[Yy]ou|[Yy]our|please)\b"
        r"|[你您]|(?:^|[，、]|[敬详转载情])请|^\W*(?:欢迎|关注|点击|扫描|扫码|长按|下载|分享|打开|更多)",
    ),
    "publisher": Sign("We need help.", r"\b(?:[Ww]e|[Oo]ur|us)\b|我们"),
    "terms": Sign(
        "It may not be copied.",
        r"\b(?:may|must|does|do|should|is) not (?:be|necessarily|constitute|reflect|represent|support|intended)\b"
        r"|\bNo part of\b|\b(?:permission|consent|liab\w+|purposes only|a commission|author['’]s)\b"
        r"|\b(?:is|was) (?:first |originally )?(?:published|updated|corrected|generated)|\bbeen (?:updated|corrected)"
        r"|\bcan be reached\b|\buses cookies\b|\boriginally appeared\b|\b[Ss]tory continues\b|\badvice\b"
        r"|未经|授权|不得|禁止|侵权|不代表|不构成|不承担|概不|自担|仅代表|作者|出处|版权",
    ),
}
REFERENCES = re.compile(  # 7. References and notes
    r"[\W\dIVX]*(?i:(?:notes and )?references?(?: list| and notes)?|bibliography|\w+ cited|sources"
    r"|further reading|[参參] ?考 ?(?:文 ?[献獻]|[资資]料))\W*"
)
_REPORTED = re.compile(rf"\b{QUOTES}\b|{chinese.QUOTES}")
_AMENDS = (
    r"(?i)correct|error|mistake|misst|\bregret|apologi|, not |in fact|^The \w+ is \w+\.$"
    r"|正确|[应实][为是]|有误|致歉|更正"
)
PASSAGES = {
    "references": Passage("Sources\nVale wrote it.", rf"{REFERENCES.pattern}\n", lambda _: True),
    "teasers": Passage(
        "Most read\nIs your tap water safe?",
        r"(?i)\W*(?:(?:related|recommended|trending|more from|most (?:read|popular)|you m\w+ also)[\w ]{,20}"
        r"|(?:相关|延伸|推荐|热门)\w\w|猜你喜欢)\W*\n",
        lambda line: line.text[-1] in "?!？！" or _is_headline(line.text),
    ),
    "gallery": Passage(
        "The week in pictures\nAn otter floats on a lake. The otter was asleep.",
        r"(?i)(?!.* (?:show|reveal)s? )"
        r".*(?:\b(?:pictures|photo(?:graph)?(?:er)?s?|images|gallery|slideshow)\b|图[集片库]|组图|摄影).*\n",
        lambda line: _is_headline(line.text) or _strays(line),
    ),
    "unnamed gallery": Passage(
        "Around the world\nTwo herons wade in a marsh. Both had flown from Spain.",
        r".*\n(?:An?|Two|Three) [a-z -]+ (?:on|in|over|under|beside|at) (?:an?|the) [a-z -]+\.$",
        lambda line: _strays(line),
    ),
    "correction": Passage(
        "Correction: We gave the wrong age.\nVale is 41, not 14.",
        rf"{EDITORS_NOTE}|(?i:corrections?|clarifications?|更正)\n",
        lambda line: re.search(_AMENDS, line.text) and not _REPORTED.search(line.text),
    ),
}

_APPENDIX = re.compile(r"(?:\w\W+)?(?:Appendi|APPENDI|附录)")  # A. Appendix
_PROSE = re.compile(r"，|。.|(?:\b[a-z]+ ){2}")  # a clause, or two small words in a row
_PAST = re.compile(rf"{TENSED.pattern}|{chinese.QUOTES}|[了已]")
# People who are quoted may say "you" and "our website".
_QUOTATION = re.compile(r'[“「][^”」]*[”」]?|^[^“"]*”|"[^"]*"|^[^"]*\S"(?!\w)|".*')
_SCENE = re.compile(  # on 4 March 2031   on Tuesday   in 2029   (left)
    rf"\b(?:on \w+day|(?:on|in) (?:{FULL_DATE.pattern}|(?:{MONTH} )?(?:19|20)\d\d))\b"
    rf"|\w+day, {MONTH} \d|[,(] ?(?:left|right|cent(?:er|re)|pictured)[,)]"
)
_DATED = re.compile(rf"(?:\bon|day,) (?={MONTH})(?:{FULL_DATE.pattern})")  # Tuesday, March 4, 2031
_PLACED = re.compile(r"(?:[!-ɏ’]+ ){1,3}(?:at|in|on|of|near|outside|inside|during|after) ")
# A verb in the present shows by its s, or stands between a noun and its object.
_VERB = re.compile(r"(?<![\w-])[a-z]+(?:(?<=s)(?=,? \w)|(?<!ing)(?= (?:an?|the|to)\b))")


def wording_points(text: str) -> int:
    if len(text) > LONGEST_ASIDE:  # it is prose
        return 0
    told = _QUOTATION.sub("“”", simplified(text))
    if any(re.search(form.pattern, told) for form in FORMS.values()):
        return ENOUGH
    if _REPORTED.search(told):
        return 0
    has = {name: bool(re.search(hint.pattern, told)) for name, hint in HINTS.items()}
    addresses = has["reader"] or (has["web"] and has["publisher"])
    terms = has["terms"] * (2 if has["itself"] else not has["web"])
    return 2 * (has["itself"] or has["web"]) + 2 * addresses + terms


def find_furniture(documents: Sequence[Document]) -> list[bool]:
    """For each sentence of the articles, in one row. It is judged in English if it has any."""
    articles = [list(map(_text, document.sentences)) for document in documents]
    recurring = Counter(text for texts in articles for text in set(texts))
    worded = {text: wording_points(text) for text in recurring}
    words = {text: content_words(text, "zh" if HAN.search(text) else "en") for text in recurring}
    story = Counter(word for text in recurring if worded[text] < 2 for word in words[text])

    def points(text: str) -> int:
        own = worded[text] < 2  # its own words are among the story's
        is_strange = sum(story[word] > own for word in words[text]) <= STRANGE * len(words[text])
        recurs = recurring[text] > 1
        return worded[text] + (3 if is_strange and recurs else is_strange or recurs)

    marks = []
    for document, texts in zip(documents, articles, strict=True):
        headings = {
            n for n, sentence in enumerate(document.sentences) if sentence.role == "heading"
        }
        listed = set(_in_passages(texts, headings, words))
        own = [points(text) + ENOUGH * (n in listed) for n, text in enumerate(texts)]
        marks += _marks(texts, headings, own)
    return marks


def _text(sentence: Sentence) -> str:
    return "“" * (sentence.role == "quoted") + source_text(sentence)


def _in_passages(texts: list[str], headings: set[int], words: dict[str, set[str]]) -> Iterator[int]:
    passage, story, own = None, set[str](), set[str]()
    for number, text in enumerate(texts):
        line = Line(text, len(words[text] & story), len(words[text] & own - story) if own else None)
        if number in headings:
            passage = None if _APPENDIX.match(text) else passage
            text += "\n" + "".join(texts[number + 1 : number + 2])
        elif passage and passage.holds(line):
            own |= words[text]
            yield number
        else:
            passage, own = None, set()
            story |= words[text]
        if story:  # above the story, a heading is a headline or a menu
            passage = next((p for p in PASSAGES.values() if re.match(p.opens, text)), passage)


def _marks(texts: list[str], headings: set[int], points: list[int]) -> list[bool]:
    """Add the signs that come from a line's place in its article."""
    lines = [number for number in range(len(texts)) if number not in headings]
    for number, text in enumerate(texts[:-1]):  # a headline that asks was read as sentences
        if number in headings and len(text) < SHORT / 3:  # a menu, or a section
            continue
        if text[-1:] not in "?!？！" or len(text) > SHORT:
            break
        points[number] += ENOUGH
    is_top = True
    for number in lines:
        # The rest of a line that was cut at a mark inside it goes with it: 为何起火？[官方回应]
        text, follows = texts[number], number > 0 and points[number - 1] >= ENOUGH
        closes = len(re.findall("[)）]", text)) > len(re.findall("[(（]", text))
        goes_on = follows and len(text) <= SHORT and (closes or not ENDS_SENTENCE.search(text))
        after = texts[number + 1 : number + 2]
        if goes_on or (after and _is_caption(text, after[0], number + 1 in headings, is_top)):
            points[number] += ENOUGH
        is_top = is_top and points[number] >= ENOUGH
    marked = {number for number in lines if points[number] >= ENOUGH}
    for inwards in (lines, lines[::-1]):  # the top and the end move in past what is marked
        marked.update(takewhile(lambda number: points[number] + 1 >= ENOUGH, inwards))
    beside = {n for n in lines if points[n] + 1 == ENOUGH and marked & {n - 1, n + 1}}
    return [number in marked or number in beside for number in range(len(texts))]


def _is_headline(text: str) -> bool:
    return text.isascii() and not TENSED.search(text)


def _strays(line: Line) -> bool:
    """A gallery opens in the present tense, and goes on until a line returns to the story."""
    if line.in_passage is None:
        return not (line.in_story or _PAST.search(line.text))
    return line.in_story <= line.in_passage and not _REPORTED.search(line.text)


def _is_caption(text: str, after: str, is_apart: bool, is_top: bool) -> bool:
    """A credit or a signature follows it, or it describes a picture."""
    if re.match(SIGNATURE, after):
        return True
    credit = re.search(FORMS["credit"].pattern, after) if len(after) <= SHORT else None
    if credit and not _PROSE.search(after[: credit.start() + 1]):  # or it has a caption of its own
        return not is_apart or _is_headline(text)
    told = _QUOTATION.sub("“”", text)
    if TENSED.search(told) or (is_top and "“" in told):
        return False
    if not is_top:
        return bool(_DATED.search(told))  # as agencies write captions
    # A past day in the present tense, or a thing and its place with no verb at all
    return bool(
        _SCENE.search(told) or (_PLACED.match(told) and all(map(is_stop, _VERB.findall(told))))
    )
