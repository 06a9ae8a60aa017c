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
        if "lesson=" in path:
            app.main.locator("[class*=st-key-question-] summary").click()
            app.settle()
        assert app.page.evaluate(LOWEST, f"[data-testid=stMain] {part}") <= 720, path
