"""The connectives that tie a Chinese sentence to the one before it."""

import re

from crosssum.cluster import Deletion
from crosssum.language.chinese import tag, tokens
from crosssum.language.chinese_clauses import SPEAKS, clauses

_CONNECTIVE = re.compile(
    r"(?:与此同时|同时|此外|另外|另一方面|然而|不过|但是|可是|因此|所以|于是|随后|事实上|实际上|尽管如此"
    r"|即便如此|相比之下|相反|总之|最后|例如|对此|为此|除此之外|更重要的是)，|但是|但(?!凡|愿)|然而|不过|而且"
)
_ALSO_SAID = re.compile(
    rf"(?<=\w\w)(?:还|也|则|又)(?={SPEAKS}|(?<=还)[^，没未在是有不给款清]{{2}}了)"
)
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
