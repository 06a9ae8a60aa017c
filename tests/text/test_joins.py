"""A mark that ends no sentence. The news is invented."""

import pytest

from crosssum.text.joins import JOINS
from crosssum.text.sentences import split_text

NEXT = {"en": " The rain stopped at noon.", "zh": "中午雨停了。"}


def texts(text, language):
    return [sentence for sentence, _ in split_text(text, language)]


def language_of(text):
    return "zh" if any("一" <= character <= "鿿" for character in text) else "en"


@pytest.mark.parametrize(
    ("language", "name"), [(language, name) for language in JOINS for name in JOINS[language]]
)
def test_each_rule_holds_its_example_together(language, name):
    rule = JOINS[language][name]
    before, after = rule.example.split("|")
    assert rule.holds(before.rstrip(), after)
    assert texts(before + after + NEXT[language], language) == [
        before + after,
        NEXT[language].strip(),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Zing! Foods recalled its soup on Monday.",
        "Regulators said that Go Go! Airlines had misled 900 passengers.",
        "Fans queued all night for Alarm! At the Docks.",
        "The buyer is Hey! Inc., a maker of toys.",
        "The consumer group Why? Travel found hidden fees.",
        "The quiz Who Pays the Bill? Live ends in May.",
        '"Run! The Tide Is Coming" won the prize for best novel.',
        "Her film “Who Knew? A Love Story,” made in 2029, opens on Friday.",
        "The play 'Stop! Thief! Stop!' closed after a week.",
        "The album ‘Good Night. Sleep Well’ sold a million copies.",
        'Marchers chanted "No bread! No peace!" outside the hall.',
        'The quiz "Buzz!" Tuesday named a new host.',
        "The mayor (who knew? Nobody) resigned.",
        '"Open the gates!" Ida Marsh shouted from the quay.',
        "“Where is my son?” Dr. Ida van Marsh asked the officers.",
        "'Why us?' Marsh, a nurse of 41, said outside the court.",
        '"We won!" Coach Tom Vale told reporters after the match.',
        '"Get down!" A guard yelled as the roof fell.',
        '"Not again!" Vale wrote on his blog.',
        "音乐剧《等等！夏天来了》将于下月停演。",
        "小说“谁来付账？一个家庭的故事”获得了大奖。",
        "零食商Zing!食品周一召回了汤品。",
        "零食商“嘎嘣！”周一召回了汤品。",
        "嘎嘣！公司周一召回了汤品。",
        "“打开大门！”艾达·马什在码头上大喊。",
        "「还我工资！」工人们在门口高呼。",
    ],
)
def test_one_sentence(text):
    language = language_of(text)
    assert texts(text + NEXT[language], language) == [text, NEXT[language].strip()]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Marsh once worked at Zing!", "The firm has since closed."],
        ["What a day!", "Crews had never seen such rain."],
        ["Who will stop Vale?", "Voters may."],
        ['She starred in "Buzz!"', "Critics loved her."],
        ['"Get out!', 'The dam has broken," she said.'],
        ['He said: "It is over!', 'We lost."'],
        ['"Who knew?"', "Police said that the gate had been open."],
        ['"Who knew?"', "Police said the gate had been open."],
        ['The crowd shouted, "Resign!"', "Vale cried in his office."],
        ['"Who knew?"', "The gate was open, police said."],
        ['"Resign!"', "Police held men who shouted."],
        ['"Who knew?"', "He asked the port for its records."],
        ['"Open the gates!"', "Ida Marsh left the quay at noon."],
        ["人群高喊“打开大门！”", "警察随后赶到。"],
        ["她说：“快跑！", "大坝垮了。”"],
        ["太危险了！", "工人们都撤离了。"],
        ["这是一个奇迹！", "公司股价当天上涨了。"],
    ],
)
def test_two_sentences(sentences):
    language = language_of(sentences[0])
    assert texts((" " if language == "en" else "").join(sentences), language) == sentences
