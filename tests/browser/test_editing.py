"""Overruling the search, and what the pages then say."""

import json
import re

from playwright.sync_api import expect


def overrule(app, phrase):
    """Keep or drop it, and return its text."""
    text = phrase.inner_text()
    phrase.click()
    app.main.locator(".cs-force:visible").click()
    app.settle()
    return text


def test_the_panel_lists_every_edit_with_undo(visitor):
    app = visitor().questions()
    usual = app.summary.inner_text()
    kept = overrule(app, app.main.locator(".cs-main .cs-dropped").first)
    staying = app.main.locator(".cs-card:not(.cs-left)")
    dropped = overrule(app, staying.locator(".cs-main span:not(.cs-dropped, .cs-forced)").nth(2))
    app.click("Pin")
    staying.last.get_by_role("button", name="Ban").click()
    rows = app.main.locator(".cs-edit")
    expect(rows).to_contain_text(["Pinned", "Banned", f"Kept{kept}", f"Dropped{dropped}"])
    for left in (3, 2, 1, 0):
        app.settle()
        rows.last.get_by_role("button", name="Undo").click()
        expect(rows).to_have_count(left)
    expect(app.summary).to_have_text(usual)


def test_the_focus_stays_on_the_phrases_button_which_undoes_the_edit(visitor):
    app = visitor()
    usual, focused = app.summary.inner_text(), app.page.locator(":focus")
    for phrases, name in (".cs-dropped", "Keep"), ("span:not(.cs-dropped)", "Drop"):
        text = overrule(app, app.main.locator(f".cs-main {phrases}:not(:first-child)").first)
        expect(focused).to_have_text(f"Undo “{text}”")
        app.page.keyboard.press("Enter")
        expect(focused).to_have_text(f"{name} “{text}”")
        expect(app.summary).to_have_text(usual)
        app.settle()


def test_an_edit_that_cannot_fit_says_what_it_needs_and_changes_nothing(visitor):
    app = visitor()
    app.choose("unit", "characters")
    limit = app.sidebar.get_by_role("spinbutton")
    limit.fill("40")
    limit.press("Enter")
    expect(app.main).to_contain_text("of 40 characters")
    app.settle()
    before = app.summary.inner_text()
    greyed = app.main.locator(".cs-card:not(.cs-left) .cs-main .cs-dropped").all()
    overrule(app, max(greyed, key=lambda phrase: len(phrase.inner_text())))
    expect(app.page.get_by_test_id("stToast")).to_contain_text(
        re.compile(r"Sentence \d+ of \d+ does not fit: it needs \d+ characters")
    )
    expect(app.summary).to_have_text(before)
    expect(app.main).not_to_contain_text("Your edits")


def test_the_proof_and_the_floor_say_what_they_assume(visitor):
    app = visitor("?sample=ferry&d=0.3").questions()
    app.click("Pin")
    app.go("Optimum")
    proof = app.main.locator(".cs-aside", has_text="Its proof holds")
    expect(proof).to_contain_text(
        re.compile(r"d = 0\.3.*\d+ characters.*your edits \(1\).*Our method")
    )
    app.click("What the paper's floor assumes")
    expect(app.page.get_by_text("which means r = 1")).to_be_visible()
    expect(app.page.get_by_text("Third, η = 0")).to_be_visible()


def test_a_saved_run_keeps_its_text_and_says_when_it_is_outdated(visitor):
    app = visitor("Tune?sample=ferry")
    app.click("Saved runs", "radio")
    app.click("Save this run")
    text = app.main.locator(".cs-run").inner_text()
    expect(app.main).not_to_contain_text("come out differently")
    workspace = json.loads(app.save_workspace())
    workspace["runs"][0]["sentences"].append("旧版本选了这一句。")
    app.upload({"old.crosssum.json": json.dumps(workspace)})
    app.go("Tune")
    expect(app.main.locator(".cs-run")).to_have_text(
        f"{text}\n旧版本选了这一句。", use_inner_text=True
    )
    expect(app.main).to_contain_text("would now come out differently")
