"""Page furniture: the captions, credits, notices and reference lists that come with an article.

Each sign gives a line points. Only a form that news never has, such as a photo credit, is enough
by itself: a lead may recur, a story may be about cookies, and a last sentence may stray.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from crosssum.cluster import Document, Sentence
from crosssum.news import chinese
from crosssum.news.english import QUOTES, TENSED
from crosssum.news.figures import source_text
from crosssum.text import english
from crosssum.text.dates import FULL_DATE, MONTH
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.words import content_words

STRANGE = 0.2  # of a line's content words are in the story, at most
SHORT = 70  # characters: a credit, or a piece of a headline

REFERENCES = re.compile(  # 7. References and notes
    r"[\W\dIVX]*(?:(?:notes and )?references?(?: list| and notes)?|bibliography|\w+ cited|sources"
    r"|further reading|[参參] ?考 ?(?:文 ?[献獻]|[资資]料))\W*",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"(?:\w\W+)?(?:Appendi|APPENDI|附录)")  # A. Appendix
_TEASERS = re.compile(  # Related stories   Most read   猜你喜欢
    r"\W*(?:(?:related|recommended|trending|more from|most (?:read|popular)|you m\w+ also)[\w ]{,20}"
    r"|(?:相关|延伸|推荐|热门)\w\w|猜你喜欢)\W*",
    re.IGNORECASE,
)
_HAN = re.compile("[一-鿿]")
_PROSE = re.compile(r"，|。.|(?:\b[a-z]+ ){2}")  # a clause, or two small words in a row


def find_furniture(documents: Sequence[Document]) -> list[bool]:
    """For each sentence of the articles, in one row. It is judged in English if it has any."""
    articles = [list(map(_text, document.sentences)) for document in documents]
    recurring = Counter(text for texts in articles for text in set(texts))
    worded = {text: wording_points(text) for text in recurring}
    words = {text: content_words(text, "zh" if _HAN.search(text) else "en") for text in recurring}
    story = Counter(word for text in recurring if worded[text] < 2 for word in words[text])

    def points(text: str) -> int:
        own = worded[text] < 2  # its own words are among the story's
        is_strange = sum(story[word] > own for word in words[text]) <= STRANGE * len(words[text])
        recurs = recurring[text] > 1
        return worded[text] + (3 if is_strange and recurs else is_strange or recurs)

    return [
        mark
        for document, texts in zip(documents, articles, strict=True)
        for mark in _marks(document.sentences, texts, list(map(points, texts)))
    ]


def _text(sentence: Sentence) -> str:
    text = source_text(sentence)
    return "“" + text if sentence.role == "quoted" else text


def _marks(sentences: Sequence[Sentence], texts: list[str], points: list[int]) -> list[bool]:
    """Add the signs that come from a line's place in its article."""
    lines = [n for n, sentence in enumerate(sentences) if sentence.role != "heading"]
    for number in _listed(sentences, texts):
        points[number] += ENOUGH
    for number, text in enumerate(texts[:-1]):  # a headline that asks was read as sentences
        if sentences[number].role == "heading" and len(text) < SHORT / 3:  # a menu, or a section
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
        if goes_on or (number + 1 < len(texts) and _is_caption(sentences, texts, number, is_top)):
            points[number] += ENOUGH
        is_top = is_top and points[number] >= ENOUGH
    marked = {number for number in lines if points[number] >= ENOUGH}
    for inwards in (lines, lines[::-1]):  # the top and the end move in past what is marked
        for number in inwards:
            if points[number] + 1 < ENOUGH:
                break
            marked.add(number)
    beside = {n for n in lines if points[n] + 1 == ENOUGH and marked & {n - 1, n + 1}}
    return [number in marked or number in beside for number in range(len(sentences))]


def _listed(sentences: Sequence[Sentence], texts: list[str]) -> Iterator[int]:
    """The lines of a list of references, and of a list of other stories' headlines."""
    in_references = in_teasers = has_begun = False
    for number, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        if sentence.role == "heading":
            opens = has_begun and bool(REFERENCES.fullmatch(text))
            in_references = opens or (in_references and not _APPENDIX.match(text))
            in_teasers = in_teasers or bool(_TEASERS.fullmatch(text))
        else:
            in_teasers = in_teasers and (text[-1:] in "?!？！" or _is_headline(text))
            has_begun = True
            if in_references or in_teasers:
                yield number


def _is_headline(text: str) -> bool:
    return text.isascii() and not TENSED.search(text)


