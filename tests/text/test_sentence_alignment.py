import random

import pytest

from crosssum.cluster import AlignedPair, Article, Cluster, Document, Sentence
from crosssum.errors import InputError
from crosssum.preparation import prepare
from crosssum.text.beads import MARGIN, Bead, find_beads
from crosssum.text.pasting import supply
from crosssum.text.sentence_links import pair_sentences
from crosssum.text.words import tokens

HEADLINE = ("Flood destroys village school", "洪水摧毁村庄学校")
FLOOD = [
    ("Heavy rain forced 1,200 residents to leave their homes.", "大雨迫使1200名居民离开家园。"),
    ("Police closed the old bridge and two roads.", "警方关闭了旧桥和两条道路。"),
    ("The hospital treated 35 injured children on Monday.", "医院周一治疗了35名受伤儿童。"),
    ("Farmers lost most of their wheat and cattle.", "农民损失了大部分小麦和牛。"),
    ("The government promised money for new houses.", "政府承诺出资建造新房屋。"),
    ("Engineers will inspect the dam next week.", "工程师将于下周检查大坝。"),
]
MUSEUM = [
    ("The museum opened an exhibition of ancient paintings.", "博物馆举办了古代绘画展览。"),
    ("Students can buy tickets at half price.", "学生可以半价买票。"),
    ("A famous singer will perform in the garden tonight.", "一位著名歌手今晚将在花园演出。"),
]
EN, ZH = map(list, zip(*FLOOD, strict=True))
MERGED = (f"{EN[0]} {EN[1]}", ZH[0][:-1] + "，" + ZH[1])
SPLIT = (EN[4], "政府承诺出资。建造新房屋。")


def pairs(document):
    return [(sentence.english, sentence.chinese) for sentence in document.sentences]


def paired(english, chinese):
    document, notes = pair_sentences(Article("flood", "\n".join(english), "\n".join(chinese)))
    return pairs(document), notes


def drafted(name, lines):
    return Document(name, tuple(Sentence(en, "草稿", "body", "dictionary", ()) for en, _ in lines))


@pytest.mark.parametrize("english", [EN, [" ".join(EN)], [" ".join(EN[:3]), " ".join(EN[3:])]])
@pytest.mark.parametrize("chinese", [ZH, ["".join(ZH)], ["".join(ZH[:3]), "".join(ZH[3:])]])
def test_layout_does_not_change_the_pairs(english, chinese):
    assert paired(english, chinese) == (FLOOD, [])


def test_one_merge_and_one_split_are_seen_despite_equal_line_counts():
    chinese = [MERGED[1], *ZH[2:4], "政府承诺出资。", "建造新房屋。", ZH[5]]
    assert paired(EN, chinese) == ([MERGED, *FLOOD[2:4], SPLIT, FLOOD[5]], [])


def test_a_line_is_divided_where_its_counts_differ():
    found, _ = paired([" ".join(EN[:3]), *EN[3:]], [MERGED[1] + ZH[2], *ZH[3:]])
    assert found == [MERGED, *FLOOD[2:]]


def test_a_free_translation_stays_on_its_line():
    assert paired(EN, [*ZH[:3], "田里一片狼藉。", *ZH[4:]])[0][3] == (EN[3], "田里一片狼藉。")


def test_a_glued_headline_is_cut_off():
    assert paired([HEADLINE[0], *EN], [HEADLINE[1] + "".join(ZH)]) == ([HEADLINE, *FLOOD], [])


def test_an_untranslated_headline_takes_nothing():
    assert paired([HEADLINE[0], *EN], ZH)[0] == [(HEADLINE[0], None), *FLOOD]


@pytest.mark.parametrize(
    "headline",
    ["Heavy rain forces residents to leave", "Rain forces 1,200 from homes", "Heavy rain"],
)
def test_a_lead_keeps_the_words_that_it_shares_with_an_untranslated_headline(headline):
    found, _ = paired([headline, "", *EN], [MERGED[1] + "".join(ZH[2:])])
    assert found == [(headline, None), MERGED, *FLOOD[2:]]


def test_the_unmatched_are_reported():
    found, notes = paired(EN, ["".join([*ZH[:2], *ZH[3:], MUSEUM[0][1], MUSEUM[2][1]])])
    assert found == [*FLOOD[:2], (EN[2], None), *FLOOD[3:]]
    assert [note.values for note in notes] == [{"name": "flood", "count": n} for n in (1, 2)]


