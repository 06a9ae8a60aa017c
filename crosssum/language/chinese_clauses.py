"""Just enough Chinese grammar to tell a main clause from one that needs another."""

import re

from crosssum.language.chinese import tag, tokens
from crosssum.language.words import count_chars

SPEAKS = (
    r"(?:说|称|表示|指出|宣布|强调|警告|认为|写道|证实|透露|补充|承认|声称|坚称|重申|呼吁|敦促)"
)
PRONOUN = r"(?:[他她它我你]|其(?!他|实))"
HEDGES = re.compile(r"据[称信说]|疑似|涉嫌|所谓|可能|假|冒")

_FIRST_HALF = re.compile(
    r"虽然|虽说|尽管|如果|假如|倘若|若(?!干)|要是|一旦|只要|只有|除非|无论|不论|不管|即使|即便|哪怕|由于|因为"
    r"|鉴于|既然|不仅|不但|不只|一方面|与其|之所以|不是|并非|除了|为了|随着|每当|越.*越|既"
)
_SECOND_HALF = re.compile(r"但|却|仍|因此|所以|而且|而是")
_STARTS_DEPENDENT = re.compile(
    r"[在据为自从对除经继当受因就以由同跟与像如按到]|根据|关于|通过|作为|依据|截至|面对|针对|至于|相比|考虑到|包括"
    r"|加上|连同|凭借|伴随"
)
_ENDS_DEPENDENT = re.compile(
    rf"(?:[后时前中下上里内来间际外的是]|为由|方面|而言|来说|来看|的话|起|左右|之一|{SPEAKS}过?|道|显示|表明|发现"
    r"|估计|预计|预测|报告|报道|相信|担心|希望|决定|规定|要求|建议|指控|裁定|同意|意味着|获悉|介绍|提到|记者"
    r"|认定|判定|断定|确认|承诺|保证|声明|否认|抱怨|辩称|解释|回忆|披露|证明|怀疑|预料|觉得|得知|看到"
    r"|告诉[^，了]{1,16}|[\d号]日|\d[年月])(?:（□+）)?$"
)
# After a subject, these open a phrase that waits for the verb: 球队凭借一记点球，…
_COVERB = re.compile(
    r"凭借|(?<![原起病死基])因(?![此而素])|(?<![获表决票致式])通过(?!了)|为了|依靠|借助|本着"
)
_PREDICATE = re.compile(r"[已将会被正因于曾在也仍还]|可能|目前|如今")
_VERB_MARK = re.compile(r"[了已是被]|(?<![少中上大名老])将(?![军领士])|正在")
_FEWEST_CHARS = 12


def clauses(text: str) -> list[slice]:
    """The stretches between commas, semicolons and full stops, each with its closing mark."""
    found = [slice(*match.span()) for match in re.finditer(r"[^，；。]+[，；。]?", text)]
    return found or [slice(0, len(text))]


def clause_around(text: str, match: re.Match[str]) -> tuple[str, str]:
    """What stands before and after the match in its own clause."""
    before = re.split("[，；。]", text[: match.start()])[-1]
    return before, re.split("[，；。]", text[match.end() :])[0]


def opens_with_subject(clause: str) -> bool:
    if _STARTS_DEPENDENT.match(clause) or not clause:
        return False
    first = tokens(clause)[0]
    return tag(first)[0] in "njs" and not first[0].isdigit()


def is_complete(head: str) -> bool:
    """Whether a sentence could end after these clauses."""
    parts = [head[clause].strip("，；。 ") for clause in clauses(head)]
    if count_chars(head.replace("□", "x")) < _FEWEST_CHARS or "：" in parts[-1].rstrip("：“□”"):
        return False
    if head.endswith(("；", "。")):
        return "：" not in head
    pair = _FIRST_HALF.search(head)
    if pair and not _SECOND_HALF.search(head, pair.end()):
        return False
    last = parts[-1]
    if _STARTS_DEPENDENT.match(last) or _ENDS_DEPENDENT.search(last) or head.count("——") % 2:
        return False
    coverb = _COVERB.search(last)
    if coverb and not re.search("[而了被]|受到|遭", last[coverb.end() :]):
        return False
    return has_predicate(last)


def ends_in_a_noun_phrase(clause: str) -> bool:
    """Whether every verb may only describe the last noun, as in 被困在井下的12名矿工."""
    _, particle, rest = clause.rpartition("的")
    if not particle or _VERB_MARK.search(rest):
        return False
    words = tokens(rest.rstrip("，；。"))
    return len(words) == 1 or not _has_verb(words)  # right after 的, a verb serves as a noun


def is_subject_of(clause: str, following: str) -> bool:
    """Whether the comma only parts a long subject from its verb: 加入联盟，将带来投资。"""
    if not _PREDICATE.match(following):
        return False
    is_an_action = following[0] in "将会" and tag(tokens(clause)[0]) == "v"
    return is_an_action or ends_in_a_noun_phrase(clause)


def has_predicate(clause: str) -> bool:
    if not ends_in_a_noun_phrase(clause):
        return bool(_VERB_MARK.search(clause)) or _has_verb(tokens(clause))
    return bool(re.search(f"[了是]|^{SPEAKS}", clause)) or (
        opens_with_subject(clause) and _has_verb(tokens(clause)[:6])
    )


def is_statement(text: str) -> bool:
    """False for a caption or a list's item, in which no clause could be the main one."""
    parts = [text[clause].rstrip("，；。！") for clause in clauses(text)]
    main = [part for part in parts if not re.search("[后时]$|^来自", part)]
    # A long clause nearly always has a verb, even if the dictionary lists it as a noun.
    return any(has_predicate(part) or count_chars(part) > 24 for part in main)


def _has_verb(words: list[str]) -> bool:
    return any(tag(word) == "v" for word in words)
