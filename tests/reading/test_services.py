"""What feeds, news services and scrapers write, whole or damaged. All news is fiction."""

import json
import textwrap
from contextlib import nullcontext
from html import escape

import feedparser
import pandas as pd
import pytest
import trafilatura

import crosssum
from crosssum.reading.tables import UnclearColumns
from crosssum.workspace.brief import as_text, freeze
from tests.reading.test_collected import TAGGED, TEXT, TITLE, TOLD, URL, load, table
from tests.reading.test_reading import read

OTHER = "The council met on Tuesday. It voted to buy the mill."
CAPTION = "Smoke hangs over the river at Harn, as seen from the bridge, early on the day after it."


def rss(*items):
    body = "".join(f"<item><title>{escape(TITLE)}</title>{item}</item>\n" for item in items)
    return (
        '<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>Harn News</title>{body}</channel></rss>"
    )


def described(text):
    return f"<description>{escape(text)}</description>"


def only(name, content):
    """The file's one article, which must come with no note."""
    [article], _, notes, _ = read({name: json.dumps(content) if name == "a.json" else content})
    assert notes == []
    return article


def refusal(name, content):
    articles, _, [note], _ = read({name: content})
    assert articles == []
    return note


PHOTO = (
    f'<media:content url="{URL}"><media:description>{CAPTION}</media:description></media:content>'
)


@pytest.mark.parametrize(
    "item",
    [
        described(TEXT) + PHOTO,
        PHOTO + described(TEXT),
        "<media:description/>" + described(TEXT) + PHOTO,
        f"<content:encoded><![CDATA[<figure><figcaption>{CAPTION}</figcaption></figure>{TAGGED}]]>"
        "</content:encoded>",
        described(f'<p id="c1" class="wp-caption-text">{CAPTION}</p>{TAGGED}'),
        described(f"{TAGGED}<p>{escape(TITLE)} is a piece from Harn News.</p>"),
        described(f"{TEXT} Our story “{escape(TITLE)}” ran first on example.org."),
    ],
)
def test_an_item_gives_its_article_without_captions_or_a_footer(item):
    assert only("a.xml", rss(item)).english.split() == TEXT.split()


@pytest.mark.parametrize("source", ["the owner said", "the Post has learned", "a notice read"])
def test_a_last_sentence_may_hold_the_headline(source):
    text = f"{TEXT} “We will build it again,” {source}."
    record = {"title": "We will build it again", "text": text, "source": "Post"}
    assert only("a.json", record).english == text


LINKED = f'<a href="{URL}">{escape(TITLE)}</a>&nbsp;<font>Harn News</font>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", rss("", "")),
        ("a.xml", rss(PHOTO)),
        ("a.xml", rss(described(LINKED))),
        ("a.xml", rss(described(f"<ol><li>{LINKED}</li><li>Blaze at old mill</li></ol>"))),
        ("a.json", json.dumps({"articles": [{"url": URL, "title": TITLE}]})),
    ],
)
def test_headlines_alone_are_refused(name, content):
    assert "headlines without their articles" in refusal(name, content)


def test_a_headline_among_articles_is_noted():
    [article], _, [note], _ = read({"a.xml": rss(described(TEXT), described(LINKED))})
    assert article.english == TEXT and note.values["count"] == 1


WHY = "This key has run out of requests."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"status": "error", "code": "rateLimited", "message": WHY}, WHY),
        ({"response": {"status": "error", "message": WHY}}, WHY),
        ({"errors": [WHY]}, WHY),
        ({"error": {"code": 104, "message": WHY}}, WHY),
        ({"fault": {"faultstring": WHY, "detail": {"errorcode": "quota"}}}, WHY),
        ({"message": "Unauthorized"}, "Unauthorized"),
        ({"status": "ok", "totalResults": 0, "articles": []}, "lists no articles"),
        ({"articles": {"results": [], "page": 1}}, "lists no articles"),
        ({"copyright": "All of it is ours.", "response": {"docs": []}}, "lists no articles"),
        ({"version": "https://jsonfeed.org/version/1", "title": WHY, "items": []}, "lists no"),
        ([], "lists no articles"),
    ],
)
def test_a_reply_without_articles_is_refused_with_its_cause(reply, cause):
    assert cause in refusal("a.json", json.dumps(reply))


def test_a_reply_may_have_a_message_beside_its_articles():
    reply = {"message": "success", "errors": [], "data": [{"text": TEXT}]}
    assert only("a.json", reply).english == TEXT