@pytest.mark.parametrize("count", [3, 6])
def test_unrelated_chinese_pairs_nothing(count):
    found, notes = paired(EN[:count], [zh for _, zh in MUSEUM])
    assert found == [(en, None) for en in EN[:count]]
    assert "flood: the Chinese does not match" in notes[0]


def test_a_middle_part_is_found_far_from_the_diagonal():
    numbers = random.Random(0).sample(range(1001, 9999, 2), 24 * MARGIN)
    rows = list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
    english = ["Teams {}, {} and {} won.".format(*row) for row in rows]
    part = range(4 * MARGIN, 7 * MARGIN)
    chinese = ["{}队、{}队和{}队获胜。".format(*rows[i]) for i in part]
    expected = [Bead(range(i, i + 1), range(j, j + 1)) for j, i in enumerate(part)]
    assert find_beads(english, chinese) == expected


@pytest.mark.parametrize("chinese", ["河水" * 25_000, ZH[0]], ids=["endless", "short"])
@pytest.mark.parametrize("english", ["river " * 8_333, "x" * 50_000], ids=["words", "letters"])
def test_endless_lines_are_cut_up(english, chinese):
    found, _ = paired([english], [chinese])
    assert "".join(en for en, _ in found).replace(" ", "") == english.replace(" ", "")
    assert max(len(tokens(en, "en")) + len(zh or "") for en, zh in found) < 1000


def test_pasting_a_part_leaves_the_rest_as_it_was():
    before = [drafted("museum", MUSEUM), drafted("flood", FLOOD)]
    after, *_, note = supply(before, f"{MERGED[1]}\n{ZH[2]}{ZH[3]}\n{EN[4]}")
    assert after[0] == before[0]
    new = tuple(Sentence(*pair, translator="pasted") for pair in [MERGED, *FLOOD[2:4]])
    assert after[1].sentences == new + before[1].sentences[4:]
    assert note == "Sentences that got their Chinese: 4."


def test_pasting_gives_one_note_and_no_complaint_about_translated_articles():
    museum = Document("museum", tuple(Sentence(*pair) for pair in MUSEUM))
    after, *_, note = supply([museum, drafted("flood", FLOOD)], "".join(ZH) + "我的猫喜欢睡觉。")
    assert after[0] == museum
    assert "Chinese: 6. Pasted sentences left out" in note


@pytest.mark.parametrize("chinese", [ZH, [MERGED[1], *ZH[2:]]])
def test_pasting_keeps_a_correction(chinese):
    first, _, *rest = drafted("flood", FLOOD).sentences
    mine = Sentence(EN[1], "警察封了桥和路。", translator="corrected")
    [after], *_, note = supply([Document("flood", (first, mine, *rest))], "".join(chinese))
    assert after.sentences[1] == mine
    assert [s.translator for s in after.sentences] == ["pasted", "corrected", *["pasted"] * 4]
    assert "警方" not in after.sentences[0].chinese
    assert note.values == {"count": 5}


def test_pasting_does_not_bring_back_an_article_that_was_left_out():
    [after], *_ = supply([Document("a", drafted("a", FLOOD).sentences, left_out=True)], "".join(ZH))
    assert after.left_out


def test_pasting_never_merges_two_articles():
    after, *_ = supply([drafted("a", FLOOD[:1]), drafted("b", FLOOD[1:3])], MERGED[1] + ZH[2])
    assert [pairs(document) for document in after] == [[(EN[0], ZH[0][:-1])], FLOOD[1:3]]


@pytest.mark.parametrize("text", ["", EN[0], MUSEUM[0][1], "".join(zh for _, zh in MUSEUM)])
def test_pasting_something_else_is_refused(text):
    with pytest.raises(InputError):
        supply([drafted("flood", FLOOD)], text)


def test_supplied_links_move_to_our_tokens_and_are_kept():
    english = ("Police", "did", "n't", "close", "the", "well-known", "bridge", ".")
    chinese = ("警", "方", "没有", "关闭", "著名", "大桥", "。")
    links = ((0, 0), (2, 2), (5, 4), (6, 3))  # no aligner would choose the last
    document, _ = pair_sentences(Article("a", aligned=(AlignedPair(english, chinese, links),)))
    (sentence,) = prepare(Cluster((document,))).sentences
    assert sentence.english == "Police didn't close the well-known bridge."
    assert sentence.chinese == "警方没有关闭著名大桥。"
    en, zh = tokens(sentence.english, "en"), tokens(sentence.chinese, "zh")
    linked = " ".join(f"{en[i].strip()}={zh[j]}" for i, j in sentence.links)
    assert linked == "Police=警方 didn't=没有 well=著名 -=著名 known=著名 bridge=关闭"
