"""Dates as bylines and datelines give them, and dates that a story only mentions."""

import pytest

from crosssum.text.dates import article_date, is_date_line
from tests.clusters import from_texts

LEAD = "Engineers reopened the northern bridge after a week of repairs to its flooded piers."
CHINESE = "工程师们对被洪水淹没的桥墩进行了一周的维修后，重新开放了北部的大桥。"


def read(text):
    [document] = from_texts(text, language="zh" if CHINESE in text else "en").documents
    return document


@pytest.mark.parametrize(
    "line",
    [
        "Fri 21 Mar 2031 18.05 GMT",
        "Updated 9:12 AM EST, Fri March 21, 2031",
        "Date: 21 March 2031",
        "Date: Fri, 21 Mar 2031 10:00:00 +0000",
        "Publication date: 2031-03-21T08:00:00+08:00",
        "Published 3:14 p.m. ET March 21, 2031",
        "Published On 21 Mar 2031",
        "Published - March 21, 2031 06:05 pm IST - Port Ellis",
        "Posted on March 21, 2031 by Ana Reyes",
        "Posted by Ana Reyes on Friday, March 21st, 2031 at 9 am",
        "Originally published March 21, 2031.",
        "By Ana Reyes, transport correspondent, 21 March 2031",
        "By Ana de Reyes in Port Ellis March 21, 2031",
        "By Ana Reyes Published: Mar. 21, 2031 at 5:02 PM CDT",
        "Ana Reyes, The Bugle — March 21, 2031",
        "The Bugle March 21, 2031 9:12 AM",
        "March 21, 2031 4 min read",
        "Friday 21st of March 2031",
        "21-Mar-2031",
        "MARCH 21,2031",
        "(March 21, 2031)",
        "10:32, 21 March 2031",
        "Issued on: 21/03/2031 - 18:05",
        "Published 3/21/2031",
        "21.03.2031",
        "Published: 09:00 GMT, 20 March 2031 | Updated: 11:15 GMT, 21 March 2031",
        "Last Update: Mar 21, 2031, 10:15 IST",
        "2031年3月21日 18:05 来源：河谷日报",
        "2031年03月21日08:30 | 来源：河谷网",
        "来源：河谷日报 发布时间：2031-03-21 18:05:33",
        "河谷新闻网 2031-03-21 18:05",
        "2031-03-21 18:05:33 河谷日报",
        "发布于 2031/3/21 下午3:05",
        "日期：2031年3月21日（星期五）",
        "發佈時間：2031.03.21 18:05",
        "记者 李四 2031年3月21日",
    ],
)
def test_a_byline_dates_its_article_and_is_no_sentence(line):
    title, lead = ("Bridge reopens", LEAD) if max(line) < "⺀" else ("大桥重开", CHINESE)
    document = read(f"{title}\n{line}\n{lead}")
    assert article_date(document) == "2031-03-21"
    assert [s.english or s.chinese for s in document.sentences if s.role != "heading"] == [lead]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        (f"PORT ELLIS, March 3 (Wire) - {LEAD}", "--03-03"),
        (f"Port Ellis, March 3 (Wire) — {LEAD}", "--03-03"),
        (f"March 3 (Wire) - {LEAD}", "--03-03"),
        (f"PORT ELLIS, Ore., Sept. 3 — {LEAD}", "--09-03"),
        (f"PORT ELLIS, 3 March: {LEAD}", "--03-03"),
        (f"PORT ELLIS (March 3, 2031) – {LEAD}", "2031-03-03"),
        (f"PORT ELLIS, March 3, 2031 /Wire/ -- {LEAD}", "2031-03-03"),
        (f"Port Ellis, 3 March 2031 – {LEAD}", "2031-03-03"),
        (f"河谷社北港3月3日电（记者 李四）{CHINESE}", "--03-03"),
        (f"河谷网3月3日消息，{CHINESE}", "--03-03"),
        (f"By Ana Reyes | March 4, 2031\nPORT ELLIS, March 3 (Wire) - {LEAD}", "2031-03-04"),
    ],
)
def test_a_dateline_dates_its_article(text, date):
    assert article_date(read(text)) == date


@pytest.mark.parametrize(
    "line",
    [
        "Bridge to reopen on March 21, 2031",
        "Remembering March 21, 2011",
        "Deadline: March 21, 2031",
        "Election Day, March 21",
        "On March 21, 2031, the bridge was shut.",
        "By March 21, 2031, the river had fallen.",
        "By Christmas it had been shut since March 21, 2031.",
        "March 21, 2031, was a wet day.",
        "March 21, 2031 — the day of the flood — is not forgotten.",
        "The report was published on March 21, 2031.",
        "by Mayor Ana Reyes on March 21, 2031.",
        "Port Ellis, March 21, 2031.",
        "9 a.m. Friday, March 21, 2031.",
        "Published 03/04/2031",
        "2031年3月21日，大桥因洪水封闭。",
        "市政府3月21日电话通知了居民。",
        "大桥将于2031年3月21日通车",
    ],
)
def test_a_date_that_is_only_mentioned_is_not_the_articles(line):
    assert not is_date_line(line)
    assert article_date(read(f"{line}\n\n{LEAD if line[-2] < '⺀' else CHINESE}")) is None


@pytest.mark.parametrize("byline", ["March 21, 2031", "By Ana Reyes, March 21, 2031\nMay 2, 2030"])
def test_a_copied_page_is_not_dated_by_its_masthead(byline):
    text = f"The Bugle\nTuesday, June 3, 2031\nBridge reopens\n{byline}\n{LEAD}"
    assert article_date(read(text)) == "2031-03-21"
