from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from streamlit.testing.v1 import AppTest

import crosssum
from crosssum import Budget
from crosssum.cluster import Document, Sentence
from crosssum.preparation import untranslated_openings
from crosssum.reading.files import File
from crosssum.text.pasting import supply
from crosssum.ui.summary.verdicts import verdict
from crosssum.workspace import corrections
from crosssum.workspace.loading import receive
from crosssum.workspace.samples import sample_folder
from tests.text.test_sentence_alignment import EN, FLOOD, MUSEUM, ZH, drafted

FOLDER = sample_folder("ferry")
BUDGET = Budget(80, "chars")


@pytest.fixture(scope="module")
def drafts():
    return crosssum.load(sorted(FOLDER.glob("*.en.txt")), translator="dictionary")


def changed(paste):
    return [(change.english, change.after) for change in paste.changes]


def chosen(cluster):
    return {version.sentence for version in crosssum.summarize(cluster, budget=BUDGET).versions}


def test_lines_in_another_order_are_refused():
    documents = [drafted("flood", FLOOD), drafted("museum", MUSEUM)]
    with pytest.raises(crosssum.InputError, match="another order"):
        supply(documents, "\n".join([MUSEUM[0][1], *reversed(ZH)]))


def test_a_line_that_matches_nothing_is_listed():
    paste = supply([drafted("flood", FLOOD)], "\n".join([*ZH, "我的猫喜欢睡觉。"]))
    assert (changed(paste), paste.unpaired) == (list(FLOOD), ["我的猫喜欢睡觉。"])


@pytest.mark.parametrize("slip", ["skipped", "swapped", "shuffled"])
def test_no_sentence_gets_anothers_chinese(typhoon, slip):
    pairs = [(s.english, s.chinese) for s in typhoon.sentences[:30]]
    english = typhoon.with_sentences(Sentence(s.english, None, s.role) for s in typhoon.sentences)
    lines, found = [chinese for _, chinese in pairs], []
    for n in range(1, 29, 2):
        pasted = {
            "skipped": lines[:n] + lines[n + 1 :],
            "swapped": [*lines[:n], lines[n + 1], lines[n], *lines[n + 2 :]],
            "shuffled": Random(n).sample(lines, 30),
        }[slip]
        with suppress(crosssum.InputError):
            found += changed(supply(english.documents, "\n".join(pasted)))
    assert set(found) <= set(pairs)
    assert len(found) > 14 * 24 or slip == "shuffled"


@pytest.mark.parametrize("sample", ["ferry", "typhoon"])
def test_the_openings_as_the_app_offers_them_all_find_their_own(request, sample):
    cluster = request.getfixturevalue(sample)
    english = cluster.with_sentences(replace(s, chinese=None) for s in cluster.sentences)
    known = {sentence.english: sentence.chinese for sentence in cluster.sentences}
    pairs = [(text, known[text]) for text in untranslated_openings(english)]
    assert changed(supply(english.documents, "\n".join(dict(pairs).values()))) == pairs


def test_a_sentence_that_two_articles_share_is_pasted_once():
    paste = supply([drafted("a", FLOOD), drafted("b", [FLOOD[2]])], "\n".join(ZH))
    assert changed(paste) == [*FLOOD, FLOOD[2]]


def test_a_sentence_that_fits_two_is_refused():
    twin = EN[2].replace("The hospital", "A hospital"), ""
    with pytest.raises(crosssum.InputError, match="does not match"):
        supply([drafted("a", FLOOD), drafted("b", [twin])], ZH[2])


def test_a_date_line_takes_none_of_the_leads_chinese():
    date = Sentence("Monday, May 5", "草稿", "heading", "dictionary")
    article = Document("a", (date, *drafted("a", FLOOD).sentences))
    lead = "5月，" + ZH[0]
    assert changed(supply([article], "\n".join([lead, *ZH[1:]]))) == [(EN[0], lead), *FLOOD[1:]]


def test_good_chinese_is_replaced_only_on_request():
    documents = [Document("a", tuple(Sentence(*pair) for pair in FLOOD))]
    new = "周一，医院治疗了35名受伤的儿童。"
    paste = supply(documents, new)
    assert (paste.documents, paste.withheld) == (documents, [(EN[2], ZH[2], new)])
    assert changed(supply(documents, new, overwrite=True)) == [(EN[2], new)]


def test_an_added_translation_joins_its_article(drafts):
    file = File("01.zh.txt", (FOLDER / "01.zh.txt").read_bytes())
    first, *rest = receive([file], drafts, add=True).cluster.documents
    assert {sentence.translator for sentence in first.sentences} == {"pasted"}
    assert [document.name for document in rest] == ["02", "03"]


def test_other_chinese_of_the_same_name_is_a_new_article(drafts):
    file = File("01.zh.txt", "".join(zh for _, zh in MUSEUM).encode())
    assert len(receive([file], drafts, add=True).cluster.documents) == 4


def test_the_summary_keeps_the_sentences_that_were_translated(drafts, ferry):
    real = {sentence.english: sentence.chinese for sentence in ferry.sentences}
    before = chosen(drafts)
    chinese = "\n".join(real[drafts.sentences[index].english] for index in sorted(before))
    mixed = corrections.paste_back(drafts, supply(drafts.documents, chinese))
    opening = crosssum.summarize(drafts, budget=BUDGET).versions[0].sentence
    assert {opening} < chosen(mixed) <= before
    summary = crosssum.summarize(mixed, budget=BUDGET)
    assert any("only a dictionary draft" in verdict(summary, i).message for i in mixed.body)


def test_one_corrected_sentence_is_not_the_whole_summary(drafts):
    lead = drafts.places[min(chosen(drafts))]
    mixed = corrections.correct(drafts, lead, "一艘渡轮周一在马洛岛附近触礁，" * 4 + "乘客获救。")
    assert not crosssum.summarize(mixed, budget=BUDGET).problem.plan.passed_over


def page():
    from crosssum.ui.state import current_visit
    from crosssum.ui.translating import chinese_button, offer_chinese

    current_visit().view.page = "documents"
    offer_chinese(current_visit())
    chinese_button(current_visit(), "Replace the Chinese")


def test_a_paste_is_shown_first(ferry):
    def click(label):
        next(button for button in app.button if button.label == label).click().run()
        assert not app.exception

    app = AppTest.from_function(page, default_timeout=60).run()
    visit = app.session_state.visit
    visit.choose("ferry")
    visit.revise(ferry)
    app.run()
    click("Replace the Chinese")
    new = "据悉，" + ferry.sentences[1].chinese
    app.text_area[0].set_value(new)
    click("Show what will change")
    assert next(b for b in app.button if b.label == "Use this Chinese").disabled
    app.checkbox[0].check().run()
    assert visit.cluster is ferry
    click("Use this Chinese")
    assert visit.cluster.sentences[1].chinese == new


def test_a_line_that_translates_two_sentences_is_seldom_given_to_one():
    cluster = crosssum.load(sample_folder("typhoon"))
    english = cluster.with_sentences(Sentence(s.english, None, s.role) for s in cluster.sentences)
    halves = 0
    for article in cluster.articles:
        for index in article[:3]:
            first, second = cluster.sentences[index : index + 2]
            with suppress(crosssum.InputError):
                paste = supply(english.documents, f"{first.chinese[:-1]}，{second.chinese}")
                told = " ".join(change.english for change in paste.changes)
                halves += not (first.english in told and second.english in told)
    assert halves <= 1
