from dataclasses import replace
from io import BytesIO

import docx
import pytest
from click.testing import CliRunner
from docx.oxml.ns import qn
from markdown_it import MarkdownIt

import crosssum
from crosssum import Budget
from crosssum.cli import commands
from crosssum.cluster import Cluster, Document, Place, Sentence
from crosssum.preparation import prepare
from crosssum.reading.files import File
from crosssum.text.pasting import supply
from crosssum.workspace.brief import Brief, Line, Source, as_markdown, as_text, as_word, freeze
from crosssum.workspace.corrections import correct, leave_out, paste_back
from crosssum.workspace.loading import load_workspace
from crosssum.workspace.storage import Workspace, dump
from tests.clusters import from_texts

BRIEF = Brief(
    "zh",
    Budget(20),
    (
        Line(Place("b", 1), "The dam broke.", "大坝决口了。"),
        Line(Place("a", 2), "Nine died.", "九死亡。", is_draft=True),
        Line(Place("b", 4), "Roads are shut.", "道路封闭。"),
    ),
    (Source("a", "Flood kills nine", "2031-05-09"), Source("b", "Dam fails", None)),
)
ENGLISH = [
    "A ferry ran aground near Marlo Island on Monday.",
    "The coast guard rescued all 86 passengers.",
    "Investigators said the radar was broken.",
]
CHINESE = [
    "一艘渡轮周一在马洛岛附近搁浅。",
    "海岸警卫队救出了全部86名乘客。",
    "调查人员说雷达出了故障。",
]


def test_citations_are_numbered_as_they_come_and_a_draft_is_flagged():
    warning, *rest = as_text(BRIEF, ["zh"]).splitlines()
    assert "draft: 2." in warning
    assert rest == [
        "",
        "大坝决口了。[1]",
        "",
        "2031年5月9日：九死亡。[2]",
        "",
        "道路封闭。[1]",
        "",
        "来源",
        "[1] Dam fails",
        "[2] Flood kills nine (2031年5月9日)",
    ]
    assert as_text(BRIEF, ["en"]).startswith("The dam broke. [1]\n\nMay 9, 2031: Nine died. [2]")


def test_editing_moving_and_removing():
    edited = BRIEF.reworded("zh", ["大坝决口了。", " 九人\n死亡。"]).moved(1, -1).without(2)
    assert as_text(edited, ["zh"]).startswith("2031年5月9日：九人 死亡。[1]\n\n大坝决口了。[2]")
    assert (edited.size(), edited.is_edited) == (9, True)
    assert "Flood" not in as_text(BRIEF.without(1), ["zh"])
    assert not BRIEF.reworded("zh", ["大坝决口了。", "九死亡。"]).is_edited


def test_word_and_markdown_keep_a_users_text_as_text():
    odd = "1. From $5 to $9 <b>x</b> *a* [b](c) _d_"
    brief = BRIEF.reworded("en", [odd])
    paragraphs = [p.text for p in docx.Document(BytesIO(as_word(brief, ["zh", "en"]))).paragraphs]
    assert paragraphs == list(filter(None, as_text(brief, ["zh", "en"]).splitlines()))
    first = MarkdownIt().parse(as_markdown(brief, ["en"]))[1]
    assert "".join(token.content for token in first.children).startswith(odd)


def test_a_frozen_summary_has_its_sentences_their_english_and_their_sources(typhoon):
    summary = crosssum.summarize(typhoon)
    brief = freeze(summary)
    assert "".join(line.chinese for line in brief.lines) == summary.text
    assert brief.size() == summary.size() and "23" not in brief.lines[0].english
    assert brief.cited()["02"][1].title.startswith("Typhoon Veyra slams")
    assert brief.cited()["02"][1].date == "2031-09-09"


def test_an_article_with_only_a_dateline_is_cited_by_its_first_words():
    cluster = from_texts("PORT ELL (Wire) — A storm flooded the harbour district on Monday.")
    assert freeze(crosssum.summarize(cluster)).sources[0].title.startswith("A storm flooded")