def test_posts_under_the_key_message_are_articles():
    posts = {"data": [{"message": TEXT}, {"message": OTHER}]}
    assert [a.english for a in read({"a.json": json.dumps(posts)}).articles] == [TEXT, OTHER]


def test_a_transcript_that_is_also_given_in_chunks_is_read_once():
    chunks = [{"timestamp": [n, n + 1], "text": line} for n, line in enumerate(TOLD)]
    assert only("a.json", {"text": TEXT, "chunks": chunks}).english == TEXT


@pytest.mark.parametrize("link", ["", f"<link>{URL}</link>"])
def test_feedparsers_times_are_never_the_text(link):
    feed = rss(f"{described(TEXT)}{link}<pubDate>Fri, 02 May 2031 10:00:00 GMT</pubDate>")
    saved = pd.DataFrame(feedparser.parse(feed).entries).to_csv()
    with nullcontext() if link else pytest.raises(UnclearColumns):
        assert only("a.csv", saved).english == TEXT


def test_control_characters_in_json_are_dropped():
    article = only("a.json", {"title": f"\x1b[32m{TITLE}\x1b[0m", "text": f"{TEXT}\0"})
    assert (article.credit.headline, article.english) == (TITLE, TEXT)


def scraped(form, date="2021-05-05", text=TAGGED):
    page = (
        f'<html><head><title>{escape(TITLE)}</title><link rel="canonical" href="{URL}">'
        '<meta property="og:site_name" content="Harn News">'
        f'<meta property="article:published_time" content="{date}"></head>'
        f"<body><article>{text}</article></body></html>"
    )
    return trafilatura.extract(page, output_format=form, with_metadata=True)


@pytest.mark.parametrize("form", ["txt", "markdown"])
def test_each_front_matter_starts_an_article(form):
    pages = [scraped(form), scraped(form, "2021-05-06", f"<p>{OTHER}</p>")]
    articles, _, notes, _ = read({"a.txt" if form == "txt" else "a.md": "\n".join(pages)})
    assert [(a.english.split(), a.date) for a in articles] == [
        (TEXT.split(), "2021-05-05"),
        (OTHER.split(), "2021-05-06"),
    ]
    assert notes == []


@pytest.mark.parametrize("form", ["json", "xml"])
def test_trafilaturas_output_for_one_page_after_another(form):
    pages = [scraped(form), scraped(form, "", f"<p>{OTHER}</p>")]
    articles, _, notes, _ = read({f"a.{form}": "\n".join(pages)})
    assert [(a.english.split(), a.date, a.credit) for a in articles] == [
        (TEXT.split(), "2021-05-05", (TITLE, "Harn News")),
        (OTHER.split(), None, (TITLE, "Harn News")),
    ]
    assert notes == []


LINES = textwrap.wrap(TEXT, 28)
CUES = {
    "from": lambda n, line: {"from": n, "to": n + 1, "content": line},
    "ms": lambda n, line: {"startMs": str(n * 900), "endMs": str(n * 900 + 800), "text": line},
    "pair": lambda n, line: {"timestamp": [n * 2.5, n * 2.5 + 2], "text": line},
    "clock": lambda n, line: {"id": n, "in": f"00:00:0{n * 2},500", "text": line},
    "letters": lambda n, line: {"t": n * 2.5, "d": 2, "text": line},
    "youtube": lambda n, line: {"tStartMs": n * 900, "segs": [{"utf8": line}]},
}


@pytest.mark.parametrize("cue", CUES.values(), ids=CUES)
def test_captions_are_one_transcript(cue):
    cues = [cue(number, line) for number, line in enumerate(LINES)]
    for value in cues, {"events": cues}:
        assert only("a.json", value).english == TEXT


@pytest.mark.parametrize("more", [{"row": [0, 1, 2]}, {"likes": [5, 2, 9]}, {"id": [3, 7, 9]}])
def test_numbers_beside_short_texts_make_no_transcript(more):
    posts = pd.DataFrame({"text": [sentence[:-1] for sentence in TOLD], **more})
    assert len(read({"a.csv": posts.to_csv(index=False)}).articles) == 3


