import csv
import io
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from crosssum.workspace.samples import sample_folder


def test_from_a_sweep_to_a_workspace_a_command_and_a_link(visitor):
    app = visitor("Tune")
    app.click("Run the sweep")
    app.wait_for_job()
    rows = list(csv.reader(io.StringIO(app.download("CSV").decode("utf-8-sig"))))[1:]
    d, eta, *_ = best = max(rows, key=lambda row: float(row[2]))
    column, row = divmod(rows.index(best), 11)
    app.click_dot("sweep-figure", 11 * row + column)
    assert (float(app.slider("d").input_value()), float(app.slider("eta").input_value())) == (
        float(d),
        float(eta),
    )
    app.click("Saved runs", "radio")
    app.main.get_by_role("textbox").fill("best <b>cell</b>")
    app.click("Save this run")
    saved = app.save_workspace()
    app.go("Summary")
    summary = app.summary.inner_text()
    app.click("Share")
    command, link = (
        app.page.locator(f".st-key-share-{n} code").inner_text() for n in ("command", "link")
    )
    report = app.download("Download a report").decode()
    assert summary.strip() in report and "cs-dropped" in report and "crosssum:" in report

    other = visitor()
    other.upload({"saved.json": saved})
    expect(other.summary).to_have_text(summary)
    other.go("Tune")
    other.click("Saved runs", "radio")
    expect(other.main).to_contain_text("best <b>cell</b>")
    other.click("Reset settings")
    other.click("Restore")
    other.wait_for_tasks()
    expect(other.main).to_contain_text("give the same summary")

    words = [sys.executable, "-m", *shlex.split(command, comments=True)]
    assert subprocess.check_output(words, encoding="utf-8").strip() == summary.strip()
    linked = visitor(link[link.index("?") :])
    linked.go("Length")
    linked.go("Summary")
    expect(linked.summary).to_have_text(summary)


def test_a_stopped_sweep_keeps_its_points(visitor):
    app = visitor("Tune?method=pbcs&budget=900+chars")
    app.main.get_by_role("button", name="Run the sweep").click()
    app.main.get_by_role("button", name="Stop").click()
    expect(app.main).to_contain_text("What was finished is kept")
    expect(app.main.get_by_role("button", name="Use the best")).to_be_visible()


def test_a_sweep_of_one_cluster_leaves_the_corpus_sweep_alone(visitor):
    app = visitor("Tune?method=baseline-cn&budget=60+chars")
    for scope in ("On a corpus", "On this cluster"):
        app.main.get_by_text(scope).click()
        app.settle()
        app.click("Figure 2a")
        app.wait_for_job()
    app.main.get_by_text("On a corpus").click()
    app.settle()
    expect(app.main.get_by_role("button", name="Use the best")).to_be_visible()


def test_the_search_warns_of_overfitting_on_one_cluster(visitor):
    app = visitor("Tune?sample=ferry")
    app.click("Automatic search", "radio")
    app.click("Start the search")
    expect(app.main).to_contain_text("the search overfits")


def test_a_corpus_is_compared_without_its_bad_cluster(visitor, tmp_path):
    for name in ("ferry", "expedition"):
        shutil.copytree(sample_folder(name), tmp_path / "corpus" / name)
    (tmp_path / "corpus" / "broken").mkdir()
    (tmp_path / "corpus" / "broken" / "a.txt").write_text("")
    app = visitor("Compare")
    app.click("A corpus", "radio")
    archive = shutil.make_archive(tmp_path / "corpus", "zip", tmp_path / "corpus")
    app.main.locator("input[type=file]").set_input_files(archive)
    expect(app.main).to_contain_text("broken: a.txt is empty")
    app.click("Score the systems")
    expect(app.main).to_contain_text("every system finished (2)")
    expect(app.main).to_contain_text("Bonferroni")


def test_rating_is_blind_until_the_end(visitor):
    app = visitor("Compare?sample=ferry")
    app.click("Rate them blind", "radio")
    for number in range(1, 9):
        expect(app.main).to_contain_text(f"({number} of 8)")
        assert app.main.locator("table").count() == 0
        for scale in app.main.get_by_test_id("stForm").get_by_role("radiogroup").all():
            scale.get_by_text("4").click()
        app.main.get_by_role("button", name="Rate it").click()
    expect(app.main.locator("tr", has_text="reference")).to_contain_text("4.00")
