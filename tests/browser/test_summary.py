import re

from playwright.sync_api import expect

from crosssum.text.chinese import HAN
from tests.browser.driver import articles


def test_it_opens_on_a_summary_whose_phrases_light_their_english(visitor):
    app = visitor()
    expect(app.summary).to_contain_text("台风")
    card = app.main.locator(".cs-card").first
    card.locator(".cs-main span", has_text="台风").first.hover()
    expect(card.locator(".cs-source .cs-lit", has_text="yphoon")).to_be_visible()
    expect(card.locator(".cs-detail")).to_contain_text("Kept")
    app.page.mouse.move(0, 0)  # or the page scrolls another phrase under the pointer
    app.main.locator(".cs-main .cs-dropped").first.focus()
    expect(app.main.locator(".cs-detail", has_text="Dropped")).to_be_visible()


def test_the_story_is_shown_copied_and_downloaded_under_its_dates(visitor):
    app = visitor(permissions=["clipboard-read", "clipboard-write"])
    app.click("Clean text")
    expect(app.main.locator(".cs-card").first).to_be_hidden()
    lines = app.summary.inner_text().splitlines()
    days = [int(re.match(r"2031年9月(\d+)日：.", line)[1]) for line in lines]
    assert len(days) > 3 and days == sorted(set(days))
    assert (days[0], days[-1]) == (9, 23)
    assert "312名遇难者" in lines[-1]
    app.click("Copy")
    assert app.page.evaluate("navigator.clipboard.readText()").splitlines() == lines
    app.click("Share")
    assert app.download("Download the text").decode().splitlines() == lines


def test_an_upload_is_named_by_its_story_and_gives_a_chinese_summary_and_both_plots(visitor):
    app = visitor().questions()
    app.upload(articles("typhoon"))
    expect(app.sidebar.get_by_role("combobox").first).to_have_value(re.compile("Talvora"))
    assert len(HAN.findall(app.summary.inner_text())) > 40
    expect(app.main.locator(".cs-concept").first).to_be_attached()
    for page in ("Optimum", "Length"):
        app.go(page)
        expect(app.main.locator(".scatterlayer .point").first).to_be_visible()


def test_each_slider_changes_what_is_shown_and_reset_undoes_it(visitor):
    app = visitor().questions()
    app.more_settings()
    app.upload(articles("typhoon"))
    facts = app.page.locator(".cs-sums")
    usual = facts.inner_text()
    ends = {"d": "Home", "eta": "Home", "r": "Home", "gamma": "End", "alpha": "End"}
    for name, end in ends.items():
        app.slide(name, end)
        assert facts.inner_text() != usual, name
        app.click("Reset settings")
        assert facts.inner_text() == usual


def test_settings_and_uploads_survive_a_change_of_page(visitor):
    app = visitor()
    app.upload(articles("ferry"))
    app.slide("d", "End")
    before = app.summary.inner_text()
    app.go("Documents")
    expect(app.main).to_contain_text("Articles: 3")
    app.go("Summary")
    expect(app.slider("d")).to_have_value("1")
    expect(app.summary).to_have_text(before)


def test_a_bad_file_is_named_and_the_open_cluster_stays(visitor):
    app = visitor()
    before = app.summary.inner_text()
    bad = {"empty.txt": b"", "photo.txt": bytes(range(256)) * 9, "huge.txt": b"a " * 11_000_000}
    for name, data in bad.items():
        app.upload({name: data})
        expect(app.main.get_by_role("alert")).to_contain_text(name)
        expect(app.summary).to_have_text(before)


def test_a_users_text_stays_text(visitor):
    app = visitor()
    text = "From $5 million to $9 million <b>x</b> <img src=x onerror=alert(1)> *a* :red[b]."
    name = "<i>n *a* :red[b] $x$"
    app.choose("language", "English")
    app.wait_for_tasks()
    app.upload({f"{name}.txt": text, f"{name} 2.txt": b""})
    expect(app.main.get_by_role("status").first).to_contain_text(f"{name} 2.txt is empty")
    expect(app.summary).to_have_text(text)
    expect(app.main.locator(".cs-card")).to_contain_text(text)
    expect(app.main.locator(".cs-card")).to_contain_text(name)
    app.go("Documents")
    expect(app.main).to_contain_text(text)
    assert app.main.locator("img, b, i, .katex").count() == 0


def test_pins_bans_and_forced_phrases_are_solved_around_and_marked(visitor):
    app = visitor().questions()
    cards = app.main.locator(".cs-card")
    first = cards.first.locator(".cs-origin").get_attribute("title")
    app.click("Pin")
    expect(app.main.get_by_role("status").first).to_contain_text("Nothing changed")
    pinned = cards.filter(has=app.page.get_by_title(first, exact=True))
    pinned.locator(".cs-main span").first.focus()
    app.page.keyboard.press("ArrowRight")
    app.page.keyboard.press("Tab")
    app.page.keyboard.press("Enter")
    expect(pinned.locator(".cs-forced")).to_have_attribute("data-detail", re.compile("your choice"))
    pinned.get_by_role("button", name="Ban").click()
    expect(app.main.locator(".cs-left").get_by_title(first, exact=True)).to_be_visible()
    expect(app.main.locator(".cs-entered").first).to_be_visible()
