"""Whether a sentence is a whole statement, and whether it leans on the one before it."""

import re
from collections.abc import Iterator, Mapping

from crosssum.cluster import Language, Sentence
from crosssum.errors import Message
from crosssum.news import chinese, english
from crosssum.news.deletions import ALWAYS_DROPPED, licensed_spans, mask
from crosssum.text.chinese import simplified
from crosssum.text.lines import ENDS_SENTENCE

_SPEAKER = re.compile(f"{english.I_OR_YOU}|{chinese.I_OR_YOU}")
_HERE = re.compile(f"{english.HERE}|{chinese.HERE}")  # the dateline said where that is
_RUNS_TOGETHER = re.compile(r"\w: [A-Z]")  # "An editorial says: The vote…"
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
    in_english, in_chinese = _told(sentence, language)
    if in_chinese and not (
        english.may_have_verb(in_english) or chinese.has_main_clause(mask(text))
    ):
        return Message("No main verb was recognised in it.")
    if _RUNS_TOGETHER.search(in_english):
        return Message("A second sentence begins after its colon.")
    if here := _HERE.search(in_chinese or in_english):
        return Message("It says “{word}”, and only its article says where that is.", word=here[0])
    return None


def pointer(sentence: Sentence, language: Language) -> str:
    """The pronoun or connective that points back. A translation may hide it, but lacks the referent too."""
    in_english, in_chinese = _told(sentence, language)
    found = chinese.pointer(in_chinese) or english.pointer(in_english)
    found = found or _SPEAKER.search(in_english + in_chinese)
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
    in_chinese = simplified(sentence.text("zh")) if has_chinese else ""
    return told(sentence.text("en"), "en"), told(in_chinese, "zh")