def test_the_workspace_keeps_the_brief_and_cite_prints_it(ferry, tmp_path):
    edited = freeze(crosssum.summarize(ferry)).reworded("zh", ["渡轮搁浅了。"])
    saved = dump(Workspace(ferry, brief=edited))
    assert load_workspace(File("w.json", saved.encode())).brief == edited
    (tmp_path / "w.json").write_text(saved, "utf-8")
    printed = CliRunner().invoke(commands, ["summarize", str(tmp_path / "w.json"), "--cite"]).stdout
    assert (
        printed.startswith("2031年3月10日：渡轮搁浅了。[1]")
        and "\n[1] All passengers rescued" in printed
    )
    drafted = (
        CliRunner()
        .invoke(commands, ["summarize", "--sample", "library", "--cite", "--language=zh"])
        .stdout
    )
    assert "dictionary draft" in drafted.splitlines()[0]


def test_an_emptied_sentence_is_not_cited_and_a_new_full_stop_leaves_a_draft_a_draft():
    assert list(BRIEF.reworded("zh", ["雨。", ""]).reworded("en", ["Rain.", ""]).cited()) == ["b"]
    assert BRIEF.reworded("zh", ["雨。", "九死亡！"]).lines[1].is_draft


def test_the_title_and_a_source_can_be_edited():
    edited = BRIEF.edited(title="Flood").with_source("b", "Dam bursts", "May 8, 2031")
    text = as_text(edited.with_source("b", "Dam bursts", "May 8, 20x"), ["en"])
    assert text.startswith("Flood\n\nMay 8") and "[1] Dam bursts (May 8" in text
    assert docx.Document(BytesIO(as_word(edited, ["en"]))).paragraphs[0].text == "Flood"


def test_an_added_sentence_stands_under_its_date_and_ones_own_words_cite_nothing(typhoon):
    summary = crosssum.summarize(typhoon)
    lead = typhoon.places[typhoon.articles[2][0]]
    brief = freeze(summary).with_sentence(summary, lead).with_sentence(summary, None)
    *dated, own = brief.lines
    dates = [brief.cited()[line.place.document][1].date for line in dated]
    assert dates == sorted(dates) and lead in [line.place for line in dated] and not own.chinese
    written = brief.reworded("zh", [*(line.chinese for line in dated), "请转发。"])
    assert "]请转发。\n" in as_text(written, ["zh"])


@pytest.mark.parametrize("above", ["Accept\nHome\nWorld", "WORLD NEWS"])
@pytest.mark.parametrize("headline", ["Will the bridge reopen soon?", "Bridge needs new piers"])
def test_the_source_is_the_headline(above, headline):
    story = "Engineers said on Sunday that the bridge needs two new piers. Buses cross at Harn."
    page = File("a.txt", f"{above}\n{headline}\nBy A. Reporter | May 4, 2031\n\n{story}".encode())
    assert freeze(crosssum.summarize(crosssum.load(page))).sources == (
        Source("a", headline, "2031-05-04"),
    )


@pytest.mark.parametrize(
    "form",
    [
        "好的，以下是翻译：\n1. {}\n2. {}\n3. {}",
        "译文：{}{}{}\n\n通过在线翻译器（免费版）翻译",
        "{}\n{}\n{}\n如需调整，请告诉我。",
    ],
)
def test_pasted_chinese_reaches_an_edited_brief_without_the_translators_own_words(form):
    cluster = crosssum.load(File("a.txt", " ".join(ENGLISH).encode()))
    brief = freeze(crosssum.summarize(cluster, budget=Budget(3, "sentences"))).edited(title="Ferry")
    pasted = paste_back(cluster, supply(cluster.documents, form.format(*CHINESE)))
    assert [sentence.chinese for sentence in pasted.sentences] == CHINESE
    assert [line.chinese for line in brief.translated(pasted).lines] == CHINESE


def test_news_about_a_translator_is_not_taken_for_the_translators_own_words():
    english = [
        "The captain told reporters through an interpreter that the fog was thick.",
        *ENGLISH[1:],
        "Hopes of saving the ferry are fading.",
    ]
    chinese = ["船长通过翻译对记者说：“雾很大。”", *CHINESE[1:], "希望挽救渡轮的可能性正在消失。"]
    paste = supply(crosssum.from_texts(" ".join(english)).documents, "\n".join(chinese))
    assert [change.after for change in paste.changes] == chinese


