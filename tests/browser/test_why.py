from playwright.sync_api import expect

from tests.browser.test_access import faint_text, serious_faults, themes


def ask(app, label, text):
    app.page.get_by_label(label).fill(text)
    app.page.keyboard.press("Enter")
    app.settle()


def test_a_concept_and_its_phrases_light_one_another(visitor):
    app = visitor().questions()
    row = app.main.locator(".cs-concept", has_text="typhoon")
    row.hover()
    expect(app.main.locator(".cs-main .cs-lit").first).to_contain_text("台风")
    app.main.locator(".cs-main span", has_text="山体滑坡").first.hover()
    expect(app.main.locator(".cs-concept.cs-lit")).to_contain_text("山体滑坡")


def test_why_and_why_not_are_answered_by_keyboard(visitor):
    app = visitor().questions()
    app.main.get_by_role("button", name="Why?").first.press("Enter")
    expect(app.main.locator(".cs-card").first).to_contain_text("taken for the main event")
    expect(app.main.get_by_role("button", name="Why?").first).to_be_focused()
    app.main.get_by_role("button", name="Why?").nth(1).press("Enter")
    expect(app.main.locator(".cs-card").nth(1)).to_contain_text("It won step")
    ask(app, "Why not", "toll 134")
    expect(app.main.locator(".cs-verdict")).to_contain_text("134, is superseded")
    app.main.locator(".cs-concept").first.press("ArrowDown")
    app.page.keyboard.press("Enter")
    expect(app.main.get_by_role("button", name="Mute")).to_be_visible()
    for theme in themes(app):
        assert serious_faults(app.page) + faint_text(app.page) == [], theme


def test_a_focus_and_a_muted_concept_solve_again_and_go_into_the_link(visitor):
    app = visitor().questions()
    ask(app, "Focus", "measles")
    expect(app.summary).to_contain_text("麻疹")
    app.main.locator(".cs-concept", has_text="typhoon").click()
    app.click("Mute")
    expect(app.main.locator(".cs-concept", has_text="typhoon")).to_have_count(0)
    again = visitor(app.page.url.split("/")[-1])
    expect(again.summary).to_have_text(app.summary.inner_text())
    again.click("is muted")
    expect(again.main.locator(".cs-concept", has_text="typhoon")).to_be_visible()
    ask(again, "Focus", "<b>zebra</b>")
    expect(again.main).to_contain_text("Nothing in the articles matches “<b>zebra</b>”")
