from io import BytesIO

import docx
import pytest
from playwright.sync_api import expect

from tests.browser.test_access import serious_faults
from tests.browser.test_translating import english, stand_in


def test_a_brief_is_finished_in_the_app(visitor):
    app = visitor("Brief?sample=ferry")
    second = app.main.get_by_label("Sentence 2 in Chinese").input_value()
    app.main.get_by_label("Sentence 1 in Chinese").fill("渡轮搁浅了。")
    app.main.get_by_label("Title").fill("渡轮事故")
    app.main.get_by_label("Headline").first.fill("Ferry aground")
    app.main.get_by_label("Date").first.fill("2031-05-09")
    app.click("Add a sentence")
    app.page.keyboard.insert_text("请转发。")
    title, *texts = (p.text for p in docx.Document(BytesIO(app.download("Word"))).paragraphs)
    assert title == "渡轮事故" and texts[0].startswith("2031年5月9日：渡轮搁浅了。[1]")
    assert texts[texts.index("来源") - 1].endswith("请转发。") and any(
        text.startswith("[1] Ferry aground (") and "2031年5月9日" in text for text in texts
    )
    assert serious_faults(app.page) == []

    app.click("Remove sentence 1")
    app.slide("d", "End")  # the brief is frozen
    expect(app.main.get_by_label("Sentence 1 in Chinese")).to_have_value(second)
    app.click("Undo")
    expect(app.main.get_by_label("Sentence 1 in Chinese")).to_have_value("渡轮搁浅了。")


def test_leaving_in_the_middle_of_an_edit_keeps_it(visitor):
    app = visitor("?sample=ferry")
    box = app.main.get_by_label("Sentence 1 in Chinese")
    app.go("Brief")
    for text, leave in ("渡轮搁浅了。", app.page.go_back), ("船坏了。", lambda: app.go("Summary")):
        box.fill(text)
        leave()
        expect(app.summary).to_be_attached()
        app.settle()
        app.go("Brief")
        expect(box).to_have_value(text)


def test_typing_outlasts_a_refresh_though_its_box_kept_the_focus(visitor):
    app = visitor("Brief?sample=ferry")
    box, length = app.main.get_by_label("Sentence 1 in Chinese"), app.main.locator(".cs-length")
    before = length.inner_text()
    box.fill("渡轮搁浅了。")
    expect(length).not_to_have_text(before)
    expect(box).to_be_focused()
    app.settle()
    app.page.reload()
    expect(box).to_have_value("渡轮搁浅了。")


def test_new_sentences_get_the_focus_and_what_a_download_would_lack_is_named(visitor):
    app = visitor("Brief?sample=ferry")
    chinese, status = app.main.locator('[data-side="zh"]'), app.main.locator(".cs-length")
    count = chinese.count()
    for text in "请转发。", "谢谢。":
        app.click("Add a sentence")
        expect(chinese.last).to_be_focused()
        app.page.keyboard.insert_text(text)
    app.main.get_by_label("Date").first.fill("2031-13-45")
    expect(status).to_contain_text(f"Sentences with no English: {count + 1}, {count + 2}.")
    expect(status).to_contain_text("“2031-13-45” is no date")


@pytest.mark.parametrize("leaving", ["refresh", "close"])
def test_typing_outlasts_leaving_before_it_is_sent(visitor, leaving):
    app = visitor("Brief?sample=ferry")
    page, address = app.page, app.page.url
    for text in (
        "渡轮搁浅了。",
        "船坏了。",
    ):  # on a brief that follows the summary, and on an edited one
        page.evaluate("self.setTimeout = () => 0")  # so the pause after typing never ends
        page.get_by_label("Sentence 1 in Chinese").fill(text)
        if leaving == "close":
            page, old = page.context.new_page(), page
            old.close()
        page.goto(address)
        expect(page.get_by_label("Sentence 1 in Chinese")).to_have_value(text)
    page.wait_for_function("!localStorage.getItem('crosssum-typing')")
    page.reload()
    expect(page.get_by_label("Sentence 1 in Chinese")).to_have_value(text)


@pytest.mark.parametrize("is_edited", [False, True])
def test_typing_is_untouched_by_a_translation_that_arrives(visitor, ferry, is_edited):
    app = visitor("Brief", script=stand_in(ferry))
    app.upload(english("ferry"))
    if is_edited:
        app.main.get_by_label("Title").fill("Ferry")
        expect(app.main.get_by_role("button", name="Undo")).to_be_enabled()
    app.click("Translate in this browser")
    box = app.main.get_by_label("Sentence 1 in English")
    before = box.input_value()
    box.press("Control+Home")
    app.page.keyboard.type("Breaking ")
    # A word that is half composed in an input method is not sent, however long the pause.
    keyboard = app.page.context.new_cdp_session(app.page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "xin", "selectionStart": 3, "selectionEnd": 3}
    )
    app.page.evaluate("self.finishDownload()")
    expect(app.main).not_to_contain_text("have no Chinese yet")
    app.wait_for_tasks()
    keyboard.send("Input.insertText", {"text": "news"})
    expect(app.main.get_by_label("Sentence 2 in Chinese")).not_to_have_value("")
    app.page.keyboard.type(": ")
    expect(box).to_have_value(f"Breaking news: {before}")
    expect(app.main.locator(".cs-length")).to_contain_text("Sentences with no Chinese: 1")
    app.main.get_by_label("English", exact=True).check()
    assert f"Breaking news: {before}" in app.download("Text").decode()


def test_an_edited_brief_says_when_the_articles_have_changed(visitor):
    app = visitor("Brief?sample=ferry")
    app.click("Remove sentence 1")
    app.go("Documents")
    app.main.get_by_role("checkbox").first.check()
    app.settle()
    app.go("Brief")
    expect(app.main.locator(".cs-length")).to_contain_text("The articles have changed")
    app.click("Start again from the summary")
    expect(app.main.locator(".cs-length")).not_to_contain_text("The articles have changed")