def _is_caption(sentences: Sequence[Sentence], texts: list[str], number: int, is_top: bool) -> bool:
    """A credit in the same paragraph follows it, or it describes a picture."""
    text, after = texts[number], texts[number + 1]
    credit = CREDIT.search(after) if len(after) <= SHORT else None
    if credit and not _PROSE.search(after[: credit.start() + 1]):  # or it has a caption of its own
        return sentences[number + 1].role != "heading" or _is_headline(text)
    told = _QUOTATION.sub("“”", text)
    if is_top:
        return _describes_a_picture(told)
    return not TENSED.search(told) and bool(_DATED.search(told))  # as agencies write captions


# What a line's own wording shows of whether it belongs to the page or to the story.

ENOUGH = 4  # points
LONGEST = 400  # in characters. A longer sentence is prose.

# Each pattern has an English half and a Chinese half, and is tried outside quotations.

# (AP Photo/J. Doe)   Photograph: J. Doe   J. Doe/Getty Images   新华社记者 李四 摄
CREDIT = re.compile(
    r"(?:^|[(\[|]|\. )(?:[A-Z]\w+ ){,2}(?i:photo(?:graph)?s?|images?|pictures?|illustration|credit)"
    r"(?: credit)?(?: ?[:/]| by [A-Z]| courtesy\b|[)\]]\W*$)|(?:^|\()(?:REUTERS|Reuters|AFP|EPA|AP)/[A-Z]"
    r"|(?:/ ?|via )(?:Getty|AP|AFP|Reuters|EPA|PA|Bloomberg|\w+ Images)\b[\w ]{,12}\W*$"
    r"|(?:[ /]摄影?|记者\w{2,4}摄|(?<!提)供图|/图)\W*$|(?:^|[（( ])(?:摄影|图片?(?:来源)?)[：:/|]"
)
# Read more: …   Reporting by J. Doe   Figure 2: …   责任编辑：李四   图为…
_LABEL = re.compile(
    r"^\W*(?:(?i:(?:read|see) (?:more|also|next)|also read|related(?: \w+)?|more|watch|video|sources?"
    r"|tags|disclaimer|disclosure|correction|(?:editor['’]s )?note|caption|pictured|above|file(?: photo)?"
    r"|sponsored|advertisement|fig(?:ure|\.) \d+) ?(?:[:|]|[—–-] )"
    r"|(?:(?:Additional r|R)eporting|Writing|Written|Edit(?:ing|ed)|Compiled|Sponsored) by [A-Z](?!.*, (?:the|it|an?) )"
    r"|By (?:[A-Z][\w.'’-]+ ){1,2}[A-Z][\w'’-]+(?: and [A-Z].{,30})?"
    r"[,|] ?[\w ]{,30}(?i:writer|reporter|correspondent|editor|press|news)\W*$"
    r"|(?:原标题|原题|来源|出处|作者|[责任值班本文]*编辑|责编|校对|审核|监制|记者|通讯员|文|\w{,4}声明"
    r"|风险提示|(?:相关|延伸|推荐)\w\w|编者按)[：:/|丨】]|[上下左右]?图为|图\d+[ ：:]|资料图|完\W*$)"
    r"|^[▲△↑]|[（(](?:资料|示意)(?:图片?|照片)[）)]\W*$"
    r"|\b(?:[Ii]n this [\w ,.]{,30}(?:photo|image)|contributed (?:reporting|to this (?:report|story|article)))\b"
)
# © 2031 The Bugle   All rights reserved.   版权所有
_RIGHTS = re.compile(
    r"©|^\W*Copyright (?:\(c\) ?)?(?:\d{4}|by |[A-Z])|(?i:all rights reserved)|版权所有(?![人者权])"
    r"|(?:不得|禁止|严禁|谢绝)\w{,6}转载|如[有涉]\w?侵权"
)
# 8(4):57-68   Doe, J. (2010)   doi:10.1000/1   [J].
_CITATION = re.compile(
    r"\d ?\(\d+\)[:,：] ?\d+[-–]\d|\bpp\. ?\d+[-–]\d|\bdoi(?::|\.org)|\bISBN\b|\[[JMCDN]\]|\barXiv:"
    r"|^(?:\[\d+\] )?[A-Z][\w-]+, (?:[A-Z]\. ?)+(?:,? (?:&|et al)|.{,80}\(\d{4}\w?\))"
)
# this article   our readers   本网
_ITSELF = re.compile(
    r"\b(?:this (?:web ?)?(?:story|article|material|content|site|page|video|post|column)"
    r"|our (?:\w+ ){,2}(?:site|website|app|journalism|readers|newsroom|coverage|partners|terms)"
    r"|(?:views|opinions) expressed|(?:story|reading|continues) below|(?:follow|like|support) us)\b"
    r"|\w@\w+\.\w|(?<![日基根资成版文样脚])本(?:文(?![化件物明])|网|站|平台|号|栏目|稿)|小编|仅供参考",
    re.IGNORECASE,
)
# newsletter   cookies   公众号
_WEB = re.compile(
    r"\b(?:newsletters?|cookies?|inbox|browser|javascript|subscri\w+|advertisement|ad.?blocker"
    r"|privacy policy|affiliate|(?<!must )(?<!to )(?<!can )sign up|click here|on (?:facebook|twitter|instagram))\b| @\w"
    r"|公众号|二维码|扫码|客户端|转载|订阅|点赞|浏览器|原文|评论区|朋友圈|APP\b",
    re.IGNORECASE,
)
# Sign up …   your inbox   请注明
_READER = re.compile(
    r"^\W*(?:Please|Sign (?:up|in)|Subscribe|Click|Tap|Follow|Share|Read|Watch|Listen|Download|Get|Join"
    r"|Register|Log in|Support|Donate|Contact|Email|Send|Visit|Enable|Accept|Become|Scroll|Stay|Don['’]t)"
    r"\b(?! (?:prices?|for|of|was|is|has)\b)|\b(?:[Yy]ou|[Yy]our|please)\b"
    r"|[你您]|(?:^|[，、]|[敬详转载情])请|^\W*(?:欢迎|关注|点击|扫描|扫码|长按|下载|分享|打开|更多)"
)
_PUBLISHER = re.compile(r"\b(?:[Ww]e|[Oo]ur|us)\b|我们")
_REPORTED = re.compile(rf"\b{QUOTES}\b|{chinese.QUOTES}")
# may not be copied   does not reflect   未经授权   不构成
_TERMS = re.compile(
    r"\b(?:may|must|does|do|should|is) not (?:be|necessarily|constitute|reflect|represent|support|intended)\b"
    r"|\bNo part of\b|\b(?:permission|consent|liab\w+|purposes only|a commission|author['’]s)\b"
    r"|\b(?:is|was) (?:first |originally )?(?:published|updated|corrected|generated)|\bbeen (?:updated|corrected)"
    r"|\bcan be reached\b|\buses cookies\b|\boriginally appeared\b|\b[Ss]tory continues\b|\badvice\b"
    r"|未经|授权|不得|禁止|侵权|不代表|不构成|不承担|概不|自担|仅代表|作者|出处|版权"
)

