import io
import re
import shlex
import struct
import subprocess
import sys
from urllib.parse import parse_qs, urlparse
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

import crosssum


def test_from_a_sweep_to_a_workspace_a_command_and_a_link(visitor):
    app = visitor("Tune?tab=sweep")
    app.click("Run the sweep")
    app.wait_for_job()
    rows = pd.read_csv(io.BytesIO(app.download("CSV")))
    d, eta = rows.loc[best := rows["f"].idxmax(), ["d", "eta"]]
    column, row = divmod(int(best), 11)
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
    assert summary.strip()[-20:] in report and "cs-dropped" in report and "crosssum:" in report

    other = visitor()
    other.upload({"saved.json": saved})
    expect(other.summary).to_have_text(summary)
    other.go("Tune")
    other.click("Saved runs", "radio")
    expect(other.main).to_contain_text("best <b>cell</b>")
    other.more_settings()
    other.click("Reset settings")
    other.click("Restore")
    other.wait_for_tasks()
    expect(other.main).to_contain_text("give the same summary")

    words = [sys.executable, "-m", *shlex.split(command, comments=True)]
    assert subprocess.check_output([*words, "--dates"], encoding="utf-8").strip() == summary.strip()
    linked = visitor(link[link.index("?") :])
    linked.go("Length")
    linked.go("Summary")
    expect(linked.summary).to_have_text(summary)


def test_a_stopped_sweep_keeps_its_points(visitor):
    app = visitor("Tune?tab=sweep&method=pbcs&budget=900+chars")
    app.main.get_by_role("button", name="Run the sweep").click()
    expect(app.main).to_contain_text(re.compile(r"[1-9]\d* of \d+ done"))
    app.main.get_by_role("button", name="Stop").click()
    expect(app.main).to_contain_text("What was finished is kept")
    expect(app.main.get_by_role("button", name="Use the best")).to_be_visible()


def test_a_sweep_of_one_cluster_leaves_the_corpus_sweep_alone(visitor):
    app = visitor("Tune?tab=sweep&method=baseline-cn&budget=60+chars")
    for scope in ("On a corpus", "On this cluster"):
        app.main.get_by_text(scope).click()
        app.settle()
        app.click("Figure 2a")
        app.wait_for_job()
    app.main.get_by_text("On a corpus").click()
    app.settle()
    expect(app.main).to_contain_text("The top score of pbcs is")
    expect(app.main).to_contain_text("The clusters behind each mean")


def test_the_best_of_a_sweep_changes_only_what_was_varied(visitor):
    app = visitor("Tune?tab=sweep&sample=ferry&budget=60+chars&d=0")
    app.click("Figure 2a")
    app.wait_for_job()
    app.click("Use the best")
    asked = parse_qs(urlparse(app.page.url).query)
    assert asked["budget"] == ["60 chars"] and "method" not in asked and asked.get("d") != ["0"]


def test_a_corpus_sweep_is_saved_with_its_band_and_a_score_opens_its_cluster(visitor):
    app = visitor("Tune?tab=sweep&budget=90+chars")
    app.main.get_by_text("On a corpus").click()
    app.settle()
    app.choose("overlay", "CoRank")
    app.page.keyboard.press("Escape")
    app.click("Run the sweep")
    app.wait_for_job()
    assert set(pd.read_csv(io.BytesIO(app.download("CSV")))["system"]) == {"pbcs-plus", "corank"}
    app.click("中文")
    picture, drawing = app.download("PNG"), app.download("SVG")
    on_page = app.page.locator(".st-key-sweep-figure .js-plotly-plot").bounding_box()
    assert struct.unpack(">I", picture[16:20])[0] == pytest.approx(3 * on_page["width"], abs=3)
    svg = ElementTree.fromstring(drawing)
    assert [e.get("class") for e in svg.iter()].count("js-fill") == 2
    assert "（" in "".join(svg.itertext()) and b"localhost" not in drawing

    score = app.main.locator("tr", has_text="ferry").get_by_role("button").first
    shown = float(score.inner_text())
    score.click()
    expect(app.summary).to_contain_text("渡轮")
    expect(app.slider("d")).to_have_value("0")
    app.questions()
    figure = re.search(r"ROUGE-2 (0\.\d+)", app.main.inner_text())[1]
    assert float(figure) == pytest.approx(shown, abs=0.001)


def test_a_dot_of_a_users_own_system_moves_the_slider_and_keeps_the_method(visitor):
    app = visitor("Compare?sample=ferry")
    file = {"name": "bart.txt", "mimeType": "text/plain", "buffer": "渡轮触礁。".encode()}
    app.main.locator("input[type=file]").set_input_files(file)
    expect(app.main.locator("tr", has_text="bart")).to_be_visible()
    app.go("Tune")
    app.click("Sweep", "radio")
    app.choose("sweep_second", "Nothing (a curve)")
    app.choose("overlay", "bart")
    app.page.keyboard.press("Escape")
    app.click("Run the sweep")
    app.wait_for_job()
    app.click_dot("sweep-figure", 12)
    expect(app.slider("d")).to_have_value("0.1")
    assert "method=" not in app.page.url


def test_what_matters_opens_by_itself_gives_pythons_numbers_and_applies_a_point(visitor, ferry):
    app = visitor("Tune?sample=ferry&budget=45+chars")
    expect(app.main).to_contain_text("too few clusters (1)")
    expect(app.main).to_contain_text(re.compile("no effect: .*γ, α"))
    table = crosssum.sensitivity(ferry, budget=crosssum.Budget(45))
    pd.testing.assert_frame_equal(
        pd.read_csv(io.BytesIO(app.download("The shares")))[list(table)], table, check_dtype=False
    )
    assert "of variance" in "".join(ElementTree.fromstring(app.download("SVG")).itertext())
    app.click_dot("what-matters", 0)
    expect(app.slider("d")).to_have_value("0")


def test_a_stopped_survey_of_a_corpus_keeps_its_curves(visitor):
    app = visitor("Tune?sample=ferry&method=pbcs")
    app.main.get_by_text("On a corpus").click()
    expect(app.main).to_contain_text("about a hundred summaries")
    app.main.get_by_role("button", name="Run from the current").click()
    expect(app.main).to_contain_text(re.compile(r"(?:[4-9]\d|1\d\d) of \d+ done"))
    app.main.get_by_role("button", name="Stop").click()
    expect(app.main).to_contain_text("What was finished is kept")
    expect(app.main.locator(".st-key-what-matters .js-fill").first).to_be_attached()
