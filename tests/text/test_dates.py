import datetime
import json
import re
from io import BytesIO
from itertools import permutations

import openpyxl
import pytest

import crosssum
from crosssum.errors import InputError
from crosssum.news.story import story_order
from crosssum.reading.articles import read_articles
from crosssum.reading.files import File
from crosssum.reading.pdf import Line, article_text
from crosssum.text.dates import MONTH, article_date, date_in, date_label, story_days
from crosssum.workspace.storage import Workspace, dump
from tests.clusters import from_texts

TEXT = "Engineers reopened the northern bridge after a week of repairs to its flooded piers."


def load(name, source):
    return crosssum.load([File(name, source.encode())], language="en")


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Monday, September 8", "--09-08"),
        ("9月8日，星期一", "--09-08"),
        ("Updated: 9 May 2031, 14:05 GMT", "2031-05-09"),
        ("2031年5月9日 08:30", "2031-05-09"),
        ("Friday, May 9, 2031 The river rose.", "2031-05-09"),
        ("Feb. 30, 2031", None),
        ("3-1", None),
        ("--05-09", "--05-09"),
        ("Junction 9", None),
        ("Marathon 26", None),
        ("01/02/2024", None),
        ("What Happened On May 9, 2031", None),
        ("May 9, 2031 | The river rose overnight.", None),
        ("May 9 was a wet day.", None),
    ],
)
def test_date_lines(line, date):
    assert date_in(line) == date


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("<DOCNO> VP19980509.0001 </DOCNO>", "1998-05-09"),
        (
            "<DOCNO>VP19980509.0001</DOCNO><DATE_TIME> 05/10/1998 01:02:03 </DATE_TIME>",
            "1998-05-10",
        ),
        ("<DATE> 1998-05-11 14:20 </DATE>", "1998-05-11"),
        ("<DOCNO> VP19981399.0001 </DOCNO>", None),
    ],
)
def test_sgml_dates(head, date):
    [document] = load("a.sgml", f"<DOC>{head}<TEXT>{TEXT}</TEXT></DOC>").documents
    assert (document.date, len(document.sentences)) == (date, 1)


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ('<meta property="article:published_time" content="2021-05-09T08:00Z">', "2021-05-09"),
        (
            '<script type="application/ld+json">{"datePublished":"2021-05-10"}</script>',
            "2021-05-10",
        ),
        ('<time datetime="2021-05-11">Tuesday</time>', "2021-05-11"),
        (
            '<meta name="copyright" content="2019"><meta itemprop="copyrightYear" content="2019">',
            None,
        ),
    ],
)
def test_a_web_page_is_dated_by_its_metadata_alone(head, date):
    body = f"<article><p>{TEXT} It was built on 2003-04-05.</p></article><footer>© 2019</footer>"
    assert load("a.html", f"<html>{head}<body>{body}</body></html>").documents[0].date == date


def test_dates_without_a_year_run_on_past_new_year():
    days = ["January 2", "December 30", "January 1"]
    cluster = from_texts(*(f"Friday, {day}\n\n{TEXT}" for day in days))
    assert article_date(cluster.documents[0]) == "--01-02"
    order = story_order(cluster)
    assert [
        cluster.places[i].document for i in sorted(cluster.body, key=order.__getitem__)
    ] == list("231")


def test_a_workspace_keeps_the_date_and_refuses_a_damaged_one():
    saved = dump(Workspace(load("a.sgml", f"<DOC><DATE>1998-05-11</DATE><TEXT>{TEXT}</TEXT>")))
    assert load("a.crosssum.json", saved).documents[0].date == "1998-05-11"
    with pytest.raises(InputError, match=r"a\.date"):
        load("a.crosssum.json", saved.replace("1998-05-11", "soon"))


def test_a_month_is_a_whole_word():
    text = "Junction Marathon Juneau Augusta Mayor DeMay June Sept. 4 Dec May."
    assert re.findall(MONTH, text) == ["June", "Sept.", "Dec", "May"]


