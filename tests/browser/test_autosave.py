import re
import shutil

from playwright.sync_api import expect

from crosssum.workspace.samples import SAMPLES, sample_folder
from tests.browser.driver import App, articles, free_port, serving

CORRECTED = "渡轮在离港两公里处撞上了礁石。"


def pin(app, text):
    app.main.locator(".cs-row", has_text=text).get_by_role("button", name="Pin").click()
    app.settle()


def rate_one(app):
    for scale in app.main.get_by_test_id("stForm").get_by_role("radiogroup").all():
        scale.get_by_text("4").click()
    app.main.get_by_role("button", name="Rate it").dblclick()
    app.settle()


def second_tab(app, address):
    tab = App(app.page.context.new_page(), address)
    tab.wait_for_tasks()
    return tab


def test_work_survives_a_refresh_and_a_restart_and_no_other_browser_sees_it(visitor):
    def all_is_back(app):
        expect(app.widget("cluster").locator("input")).to_have_value(re.compile("^Ferry runs"))
        app.go("Summary")
        expect(app.summary).to_contain_text("撞上了礁石")
        expect(app.slider("d")).to_have_value("1")
        app.wait_for_cards()
        app.go("Tune")
        app.click("Saved runs", "radio")
        expect(app.main.locator(".cs-heading")).to_have_text(["1. first try"])
        app.go("Compare")
        app.click("Rate them blind", "radio")
        app.click("Rate them yourself", "link")
        expect(app.main).to_contain_text("Summary 2 of")
        app.page.go_back()
        app.settle()

    port = free_port()
    with serving(port) as server:
        app = visitor("Documents", server)
        app.upload(articles("ferry"))
        pin(app, "2 kilometers")
        app.main.locator(".cs-row", has_text="2 kilometers").get_by_text("Look closer").click()
        app.page.get_by_role("dialog").get_by_role("textbox").fill(CORRECTED)
        app.click("Save the correction")
        app.slide("d", "End")
        app.go("Tune")
        app.click("Saved runs", "radio")
        app.main.get_by_role("textbox").fill("first try")
        app.main.get_by_role("button", name="Save this run").dblclick()
        app.go("Compare")
        app.click("Rate them blind", "radio")
        app.click("Rate them yourself", "link")
        rate_one(app)
        app.page.reload()
        expect(app.main).to_contain_text("Summary 2 of")
        app.page.go_back()
        all_is_back(app)
        stranger = visitor(app.page.url.split("/")[-1], server)
        expect(stranger.main).to_contain_text("An upload stays in the browser that it was made in")
        expect(stranger.widget("cluster").locator("input")).not_to_have_value(
            re.compile("^Ferry runs")
        )
    with serving(port):
        # The page that was left open connects by itself, to a server that has never seen it.
        expect(app.page.locator("[data-test-connection-state=CONNECTED]")).to_be_visible()
        app.page.get_by_role("link", name="Summary").click()
        expect(app.summary).to_contain_text("撞上了礁石")
        all_is_back(app)
        all_is_back(second_tab(app, server))


def test_a_links_settings_win_and_erase_nothing(visitor, address):
    app = visitor()
    app.slide("d", "End")
    app.go("Summary")  # the link of the open page empties the address
    expect(app.page).to_have_url(f"{address}/?d=1")
    linked = second_tab(app, f"{address}/?r=2")
    expect(linked.main).to_contain_text("These are the link's settings")
    expect(linked.slider("d")).to_have_value("0.5")
    plain = second_tab(app, address)
    expect(plain.slider("d")).to_have_value("1")
    expect(plain.slider("r")).not_to_have_value("2")


def test_two_tabs_keep_both_their_work_until_it_is_forgotten(visitor, address):
    one = visitor("Documents?sample=ferry")
    two = second_tab(one, f"{address}/Documents?sample=ferry")
    pin(one, "2 kilometers")
    two.upload({"dam.txt": "The old dam broke on Monday."})
    both = second_tab(one, address)
    expect(both.main).to_contain_text("The old dam broke")
    both.choose("cluster", one.widget("cluster").locator("input").input_value())
    expect(both.main.locator(".cs-card [aria-pressed=true]")).to_have_text("Pin")

    with two.page.expect_navigation(url=f"{address}/Documents"):
        both.more_settings()
        both.click("Forget my work")
        both.page.get_by_role("button", name="Forget it all").click()
    fresh = second_tab(one, address)
    fresh.widget("cluster").get_by_role("combobox").click()
    expect(fresh.page.get_by_role("option")).to_have_count(len(SAMPLES))
    assert fresh.page.url == f"{address}/"


def test_it_says_when_the_storage_is_off_or_full(visitor, address):
    app = visitor()
    browser = app.page.context.new_cdp_session(app.page)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": address, "quotaSize": 1})
    app.upload(articles("typhoon"))
    expect(app.sidebar).to_contain_text("storage is full")
    expect(app.sidebar.get_by_role("button", name="Save the workspace")).to_be_visible()

    app.page.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    app.page.reload()
    expect(app.sidebar).to_contain_text("storage is off")
    expect(app.summary).not_to_be_empty()


def test_a_deleted_run_can_be_put_back(visitor):
    app = visitor("Tune?tab=runs")
    for note in "one", "two":
        app.main.get_by_role("textbox").fill(note)
        app.click("Save this run")
    app.main.get_by_role("button", name="Delete").first.dblclick(delay=150)
    app.settle()
    expect(app.main.locator(".cs-heading")).to_have_text(["1. two"])
    app.page.keyboard.press("Escape")  # the second click may have opened the list of runs
    app.click("Undo")
    expect(app.main.locator(".cs-heading")).to_have_text(["1. one", "2. two"])


def test_a_corpus_outlasts_a_damaged_one_and_can_be_removed(visitor, tmp_path):
    for name in ("ferry", "expedition"):
        shutil.copytree(sample_folder(name), tmp_path / "corpus" / name)
    shutil.make_archive(tmp_path / "good", "zip", tmp_path / "corpus")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "good.zip").read_bytes()[:900])
    app = visitor("Compare?tab=corpus")
    app.main.locator("input[type=file]").first.set_input_files(tmp_path / "good.zip")
    expect(app.main).to_contain_text("Remove this corpus")
    app.main.locator("input[type=file]").first.set_input_files(tmp_path / "cut.zip")
    expect(app.main.get_by_role("alert")).to_contain_text("cut.zip")
    app.click("Remove this corpus")
    expect(app.main).not_to_contain_text("Remove this corpus")


def test_a_file_that_is_no_workspace_is_named_and_share_closes_after_a_download(visitor):
    app = visitor("Documents?tab=workspace")
    shopping = {"name": 'my "list".txt', "mimeType": "text/plain", "buffer": b"Buy some milk."}
    app.main.locator("input[type=file]").set_input_files(shopping)
    expect(app.main.get_by_role("alert")).to_contain_text('my "list".txt is not a workspace')
    app.go("Summary")
    app.click("Share")
    app.download("Save the workspace")
    app.page.keyboard.press("Escape")
    expect(app.page.get_by_role("dialog")).to_have_count(0)
