"""An article's own date, headline and outlet, and pages and PDFs that only seem to be whole."""

import re

import docx
import pytest

import crosssum
from crosssum.reading.files import File
from crosssum.text.dates import article_date
from crosssum.workspace.brief import as_text, freeze, title_of
from tests.reading.test_documents import LINES, MORE, body, page, paragraphs, printed, saved
from tests.reading.test_reading import STORY, pdf_file, read

TITLE = "A long night"
SUBTITLE = " ".join(STORY[0].split()[:9]).rstrip(".,")
TEXT = "\n\n".join(STORY)


def opened(name, data):
    file = File(name, data.encode() if isinstance(data, str) else data)
    return crosssum.load([file], language="en")


@pytest.mark.parametrize(
    "layout",
    [
        "<header><time datetime='2021-06-03'>Thursday</time></header><article>{}</article>",
        "<div class='masthead'>Thursday, June 3, 2021</div><div>{}</div>",
        "<header><h1>The Bugle</h1><p>June 3, 2021</p></header><article>{}</article>",
        "<div>Thursday, June 3, 2021</div>{}",
        "<div class='has-sidebar'>{}</div><div><time datetime='2021-06-03'>June 3</time></div>",
        "<aside><time class='date published' datetime='2021-06-03'>Today</time></aside>{}",
        "<div id='sidebar'><p>Updated June 3, 2021</p></div><main>{}</main>",
    ],
)
@pytest.mark.parametrize(
    "byline",
    [
        "<p>By Ana Reyes, 9 May 2021</p>",
        "<div><a href='/p'><time datetime='2021-05-09T08:00'>Last month</time></a></div>",
        "<div><span>Ana Reyes</span> <span>May 9, 2021</span> <span>Share</span></div>",
    ],
)
def test_the_byline_dates_a_page_and_not_its_masthead_or_sidebar(layout, byline):
    content = layout.format(f"<h1>{TITLE}</h1>{byline}{paragraphs(STORY)}")
    [document] = opened("a.html", f"<html><body>{content}").documents
    assert article_date(document) == "2021-05-09"


@pytest.mark.parametrize(
    "head",
    [
        "<div class='masthead'>Thursday, June 3, 2021</div><h1>A long night</h1>",
        "<h1>A long night</h1><h2>Bridge to reopen on June 3, 2021</h2>",
    ],
)
def test_a_page_with_no_date_of_its_own_has_none(head):
    [document] = opened("a.html", f"<html><body>{head}{paragraphs(STORY)}").documents
    assert article_date(document) is None


def word_file(*styles):
    document = docx.Document()
    for text, style in zip([TITLE, SUBTITLE], styles, strict=True):
        document.add_paragraph(text, style)
    document.add_paragraph(" ".join(STORY))
    return saved(document)


@pytest.mark.parametrize(
    "reading",
    [
        lambda: word_file("Title", "Subtitle"),
        lambda: word_file("Heading 1", "Heading 2"),
        lambda: read({"a.md": f"# {TITLE}\n\n## {SUBTITLE}\n\n{TEXT}"}),
        lambda: read({"a.md": f"---\ntitle: >-\n  A long\n  night\n---\n{TEXT}"}),
        lambda: page(f"<header><h1>Post</h1></header><div><h2>{TITLE}</h2>{paragraphs(STORY)}"),
        lambda: page(f"<h1>{TITLE}</h1><h2>{SUBTITLE}</h2>{paragraphs(STORY)}"),
        lambda: printed([(70, 760, 26, [TITLE]), (70, 730, 15, [SUBTITLE]), (70, 690, 11, LINES)]),
        lambda: printed([(70, 760, 26, [TITLE]), (70, 730, 11, [SUBTITLE]), (70, 690, 11, LINES)]),
    ],
)
def test_the_title_is_the_headline_and_not_the_subtitle(reading):
    assert reading().articles[0].credit.headline == TITLE


def test_a_files_name_is_not_its_outlet():
    cluster = opened("draft-7.txt", f"The river floods the town\nMay 9, 2031\n{TEXT}")
    cited = as_text(freeze(crosssum.summarize(cluster)), ["en"])
    assert cited.endswith("[1] The river floods the town (May 9, 2031)\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter_is_read_from_a_string_as_from_a_file(newline):
    text = f'---\ntitle: "{TITLE}: 1"\nsource: The Bugle\ndate: 2031-05-09\n---\n{TEXT}'
    text = text.replace("\n", newline)
    for cluster in crosssum.from_texts([text], "en"), opened("a.txt", text), opened("a.md", text):
        [document] = cluster.documents
        assert (title_of(document), document.credit.outlet) == (f"{TITLE}: 1", "The Bugle")
        assert (document.date, [s.english for s in document.sentences]) == ("2031-05-09", STORY)


def test_a_pages_last_paragraph_may_lack_its_full_stop():
    assert MORE[0] in body(page(paragraphs([*STORY, f"{MORE[0]} Fares stay as they are"])))


GATE = [
    "The Bugle and 90 partners keep small files on your device.",
    "Personal data helps to choose the adverts that appear beside each story.",
    "Consent may be given or refused for each purpose on the next screen.",
]


def test_a_page_that_only_asks_for_consent_is_refused():
    reading = page(f"<main><h1>One moment</h1>{paragraphs(GATE)}</main>")
    assert reading.notes == ["No article was found in the web page a.html."]


def test_a_story_about_consent_is_read():
    story = ["A regulator said the Bugle had gathered personal data without consent.", *GATE[1:]]
    assert body(page(f"<main><h1>Paper is fined</h1>{paragraphs(story)}</main>")) == story


def test_zeroed_bytes_anywhere_in_a_pdf_lose_no_text_in_silence():
    data = pdf_file(LINES, MORE, [f"Crews cleared {n} roads near farm {n * n}." for n in range(40)])
    whole = read({"a.pdf": data})
    assert not whole.notes
    for start in range(0, len(data) - 200, 20):
        reading = read({"a.pdf": data[:start] + bytes(200) + data[start + 200 :]})
        assert reading.articles == whole.articles or re.search("damaged", str(reading.notes))
