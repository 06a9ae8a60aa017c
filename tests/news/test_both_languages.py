"""A Chinese cut is licensed with its English, or not at all."""

from crosssum import Budget, summarize
from crosssum.cluster import Cluster, Document, Sentence
from crosssum.engine.text import Version
from crosssum.news.summary import clean_sentence, english_sentence
from crosssum.preparation import prepare
from tests.clusters import from_texts

CHINESE = "强烈风暴袭击了北部沿海岛屿，造成至少41人死亡，并摧毁了两座港口。"


def prepared(english, chinese):
    return prepare(Cluster((Document("a", (Sentence(english, chinese),)),)))


def without(cluster, dropped):
    phrases = cluster.sentences[0].phrases
    version = Version(0, tuple(n for n in range(len(phrases)) if n not in dropped))
    return english_sentence(cluster, version), clean_sentence(cluster, version)


def test_a_toll_in_the_middle_goes_in_both_languages():
    cluster = prepared(
        "A strong storm struck the northern coastal islands, killing at least 41 people,"
        " and destroyed two ports.",
        CHINESE,
    )
    shorter = [without(cluster, range(*span[:2])) for span in cluster.sentences[0].deletions]
    assert (
        "A strong storm struck the northern coastal islands, and destroyed two ports.",
        "强烈风暴袭击了北部沿海岛屿，并摧毁了两座港口。",
    ) in shorter


def test_a_cut_that_the_english_cannot_follow_is_not_licensed():
    english = "At least 41 people died in a strong storm that destroyed two northern island ports."
    assert prepared(None, CHINESE).sentences[0].deletions
    assert not prepared(english, CHINESE).sentences[0].deletions


def test_a_figure_dropped_by_hand_leaves_the_english(typhoon):
    index, sentence = next((i, s) for i, s in enumerate(typhoon.sentences) if "24亿" in s.chinese)
    kept = tuple(n for n, phrase in enumerate(sentence.phrases) if "24亿" not in phrase.text)
    assert "2.4 billion" in sentence.english
    assert "2.4" not in english_sentence(typhoon, Version(index, kept))


def test_the_papers_method_sees_a_title_and_its_name_as_one_phrase():
    cluster = from_texts("Prime Minister Ana Reyes has closed both of the cargo docks.")

    def first_phrase(method):
        return summarize(cluster, method, Budget(20, "words")).sentences[0].phrases[0].text

    assert first_phrase("pbcs-plus") == "Prime Minister "
    assert first_phrase("pbes").startswith("Prime Minister Ana Reyes")
