"""Deletion rules for Chinese news prose. Each takes a sentence whose quotations are blanked out."""

import re
from collections.abc import Iterator

from crosssum.cluster import Deletion
from crosssum.language.chinese_clauses import (
    SPEAKS,
    clauses,
    has_predicate,
    is_complete,
    is_subject_of,
    opens_with_subject,
)
from crosssum.language.chinese_context import also_said, opening
from crosssum.language.chinese_modifiers import epithets, known_things, modifiers
from crosssum.language.chinese_times import inner_times, opening_time, weekdays

_SETTING = re.compile(
    r"(?:在[^，；：在]{1,22}?(?:声明中|会上|会议上|采访时|采访中|讲话中|演讲中|信中|报告中|仪式上)"
    rf"|对(?:记者|媒体|[^，；：对]{{1,8}}(?:社|电台|电视台|广播公司))们?)(?=(?:对[^，；：]{{2,9}})?{SPEAKS})"
)
_QUALIFIES = re.compile(
    r"如果|除非|前提|条件|只要|否则|假如|倘若|一旦|而是|直到|(?:^|，)(?:或|若|还是)"
)
_CANNOT_GO_FIRST = re.compile(
    r"但|却|不过|然而|可是|尽管|虽然|[是都均就才便]|而(?:实际|事实)|其实|以及"
)
_ASIDE = re.compile(r"其中|包括|相当于|约合|约为|约占|这是")


def spans(text: str) -> Iterator[Deletion]:
    text = re.sub(r",(?!\d)", "，", text)
    link = opening(text) or also_said(text)
    if link:
        yield link
    start = link.stop if link and link.start == 0 else 0
    for rule in (
        opening_time,
        inner_times,
        weekdays,
        _settings,
        modifiers,
        epithets,
        known_things,
        _insertions,
        _trailing_clauses,
    ):
        for span in rule(text[start:]):
            yield Deletion(span.start + start, span.stop + start, span.rule)


def _settings(text: str) -> Iterator[Deletion]:
    """部长[在新闻发布会上]说，… The speaker stays, so a claim stays a claim."""
    for match in _SETTING.finditer(text):
        if re.search(r"[^，；：正现存]$", text[: match.start()]):
            yield Deletion(*match.span(), "setting")


def _insertions(text: str) -> Iterator[Deletion]:
    """两座城市[——甲城和乙城——]停电。"""
    for match in re.finditer(r"——[^—]+——(?=\w)", text):
        if not _QUALIFIES.search(match[0]):
            yield Deletion(*match.span(), "parenthesis")


def _trailing_clauses(text: str) -> Iterator[Deletion]:
    """大桥已经关闭[，渡轮照常运行]。 What stays must be a sentence, and must not be qualified."""
    if re.search(rf"(?:{SPEAKS}|报道)[。！]?$", text):  # the source comes last
        return
    for clause in clauses(text)[1:]:
        head, tail = text[: clause.start], text[clause.start :]
        is_predicate = is_subject_of(head[clauses(head)[-1]], tail)
        qualifies = _QUALIFIES.search(re.split(f"并{SPEAKS}", tail)[0])  # then a new claim begins
        depends = _CANNOT_GO_FIRST.match(tail) and not _is_another_fact(head, tail)
        spells_out = tail.startswith("即") and re.search("一[项个种条][^，]{,6}，$", head)
        needed = is_predicate or qualifies or depends or spells_out
        first = tail[clauses(tail)[0]].strip()
        # Some writers part the items of a list with commas.
        is_clause = has_predicate(first) or _ASIDE.match(first) or len(first) > 10
        if is_complete(head) and is_clause and not needed:
            yield Deletion(clause.start, len(text), "trailing-clause")


def _is_another_fact(head: str, tail: str) -> bool:
    """Whether a clause with 但 tells of someone else, and takes nothing back."""
    contrast = re.match("但是?", tail)
    return bool(
        contrast
        and opens_with_subject(tail[contrast.end() :])
        and not re.search(f"{SPEAKS}|指控|报道|[不没未无尚仅只]|否认|驳|质疑|并非", head + tail)
    )