@pytest.mark.parametrize(
    "line",
    [
        "By A. Reyes | May 9, 2031",
        "By Ana May and Li Wei, May 9, 2031",
        "May 9, 2031 / 10:32 a.m.",
        "MAY 9, 2031 · 4 min read",
        "Last updated on Fri 9 May 2031 at 10:32 BST",
    ],
)
@pytest.mark.parametrize("menu", ["", "Home\nWorld\nSport\nWeather\nCulture\n"])
def test_a_date_line_is_a_heading_and_dates_its_article(menu, line):
    [document] = load("a.txt", f"{menu}Bridge reopens\n{line}\n{TEXT}").documents
    assert article_date(document) == "2031-05-09"
    assert [s.english for s in document.sentences if s.role != "heading"] == [TEXT]


def test_a_date_far_into_the_story_is_not_the_articles():
    story = "\n\n".join(TEXT.replace("a week", f"{n} weeks") for n in range(2, 7))
    assert article_date(load("a.txt", f"{story}\n\nMay 9, 2031").documents[0]) is None


def test_a_printed_page_keeps_only_its_own_date_of_the_small_type():
    rows = [
        ("Bridge reopens", 700, 20, 200),
        ("Share", 670, 7, 40),
        ("May 9, 2031", 661, 7, 40),
        (TEXT[:54], 630, 11, 300),
        (TEXT[55:], 617, 11, 180),
        ("April 2, 2031", 580, 7, 40),
    ]
    text = article_text([Line(text, 0, 70, *place) for text, *place in rows])
    assert text.split("\n\n")[1:] == ["May 9, 2031", TEXT]


def test_the_storys_days():
    days = story_days([None, "--12-31", "2031-01-02", None, "--01-05"])
    assert days[0] < days[1]
    assert [day - days[2] for day in days[1:]] == pytest.approx([-2, 0, 0, 3], abs=1)


def test_labels():
    labels = [date_label(d, side) for d in ("2031-05-09", "--05-09") for side in ("en", "zh")]
    assert labels == ["May 9, 2031", "2031年5月9日", "May 9", "5月9日"]


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("date", "2031-05-09"),
        ("publishedAt", "2031-05-09T23:30:00.123456-08:00"),
        ("webPublicationDate", "2031-05-09T00:10:00Z"),
        ("pubDate", "Fri, 09 May 2031 23:30:00 -0800 (PST)"),
        ("date_publish", "9 May 2031"),
        ("发布时间", "2031年5月9日"),
    ],
)
def test_a_column_or_a_field_dates_its_article(header, value):
    files = {
        "a.csv": f'{header},story\n"{value}",{TEXT}',
        "a.json": json.dumps([{header: value, "text": TEXT}]),
        "b.json": json.dumps([{header: value, "sentences": [{"text": TEXT}]}]),
    }
    for name, source in files.items():
        assert load(name, source).documents[0].date == "2031-05-09"


def test_the_day_of_publication_comes_before_other_dates():
    table = f"created_at,publication,published,text\n2032-01-01,Bugle,2031-05-09,{TEXT}"
    assert load("a.csv", table).documents[0].date == "2031-05-09"


def test_an_excel_date():
    book, saved = openpyxl.Workbook(), BytesIO()
    book.active.append(["Date", "Text"])
    book.active.append([datetime.date(2031, 5, 9), TEXT])
    book.save(saved)
    assert read_articles([File("a.xlsx", saved.getvalue())]).articles[0].date == "2031-05-09"


@pytest.mark.parametrize("value", ["01/02/2024", "1.2.2024 10:30", "2031050914", "soon"])
def test_an_unclear_date_is_not_guessed(value):
    reading = read_articles([File("a.csv", f"date,text\n{value},{TEXT}".encode())])
    assert reading.articles[0].date is None
    assert [note.values["value"] for note in reading.notes] == [value]


def test_a_workspace_keeps_a_date_without_a_year():
    saved = dump(Workspace(load("a.csv", f"date,text\nMay 9,{TEXT}")))
    assert load("a.crosssum.json", saved).documents[0].date == "--05-09"


def test_dated_rows_are_still_paired_with_their_translations():
    chinese = "工程师们对被洪水淹没的桥墩进行了一周的维修后，重新开放了北部的大桥。"
    table = f"date,text\n2031-05-09,{TEXT}\n2031-05-09,{chinese}"
    [article] = read_articles([File("a.csv", table.encode())]).articles
    assert (article.english, article.chinese, article.date) == (TEXT, chinese, "2031-05-09")


