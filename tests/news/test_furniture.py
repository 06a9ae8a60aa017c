"""Page furniture is marked, left out of summaries, and brought in by a pin. The news is invented."""

import re
from dataclasses import replace

import pytest

from crosssum import Budget, Edits, load, optimum, summarize
from crosssum.cluster import Cluster, Document, Place, Sentence
from crosssum.news.furniture import FORMS, HINTS, PASSAGES
from crosssum.news.methods import METHODS
from crosssum.news.story import facts_of
from crosssum.preparation import prepare
from crosssum.reading.files import File
from crosssum.text.sentences import split_text
from crosssum.workspace.corrections import extend

STORY = {
    "en": [
        "A fire destroyed a grain store in Port Ellery on Monday and injured six workers.",
        "Firefighters fought the fire at the grain store for nine hours.",
        "The port said that grain ships would be sent to other harbours.",
        "Six workers were taken to hospital in Port Ellery.",
    ],
    "zh": [
        "周一，埃勒里港一座粮仓发生火灾，六名工人受伤。",
        "消防员用了九个小时才扑灭粮仓的火灾。",
        "港口表示，运粮船将改停其他港口。",
        "六名工人被送往埃勒里港的医院。",
    ],
}


def article(lines, language="en", name="a"):
    pairs = split_text("\n\n".join(lines), language)
    sides = (((text, None) if language == "en" else (None, text), role) for text, role in pairs)
    return Document(name, tuple(Sentence(*texts, role) for texts, role in sides))


def prepared(*articles, language="en"):
    documents = (article(lines, language, str(n)) for n, lines in enumerate(articles))
    return prepare(Cluster(tuple(documents), language))


def body(cluster):
    return [cluster.sentences[index].text(cluster.language) for index in cluster.body]


def with_line(line, at):
    language = "en" if any(word.isascii() and word.isalpha() for word in line.split()) else "zh"
    story = STORY[language]
    return prepared([*story[:at], line, *story[at:]], language=language), story


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize(
    "line",
    [
        "Smoke rises from the grain store on Monday. (AP Photo/Ida Marsh)",
        "The grain store was built in 1920. Photograph: Ida Marsh/The Bugle",
        "Crews hose down the store. Ida Marsh/Getty Images",
        "FILE - Ships wait at Port Ellery in this 2019 photo.",
        "FILE - Ships wait at Port Ellery in 2019.",
        "如有侵权，我们会立即删除。",
        "Read more: Why grain dust burns so easily.",
        "(Reporting by Ida Marsh; Editing by Tom Vale.)",
        "By Ida Marsh, Bugle staff writer.",
        "Follow Ida Marsh on Twitter.",
        "Ida Marsh contributed to this report.",
        "Get the Bugle's best stories in your inbox every Friday.",
        "We use cookies to improve your experience.",
        "Your browser does not support the video element.",
        "Share this article with your friends.",
        "Already a subscriber? Log in to keep reading this story.",
        "© 2031 Bugle Media. This material may not be broadcast or rewritten.",
        "The views expressed are the author's own.",
        "This article is for information purposes only.",
        "消防员在粮仓外灭火。新华社记者 李四 摄",
        "▲火灾后的粮仓。",
        "3月4日，浓烟从粮仓升起。（图片来源：港口管理局）",
        "（原标题：粮仓起火，六人受伤！）",
        "（原标题：粮仓为何起火？六名工人受伤）",
        "责任编辑：李四。",
        "来源：埃勒里日报。",
        "本文仅代表作者观点，不构成投资建议。",
        "欢迎关注我们的微信公众号，获取更多资讯。",
        "如需转载，请注明出处。",
        "Correction: We said that sixty workers were hurt in the fire. Six were.",
        "CORRECTION (May 9, 2031): The store held wheat. It did not hold barley.",
        "An earlier version of this story misnamed the port. It is Port Ellery.",
        "This article was amended on 9 May 2031. The fire began on Monday, not Sunday.",
        "Editor's note: Some readers may find the pictures upsetting. They show injuries.",
        "更正：此前报道称六十名工人受伤。实际人数是六人。",
        "【編者按】粮仓火灾牵动人心。本报将持续关注。",
        "The whole port has blown up! Hundreds are dead. — Ida (@ida_9) May 9, 2031",
        "@港口老王：整个港口都炸了。死了几百人。",
        "See the moment that the roof fell in the video above.",
        "Scroll down for video.",
        "You can read the port's full statement here.",
        "For the latest on the fire, follow our live updates.",
        "The clip below shows the grain store burning.",
        "Let us know what you think in the comments.",
        "点击下方视频，直击粮仓火灾现场。",
        "火灾现场情况请看下图。",
        "Good evening and welcome to our coverage of the Port Ellery fire.",
        "Welcome to the Bugle's live blog on the grain store fire.",
        "We'll bring you the news from Port Ellery as it comes.",
        "That's all for today.",
        "I'm Ida Marsh and I'll be with you through the night.",
        "Swipe through the gallery to see the damage.",
        "Send us your pictures of the fire.",
        "Thanks for following the fire with us.",
        "This live blog is now closed.",
        "各位网友，早上好！",
        "欢迎收看埃勒里港火灾的图文直播。",
        "本次直播到此结束。",
    ],
)
def test_furniture_is_left_out_wherever_it_stands(line, at):
    cluster, story = with_line(line, at)
    assert body(cluster) == story


