"""A sentence's card: what is one unit, and what each unit says and offers."""

import json
import re
from xml.etree import ElementTree

import crosssum
from crosssum.cluster import Phrase, Place, Sentence
from crosssum.news.summary import SummaryPhrase, SummarySentence
from crosssum.settings import Edits, ForcedPhrase
from crosssum.ui.phrase_view import card, struck

PLACE = Place("01", 0)
TEXTS = ("周一", "大坝垮塌，", "淹没", "农田")
CLAUSE = ForcedPhrase(PLACE, 7, "淹没农田", True)
NONE = Edits()


def spans(reasons, mark=None, edits=NONE):
    """The Chinese and the English spans. A phrase is kept if it has no reason, or the user's."""
    phrases = tuple(Phrase(text, (text,), n, n, (n,)) for n, text in enumerate(TEXTS))
    source = Sentence("Monday collapse flooding fields", "".join(TEXTS), phrases=phrases)
    explained = tuple(
        SummaryPhrase(text, reason in (None, "user"), 2.0, reason)
        for text, reason in zip(TEXTS, reasons, strict=True)
    )
    markup = card(SummarySentence("", PLACE, None, source, explained), "zh", mark, edits)
    return map(list, ElementTree.fromstring(markup.replace(" hidden", "")).findall("p"))


def test_a_dropped_clause_is_one_unit_that_lights_all_its_english():
    chinese, english = spans([None, "appositive", "trailing-clause", "trailing-clause"])
    assert [span.text for span in chinese] == ["周一", "大坝垮塌，", "淹没农田"]
    assert json.loads(chinese[2].get("data-force")) == ["keep", "01", 0, 7, "淹没农田"]
    assert [span.get("data-phrase") for span in english] == ["0", "1", "2", "2"]


def test_a_kept_clause_has_one_undo():
    chinese, _ = spans([None, None, "user", "user"], edits=NONE.force(CLAUSE))
    assert [span.get("data-label") for span in chinese] == ["Drop", "Drop", "Undo"]


def test_undo_takes_back_all_that_lies_in_the_clause_and_nothing_else():
    others = (
        ForcedPhrase(PLACE, 2, "大坝垮塌，", True),
        ForcedPhrase(PLACE, 8, "in English", True),
    )
    edits = Edits(forced=(*others, (PLACE, 7, "淹没", True), (PLACE, 9, "农田", True)))
    assert edits.unforce(*CLAUSE[:3]).forced == others


def test_a_sentence_that_left_never_says_kept():
    chinese, _ = spans(["weekday", None, "user", "user"], "left")
    assert ["left" in span.get("data-detail") for span in chinese] == [True] * 3
    assert not any("Kept" in span.get("data-detail") for span in chinese)


def test_every_grey_english_word_leads_to_a_dropped_phrase(typhoon):
    grey = 0
    for version in crosssum.summarize(typhoon).versions:
        markup = struck(typhoon, version.sentence, version.kept).partition("<small")[2]
        for marks in re.findall(r"<span([^>]*cs-dropped[^>]*)>", markup):
            numbers = re.search(r'data-phrase="([\d ]+)"', marks)[1].split()
            assert not set(map(int, numbers)) & set(version.kept)
            grey += 1
    assert grey > 20
