import pytest

import crosssum
from crosssum.news.steering import topics
from crosssum.text.matching import find_sentences
from tests.clusters import from_texts

LINES = [
    "The mayor said that the town's bridge didn't hold.",
    "Food aid reached 12,000 people in the valley.",
    "The U.S. sent two helicopters to the valley.",
    "The river gave us no warning, a farmer said.",
    "The central bank lent money to the health ministry.",
    "WHO doctors crossed the river by boat.",
]


@pytest.fixture(scope="module")
def flood():
    return from_texts("\n".join(LINES))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((typed, [1]) for typed in ("aid", "AID", "ａｉｄ", "“aid”", "12000", "12,000 people")),
        *((typed, [2]) for typed in ("US", "U.S.", "u.s", "ＵＳ", "US helicopter", "THE US SENT")),
        ("town’s bridge", [0]),
        ("WHO", [5]),
        *((typed, []) for typed in ("alley", "World Bank", "World Health Ministry", "?")),
    ],
)
def test_a_question_and_a_focus_match_the_same_whole_words(flood, typed, found):
    assert find_sentences(flood, typed) == found
    assert [list(topic.holders) for topic in topics(flood, typed)] == [found]


def test_a_question_may_hold_any_word(flood):
    assert find_sentences(flood, "didn’t") == [0]
    assert find_sentences(flood, "us") == [2, 3]


def test_chinese_matches_inside_a_sentence():
    cluster = from_texts("洪水冲毁了北部的大桥。\n救援队送来了300吨大米。", language="zh")
    found = [find_sentences(cluster, typed) for typed in ("桥", "大橋", "３００吨", "30吨")]
    assert found == [[0], [0], [1], []]


@pytest.mark.parametrize("focus", ["Red Cross", "World Bank", "world bank", "红十字会"])
def test_part_of_a_name_is_no_match(typhoon, focus):
    summary = crosssum.summarize(typhoon, focus=focus)
    assert f"Nothing in the articles matches “{focus}”." in summary.notes
    assert summary.text == crosssum.summarize(typhoon).text
