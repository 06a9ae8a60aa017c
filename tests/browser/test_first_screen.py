"""One screen has the cuts, the trace, the length and the sliders, and all follow a change."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import articles

NUMBER = re.compile(r"\d[\d,.]*%?")
# Notes each moment at which the cards show figures of another summary than the one beside them.
WATCH = """() => {
    window.mismatches = 0;
    new MutationObserver(() => {
        const [summary, cards] = [".cs-summary", ".cs-cards"].map((s) => document.querySelector(s));
        const isShown = getComputedStyle(cards.querySelector("svg text")).visibility === "visible";
        mismatches += isShown && summary.dataset.stamp !== cards.dataset.stamp;
    }).observe(document.body, { subtree: true, childList: true });
}"""


@pytest.mark.parametrize("interface", ["en", "zh"])
def test_all_three_views_and_the_sliders_are_in_sight(visitor, interface):
    app = visitor(f"?interface={interface}")
    app.wait_for_cards()
    for width, height in (1280, 720), (1440, 900):
        app.page.set_viewport_size({"width": width, "height": height})
        for part in (
            ".cs-main .cs-dropped",
            ".cs-view-optimum",
            ".cs-view-length",
            ".cs-strip-alpha",
        ):
            expect(app.page.locator(part).first).to_be_in_viewport(ratio=1)


def numbers_agree(app):
    """Gives the numbers on the cards, once each has been found on the card's own page."""
    app.wait_for_cards()
    found = []
    for page, figure in ("Optimum", "trace"), ("Length", "curve"):
        card = app.main.locator(f".cs-view-{page.lower()}")
        answer = card.locator("p").inner_text()
        labels = card.locator("text:not(.cs-other)").all_text_contents()
        card.get_by_role("button").click()
        expect(app.main.locator(".cs-title")).to_contain_text(answer)
        for label in labels:
            names = app.main.locator(f".st-key-{figure} .annotation-text")
            expect(names.filter(has_text=NUMBER.search(label)[0]).first).to_be_attached()
        found += [answer, *labels]
        app.settle()
        app.go("Summary")
        app.wait_for_cards()
    chosen = app.main.locator(".cs-card:not(.cs-left)").count()
    expect(app.main.locator(".cs-bars [data-sentence]")).to_have_count(chosen)
    return tuple(found)


def test_the_cards_equal_their_pages_after_a_move_a_pin_a_method_and_an_upload(visitor):
    app = visitor()
    app.wait_for_cards()
    app.page.evaluate(WATCH)
    app.slide("gamma", "End")
    app.wait_for_cards()
    assert app.page.evaluate("mismatches") == 0
    seen = [numbers_agree(app)]
    app.go("Documents")
    app.main.get_by_role("button", name="Pin").last.click()
    app.settle()
    app.go("Summary")
    seen.append(numbers_agree(app))
    app.click("The paper's", "radio")
    seen.append(numbers_agree(app))
    app.upload(articles("expedition"))
    seen.append(numbers_agree(app))
    assert len(set(seen)) == 4


def test_a_sentence_its_bar_and_its_step_point_at_each_other(visitor):
    app = visitor()
    app.wait_for_cards()
    app.main.locator(".cs-card").first.hover()
    for part in ".cs-bars i", "circle":
        expect(app.main.locator(f"{part}.cs-pointed")).to_have_count(1)
    app.main.locator(".cs-bars [data-sentence]").nth(1).hover()
    expect(app.main.locator(".cs-card").nth(1)).to_have_class(re.compile("cs-pointed"))


def test_a_reason_is_in_view_on_a_short_screen(visitor):
    app = visitor()
    app.page.set_viewport_size({"width": 1366, "height": 330})
    app.main.locator(".cs-main .cs-dropped").first.hover()
    expect(app.main.locator(".cs-detail", has_text="Dropped")).to_be_in_viewport(ratio=1)


def test_real_news_is_credited_and_a_summary_without_cuts_says_why(visitor):
    app = visitor("?sample=qantas&method=pbes")
    expect(app.main).to_contain_text("Real ABC news")
    expect(app.main).to_contain_text("Nothing was cut, because this method keeps sentences whole")


def test_only_a_slider_that_acts_has_a_strip(visitor):
    app = visitor("?budget=200+chars")
    app.wait_for_cards()
    expect(app.page.locator(".cs-strip-eta")).to_have_css(
        "background-image", re.compile("gradient")
    )
    expect(app.page.locator(".cs-strip-gamma")).to_have_css("background-image", "none")
