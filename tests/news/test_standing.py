import pytest

from crosssum.cluster import Sentence
from crosssum.news.standing import flaw, pointer
from crosssum.reading.languages import script_of as language_of


def stands_alone(sentence, language):
    return not flaw(sentence, language) and not pointer(sentence, language)


def sentence(text, role="body"):
    return Sentence(None, text, role) if language_of(text) == "zh" else Sentence(text, None, role)


@pytest.mark.parametrize(
    "text",
    [
        "市政府周一关闭了两座跨河大桥，渡轮照常运行。",
        "然而，港务局表示，它已经修好了全部起重机。",
        "智利政府已经向该国南部的灾区运送了帐篷。",
        "However, the city closed both of its bridges on Monday.",
    ],
)
def test_a_full_statement_stands_alone(text):
    assert stands_alone(sentence(text), language_of(text))
    assert not stands_alone(sentence(text, "heading"), language_of(text))


@pytest.mark.parametrize(
    "text",
    [
        "他周一关闭了两座跨河大桥，渡轮照常运行。",
        "船长坚称，他们当时正在公海上正常捕鱼作业。",
        "大约20分钟后，渡轮发出了第一个求救信号。",
        "被洪水围困在屋顶上的两名当地村民。",
        "2019年3月14日，星期四。",
        "市政府为什么要在周一关闭两座跨河大桥？",
        "“我们已经修好了全部教室，孩子们很快就能回来。",
        "But he closed both of the city's bridges on Monday.",
        "After the vote, they closed both of the city's bridges.",
        "According to the port authority, it closed both bridges.",
        "Only two of them crossed the city's bridges on Monday.",
        "City closes both of its bridges as the river rises",
    ],
)
def test_a_fragment_or_a_dangling_reference_does_not(text):
    assert not stands_alone(sentence(text), language_of(text))


def test_a_sentence_that_leans_back_is_still_a_statement():
    leaning = sentence("The port will reopen in May, she said.")
    assert not flaw(leaning, "en") and pointer(leaning, "en")


def test_a_verb_in_the_present_makes_a_statement():
    birds = Sentence("The petrels return to their nests at dusk.", "海燕在黄昏时分归巢的时候。")
    assert not flaw(birds, "zh")
    assert flaw(Sentence(None, birds.chinese), "zh") == "No main verb was recognised in it."


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("After the vote, they closed both bridges.", "they"),
        ("The city also closed both bridges.", "also"),
        ("Foxes reached the other islands.", "the other"),
        ("Foxes reached the other islands where the petrel nested.", ""),
        ("他周一关闭了两座跨河大桥。", "他"),
    ],
)
def test_the_word_that_points_back_is_named(text, word):
    assert pointer(sentence(text), language_of(text)) == word
