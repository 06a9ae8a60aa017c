"""Sentence splitting: sentencex for English, with the repairs that news text needs."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import sentencex

from crosssum.cluster import Language, Role
from crosssum.settings import Unit
from crosssum.text.dates import AGENCY_MONTH
from crosssum.text.joins import TITLE, true_ends
from crosssum.text.lines import ENDS_SENTENCE, HEADING_MARK, is_date_or_byline, paragraphs
from crosssum.text.words import count_chars, is_word, tokens

# In characters. Past the first, any likely boundary is taken; past the second, any at all.
_LONG = {"en": 380, "zh": 130}  # about 60 words
_TOO_LONG = {"en": 700, "zh": 260}

_DATELINE = re.compile(
    r"(?!FILE\b)(?:[A-Z][A-Z.'’-]+ ?){1,4}(?:, [A-Z][\w.]+(?: [\w.]+){0,2}){0,2} ?(?:\(\w[\w ]*\) ?)?"
    r"(?:(?<=[A-Z]{3})—|(?<=[ )])[—–-]+) ?(?=[\"“A-Z\d])"
    r"|(?:[A-Z][\w.]+,? (?:\d\d? )?){,4}\([A-Z][\w ]{1,20}\) ?[—–-]+ ?(?=[\"“A-Z\d])"  # Oslo (AP) —
    r"|[^，。]{2,14}\d+月\d+日(?:[电電讯訊]|消息)(?: ?[（(][^）)]{1,30}[）)] ?|[ ：，])"  # 新华社北京3月4日电
    r"|[■□●◆]? ?\w{1,10}(?:[报報网網社][讯訊电電]|消息(?= ?[（(]))(?: ?[（(][^）)]{1,30}[）)] ?|[ ：])"  # 本报讯
    r"|(?:\w{1,12}[讯訊电電] ?)?[（(][^）)]{,8}(?:[记記]者|通[讯訊][员員])[^）)]{1,24}[）)] ?"  # （记者 李四）
    r"|[【\[][^】\]]{,20}(?:[报報][道導]|[记記]者|[讯訊电電](?=[】\]]))[^】\]]{,20}[】\]] ?"  # 【某网报道】
    r"|[^。]{2,12}[（(]\w{1,4}社[）)] ?[—–-]+ ?"
)
_ENCLOSERS = str.maketrans(dict.fromkeys('"“”‘’()[]', " "))
_CLOSERS = re.compile(r"""["”’')\]]*\s*""")
# Without capitals, any stop ends a sentence unless it shortens a word.
_SMALL_END = re.compile(r"""(?<=[\w%”")]) ?[.!?](?: ?[”’)\]]|"| "(?! ?\w))*+ (?![.,;])""")
_SHORTENED = re.compile(rf"\b(?:[A-Z]|Sen|St|Jr|Sr|Inc|Corp|Co|Ltd|Etc|{AGENCY_MONTH})\.$")  # jan .
_SHORT_NAME = r"\b([A-Z]\w{1,20} [A-Z][a-z]{1,3})"  # Ana Sen
_FOOTNOTES = re.compile(  # May.[2][3]   ferry[4]   May.[citation needed]   May.²
    r"""(?:(?<=[.,;!?”"。，；！？一-鿿])|(?<=[a-z]{3})(?=\[\d))"""
    r"(?:\[(?:(?:note |注 ?)?\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z](?=\](?!\w))|\w+ needed)\])+"
    r"|(?<=[a-z][.,])[⁰¹²³⁴-⁹]+"
)
_CLOSED = r"[”’」』）)\"]*+(?![，、；,。．！？的）)])\s*"
_CHINESE_END = re.compile(
    rf"[。｡！？!?]+{_CLOSED}"
    # 到处是树枝、沙袋……市政府决定… But not 我……我不知道, nor 沙袋……等
    rf"|(?<=[\w、]{{5}})(?:[…⋯]{{2,}}+|\.{{6}})(?![等都和及并而]|[这這]些|\w{{,3}}[。！？…]){_CLOSED}"
)
_DOT = re.compile(rf"(?<=[一-鿿%％）)》”])[．.](?!\.|[a-z]){_CLOSED}")  # 大桥封闭．河水上涨．

# An editor's note and a post from a social network are not the reporter's. Each stays in one piece,
# since only its first or last words show what it is.
LONGEST_ASIDE = 400  # characters
EDITORS_NOTE = (
    r"(?i:^\W*(?:(?:correct(?:ion|ed)|clarification|editor['’]?s['’]? note)s?(?:[, (][\w ,.()]{,20}\d\)?)?"
    r" ?(?:[:.]|[—–-] )|(?:更正|勘[误誤]|[编編]者[按注])(?:[声说]明|启事)?[：:】])"
    r"|^\W*(?:[^.]{,40}[:,] |in )?(?:an? (?:earlier|previous)|the original(?= version of this))"
    r" version of (?:this (?:report|post)|th\w+ (?:article|story))"
    r"|^\W*This (?:article|story|report) (?:was|has been) (?:amended|corrected|updated)"
    r"|^\W*本(?:文|报道?)(?:此前|先前|早前|较早|的?早期版本))|^\W*CORRECTS "
)
SIGNATURE = r"(?:> )?[—–-] ?[^—–@]{1,50}[(（]@[\w.]+[)）][\w ,:.]{,40}$"  # — Ana (@ana) May 9, 2031
POST = rf"{SIGNATURE}|^@\w+ ?[:：]|\bpic\.twitter\.com/"
_ASIDE = re.compile(f"{EDITORS_NOTE}|{POST}")


