from playwright.sync_api import expect

REPORTS = {
    "a.txt": "May 8, 2031\n\nA fire swept through a harbor warehouse in the night, killing 40 people.",
    "b.txt": "May 9, 2031\n\nThe death toll from the harbor warehouse fire rose to 52, the police said.",
}


def test_pointing_at_a_figure_shows_its_other_values(visitor):
    app = visitor()
    app.upload(REPORTS)
    figure = app.page.locator(".cs-figure", has_text="52")
    shown = app.page.locator(".cs-series:visible")
    expect(shown).to_have_count(0)
    figure.hover()
    expect(shown.locator("tr").first.locator("td")).to_have_text(
        ["40", "May 8, 2031", "a, sentence 2", "Superseded"]
    )
    app.main.locator("h1").hover()
    expect(shown).to_have_count(0)
    figure.focus()
    expect(shown).to_contain_text("Stands")
    figure.press("Escape")
    expect(shown).to_have_count(0)
