"""Deletion rules for English news prose. Each takes a sentence whose quotations are blanked out."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion

_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_SAID = r"(?:said|says?|reported|announced|told|added|warned|according)"
_TEXT = r"(?:[^,;:—]|(?<=\d)[,:](?=\d))"  # up to the next comma, which 1,200 does not have
_SOURCE = rf"(?:according to [^,]+|[\w .'’-]+ {_SAID}(?: {_WEEKDAY})?)\.$"

_CONNECTIVE = re.compile(
    r"(?:However|Meanwhile|Moreover|Furthermore|Nevertheless|Nonetheless|Still|Also|Instead|Indeed"
    r"|In addition|In fact|At the same time|As a result|For example|Separately), "
    r"|(?:But|And|Yet),? "
)
_OPENING = re.compile(
    rf"(?:On|In|At|Earlier|Later|Last|Early|Late|During|After|Today|Yesterday)\b{_TEXT}{{0,45}}, "
    r"(?!\d{4}|(?:he|she|it|they|and|but|wh\w+|\w+ing)\b)"
)
# A hedge; or a year, without which an old event reads as today's news.
_NEEDS_OPENING = re.compile(r"\b(?:case|event|theory|view|opinion|least|best|\d{4}s?|years?)\b")
_DAY = re.compile(
    rf"(?<=\w )(?:on |late |early |last )?{_WEEKDAY}(?: (?:morning|afternoon|evening|night))?"
    r"(?= (?!and |or |to \w+day|through )\w|\.$|, \D)(?!, [A-Z]\w+\.? \d)"
)
_NEEDS_DAY = re.compile(
    r"\b(?:by|until|till|since|from|to|for|of|than|before|after|through|and|or|is|was|next|this"
    r"|every|a|the|between|as|on|due|set|scheduled|[A-Z]\w+ly|Black|Good|Easter) $"
)
_APPOSITIVE = re.compile(
    rf"(?<=[a-z], )(?:\d\d?|(?:a|an|the|one of|his|her|its) {_TEXT}{{3,90}}), (?!and |or )"
)
_RELATIVE = re.compile(rf"(?<=, )(?:which|who|whose|where|including) {_TEXT}+(?:, |\.$)")
_PARTICIPLE = re.compile(
    r"(?<=, )(?!according|during|\w*thing|depending|assuming|pending|barring|providing|excluding)"
    r"[a-z]{2,}ing .+\.$"
)
_COORDINATE = re.compile(r"(?<=, )(?:and|while|with|as|after) .+\.$")
_DASHES = re.compile(r"(?<=— )[^—]+ — ")
_FINITE = re.compile(
    rf"\b(?:{_SAID}|[a-z]{{2,}}ed|is|are|was|were|has|have|had|will|would|can|could|may|won|took"
    r"|left|met|made|began|hit|struck|led|fell|rose|gave|came|went|held|lost|found|became)\b"
)
_DEPENDENT = re.compile(
    r"(?:If|When|While|Although|Though|Because|Since|After|Before|As|Unless|Despite|With|In|On|At"
    r"|For|Under|\w+ing|\w+ed)\b"
)


def spans(text: str) -> Iterator[Deletion]:
    opening = _CONNECTIVE.match(text)
    start = opening.end() if opening else 0
    if opening:
        yield Deletion(0, start, "connective")
    for rule in (_opening_adverbial, _weekdays, _insertions, _trailing_clauses):
        for span in rule(text[start:]):
            yield Deletion(span.start + start, span.stop + start, span.rule)


def _opening_adverbial(text: str) -> Iterator[Deletion]:
    """[Earlier this week,] the dam was inspected."""
    opening = _OPENING.match(text)
    if opening and not _NEEDS_OPENING.search(opening[0]):
        main = re.split(r", ", text[opening.end() :])[0]
        if _FINITE.search(main) and not re.search(r"\bw(?:ill|ould)\b", main):
            yield Deletion(0, opening.end(), "opening-time")


def _weekdays(text: str) -> Iterator[Deletion]:
    """The mayor resigned [on Friday]."""
    for match in _DAY.finditer(text):
        before = text[: match.start()]
        limits_a_negation = re.search(r"(?:\b(?:not?|never)|n['’]t) [^,]*$", before)
        takes_an_earlier_day = re.search(_WEEKDAY, before)
        if not (_NEEDS_DAY.search(before) or limits_a_negation or takes_an_earlier_day):
            yield Deletion(*match.span(), "weekday")


def _insertions(text: str) -> Iterator[Deletion]:
    """Ana Reyes, [the mayor,] resigned. The dam, [which is old,] held."""
    for match in _APPOSITIVE.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        after_a_name = re.search(r"[A-Z][\w'’-]+, $", before) and before.count(", ") == 1
        subject_only = not _DEPENDENT.match(before) and not re.search(rf"\b{_SAID}, $", match[0])
        if after_a_name and subject_only and _FINITE.search(" ".join(after.split()[:3])):
            yield Deletion(*match.span(), "appositive")
    for match in _RELATIVE.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        if after:  # a comma in a list does not end the clause; the sentence's own verb does
            resumes = not _FINITE.search(before) and _FINITE.search(" ".join(after.split()[:2]))
            ends_here = bool(resumes or re.fullmatch(_SOURCE, after))
        else:
            ends_here = _is_complete(before)
        if ends_here:
            yield Deletion(*match.span(), "relative-clause")
    for match in _DASHES.finditer(text):
        yield Deletion(*match.span(), "parenthesis")


def _trailing_clauses(text: str) -> Iterator[Deletion]:
    """The river rose, [flooding two towns]. A source that is named last stays."""
    source = re.search(f", {_SOURCE}", text)
    end = source.start() + 2 if source else len(text)
    for pattern in (_PARTICIPLE, _COORDINATE):
        if (match := pattern.search(text)) and match.start() < end:
            head, tail = text[: match.start()], text[match.start() : end]
            in_a_list = tail.startswith("and") and not _FINITE.search(tail)
            hides_the_verb = re.search(rf", (?:{_SAID}|\w+ed|is|was|has)\b|\bunless\b", tail)
            if _is_complete(head) and not in_a_list and not hides_the_verb:
                yield Deletion(match.start(), end, "trailing-clause")


def _is_complete(head: str) -> bool:
    parts = head.rstrip(", ").split(", ")
    main = " ".join(parts[1:] if _DEPENDENT.match(head) else parts)
    main = re.sub(r"\b(?:who|which)\b.*", "", main)
    return (
        bool(_FINITE.search(main))
        and len(main.split()) >= 5
        and not re.search(rf"\b(?:{_SAID}|that)$", main)
    )