def split_text(text: str, language: Language) -> list[tuple[str, Role]]:
    """An article's sentences, each with its role."""
    found = []
    for part, after in pairwise([*paragraphs(text, language), ""]):
        found += split_paragraph(part, language, is_post=bool(re.match(SIGNATURE, after)))
    return found


def text_size(text: str, language: Language, unit: Unit) -> int:
    """As a budget counts it."""
    if unit == "sentences":
        return len(split_text(text, language))
    if unit == "chars":
        return count_chars(text)
    return len(text.split()) if language == "en" else sum(map(is_word, tokens(text, language)))


def split_paragraph(text: str, language: Language, is_post: bool = False) -> list[tuple[str, Role]]:
    if text.endswith(HEADING_MARK) or is_date_or_byline(text):
        return [(text.removesuffix(HEADING_MARK), "heading")]
    text = _FOOTNOTES.sub("", text)
    if len(text) <= LONGEST_ASIDE and (is_post or _ASIDE.search(text)):
        return [(text, "body" if ENDS_SENTENCE.search(text) else "heading")]
    found: list[tuple[str, Role]] = []
    if dateline := _DATELINE.match(text[:100]):
        found.append((dateline[0].strip(), "heading"))
        text = text[dateline.end() :]
    cuts = _english_cuts(text) if language == "en" else _chinese_cuts(text)
    parts = [part for whole in _cut(text, cuts) for part in _shorten(whole, language)]
    if len(parts) == 1 and not ENDS_SENTENCE.search(text[-9:]):
        return [*found, (parts[0], "heading")]
    return found + list(zip(parts, _roles(parts), strict=True))


def _english_cuts(text: str) -> Iterator[int]:
    if re.sub("-[LR][RS]B-|UNK", "", text).islower():  # as data sets give it
        for mark in _SMALL_END.finditer(text):
            word = text[max(mark.start() - 8, 0) : mark.start()].title() + mark[0].strip()
            if not (re.search(f"{TITLE}$", word) or _SHORTENED.search(word)):
                yield mark.end()
        return
    # sentencex never splits inside quotation marks or brackets, so it is not shown any.
    bare = re.sub(r"(?<=\w)’(?=\w)", "'", text).translate(_ENCLOSERS)
    bare = re.sub(r"(?<!\w)'|'(?!\w)", " ", bare)
    segments, cuts = sentencex.segment("en", bare), set()
    for segment, end in zip(segments, accumulate(map(len, segments)), strict=True):
        stop = end - len(segment) + len(segment.rstrip())
        cut = next(_CLOSERS.finditer(text, stop)).end()
        if text[cut - 1] == '"' and text.count('"', 0, cut) % 2 and text[cut : cut + 1].isalnum():
            cut -= 1  # shelters."We are safe
        cuts.add(cut)
    yield from true_ends(text, cuts, "en")
    # A name may end like an abbreviation. It is none if the text also has it without a stop.
    names = set(re.findall(rf"{_SHORT_NAME}(?=[,'’]| [a-z])", text))
    stops = re.finditer(rf'{_SHORT_NAME}\. (?=[A-Z“"])', text)
    yield from (stop.end() for stop in stops if stop[1] in names)


def _chinese_cuts(text: str) -> Iterator[int]:
    # Beside proper full stops, a dot divides a foreign name: 约翰．史密斯
    has_dots = "。" not in text and ENDS_SENTENCE.search(text[-9:])
    cuts = {*_ends(_CHINESE_END, text), *(_ends(_DOT, text) if has_dots else ())}
    yield from true_ends(text, cuts, "zh")


def _ends(pattern: re.Pattern[str] | str, text: str) -> Iterator[int]:
    return (match.end() for match in re.finditer(pattern, text))


def _cut(text: str, cuts: Iterator[int]) -> list[str]:
    parts = (text[start:end].strip() for start, end in pairwise([0, *sorted(cuts), len(text)]))
    return [part for part in parts if is_word(part)]


def _shorten(text: str, language: Language) -> Iterator[str]:
    """Cut up a sentence that runs on, at the best boundary there is."""
    if len(text) <= _LONG[language]:
        yield text
        return
    most = _TOO_LONG[language]
    for part in _cut(text, _ends(r"""(?<=[a-z]{4})[.!?]["”]? |; |；""", text)):
        start = 0
        while len(part) - start > most:
            window = part[start : start + most]
            end = max(_ends(r", |，", window), default=0) or window.rfind(" ") + 1 or most
            yield window[:end].strip()
            start += end
        yield part[start:].strip()


def _roles(sentences: list[str]) -> list[Role]:
    """Mark the sentences that start inside a quotation. One that never closes is ignored."""
    roles: list[Role] = ["body"] * len(sentences)
    opened_in = None
    for index, sentence in enumerate(sentences):
        for mark in re.finditer(r"""([“「]|(?<![^\s(])"(?=\S))|["”」]""", sentence):
            if mark[1]:
                opened_in = index
            elif opened_in is not None:
                roles[opened_in + 1 : index + 1] = ["quoted"] * (index - opened_in)
                opened_in = None
    return roles
