import csv
import io
import re
import shutil

from click.testing import CliRunner
from playwright.sync_api import expect

from crosssum.cli import commands
from crosssum.lab.systems import PAPERS
from crosssum.workspace.samples import sample_folder
from tests.browser.driver import articles
from tests.lab.test_systems import MINE, write


def rate_all(rater, names):
    """Checks before each mark that no name is in the page or its address. Returns the texts."""
    texts = []
    expect(rater.main).to_contain_text("Summary 1 of")
    rater.settle()  # the scales are drawn after the text
    total = int(re.search(r"Summary 1 of (\d+)", rater.main.inner_text())[1])
    for number in range(1, total + 1):
        expect(rater.main).to_contain_text(f"Summary {number} of")
        seen = rater.page.url + rater.page.locator("body").inner_text()
        assert [name for name in names if name in seen] == []
        texts.append(rater.main.locator("[lang=zh]").last.inner_text().splitlines()[-1])
        for scale in rater.main.get_by_test_id("stForm").get_by_role("radiogroup").all():
            scale.get_by_text("4").click()
        rater.click("Rate it")
    return texts


def rating_link(app):
    app.click("Rate them blind", "radio")
    return app.page.locator(".st-key-rating-link code").inner_text().rpartition("/")[2]


def test_a_corpus_and_outputs_score_as_on_the_command_line(visitor, tmp_path):
    corpus, outputs = tmp_path / "corpus", tmp_path / "outputs"
    for name in MINE:
        shutil.copytree(sample_folder(name), corpus / name)
        write(outputs / "mine" / f"{name}.txt", MINE[name])
    write(corpus / "broken" / "a.txt", "")
    write(corpus / "ferry" / "torn.pdf", "%PDF-1.4")
    app = visitor("Compare?budget=90+chars")
    app.click("A corpus", "radio")
    for number, folder in enumerate([corpus, outputs]):
        archive = shutil.make_archive(folder, "zip", folder)
        app.main.locator("input[type=file]").nth(number).set_input_files(archive)
        expect(app.main).to_contain_text(["broken: a.txt is empty", "Systems"][number])
        app.wait_for_tasks()
    expect(app.main).to_contain_text("ferry: torn.pdf")
    expect(app.widget("systems")).to_contain_text("mine")
    app.click("Score the systems")
    expect(app.main).to_contain_text("every system finished")
    expect(app.main.locator("table", has_text="Bonferroni")).to_contain_text("mine")

    words = ["evaluate", str(corpus), "--systems", str(outputs), "--budget", "90"]
    printed = CliRunner().invoke(commands, [*words, "--method", "mine"]).stdout
    by_word, by_char = [line.split() for line in printed.splitlines() if line[:4] == "mine"][:2]
    row = app.main.locator("tr", has_text="mine").first.locator("td, th")
    expect(row).to_have_text(by_word)
    app.main.get_by_text("ROUGE by character").click()
    expect(row).to_have_text(by_char)


def test_a_rater_sees_no_name_before_the_last_mark_and_the_marks_are_pooled(visitor):
    organiser = visitor("Compare?sample=ferry&method=pbcs")
    rater = visitor(rating_link(organiser))
    rater.main.get_by_text("Show the English").click()
    expect(rater.main).to_contain_text(re.compile("ferry", re.IGNORECASE))
    texts = rate_all(rater, [*PAPERS, "reference"])
    assert len(set(texts)) == len(texts)
    expect(rater.main.locator("tr", has_text="reference")).to_contain_text("4.00")

    marks = rater.download("Download the ratings")
    rows = list(csv.DictReader(io.StringIO(marks.decode("utf-8-sig"))))
    assert {(r["system"], r["cluster"]) for r in rows} == {
        (name, "ferry") for name in [*PAPERS, "reference"]
    }
    file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": marks}
    organiser.main.locator("input[type=file]").set_input_files(file)
    expect(organiser.main).to_contain_text("raters: 1; clusters: 1")


def test_the_rating_link_outlasts_a_refresh(visitor):
    app = visitor("Compare")
    usual = rating_link(app)
    app.choose("compare_budget", "5 sentences")
    app.settle()
    app.choose("systems", "First sentences")
    link = app.page.locator(".st-key-rating-link code")
    chosen = link.inner_text()
    assert usual not in chosen
    app.page.reload()
    expect(link).to_have_text(chosen)


def test_a_users_own_cluster_and_system_are_rated_from_the_workspace(visitor):
    organiser = visitor("Compare")
    organiser.upload(articles("ferry"))
    file = {"name": "bart.txt", "mimeType": "text/plain", "buffer": MINE["ferry"].encode()}
    organiser.main.locator("input[type=file]").set_input_files(file)
    expect(organiser.main.locator("tr", has_text="bart")).to_be_visible()
    rater = visitor(rating_link(organiser))
    expect(rater.main).to_contain_text("Open the workspace file")
    file = {**file, "name": "w.json", "buffer": organiser.download("Save the workspace")}
    rater.main.locator("input[type=file]").set_input_files(file)
    assert MINE["ferry"] in rate_all(rater, [*PAPERS, "bart"])
    expect(rater.main.locator("tr", has_text="bart")).to_contain_text("4.00")
