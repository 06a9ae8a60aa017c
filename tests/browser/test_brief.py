from io import BytesIO

import docx
from playwright.sync_api import expect

from tests.browser.driver import articles
from tests.browser.test_access import serious_faults


def test_from_english_alone_to_a_word_brief_in_chinese(visitor, ferry):
    known = {sentence.english.lower(): sentence.chinese for sentence in ferry.sentences}
    app = visitor(permissions=["clipboard-read", "clipboard-write"])
    app.upload({name: data for name, data in articles("ferry").items() if ".en." in name})
    expect(app.main.locator(".cs-english")).to_contain_text("ran aground")
    app.click("Translate only the summary")
    app.click("Copy the English")
    english = app.page.evaluate("navigator.clipboard.readText()").splitlines()
    chinese = [next(zh for en, zh in known.items() if line.lower()[:20] in en) for line in english]
    app.page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(chinese))
    app.page.keyboard.press("Control+V")
    expect(app.main.get_by_role("checkbox", checked=True)).to_have_count(len(english))
    assert serious_faults(app.page) == []
    app.click("Use this Chinese")
    expect(app.main.locator(".cs-badge")).to_have_count(0)

    app.main.get_by_label("Sentence 1 in Chinese").fill("渡轮搁浅了。")
    _, text, heading, *sources = (
        p.text for p in docx.Document(BytesIO(app.download("Word"))).paragraphs
    )
    assert text.startswith("渡轮搁浅了。[1]") and all(sentence in text for sentence in chinese[1:])
    assert (heading, sources[0]) == ("来源", "[1] Ferry runs aground near Marlo Island (01)")

    app.click("Remove sentence 1")
    app.slide("d", "End")  # the brief is frozen
    expect(app.main.get_by_label("Sentence 1 in Chinese")).to_have_value(chinese[1])
    app.click("Undo")
    expect(app.main.get_by_label("Sentence 1 in Chinese")).to_have_value("渡轮搁浅了。")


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
