from click.testing import CliRunner
from playwright.sync_api import expect

from crosssum.cli import commands


def test_a_correction_and_its_pin_survive_saving_and_opening(visitor):
    app = visitor("Documents?sample=ferry&d=0.25")
    row = app.main.locator(".cs-row", has_text="2 kilometers")
    row.get_by_role("button", name="Pin").click()
    app.settle()
    row.get_by_role("button", name="Look closer").click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog.locator(".cs-links path").first).to_be_attached()
    dialog.get_by_role("textbox").fill("渡轮在离港两公里处撞上了礁石。")
    app.click("Save the correction")
    saved = app.save_workspace()

    other = visitor()
    other.upload({"saved.json": saved})
    expect(other.summary).to_contain_text("撞上了礁石")
    expect(other.slider("d")).to_have_value("0.25")


def test_a_date_that_is_set_labels_the_summary_and_survives_a_refresh(visitor):
    def set_date(written):
        box.fill(written)
        box.press("Enter")
        app.settle()

    app = visitor("Documents?sample=ferry")
    app.go("Summary")
    ending = app.main.locator(".cs-card .cs-origin").last.inner_text()
    app.go("Documents")
    box = app.main.get_by_role("textbox", name=f"Date: {ending}")
    set_date("2031-02-30")
    expect(app.main.get_by_role("alert")).to_contain_text("2031-02-30 is not a date")
    set_date("2031-03-12")
    expect(box).to_have_value("March 12, 2031")
    app.page.reload()
    app.settle()
    app.go("Summary")
    expect(app.summary).to_contain_text("2031年3月12日：")


UNDATED = {
    "a.txt": "Mill burns down\nA fire destroyed the old mill in Dunmore.",
    "b.txt": "Watchman is held\nPolice arrested a former watchman of the Dunmore mill.",
    "c.txt": "Town will rebuild\nThe council voted to rebuild the Dunmore mill in stone.",
}


def test_the_note_leads_to_a_table_whose_dates_outlets_and_order_are_kept(visitor, tmp_path):
    app = visitor("Documents?language=en")
    app.click("References", "radio")
    app.go("Summary")
    app.upload(UNDATED)
    app.click("Add dates")
    expect(app.main).to_contain_text("Articles with no date: 3 of 3.")
    app.main.get_by_label("Date: b").press_sequentially("21/05/2031")
    app.main.get_by_label("Leave it out: b").click()
    app.main.get_by_label("Outlet: a").press_sequentially("The <b>Bugle", delay=40)
    app.main.get_by_label("Move up: c").click()
    app.page.keyboard.press("Enter")  # the button keeps the focus
    app.click("Town will rebuild")
    expect(app.main.locator(".cs-row").last).to_contain_text("The council voted")

    app.page.reload()
    app.settle()
    expect(app.main.locator(".cs-articles small")).to_have_text(["c", "a", "b"])
    expect(app.main.get_by_label("Date: b")).to_have_value("May 21, 2031")
    expect(app.main.get_by_label("Leave it out: b")).to_be_checked()
    app.main.get_by_label("Outlet: c").press_sequentially("The Post")
    app.go("Brief")  # straight from the box
    cited = app.main.locator(".cs-cited small")
    expect(cited).to_have_text(["The Post", "The <b>Bugle"])

    app.main.locator("[name=title]").fill("The mill")
    app.go("Documents")
    app.main.get_by_label("Outlet: a").fill("The Bugle")
    saved = tmp_path / "w.crosssum.json"
    saved.write_bytes(app.save_workspace())
    printed = CliRunner().invoke(commands, ["summarize", str(saved), "--cite"]).stdout
    assert printed.startswith("The mill\n") and "Mill burns down (The Bugle)" in printed


def test_pasted_articles_and_a_pasted_reference_are_read(visitor):
    app = visitor("Documents")
    app.click("Upload or paste", "radio")
    app.main.get_by_role("textbox").fill("The dam broke on Monday.\n---\nNine people were hurt.")
    app.click("Use this text")
    app.wait_for_tasks()
    expect(app.main).to_contain_text("Articles: 2. Sentences: 2. Reference summaries: 0.")
    app.click("References", "radio")
    app.main.get_by_role("textbox").fill("大坝周一决口，九人受伤。")
    app.click("Use this text")
    app.wait_for_tasks()
    expect(app.main).to_contain_text("Articles: 2. Sentences: 2. Reference summaries: 1.")


def test_it_asks_which_column_holds_the_text(visitor):
    app = visitor("?language=en")
    rows = "alpha,beta\nThe dam broke on Monday night.,The mayor left the town on Friday.\n"
    app.upload({"table.csv": rows})
    app.choose("column-text", "beta")
    app.click("Read the table")
    app.wait_for_tasks()
    expect(app.summary).to_contain_text("The mayor left")


def test_a_deep_link_keeps_its_settings_across_pages_and_a_refresh(visitor):
    app = visitor("Length?sample=ferry&d=0.25&budget=40+chars&eta=9")
    expect(app.main.get_by_role("alert")).to_contain_text("eta must be from -3 to 0")
    app.go("Summary")
    app.slide("r", "End")
    before = app.summary.inner_text()
    app.page.reload()
    expect(app.summary).to_have_text(before)
    expect(app.slider("d")).to_have_value("0.25")
    expect(app.slider("r")).to_have_value("2")
    expect(app.main).to_contain_text("of 40 characters")


def test_the_note_on_undated_articles_leads_to_where_they_are_dated(visitor):
    app = visitor()
    app.upload(
        {
            "fire.txt": "A fire destroyed the old mill in Dunmore.",
            "police.txt": "Police arrested a former watchman of the Dunmore mill.",
        }
    )
    expect(app.main.locator(".cs-notice", has_text="no dates")).to_contain_text("fire, police.")
    app.click("Add dates")
    expect(app.main.get_by_role("textbox", name="Date: fire")).to_be_visible()
