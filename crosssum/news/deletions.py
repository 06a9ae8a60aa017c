"""Which spans of a sentence may be dropped.

Rules propose spans, and one test for each language decides: whichever of them go, the rest must
show a subject and a main verb, and still tell its news. In doubt the sentence stays whole: a missed
deletion costs a few characters, and a wrong one misleads.
"""

import re
from collections.abc import Callable
from functools import cache

from crosssum.cluster import Deletion, Language, Sentence
from crosssum.news import chinese, english
from crosssum.text.chinese import simplified
from crosssum.text.cutting import counterpart, in_tokens
from crosssum.text.words import tokens

_FEWEST_TOKENS = 10
MOST_SPANS = 6  # a sentence has up to 2^6 versions

ALL_RULES = (*english.RULES, *english.FINE_RULES, *chinese.ALL_RULES)
# Baseline(ENcomp) names its spans "english-rule".
ALWAYS_DROPPED = {rule.name for rule in ALL_RULES if rule.goes == "always"} | {"english-rule"}
ONLY_IF_SAID = {rule.name for rule in ALL_RULES if rule.goes == "once said"}
_INNER = ONLY_IF_SAID | {"weekday", "time", "trailing-clause"}

# “We will rebuild”, 《晨报》, (seven feet)
_ENCLOSED = re.compile(r'“[^”]*”?|"[^"]*"?|「[^」]*」?|《[^》]*》|[（(][^（()）]*[）)]')
_BRACKETS = re.compile(r"[（(]□+[）)]")  # (□□□□)
_CAVEAT = re.compile(f"{chinese.CAVEAT}|{english.CAVEAT}")
# After a measure, the same in another unit: 300 kilometers (185 miles), 5米（约合16英尺）
_CONVERSION = re.compile(
    rf"\W*(?:about |大?约|折?合)*(?P<sign>(?:US)?[$€£])?\d[\d,.:]*(?:[ -]?[mb]illion|[万亿]+)?[ -]?"
    rf"(?(sign)|(?:square |平方)?(?P<unit>{english.UNIT}|{chinese.UNIT}))\W*"
)
_ANY_DAY = re.compile(rf"{english.WEEKDAY}|(?i:today|yesterday|this morning|night)")
_INITIALS = re.compile(r"\W*([A-Z][A-Z.]{1,6})\W*")
_TAKES_BACK = re.compile(f"{english.TAKES_BACK}|{chinese.TAKES_BACK}")
_COMPLETES = re.compile(  # the span, between | and |, is what a verb needs
    r"\w+ed \|[^|]*day[^|]*[.,] ?\|"  # "in an interview published |on Sunday.|"
    r"|\|as an? "  # "portrayed its rival, Orla Mills, |as a willing partner|"
    r"|\|[^|]*[天日]\|[是为]"  # |今天|是
)


def is_safe(rule: str, before: str, span: str, after: str, source: str) -> bool:
    """Whether the rest means what it meant. `source` is what the span translates, if anything.

    No list of words foresees all that a writer may do in brackets, so they stay in doubt.
    """
    before = before[-100:]
    if rule != "parenthesis":
        is_needed = _COMPLETES.search(f"{before}|{span}|{after[:1]}")
        return rule in ALWAYS_DROPPED or not (is_needed or _TAKES_BACK.search(f"{span} {source}"))
    if initials := _INITIALS.fullmatch(span):
        spelled_out = r"[^A-Z]*".join(initials[1].replace(".", ""))
        return bool(re.search(rf"{spelled_out}[^A-Z]*$", before))
    if conversion := _CONVERSION.fullmatch(span):  # the same unit again would be a correction
        measures = re.findall(r"\D{,4}\d[\d,.:]*\D{,30}$", before)
        unit = conversion["sign"] or conversion["unit"]
        return any(unit not in measure for measure in measures)
    return False


def licensed_spans(
    sentence: str,
    language: Language,
    carry: Callable[[Deletion], Deletion] | None = None,
    fine: bool = True,
) -> list[Deletion]:
    """Spans of characters that may go, in any combination.

    `carry` finds a Chinese span's English, without which a fine span is not worth testing.
    """
    sentence = simplified(sentence)
    text = mask(sentence)
    brackets = [Deletion(*match.span(), "parenthesis") for match in _BRACKETS.finditer(text)]
    proposed = [
        span
        for span in (*brackets, *_proposed(text, language, fine, is_confirmed=bool(carry)))
        if span.rule != "parenthesis" or not _CAVEAT.search(sentence, span.start, span.stop)
    ]
    if carry:
        proposed = [span for span in map(carry, proposed) if span.english or not span.fine]
    proposed.sort(key=lambda s: (s.fine, s.rule not in ALWAYS_DROPPED, s.start - s.stop))
    # Brackets and links stand outside the grammar: they need no test, and count in none.
    spans = [
        s for s in proposed if s.rule in ALWAYS_DROPPED or s._replace(english=None) in brackets
    ]
    # Where the marks do not pair up, nobody can tell what is quoted, or whose words would be cut.
    is_garbled = "“”" * text.count("“") != re.sub("[^“”]", "", sentence) or sentence.count('"') % 2
    if not is_garbled:
        spans = _tested(text, language, spans, proposed)
    # A purpose is also a trailing clause, but must not go as freely as one.
    purposes = {span[:2] for span in proposed if span.rule == "purpose"}
    named = (s._replace(rule="purpose") if s[:2] in purposes else s for s in spans[:MOST_SPANS])
    return sorted(named, key=lambda span: span[:3])


