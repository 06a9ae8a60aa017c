"""Every page, tab and lesson, in both languages of the interface."""

from string import Formatter

import pytest
from playwright.sync_api import expect

from crosssum.ui import translating
from crosssum.ui.learn.lessons import LESSONS
from crosssum.ui.strings import LANGUAGES, catalogue
from tests.browser.driver import articles

FERRY = articles("ferry")
UPLOADS = {
    "bilingual": None,  # the sample itself, which has references too
    "english": {name: data for name, data in FERRY.items() if ".en." in name},
    "chinese": {name: data for name, data in FERRY.items() if ".zh." in name},
    "one-sentence": {"dam.txt": "The old dam above the town broke on Monday night."},
}

# For each tab, a text that only it draws, at or near its end. The first tab opens with its page.
TABS = {
    "documents": {
        "read": "documents.leave_out",
        "add": "documents.paste",
        "references": "documents.paste_reference",
        "workspace": "documents.open",
    },
    "optimum": {"steps": "optimum.so_far", "sides": "optimum.best"},
    "length": {
        "curve": "length.beta",
        "choice": "model.how_usage",
        "variational": "model.how_elbo",
        "resizing": "resizing.how_length",
    },
    "compare": {"cluster": "compare.how_loss", "corpus": "compare.run", "rating": "rating.pool"},
    "tune": {"matters": "preview.now", "sweep": "tune.about_sweep", "runs": "runs.save"},
    "papers": {"yao": "claim.greedy", "ma": "claim.quality"},
}
INSTEAD = {
    ("bilingual", "cluster"): "compare.how_rouge",
}
# Three English words in a row, outside the articles' own English and what is typed or copied.
ENGLISH_SENTENCES = r"""() => {
    const walker = document.createTreeWalker(document.querySelector(".stApp"), NodeFilter.SHOW_TEXT);
    const found = [], own = ".stApp [lang=en], style, script, code, textarea, .katex";
    while (walker.nextNode()) {
        const { data, parentElement: parent } = walker.currentNode;
        const isSeen = parent.checkVisibility() && parent.getBoundingClientRect().width > 1;
        if (/[a-z]{2} [a-z]+ [a-z]{2}/i.test(data) && isSeen && !parent.closest(own)) found.push(data);
    }
    return found;
}"""


def words(language, key):
    """The longest stretch of a text that has no blank in it."""
    section, name = key.split(".")
    stretches = [text for text, *_ in Formatter().parse(catalogue(language)[section][name])]
    return max(stretches, key=len).strip()


def check_drawn(app, content):
    traceback = app.page.get_by_test_id("stException")
    expect(content.or_(traceback).first).to_be_attached()
    app.page.locator("[data-test-script-state=notRunning]").wait_for()
    assert traceback.all_inner_texts() == []


def english_in(app):
    return [text for text in app.page.evaluate(ENGLISH_SENTENCES) if text != "Skip to main content"]


def test_the_other_pages_have_no_english_sentence_in_chinese(visitor):
    app = visitor("Learn?example=growing")
    assert english_in(app)
    for path in (
        "?",
        "Brief?",
        "Rate?",
        "Learn?example=growing&",
        *(f"Learn?lesson={name}&" for name in ("length", *LESSONS)),
    ):
        app.page.goto(f"{app.page.url.rpartition('/')[0]}/{path}interface=zh")
        app.main.locator(".cs-title, .cs-quotation").first.wait_for()
        app.settle()
        assert english_in(app) == [], path


def test_the_tour_leaves_out_no_page_or_tab():
    english = catalogue("en")
    assert {*TABS, "summary", "brief", "learn", "rate", "working"} == set(english["page"])
    for page, tabs in TABS.items():
        assert list(tabs) == list(english[f"{page}_tabs"])


@pytest.mark.parametrize("cluster", UPLOADS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_and_tab_draws_its_content(visitor, language, cluster):
    app = visitor(f"?sample=ferry&interface={language}")
    if files := UPLOADS[cluster]:
        app.upload(files)
        expect(app.main).not_to_contain_text(words(language, "sample.fiction"))
    expect(app.summary).not_to_be_empty()
    links = app.page.locator(".st-key-links")
    for page, tabs in TABS.items():
        links.get_by_role("link", name=words(language, f"page.{page}")).click()
        row = app.widget(f"tabs-{page}")
        for number, (tab, key) in enumerate(tabs.items()):
            if number:
                row.get_by_role("radio", name=words(language, f"{page}_tabs.{tab}")).click()
            content = app.main.get_by_text(words(language, INSTEAD.get((cluster, tab), key)))
            check_drawn(app, app.main.locator(".cs-card") if tab == "sides" else content)
            if (language, cluster) == ("zh", "chinese"):
                assert english_in(app) == [], (page, tab)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_lesson_draws_its_formula_and_answer(visitor, language):
    app = visitor(f"Learn?interface={language}")
    for lesson in LESSONS:
        app.main.get_by_role("radio", name=words(language, f"lesson_{lesson}.name")).click()
        check_drawn(app, app.main.get_by_text(words(language, f"lesson_{lesson}.answer")))
        expect(app.main.locator(".katex")).to_be_visible()
        question = app.main.get_by_text(words(language, f"lesson_{lesson}.question"))
        expect(question).to_be_in_viewport(ratio=1)
    expect(app.sidebar).to_have_count(0)


def test_a_lessons_link_opens_it_and_its_answer_can_be_revealed(visitor):
    app = visitor("Learn?lesson=fragments&interface=zh")
    expect(app.main.get_by_role("heading")).to_have_text(words("zh", "lesson_fragments.title"))
    answer = app.main.get_by_text(words("zh", "lesson_fragments.answer"))
    expect(answer).to_be_hidden()
    app.main.get_by_text(words("zh", "lesson_fragments.question")).click()
    expect(answer).to_be_visible()


def test_the_switch_puts_errors_and_deletion_reasons_into_chinese(visitor):
    app = visitor()
    app.click("中文")
    app.main.locator(".cs-main .cs-dropped").first.hover()
    detail = app.main.locator(".cs-detail", has_text="已删去").inner_text()
    assert any(reason in detail for reason in catalogue("zh")["reason"].values())
    app.upload({"empty.txt": ""})
    expect(app.main.get_by_role("alert")).to_contain_text("empty.txt 是空的。")


def test_one_visitors_upload_is_not_offered_to_another(visitor):
    def offered(app):
        app.widget("cluster").get_by_role("combobox").click()
        expect(app.page.get_by_role("option").first).to_be_visible()
        return app.page.get_by_role("option").all_inner_texts()

    owner = visitor("?language=en")
    owner.upload(UPLOADS["one-sentence"])
    expect(owner.summary).to_contain_text("old dam")
    other = visitor(owner.page.url.split("/")[-1])  # even with the owner's address
    expect(other.summary).not_to_contain_text("old dam")
    assert offered(owner) == [*offered(other), UPLOADS["one-sentence"]["dam.txt"]]


@pytest.mark.parametrize(
    ("host", "allowed", "expected"),
    [
        ("localhost", "", True),
        ("127.0.0.1", "", True),
        ("0.0.0.0", "", False),
        (None, "", False),  # Streamlit then listens on every address
        ("0.0.0.0", "1", True),
    ],
)
def test_a_room_may_download_only_if_that_was_allowed(monkeypatch, host, allowed, expected):
    monkeypatch.setattr(translating.st, "get_option", {"server.address": host}.get)
    monkeypatch.setenv("CROSSSUM_ALLOW_DOWNLOAD", allowed)
    assert translating.may_download() is expected
