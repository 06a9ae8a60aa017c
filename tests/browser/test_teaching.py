"""What a class sees on a projector of 1280 × 720."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

PLAN = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
LOWEST = """(selector) => Math.max(
    ...[...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect().bottom)
)"""


def test_the_docs_example_appears_number_for_number_and_its_link_opens_it(visitor):
    app = visitor("Learn?sample=ferry&d=0.1")
    example, running = app.main.locator(".cs-example"), app.main.locator(".cs-running")
    for numbers in [
        ["3 + 2 + 2 = 7", "3 + 2 + 2 + 1 + 1 = 9", "3 + 1 + 1 = 5"],
        ["3.5", "2.5"],
        ["1.5 + 1 + 1 + 1 + 1 = 5.5", "1.83", "1.5 + 1 + 1 = 3.5", "1.75"],
    ]:
        app.click("Next")
        for number in numbers:
            expect(example).to_contain_text(number)
    expect(running.first).to_contain_text("if C(S ∪ {s}) ≤ B")
    app.click("To the end")
    expect(example.locator(".cs-formula b")).to_have_text("12.5")
    assert app.page.url.endswith("/Learn?example=first")

    app.main.locator("textarea").fill("rain|fell\nrain|fell|hard & long")
    app.main.locator("textarea").blur()
    expect(example).to_contain_text("hard long")
    app.settle()
    other = visitor("Learn?" + app.page.url.partition("?")[2])
    expect(other.main.locator("textarea")).to_have_value("rain|fell\nrain|fell|hard & long")


def test_a_typed_example_fits_and_can_be_had_back_and_a_question_outlasts_a_change(visitor):
    app, typed = visitor("Learn"), "The old dam broke on Monday night.\nTeams searched the town."
    app.main.locator("textarea").fill(typed)
    app.main.locator("textarea").blur()
    expect(app.main.locator(".cs-example")).to_contain_text("teams searched")
    assert app.page.evaluate(LOWEST, "[data-testid=stMain] [data-testid=stColumn]") <= 720
    app.choose("ready", "Value for length: r")
    app.widget("example-r").get_by_role("spinbutton").press("ArrowUp")
    app.page.wait_for_url("**/Learn?example=cost&my_r=0.25")
    expect(app.main).to_contain_text("Find the r at which")
    app.settle()
    app.page.reload()
    app.settle()
    app.choose("ready", "Your own")
    expect(app.main.locator("textarea")).to_have_value(typed)


def test_the_length_example_fits_at_every_step_and_its_link_opens_it(visitor):
    app = visitor("Learn?lesson=length")
    app.slide("length-gamma", "ArrowRight")
    while app.main.get_by_role("button", name="Next").is_enabled():
        app.click("Next")
        assert app.page.evaluate(LOWEST, "[data-testid=stMain] [data-testid=stColumn]") <= 720
    other = visitor("Learn?" + app.page.url.partition("?")[2])
    other.click("To the end")
    expect(other.main.get_by_role("status").last).to_contain_text("80% interval")
    assert "my_gamma=1.5" in other.page.url
    assert (
        other.main.locator(".cs-example").inner_text()
        == app.main.locator(".cs-example").inner_text()
    )


@pytest.mark.parametrize("path", ["Learn", "Learn?lesson=length"])
def test_on_a_phone_next_is_in_view_with_what_it_changes(visitor, path):
    app = visitor(path)
    app.page.set_viewport_size({"width": 390, "height": 740})
    expect(app.main.get_by_role("button", name="Next")).to_be_in_viewport()
    expect(app.main.locator(".cs-example tbody tr").first).to_be_in_viewport()


def test_each_claims_button_opens_what_it_promises(visitor):
    app = visitor("Papers?sample=ferry")
    for tab, claim, promised in [
        ("Yao", "compression", ".cs-table:has-text('PBES'):not(:has-text('CoRank'))"),
        ("Yao", "distortion", ".st-key-what-matters :text('η')"),
        ("Yao", "greedy", ".cs-title:has-text('own cuts')"),
        ("Nakagawa", "merged", ".st-key-size-length"),
        ("Nakagawa", "lowest", ".st-key-curve"),
        ("Nakagawa", "quality", ".cs-table:has-text('Beta process'):has-text('LexRank')"),
    ]:
        app.click(tab, "radio")
        app.main.locator(f"[data-claim={claim}] button").click()
        expect(app.main.locator(promised).first).to_be_visible()
        app.settle()
        assert "sample=ferry" in app.page.url
        app.go("Papers")


def test_a_kept_chinese_interface_reaches_the_links(visitor):
    app = visitor()
    app.click("中文")
    app.page.goto(app.page.url.partition("?")[0])
    expect(app.page.locator(".st-key-links")).to_contain_text("简报")
    expect(app.page.locator("html")).to_have_attribute("lang", "zh")


def test_reset_can_be_undone(visitor):
    app = visitor("?sample=ferry&focus=fog")
    app.more_settings()
    app.click("Reset settings")
    assert "focus" not in app.page.url
    app.click("Undo: back")
    assert "focus=fog" in app.page.url


@pytest.mark.parametrize("interface", ["en", "zh"])
def test_every_step_of_the_plan_fits(visitor, address, interface):
    app = visitor()
    for path in re.findall(r"^\|[^|]+\| `(/(?:Learn|Optimum|Length)\S*)`", PLAN, re.M):
        app.page.goto(f"{address}{path}&interface={interface}")
        part = (
            ".st-key-step-view"
            if "Optimum" in path
            else ".st-key-curve"
            if "Length" in path
            else "[data-testid=stColumn]"
        )
        app.main.locator(part).first.wait_for()
        app.settle()
        if "lesson=" in path and "length" not in path:
            app.main.locator("[class*=st-key-question-] summary").click()
            app.settle()
        assert app.page.evaluate(LOWEST, f"[data-testid=stMain] {part}") <= 720, path
