"""Whether a sentence is a whole statement, and whether it leans on the one before it."""

import re
from collections.abc import Iterator, Mapping

from crosssum.cluster import Language, Sentence
from crosssum.errors import Message
from crosssum.news.chinese import has_main_clause
from crosssum.news.deletions import ALWAYS_DROPPED, licensed_spans, mask
from crosssum.news.english import SAID, TENSED
from crosssum.text.chinese import simplified, tag, tokens
from crosssum.text.lines import ENDS_SENTENCE

# "He left.", "Rather, it rose.", "Worse, it rained.", "After the vote, they left."
_ENGLISH_OPENING = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such|Both|Others?|Another|Neither"
    r"|So|Or|Nor|Then|But|And|Yet|Now|Even|Also|Not|Only|There, |Some|Many|Most|All|One|Later|Earlier"
    r"|(?:Rather|Instead|Still|Besides|Thus|Otherwise|Likewise|Again|Worse|[a-z]+ly)(?=,))\b"
    r"|(?:If|When|While|Although|After|Before|As|In|On|At|According)\b[^,]{,40}, (?:he|she|they|it) ",
    re.IGNORECASE,
)
_ENGLISH_POINTER = re.compile(  # "…, she said", "also fled", "under that plan"
    rf"[,”\"] (?:he|she|they) {SAID}\b|\b(?:also|instead(?! of)|the latter"
    r"|the (?:two|other)(?! \w+ (?:where|that|which|who|of)\b)"  # unless it goes on to say which
    r"|these|those(?! who)|such(?! as)|(?:of|in|on|to|for|with|under) that)\b"
)
# "birds fly to"
_PRESENT = re.compile(r"\b[a-z]{3,}s [a-z]+(?<!ing) (?:an?|the|their|to|in|on|at|from)\b")
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me|us)\b|[我你](?!国|军|方)")
_HERE = re.compile(r"\bhere\b|这里|此间")  # the dateline said where that is
_RUNS_TOGETHER = re.compile(r"\w: [A-Z]")  # "An editorial says: The vote…"
_CHINESE_OPENING = re.compile(  # 他离开了。 其余的人获救。 20分钟后，…
    r"[他她它]|其(?!实)|那|[前后]者|两[人者]|双方|对方|另[一有外]|而|并|也|还有|否则|但|不过|然而|因此|所以"
    r"|随后|之后|后来|又|据说|即(?![使便将日])|第[二三]次|大?约?\d+(?:分钟|小时|天)后"
    r"|[^，]*："  # 市长说：“…” answers a question that is not here
)
_POINTER = re.compile(r"对此|此[事举人]|那里|[前后]者|补充[说道]|当时|这[是将也使意表让对就]")
_CHINESE_PRONOUN = re.compile(r"(?<![其吉])[他她它]")
_KNOWN = re.compile(  # a name by itself, or "the plan"
    r"(?:^|\b[a-z]+,? |Mrs? |Ms |Dr )([A-Z][a-z]+)\b(?! [A-Z])|\b[Tt]he ([a-z]{4,})\b(?! of)"
)


def flaw(sentence: Sentence, language: Language) -> Message | None:
    """What shows it to be a fragment, a question or a quotation."""
    text = simplified(sentence.text(language))
    is_whole = text.count("“") == text.count("”") and text.count('"') % 2 == 0
    if sentence.role == "heading":
        return Message("It was read as a heading.")
    if sentence.role == "quoted" or not is_whole:
        return Message("It is part of a longer quotation.")
    if re.search(r"[?？]\W*$", text):
        return Message("It ends with a question mark.")
    if not ENDS_SENTENCE.search(text) or re.search(r"[:：…]\W*$", text):
        return Message("It does not end with a full stop.")
    if not (text[0].isalnum() or text[0] in "《$" or re.match(r"“\w{1,6}”\w", text)):
        return Message("It opens with a quotation mark or another sign.")
    english, chinese = _told(sentence, language)
    has_english_verb = TENSED.search(english) or _PRESENT.search(english)
    if chinese and not (has_english_verb or has_main_clause(mask(text))):
        return Message("No main verb was recognised in it.")
    if _RUNS_TOGETHER.search(english):
        return Message("A second sentence begins after its colon.")
    if here := _HERE.search(chinese or english):
        return Message("It says “{word}”, and only its article says where that is.", word=here[0])
    return None


def pointer(sentence: Sentence, language: Language) -> str:
    """The pronoun or connective that points back. A translation may hide it, but lacks the referent too."""
    english, chinese = _told(sentence, language)
    found = (
        _chinese_pointer(chinese)
        or _ENGLISH_OPENING.match(english)
        or _ENGLISH_POINTER.search(english)
        or _SPEAKER.search(english + chinese)
    )
    return found[0].strip(' ,”"').split(", ")[-1] if found else ""


def introducers(sentence: Sentence, above: Mapping[int, Sentence]) -> Iterator[int]:
    """For each bare name and each "the plan" in it, the first sentence above that has that word."""
    texts = {index: other.text("en") for index, other in above.items()}
    for name, thing in _KNOWN.findall(sentence.text("en")):
        fuller = rf"[A-Z]\w+ {name}\b" if name else rf"(?i)\b{thing}"
        first = next((i for i in above if (name or thing) in texts[i]), None)
        if first is not None and re.search(fuller, texts[first]):
            yield first


def _told(sentence: Sentence, language: Language) -> tuple[str, str]:
    """What a summary would say in its own voice: no opening connective, and no quotations."""

    def told(text: str, side: Language) -> str:
        spans = licensed_spans(text, side, fine=False) if text else []
        opening = (span.stop for span in spans if span.rule in ALWAYS_DROPPED and not span.start)
        return mask(text)[max(opening, default=0) :]

    has_chinese = language == "zh" and sentence.translator != "dictionary"
    chinese = simplified(sentence.text("zh")) if has_chinese else ""
    return told(sentence.text("en"), "en"), told(chinese, "zh")


def _chinese_pointer(text: str) -> re.Match[str] | None:
    start = "，".join(text.split("，")[:2])
    pronoun = _CHINESE_PRONOUN.search(start)
    if pronoun and not any(tag(word)[0] in "nj" for word in tokens(start[: pronoun.start()])):
        return pronoun
    first = start.partition("，")[0]
    about = start if re.search("[说称示道]$", first) else first  # past "X said,"
    return _CHINESE_OPENING.match(text) or _POINTER.search(about)
