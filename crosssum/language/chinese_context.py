"""How a Chinese sentence depends on the ones before it: by a connective, or by pointing back."""

import re

from crosssum.cluster import Deletion
from crosssum.language.chinese import tag, tokens
from crosssum.language.chinese_clauses import PRONOUN, SPEAKS, clauses

_CONNECTIVE = re.compile(
    r"(?:与此同时|同时|此外|另外|另一方面|然而|不过|但是|可是|因此|所以|于是|随后|事实上|实际上|尽管如此"
    r"|即便如此|相比之下|相反|总之|最后|例如|对此|为此|除此之外|更重要的是)，|但是|但(?!凡|愿)|然而|不过|而且"
)
_ALSO_SAID = re.compile(
    rf"(?<=\w\w)(?:还|也|则|又)(?={SPEAKS}|(?<=还)[^，没未在是有不给款清]{{2}}了)"
)
_LEANS_BACK = re.compile(
    rf"{PRONOUN}|其[他余]|该|那|上述|[前后]者|两[人者]|双方|对方|另[一有外]|而|并|也|还有|否则|的"
    r"|此(?!次|前)|这(?![场次起架艘])|随后|之后|后来|又|最初被|据说|声明|照片|图[中为]|视频中|即(?![使便将日])"
    r"|第[一二三][张段份个](?:是|则)|根据(?:协议|计划|声明|报告)，|一[名位]发言人"
    r"|第[二三]次|大?约?\d+(?:分钟|小时|天)后"
)
# Anywhere in the first clause, these point outside the sentence. 这场台风 names its own referent.
_POINTS_BACK = re.compile(
    r"(?<![应活])该(?!国|地区)|这(?![场次起架艘])|此[事举人]|对此|上述|那里|[前后]者|另一|补充[说道]"
    r"|当时|又发生|另行"
)
_NAME_TAGS = ("ns", "nr", "nt", "nz", "s")
_FIRST_PERSON = re.compile(r"[我你](?!国|军|方)")
_DATELINE = re.compile(
    r"\d+年\d+月\d+日，?星期. +|\w{2,16}(?<![停断供发])[电讯]——|(?P<place>\w{2,10})——(?!.*——)"
)


def opening(text: str) -> Deletion | None:
    """The connective or dateline that the sentence starts with."""
    dateline = _DATELINE.match(text)
    if dateline and all(tag(word) in ("ns", "nr") for word in tokens(dateline["place"] or "")):
        return Deletion(0, dateline.end(), "dateline")
    connective = _CONNECTIVE.match(text)
    return Deletion(0, connective.end(), "connective") if connective else None


def also_said(text: str) -> Deletion | None:
    """部长[还]表示，… follows a statement that the summary may not have."""
    also = _ALSO_SAID.search(text, 0, clauses(text)[0].stop)
    return Deletion(*also.span(), "connective") if also else None


def leans_back(text: str) -> bool:
    """Whether the sentence points at something that an earlier one said."""
    if start := opening(text):
        text = text[start.stop :]
    first, second, *_ = *(text[clause] for clause in clauses(text)), ""
    if _LEANS_BACK.match(first) or _FIRST_PERSON.search(text):
        return True
    if re.search(rf"{SPEAKS}：", first):  # a bare quotation answers a question that is not here
        return True
    only_names_a_source = re.search(rf"(?:{SPEAKS}|报道)，$", first) and len(first) < 25
    if _POINTS_BACK.search(first + second if only_names_a_source else first):
        return True
    place = re.search("该国|该地区", first)
    if place and not any(tag(word) in _NAME_TAGS for word in tokens(first[: place.start()])):
        return True
    pronoun = re.search(r"(?<![其吉])[他她它]", first + second)
    before = (first + second)[: pronoun.start()] if pronoun else ""
    return bool(pronoun) and not any(tag(word)[0] in "nj" for word in tokens(before))