@pytest.mark.parametrize(
    "line",
    [
        "Firefighters outside the grain store in Port Ellery.",
        "A crane lifts debris from the grain store on Tuesday, March 4, 2031.",
        "What started the fire? Here is the answer!",
        "粮仓为何起火？港口回应",
        "粮仓为什么起火？真相来了！",
    ],
)
def test_the_lead_is_the_first_sentence_after_a_caption_or_teaser(line):
    cluster, story = with_line(line, 0)
    assert body(cluster) == story


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize(
    "line",
    [
        "“You can follow the fire on our website, so please subscribe,” the port said.",
        "The port warned of the fire in a newsletter to its workers.",
        "The grain was meant for a factory that makes cookies.",
        "Copyright lawyers were not consulted.",
        "Workers in Port Ellery face a long wait.",
        "Tenants must sign up before June.",
        "Nobody answered the telephone.",
        "港口通过公众号发布了火灾的消息。",
        "一个公众号未经授权转载了埃勒里港粮仓火灾的照片。",
        "An AP/Bugle poll found that the port's workers feared a fire.",
        "Ellery, N.C., has had two grain fires.",
        "工人未经授权进入了粮仓。",
        "火灾过程被一名工人拍摄。",
        "Watch makers in Port Ellery saw sales fall below 900.",
        "Good Morning Ellery, a radio show, raised money for the workers.",
        "“Good morning, and watch the video here,” the mayor said.",
        "Correction officers helped to fight the fire.",
        "An earlier version of the report blamed the workers.",
        "Police doubt an earlier version of the story.",
        "A drone took pictures above the grain store.",
        "The port issued a correction: six workers were hurt.",
        "数百万人观看了火灾的视频。",
        "港口更正了受伤工人的人数。",
    ],
)
def test_one_sign_is_not_enough(line, at):
    assert line in body(with_line(line, at)[0])


@pytest.mark.parametrize(
    "entries",
    [
        ["Marsh, I., & Vale, T. (2019). Grain dust burns fast. Fire Notes, 4(2), 1-9."],
        ["[1] I. Marsh, “Fires in grain stores,” in Proc. Dust, 2019.", "[2] Vale. Ports burned."],
        ["Marsh, Ida. The Fire That Ended a Port. Ellery Press, 2019."],
    ],
)
def test_a_list_of_references_is_left_out_but_not_an_appendix(entries):
    *story, last = STORY["en"]
    assert body(prepared([*story, "References", *entries, "Appendix A", last])) == STORY["en"]


@pytest.mark.parametrize("name", [*FORMS, *HINTS])
def test_a_sign_is_found_in_its_example_and_only_a_form_is_enough(name):
    example, pattern = (FORMS | HINTS)[name]
    assert re.search(pattern, example)
    assert (example in body(with_line(example, 2)[0])) == (name in HINTS)


@pytest.mark.parametrize("at", [2, 4])
@pytest.mark.parametrize(
    "passage",
    [
        *(passage.example for name, passage in PASSAGES.items() if name != "references"),
        "Photos of the day\nChildren play in a fountain. The fountain was built in 1820.",
        "In pictures: sport\nA runner wins in Rome. She broke a record. Fans light a fire.",
        "Gallery\nWorkers watch the grain store burn in Port Ellery. A dog sniffs the ashes.",
        "Correction: We gave the toll as 60.\nThe toll is six.",
        "The port has blown up. Hundreds are dead. pic.twitter.com/x1",
        "Correction\nThe store held wheat, not barley. We regret the error.",
        "The port has blown up. Hundreds are dead!\n— Ida (@ida) May 9, 2031",
        "Nobody got out alive. pic.twitter.com/x1\n— Ida M. (@ida.example) 9 May 2031",
        "本周最佳图片\n一只水獭漂在湖面上。水獭睡着了。两只苍鹭站在沼泽里。",
        "整个港口都炸了。死了几百人。\n— 老王 (@laowang) 2031年5月9日",
    ],
)
def test_a_passage_is_left_out_and_the_story_goes_on_after_it(passage, at):
    language = "en" if passage[0].isascii() else "zh"
    story = STORY[language]
    assert (
        body(prepared([*story[:at], *passage.split("\n"), *story[at:]], language=language)) == story
    )


