"""Which spans of a sentence may be dropped.

A rule licenses a span only if the rest is grammatical and claims nothing new. Where a rule is in
doubt it stays silent: a missed deletion costs a few characters, and a wrong one misleads.
"""

import re

from crosssum.cluster import Deletion, Language
from crosssum.language import chinese_rules, english_rules
from crosssum.language.script import simplified

MOST_SPANS = 6  # a sentence has up to 2^6 versions

# "However" answers a sentence that the summary does not have.
ALWAYS_DROPPED = frozenset({"connective", "dateline"})

_RULES = {"zh": chinese_rules.spans, "en": english_rules.spans}
_ENCLOSED = re.compile(r'“[^”]*”?|"[^"]*"?|《[^》]*》|[（(][^（()）]*[）)]')
_PARENTHESIS = re.compile(r"[（(]□+[）)]")
_CAVEAT = re.compile(
    r"[不未没仅除]|据[称信说传]|如果|可能|估计|疑似"
    r"|\b(?:not?|if|unless|only|exc(?:ept|luding)|alleged\w*|reportedly|unconfirmed)\b"
)


def licensed_spans(sentence: str, language: Language) -> list[Deletion]:
    """Spans of characters that may go, in any combination."""
    sentence = simplified(sentence)
    text = mask(sentence)
    spans = [
        Deletion(*match.span(), "parenthesis")
        for match in _PARENTHESIS.finditer(text)
        if not _CAVEAT.search(sentence, *match.span())
    ]
    spans += _RULES[language](text)
    spans.sort(key=lambda span: (span.rule not in ALWAYS_DROPPED, span.start - span.stop))
    return sorted(spans[:MOST_SPANS])


def mask(text: str) -> str:
    """Blank out what stands in quotation marks and brackets, so that no rule cuts inside them."""
    return _ENCLOSED.sub(lambda m: m[0][0] + "□" * (len(m[0]) - 2) + m[0][1:][-1:], text)
