"""Which spans of a sentence may be dropped, and which sentences can stand alone.

A rule licenses a span only if the rest is grammatical and claims nothing new. Where a rule is in
doubt it stays silent: a missed deletion costs a few characters, and a wrong one misleads.
"""

import re

from crosssum.cluster import Deletion, Language, Sentence
from crosssum.language import chinese_context, chinese_rules, english_rules
from crosssum.language.chinese_clauses import is_statement
from crosssum.language.lines import ENDS_SENTENCE
from crosssum.language.script import simplified

MOST_SPANS = 6  # a sentence has up to 2^6 versions

# "However" answers a sentence that the summary does not have.
ALWAYS_DROPPED = frozenset({"connective", "dateline"})

_RULES = {"zh": chinese_rules.spans, "en": english_rules.spans}
_LEANS_BACK = {"zh": chinese_context.leans_back, "en": english_rules.leans_back}
_ENCLOSED = re.compile(r'“[^”]*”?|"[^"]*"?|《[^》]*》|[（(][^（()）]*[）)]')
_PARENTHESIS = re.compile(r"[（(]□+[）)]")
_CAVEAT = re.compile(
    r"[不未没仅除]|据[称信说传]|如果|可能|估计|疑似"
    r"|\b(?:not?|if|unless|only|exc(?:ept|luding)|alleged\w*|reportedly|unconfirmed)\b"
)


def licensed_spans(sentence: str, language: Language) -> list[Deletion]:
    """Spans of characters that may go, in any combination."""
    sentence = simplified(sentence)
    text = _mask(sentence)
    spans = [
        Deletion(*match.span(), "parenthesis")
        for match in _PARENTHESIS.finditer(text)
        if not _CAVEAT.search(sentence, *match.span())
    ]
    spans += _RULES[language](text)
    spans.sort(key=lambda span: (span.rule not in ALWAYS_DROPPED, span.start - span.stop))
    return sorted(spans[:MOST_SPANS])


def stands_alone(sentence: Sentence, language: Language, is_lead: bool = False) -> bool:
    """Whether a reader can follow the sentence without the one before it. A lead has none."""
    text = simplified(sentence.text(language))
    statement = ENDS_SENTENCE.search(text) and not re.search(r"[?？]\W*$", text)
    whole = text.count("“") == text.count("”") and text.count('"') % 2 == 0
    if sentence.translator == "dictionary" and sentence.english:
        language, text = "en", sentence.english
    # A translation may hide a pronoun, but it lacks the referent all the same.
    leans_back = _LEANS_BACK[language](_mask(text)) or english_rules.leans_back(
        _mask(sentence.text("en"))
    )
    return bool(
        sentence.role == "body"
        and statement
        and whole
        and text[0].isalnum() | (text[0] in "《$" or bool(re.match(r"“\w{1,6}”\w", text)))
        and (language == "en" or is_statement(_mask(text)))
        and (is_lead or not leans_back)
    )


def _mask(text: str) -> str:
    """Blank out what stands in quotation marks and brackets, so that no rule cuts inside them."""
    return _ENCLOSED.sub(lambda m: m[0][0] + "□" * (len(m[0]) - 2) + m[0][1:][-1:], text)