DAY = "2031-05-05T10:00:00Z"
NEWS_API = {"source": {"id": None, "name": "Harn News"}, "title": TITLE, "url": URL}
NEWS_API |= {"description": TOLD[0], "publishedAt": DAY, "content": TEXT}
REGISTERED = {"uri": "81", "date": "2031-05-06", "time": "01:00:00", "dateTimePub": DAY}
REGISTERED |= {"title": TITLE, "body": TEXT, "source": {"uri": "example.org", "title": "Harn News"}}
SERVED = {
    "registry.json": json.dumps(
        {"articles": {"results": [REGISTERED], "totalResults": 1, "page": 1, "pages": 1}}
    ),
    "feed.json": json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "title": "Harn News",
            "items": [{"id": "7", "title": TITLE, "content_html": TAGGED, "date_published": DAY}],
        }
    ),
    "newsapi.csv": pd.DataFrame([NEWS_API]).to_csv(),
    "wrapped.json": json.dumps([NEWS_API | {"title": TITLE.replace(" shuts", "\n  shuts")}]),
}


@pytest.mark.parametrize("name", SERVED)
def test_an_article_is_named_and_cited_by_its_headline(name):
    article = only(name, SERVED[name])
    assert (article.name, article.english.split()) == (TITLE, TEXT.split())
    cited = as_text(freeze(crosssum.summarize(load(name, SERVED[name]))), ["en"])
    assert cited.rstrip().endswith(f"[1] {TITLE} (Harn News, May 5, 2031)")


@pytest.mark.parametrize(
    "dates",
    [
        {"timestamp": "2031-06-01T09:00:00", "date": "2031-05-09"},
        {"timestamp": "2031-05-09T09:00:00"},
        {"published": "2031-05-02", "updated": "2031-05-09"},
        {"date_modified": "2031-05-09", "date_published": "2031-05-02"},
        {"published": "2031-05-09", "updated": ""},
        {"published": "2031-05-09", "updated": "0001-01-01T00:00:00Z"},
        {"updated": "2031-05-09"},
        {"date": "21/04/2031", "last_modified": "May 9, 2031"},
    ],
)
def test_the_date_is_the_last_update_and_not_the_scraping(dates):
    assert only("a.csv", table(**dates, text=TEXT)).date == "2031-05-09"


def test_a_feeds_update_dates_its_item():
    dates = (
        "<pubDate>Fri, 02 May 2031 10:00:00 GMT</pubDate><updated>2031-05-09T10:00:00Z</updated>"
    )
    assert only("a.xml", rss(described(TEXT) + dates)).date == "2031-05-09"


@pytest.mark.parametrize(
    "day", ["1965-03-02", "1976-06-01", "1998-10-17", "2001-09-08", "2031-05-09"]
)
@pytest.mark.parametrize("unit", [1, 1000])
def test_a_count_of_seconds_or_milliseconds(day, unit):
    count = int(pd.Timestamp(day, tz="UTC").timestamp()) * unit
    assert only("a.json", {"date": {"0": count}, "text": {"0": TEXT}}).date == day


STORIES = [TEXT, OTHER, CAPTION]
WHOLE = {
    "a.rss": rss(*map(described, STORIES)),
    "a.atom": '<feed xmlns="http://www.w3.org/2005/Atom">'
    + "".join(f"<entry><title>Mill</title><summary>{s}</summary></entry>" for s in STORIES)
    + "</feed>",
    "a.sgml": "".join(f"<DOC>\n<TEXT>\n{story}\n</TEXT>\n</DOC>\n" for story in STORIES),
    "a.xml": "".join(f"<doc ><main><p>{story}</p></main></doc>\n" for story in STORIES),
    "a.jsonl": "".join(json.dumps({"text": story}) + "\n" for story in STORIES),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_that_is_cut_off_anywhere_says_that_it_is_damaged(name):
    whole = WHOLE[name]
    assert read({name: whole}).notes == []
    for end in range(whole.index(OTHER) - 5, len(whole) - 1, 3):
        if whole[:end].rstrip().lower().endswith(("</doc>", "}")):
            continue  # a whole file of fewer articles
        articles, _, notes, _ = read({name: whole[:end]})
        assert "damaged" in notes[0]
        assert {article.english for article in articles} <= set(STORIES)


@pytest.mark.parametrize("stray", [b"\xff", b"\xa0", b"\xe4", bytes(200)])
def test_stray_bytes_in_utf_8_are_marked_and_noted(stray):
    first, second = "周一，一场大火烧毁了哈恩的旧磨坊。", "两名消防员受伤，道路仍然封闭。"
    [article], _, [note], _ = read({"a.txt": first.encode() + stray + second.encode()})
    assert article.chinese == f"{first}\ufffd{second}" and "damaged" in note


def test_rouge_keeps_accented_letters_in_their_word():
    assert crosssum.rouge("Müller won", "Möller won", "en")["rouge-1"].f == 0.5
    assert crosssum.rouge("Müller won", "Mu\u0308ller won", "en")["rouge-1"].f == 1