def _tested(
    text: str, language: Language, sure: list[Deletion], proposed: list[Deletion]
) -> list[Deletion]:
    """The sure spans, and each further one with which every version still tells its news."""
    spans, tells_news = list(sure), cache((chinese if language == "zh" else english).tells_news)
    versions = {frozenset(range(len(text))).difference(*(range(s.start, s.stop) for s in sure))}
    for span in proposed:
        if span in spans or len(spans) >= MOST_SPANS:
            continue
        if span.fine and any(_clash(span, other) for other in spans):
            continue
        if not (span.fine and _needs_no_test(span, text, language, tells_news)):
            shorter = {kept.difference(range(span.start, span.stop)) for kept in versions}
            remains = ("".join(text[i] for i in sorted(kept)) for kept in shorter - versions)
            if not all(map(tells_news, remains)):
                continue
            versions |= shorter
        spans.append(span)
    return spans


def _needs_no_test(
    span: Deletion, text: str, language: Language, tells_news: Callable[[str], bool]
) -> bool:
    """A name stands wherever it stood with its title. And a test that sees no news in the whole of
    a long sentence has nothing to say about a span that leaves its main clause alone."""
    if span.rule == "title":
        return True
    if span.rule not in _INNER or span.stop == len(text) or tells_news(text):
        return False
    return len(tokens(text[: span.start] + text[span.stop :], language)) >= _FEWEST_TOKENS


def _proposed(text: str, language: Language, fine: bool, is_confirmed: bool) -> list[Deletion]:
    if language == "en":
        links, rules, finer = [], english.RULES, english.FINE_RULES
    else:
        text = re.sub(r",(?!\d)", "，", text)  # but not in 1,200
        links = [span for rule in chinese.OPENINGS for span in rule.spans(text)][:1]
        rules, finer = chinese.RULES, chinese.FINE_RULES + chinese.CONFIRMED_RULES * is_confirmed
    start = links[0].stop if links and not links[0].start else 0
    found = [span for rule in rules for span in rule.spans(text[start:])]
    found += [span for rule in finer * fine for span in rule.spans(text[start:], fine=True)]
    return links + [s._replace(start=s.start + start, stop=s.stop + start) for s in found]


def _clash(one: Deletion, other: Deletion) -> bool:
    """They overlap, and neither is a small part of the other."""
    shared = min(one.stop, other.stop) - max(one.start, other.start)
    shorter, longer = sorted(span.stop - span.start for span in (one, other))
    return shared > 0 and (
        one.rule == other.rule != "trailing-clause" or shared < shorter or longer - shared < 3
    )


def sentence_spans(sentence: Sentence, language: Language, fine: bool = True) -> list[Deletion]:
    """The licensed spans, each Chinese one with the English that would go with it, if any can."""
    if language == "en" or not (fine and sentence.english and sentence.chinese):
        return licensed_spans(sentence.text(language), language, fine=fine)
    text = sentence.english
    in_english = cache(lambda: licensed_spans(text, "en"))

    def carry(span: Deletion) -> Deletion:
        is_link = span.rule in ALWAYS_DROPPED
        others = [other for other in in_english() if (other.rule in ALWAYS_DROPPED) == is_link]
        if is_link:  # it tells no news, so it needs no counterpart
            also = [Deletion(*m.span(), "") for m in re.finditer(r"\balso (?=\w+ed|said)", text)]
            return span._replace(english=in_tokens(text, [*others, *also, Deletion(0, 0, "")][0]))
        if span.rule == "modifier":  # it can only translate a description
            others = [other for other in others if other.rule in ONLY_IF_SAID - {"title"}]
        days = [other for other in others if other.rule in ("weekday", "time")]
        if span.rule == "weekday" and len(days) == len(_ANY_DAY.findall(text)) == 1:
            same: Deletion | None = days[0]  # the word links often miss a day
        else:
            same = counterpart(sentence, span, others)
        if not same:
            return span
        is_stricter = same.rule in ONLY_IF_SAID | {"time"} and span.rule not in ONLY_IF_SAID
        rule = same.rule if is_stricter else span.rule
        return span._replace(rule=rule, english=in_tokens(text, same))

    return licensed_spans(sentence.chinese, "zh", carry)


def mask(text: str) -> str:
    """Blank out what stands in quotation marks and brackets, so that no rule cuts inside them."""
    return _ENCLOSED.sub(lambda m: m[0][0] + "□" * (len(m[0]) - 2) + m[0][1:][-1:], text)
