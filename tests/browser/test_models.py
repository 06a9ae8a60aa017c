import re

from playwright.sync_api import expect


def test_stepping_playing_and_clicking_the_trace(visitor):
    app = visitor("Optimum?sample=ferry&budget=60+chars")
    expect(app.main).to_contain_text("Its proof holds")
    app.click("Next")
    expect(app.main).to_contain_text("Step 2:")
    app.click_dot("trace", 0)
    expect(app.main).to_contain_text("Step 1:")
    app.click("Play")
    expect(app.main).to_contain_text("Step 3:")


def test_the_optimum_shown_belongs_to_the_current_settings(visitor):
    app = visitor("Optimum?sample=ferry&budget=60+chars")  # proved well within the time limit
    best = app.main.locator(".annotation-text", has_text="Optimum")
    old = best.text_content()
    app.slide("d", "Home")
    assert old not in best.all_text_contents()
    expect(best).to_be_visible()


def test_a_point_of_the_curve_can_become_the_budget(visitor):
    app = visitor("Length")
    app.click_dot("curve", 9)
    text = app.main.locator(".cs-quotation[lang=zh]").inner_text().splitlines()
    app.click("Close")
    expect(app.main.locator(".cs-quotation")).to_have_count(0)
    app.click_dot("curve", 8)
    app.click_dot("curve", 9)
    app.click("Make this the summary")
    app.go("Summary")
    assert re.sub(r"\d+年\d+月\d+日：|\s", "", app.summary.inner_text()) == text[1]


def test_gamma_moves_the_line_the_announcement_and_the_address(visitor):
    app = visitor("Length")
    said, label = app.main.locator(".cs-title"), app.main.get_by_text("chosen:")
    before, left = said.inner_text(), label.bounding_box()["x"]
    app.slide("gamma", "Home")
    assert label.bounding_box()["x"] < left and said.inner_text() != before
    assert "gamma=0.1" in app.page.url