def test_all_that_follows_a_list_of_references_is_left_out():
    assert (
        body(prepared([*STORY["en"], *PASSAGES["references"].example.split("\n")])) == STORY["en"]
    )


@pytest.mark.parametrize("heading", ["Photos show the damage", "Gallery: the fire in pictures"])
def test_reporting_under_a_heading_about_pictures_stays(heading):
    rest = ["Insurers sent two assessors.", "The assessors found faulty wiring."]
    assert body(prepared([*STORY["en"], heading, *rest])) == [*STORY["en"], *rest]


@pytest.mark.parametrize("kind", ["twitter-tweet", "bluesky-embed", "instagram-media"])
def test_a_post_that_a_page_embeds_is_left_out(kind):
    lines = [f"<p>{line}</p>" for line in STORY["en"]]
    lines[2:2] = [f"<blockquote class={kind}><p>The port blew up.</p><p>All died.</p></blockquote>"]
    page = f"<html><body><article>{''.join(lines)}</article></body></html>"
    assert body(load(File("a.html", page.encode()), "en")) == STORY["en"]


@pytest.mark.parametrize("entry", ["1{}:05\n{}", "1{}:05 {}", "[1{}:05] {}\n", "1{}:05:30\n\n{}\n"])
@pytest.mark.parametrize(
    ("language", "top"), [("en", "Port fire: live\nMay 9, 2031"), ("zh", "粮仓起火\n2031年5月9日")]
)
def test_a_live_blogs_headline_date_and_times_are_in_no_sentence(entry, language, top):
    entries = [entry.format(*pair) for pair in enumerate(STORY[language])]
    cluster = load(File("a.txt", "\n".join([top, *entries]).encode()), language)
    assert body(cluster) == STORY[language]


def test_a_prompt_is_known_in_small_letters():
    story = [line.lower().replace(".", " .") for line in STORY["en"]]
    assert body(prepared([*story[:2], "click here to see the video .", *story[2:]])) == story


def test_a_chinese_list_of_references_is_left_out():
    lines = [*STORY["zh"], "参考文献", "李四：《粮仓火灾研究》，港口出版社，2019年。"]
    assert body(prepared(lines, language="zh")) == STORY["zh"]


def test_a_line_that_recurs_is_furniture_only_if_it_is_strange_to_the_story():
    lead, second, third, _ = STORY["en"]
    motto = "The Bugle has been owned by one family since 1901."
    first = prepared([motto, lead, second])
    assert motto in body(first)
    both = prepare(extend(first, Cluster((article([lead, third, motto]),), "en")))
    assert body(both) == [lead, second, lead, third]


@pytest.mark.parametrize(
    "dateline",
    [
        "埃勒里晚报讯（记者 李四）",
        "本报讯 ",
        "■ 港口早报讯 （记者 李四） ",
        "【港口网报道 记者 李四】",
        "新华社北京3月4日电 ",
        "中新网3月4日电 (记者 李四)",
        "（通讯员 李四）",
        "LONDON (Reuters) - ",
        "PORT ELLERY, March 4 (Reuters) - ",
        "Port Ellery (CNN) — ",
    ],
)
def test_a_dateline_leaves_the_lead_usable(dateline):
    language = "en" if dateline[0].isascii() else "zh"
    lead, *rest = STORY[language]
    cluster = prepared([dateline + lead, *rest], language=language)
    assert body(cluster) == STORY[language]
    assert facts_of(cluster)[cluster.body[0]].is_lead


def test_furniture_is_used_if_there_is_nothing_else():
    assert body(prepared(["All rights reserved."])) == ["All rights reserved."]


@pytest.mark.parametrize("method", METHODS)
def test_a_pin_overrules_the_mark(method):
    line = "Subscribe to our newsletter today."
    cluster, _ = with_line(line, 2)
    budget, edits = Budget(40, "words"), Edits(pinned=(Place("0", 2),))
    assert line not in summarize(cluster, method, budget).text
    pinned = summarize(cluster, method, budget, edits=edits)
    assert line in pinned.text
    assert line in [sentence.text for sentence in pinned.sentences]
    if pinned.search:
        best = optimum(cluster, method, budget, edits=edits).summary
        assert Place("0", 2) in [sentence.place for sentence in best.sentences]


def test_a_pin_does_not_bring_back_an_article_that_is_left_out():
    cluster = prepared(["All rights reserved."], STORY["en"])
    first, second = cluster.documents
    cluster = replace(cluster, documents=(replace(first, left_out=True), second))
    assert "rights" not in summarize(cluster, edits=Edits(pinned=(Place("0", 0),))).text