def test_a_rewritten_sentence_does_not_get_the_chinese_of_the_old_one():
    cluster = crosssum.from_texts(" ".join(ENGLISH))
    brief = freeze(crosssum.summarize(cluster, "lead", Budget(99))).reworded(
        "en", ["Nobody was hurt."]
    )
    pasted = paste_back(cluster, supply(cluster.documents, "\n".join(CHINESE)))
    assert [line.chinese for line in brief.translated(pasted).lines] == ["", CHINESE[1]]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (
            "The bridge (built in 1962) was shut after the storm.",
            "大桥（建于1962年）在风暴过后关闭了。",
        ),
        ("The bridge was shut after the storm.", "大桥在风暴过后关闭了。"),
        ("The bridge (built in 1962) was shut.", ""),
        ("", ""),
    ],
)
def test_what_was_deleted_from_the_english_does_not_come_back_in_the_chinese(english, chinese):
    pair = (
        "The bridge (built in 1962) was shut after the storm.",
        "大桥（建于1962年）在风暴过后关闭了。",
    )
    cluster = prepare(Cluster((Document("a", (Sentence(*pair),)),)), "zh")
    brief = Brief("en", Budget(20, "words"), (Line(Place("a", 0), english, ""),), ())
    assert brief.translated(cluster).lines[0].chinese == chinese


def test_a_brief_is_stale_once_the_articles_change_but_not_once_they_are_translated(ferry):
    brief = freeze(crosssum.summarize(ferry)).edited(title="Ferry")
    saved = load_workspace(File("w.json", dump(Workspace(ferry, brief=brief)).encode()))
    assert not saved.brief.is_stale(saved.cluster)
    assert not brief.is_stale(
        ferry.with_sentences(Sentence(s.english, None) for s in ferry.sentences)
    )
    first, *rest = ferry.documents
    changed = [
        leave_out(ferry, first.name),
        correct(ferry, brief.lines[0].place, "渡轮搁浅了。"),
        replace(ferry, documents=(replace(first, date="2031-01-01"), *rest)),
        replace(ferry, documents=(first, *rest, replace(first, name="new"))),
    ]
    assert all(map(brief.is_stale, changed))
    assert not replace(brief, made_from="").is_stale(changed[0])


def test_a_download_lists_only_the_sources_that_its_language_cites():
    brief = BRIEF.reworded("zh", ["", "九人死亡。", ""])
    assert as_text(brief, ["zh"]).endswith(
        "九人死亡。[1]\n\n来源\n[1] Flood kills nine (2031年5月9日)\n"
    )
    assert "[1] Dam fails" in as_text(brief, ["en"])


def test_the_word_file_read_back():
    brief = BRIEF.reworded("zh", ["大坝<决口>了 & 𠮷。", "九人死亡。"]).edited(title="洪水\x07简报")
    document = docx.Document(BytesIO(as_word(brief, ["zh"])))
    assert [(p.style.name, p.text) for p in document.paragraphs] == [
        ("Heading 1", "洪水简报"),
        ("Normal", "大坝<决口>了 & 𠮷。[1]"),
        ("Normal", "2031年5月9日：九人死亡。[2]"),
        ("Normal", "道路封闭。[1]"),
        ("Heading 2", "来源"),
        ("Normal", "[1] Dam fails"),
        ("Normal", "[2] Flood kills nine (2031年5月9日)"),
    ]
    assert document.styles["Normal"].element.rPr.rFonts.get(qn("w:eastAsia")) == "SimSun"
    assert document.core_properties.author == ""


def test_a_drafts_warning_stands_out_in_word_and_markdown():
    brief = replace(BRIEF, lines=(replace(BRIEF.lines[0], is_draft=True),))
    assert as_markdown(brief, ["zh"]).startswith("> 注意")
    assert docx.Document(BytesIO(as_word(brief, ["zh"]))).paragraphs[0].runs[0].bold
