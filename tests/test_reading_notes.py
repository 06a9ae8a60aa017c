"""Input that is easily mistaken is read sensibly, and the user is told."""

import textwrap
from io import BytesIO

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject

from crosssum.language.sentences import split_text
from crosssum.reading.layout import Line, article_text
from tests.test_reading import CREWS, RIVER, SCHOOL, STORY, csv_file, pdf_file, read, zipped

LINES = textwrap.wrap(" ".join(STORY), 45)


def printed(*pages):
    """A PDF from pages of (left, top, size, lines)."""
    writer = pypdf.PdfWriter(clone_from=BytesIO(pdf_file(*[[]] * len(pages))))
    for page, blocks in zip(writer.pages, pages, strict=True):
        shown = (
            f"BT /F {size} Tf {left} {top - 1.2 * size * number} Td ({line}) Tj ET"
            for left, top, size, lines in blocks
            for number, line in enumerate(lines)
        )
        content = DecodedStreamObject()
        content.set_data("\n".join(shown).encode())
        page.replace_contents(content)
    writer.write(stream := BytesIO())
    return read({"a.pdf": stream.getvalue()})


def test_a_printed_page_loses_what_surrounds_the_article():
    first = [
        (50, 800, 11, ["Sign in for more."]),
        (50, 760, 22, ["Town flooded as", "River Avon rises"]),
        (50, 700, 8, ["A boat passes the market."]),
        (50, 680, 11, LINES[:2]),
        (400, 760, 11, ["Ten ways to cook", "rice at home."]),
    ]
    second = [(50, 800, 11, LINES[2:]), (50, 600, 11, ["Advertisement"])]
    [article], _, [note] = printed(first, second)
    headline = ("Town flooded as River Avon rises", "heading")
    assert split_text(article.english, "en") == [headline, *((s, "body") for s in STORY)]
    assert note.values["count"] == 5


@pytest.mark.parametrize("cut", range(5, len(LINES)))
def test_two_columns_are_both_the_article(cut):
    [article], _, notes = printed([(50, 700, 11, LINES[:cut]), (320, 700, 11, LINES[cut:])])
    assert ([text for text, _ in split_text(article.english, "en")], notes) == (STORY, [])


def test_a_large_first_letter_rejoins_its_word():
    page = [(50, 686, 36, ["H"]), (80, 700, 11, [LINES[0][1:], *LINES[1:]])]
    assert printed(page).articles[0].english == " ".join(STORY)


def test_a_chinese_sentence_goes_on_past_a_sidebar():
    lines = [
        Line("河水上涨", 0, 50, 800, 24),
        Line("小镇被淹", 0, 50, 770, 24),
        Line("河水一夜之间上涨，工作人员在天亮", 0, 50, 700, 12),
        Line("热门文章", 0, 400, 800, 12),
        Line("前封闭了旧桥，学校星期一开放。", 1, 50, 800, 12),
    ]
    assert article_text(lines) == (f"河水上涨小镇被淹\n\n{lines[2].text}{lines[4].text}", 1)


@pytest.mark.parametrize(
    "text", ["https://example.com/a-b?c=1", " www.example.com/the-flood\nHTTP://example.com/2\n"]
)
def test_a_web_address_is_not_an_article(text):
    articles, _, [note] = read({"pasted.txt": text})
    assert not articles
    assert "does not fetch" in note
    assert read({"pasted.txt": f"{text}\n{CREWS}"}).notes == []


def test_a_corpus_read_as_one_cluster():
    corpus = {"a/1.txt": RIVER, "a/2.txt": CREWS, "b/1.txt": SCHOOL, "b/2.txt": STORY[0]}
    articles, _, [note] = read({"all.zip": zipped(corpus)})
    assert len(articles) == 4
    assert note.startswith("2 folders were read as one cluster")
    assert read({"a/1.txt": RIVER, "b/1.txt": SCHOOL}).notes == []


def test_rows_that_are_single_sentences():
    def notes(*rows):
        return read({"a.csv": csv_file(rows)}).notes

    assert "column called document" in notes(["text"], *zip(STORY))[0]
    assert "column called document" in notes(["id", "text"], *enumerate(STORY))[0]
    assert notes(["document", "text"], *(["a", text] for text in STORY)) == []
    assert notes(["text"], *zip(STORY), [f"{CREWS} {SCHOOL}"]) == []


@pytest.mark.parametrize("name", ["ref-attacked.txt", "reference rates.txt"])
def test_a_word_after_ref_makes_no_reference(name):
    articles, references, _ = read({name: CREWS})
    assert (len(articles), references) == (1, [])
