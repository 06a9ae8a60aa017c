"""The app can be read in both themes, on a phone, and used without a pointer."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CONTRAST = Path(__file__).with_name("contrast.js").read_text(encoding="utf-8")
# Some of these meet only after a few clicks, so each grey is laid on each tint.
GREYS = "".join(f'<span class="cs-{name}">grey</span>' for name in ("dropped", "aside", "origin"))
TINTS = "".join(
    f'<div class="cs-{name}">{GREYS}</div>' for name in ("best", "new", "gone", "row cs-chosen")
)
SPECIMEN = f'<div class="cs-phrases"><div class="cs-so-far">{GREYS}{TINTS}</div></div>'
# Colours fade from one theme to the other.
FADED = """document.getAnimations().every(
    (animation) => !(animation instanceof CSSTransition && animation.effect.target.checkVisibility())
)"""


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def faint_text(page):
    measured = page.evaluate(CONTRAST)
    assert measured
    return [(ratio, text) for ratio, text in measured if ratio < 4.5]


def add(region, markup):
    region.evaluate("(region, markup) => region.insertAdjacentHTML('afterbegin', markup)", markup)


def themes(app):
    page = app.page
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
        app.settle()
        page.wait_for_function(FADED)
        yield theme


def test_every_page_is_readable_in_both_themes(visitor):
    app = visitor()
    for name in ("Summary", "Documents", "Optimum", "Length", "Compare", "Tune", "Learn"):
        app.go(name)
        for theme in themes(app):
            assert serious_faults(app.page) + faint_text(app.page) == [], (name, theme)


def test_greys_read_on_every_tint_and_the_checks_notice_a_fault(visitor):
    app = visitor("Documents")
    app.click("Look closer")  # a dialog lies outside the element that holds the theme
    add(app.main, SPECIMEN)
    add(app.page.get_by_test_id("stSidebarUserContent"), SPECIMEN)
    for theme in themes(app):
        assert faint_text(app.page) == [], theme

    app.page.keyboard.press("Escape")
    app.settle()
    pale = "color: color-mix(in srgb, currentColor 50%, transparent)"
    add(app.main, f'<p class="cs-aside" style="{pale}">pale</p><button class="cs-mute"></button>')
    assert len(faint_text(app.page)) == 1
    assert "button-name" in dict(serious_faults(app.page))


def test_a_phone_opens_on_the_summary(browser, address):
    with browser.new_context(viewport={"width": 390, "height": 720}) as phone:
        page = phone.new_page()
        page.goto(address)
        expect(page.locator(".cs-card").first).to_be_in_viewport(ratio=0.99)
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_the_keyboard_keeps_its_place_and_reaches_a_figures_dots(visitor):
    app = visitor().questions()
    app.main.get_by_role("button", name="Pin", exact=True).nth(2).press("Enter")
    expect(app.main.get_by_role("button", name="Pin", pressed=True)).to_be_focused()

    app.go("Length")
    app.widget("dots-curve").get_by_role("combobox").press("ArrowDown")
    expect(app.page.get_by_role("option").first).to_be_visible()
    app.page.keyboard.press("Enter")
    expect(app.main.locator(".cs-quotation[lang=zh]")).to_contain_text("Linear, at")