@pytest.mark.parametrize(
    "lines",
    [
        "Published May 2, 2031, updated May 9, 2031",
        "May 2, 2031 (Updated May 9, 2031)",
        "May 2, 2031 | Last updated: 9 May 2031",
        "Published: May 2, 2031\nUpdated: May 9, 2031",
        "Updated 9:12 AM EST, Fri May 9, 2031",
        "Updated May 9, 2031\nFirst published May 2, 2031",
    ],
)
def test_an_update_dates_its_article(lines):
    [document] = load("a.txt", f"Bridge reopens\n{lines}\n{TEXT}").documents
    assert article_date(document) == "2031-05-09"
    assert [s.english for s in document.sentences if s.role != "heading"] == [TEXT]


@pytest.mark.parametrize(
    ("head", "line", "day"),
    [
        ('<meta property="article:modified_time" content="2021-05-09T08:00Z">', "", 9),
        ('<script type="application/ld+json">{"dateModified": "2021-05-09"}</script>', "", 9),
        ("", "<p>Updated May 9, 2021</p>", 9),
        ('<meta property="article:modified_time" content="1970-01-01">', "", 2),
    ],
)
def test_a_web_page_is_dated_by_its_last_update(head, line, day):
    head += '<meta property="article:published_time" content="2021-05-02T08:00Z">'
    other = '<aside><time itemprop="dateModified" datetime="2021-06-01">Other news</time></aside>'
    body = f"<article><h1>Bridge reopens</h1>{line}<p>{TEXT} {TEXT}</p></article>{other}"
    [document] = load("a.html", f"<html>{head}<body>{body}</body></html>").documents
    assert document.date == f"2021-05-0{day}"


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_front_matter_dates_its_article_and_is_no_sentence(name):
    [document] = load(name, f'--- \nauthor: Desk\ndate: "2031-05-09"\n---\n{TEXT}').documents
    assert (document.date, [s.english for s in document.sentences]) == ("2031-05-09", [TEXT])


def test_an_article_between_dividers_is_no_front_matter():
    assert len(load("a.txt", f"---\nLONDON: {TEXT}\n---\nThe river fell again.").documents) == 2


def dated_rows(cells, header="date"):
    rows = (f"{cell};Crews cleared {n} roads. They went home." for n, cell in enumerate(cells))
    return read_articles([File("a.csv", "\n".join([f"{header};text", *rows]).encode())])


@pytest.mark.parametrize(
    "cells",
    [
        ("03/05/2031", "21/05/2031"),
        ("5/3/2031 9:05 PM", "5/21/2031 8:00 AM"),
        ("03.05.2031", "21.05.2031 14:05"),
        ("5/3/31", "5/21/31"),
        ("47971", "47989.75"),
    ],
)
def test_a_column_is_read_in_the_one_way_that_fits(cells):
    reading = dated_rows(cells)
    assert ([a.date for a in reading.articles], reading.notes) == (["2031-05-03", "2031-05-21"], [])


@pytest.mark.parametrize("cells", [("03/05/2031", "04/05/2031"), ("21/05/2031", "05/22/2031")])
def test_a_column_that_fits_two_ways_or_none_is_not_guessed(cells):
    reading = dated_rows(cells)
    assert [article.date for article in reading.articles] == [None, None]
    assert [note.values["value"] for note in reading.notes] == [cells[0]]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("date", ("2031-05-21T12:00+08:00", "2031-05-21T09:00Z", "2031-05-21T08:00-05:00")),
        ("date", ("5/21/2031 12:10 AM", "5/21/2031 11:00 AM", "5/21/2031 1:00 PM")),
        ("date", ("21 May 2031 11:00 am", "21 May 2031 1:00 pm", "21 May 2031 14:00")),
        ("date", ("47989.25", "47989.5", "47989,75")),
        ("date", ("1937150000", "1937153600", "1937157200000")),
        ("date;time", ("2031-05-21;9:00", "2031-05-21;10:30", "2031-05-21;1:15 PM")),
    ],
)
def test_the_records_of_one_day_are_ordered_by_their_times(header, cells):
    for order in permutations(range(3)):
        articles = dated_rows([cells[n] for n in order], header).articles
        assert [order[int(article.english.split()[2])] for article in articles] == [0, 1, 2]