# People who are quoted may say "you" and "our website".
_QUOTATION = re.compile(r'[“「][^”」]*[”」]?|^[^“"]*”|"[^"]*"|^[^"]*\S"(?!\w)|".*')
# on 4 March 2031   on Tuesday   in 2029   (left)
_SCENE = re.compile(
    rf"\b(?:on \w+day|(?:on|in) (?:{FULL_DATE.pattern}|(?:{MONTH} )?(?:19|20)\d\d))\b"
    rf"|\w+day, {MONTH} \d|[,(] ?(?:left|right|cent(?:er|re)|pictured)[,)]"
)
_DATED = re.compile(rf"(?:\bon|day,) (?={MONTH})(?:{FULL_DATE.pattern})")  # Tuesday, March 4, 2031
_PLACING = frozenset({"at", "in", "on", "of", "near", "outside", "inside", "during", "after"})


def wording_points(text: str) -> int:
    if len(text) > LONGEST:
        return 0
    told = _QUOTATION.sub("“”", text)
    if any(form.search(told) for form in (CREDIT, _LABEL, _RIGHTS, _CITATION)):
        return ENOUGH
    if _REPORTED.search(told):
        return 0
    itself, web, terms = (bool(sign.search(told)) for sign in (_ITSELF, _WEB, _TERMS))
    addresses = bool(_READER.search(told) or (web and _PUBLISHER.search(told)))
    return 2 * (itself or web) + 2 * addresses + (2 * terms if itself else terms and not web)


def _describes_a_picture(text: str) -> bool:
    """A past day in the present tense, or a thing and its place with no verb at all."""
    if TENSED.search(text) or "“" in text:
        return False
    words = re.findall(r"[\w'’-]+", text)
    # A verb in the present shows by its s, or stands between a noun and its object.
    has_verb = any(
        word.islower()
        and not english.is_stop(word)
        and not word.endswith("ing")
        and (after in ("a", "an", "the", "to") or (word.endswith("s") and bool(after)))
        for word, after in zip(words, [*words[1:], ""], strict=False)
    )
    return bool(_SCENE.search(text)) or (not has_verb and not _PLACING.isdisjoint(words[1:4]))
