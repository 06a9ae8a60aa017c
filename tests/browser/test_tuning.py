import io
import re
import shlex
import struct
import subprocess
import sys
import zipfile
from urllib.parse import parse_qs, urlparse
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

import crosssum
from crosssum.reading.files import File
from tests.browser.driver import articles


def test_from_a_sweep_to_a_workspace_a_command_and_a_link(visitor):
    app = visitor("Tune?tab=sweep")
    app.click("Run the sweep")
    app.wait_for_job()
    rows = pd.read_csv(io.BytesIO(app.download("CSV")))
    d, eta = rows.loc[best := rows["f"].idxmax(), ["d", "eta"]]
    column, row = divmod(int(best), 11)
    app.click_dot("sweep-figure", 11 * row + column)
    expect(app.slider("d")).to_have_value("0.5")  # looking changes nothing
    app.click("Use ")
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
    expect(app.main.locator(".st-key-sweep-figure")).to_be_visible()


def test_a_sweep_of_one_cluster_leaves_the_corpus_sweep_alone(visitor):
    app = visitor("Tune?tab=sweep&method=baseline-cn&budget=60+chars")
    for scope in ("On a corpus", "On this cluster"):
        app.main.get_by_text(scope).click()
        app.settle()
        app.click("Figure 2a")
        app.wait_for_job()
    app.main.get_by_text("On a corpus").click()
    app.settle()
    expect(app.main).to_contain_text("3 clusters are too few")
    mine = {"name": "ferry.txt", "mimeType": "text/plain", "buffer": "渡轮触礁。".encode()}
    app.main.locator("input[type=file]").last.set_input_files(mine)
    expect(app.main.get_by_role("button", name="Remove this corpus")).to_be_visible()
    expect(app.main).to_contain_text("The clusters behind each mean")


def test_a_chosen_point_gives_the_summary_that_was_scored(visitor, typhoon):
    app = visitor("Tune?tab=sweep&budget=200+chars")
    app.click("Figure 2a")
    app.wait_for_job()
    app.click_dot("sweep-figure", 4)
    expect(app.main.locator(".cs-preview .cs-new").first).to_be_visible()
    app.click("Use The paper's PBCS, d = 1")
    app.go("Summary")
    for sentence in crosssum.summarize(typhoon, "pbcs", crosssum.Budget(200), d=1).sentences:
        expect(app.summary).to_contain_text(sentence.text)


def test_a_point_of_an_older_sweep_keeps_the_users_pins_and_names_its_budget(visitor):
    app = visitor("Tune?tab=sweep&budget=100+chars")
    app.choose("sweep_second", "Nothing (a curve)")
    app.click("Run the sweep")
    app.wait_for_job()
    app.go("Documents")
    app.click("Pin")
    app.choose("unit", "Chosen by γ and α")
    app.go("Tune")
    app.click_dot("sweep-figure", 0)
    app.click("Use d = 0, 100 characters")
    assert {"edits", "budget", "d"} <= parse_qs(urlparse(app.page.url).query).keys()


def planted_corpus():
    """Its references are the summaries at d = 1, so a high d is better on every cluster."""
    archive, texts = io.BytesIO(), sorted(articles("typhoon").items())
    english = [(name, data) for name, data in texts if ".en." in name]
    with zipfile.ZipFile(archive, "w") as zipped:
        for n in range(10):
            own = english[:n] + english[n + 1 :]
            cluster = crosssum.load([File(name, data) for name, data in own], "en")
            reference = crosssum.summarize(cluster, "pbes", crosssum.Budget(100, "words"), d=1).text
            for name, data in [*own, ("references/1.txt", reference)]:
                zipped.writestr(f"c{n}/{name}", data)
    return {"name": "planted.zip", "mimeType": "application/zip", "buffer": archive.getvalue()}


def test_a_planted_effect_is_recommended_and_applying_it_gives_what_was_scored(visitor):
    app, planted = visitor("Tune?method=pbes&budget=300+chars&focus=fishermen"), planted_corpus()
    app.main.get_by_text("On a corpus").click()
    app.settle()
    app.main.locator("input[type=file]").first.set_input_files(planted)
    expect(app.main).to_contain_text("Budget: 100 words")  # as on Compare
    expect(app.main).not_to_contain_text("fishermen")
    app.click("Look for better settings")
    app.wait_for_job()
    expect(app.main).to_contain_text("is recommended. On the 5 clusters that were kept aside")
    runs = pd.read_csv(io.BytesIO(app.download("All runs")))
    app.click("Use d = ")
    used = {name: float(app.slider(name).input_value()) for name in ("d", "eta", "r")}
    asked = parse_qs(urlparse(app.page.url).query)
    used |= {name: float(asked[name][0]) for name in used if name in asked}

    corpus, budget = (
        crosssum.load_corpus(File("c.zip", planted["buffer"])),
        crosssum.Budget(100, "words"),
    )
    advised = crosssum.sensitivity(corpus, "pbes", budget).set_index("parameter")["recommended"]
    assert used == advised[list(used)].to_dict() and used["d"] > 0.75
    again = crosssum.evaluate(corpus, ["pbes"], budget, ["rouge-2"], **used)
    scored = runs[
        (runs[list(used)] == pd.Series(used)).all(axis=1) & (runs["measure"] == "rouge-2")
    ]
    assert sorted(scored["f"]) == pytest.approx(sorted(again["f"]))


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
    app.click("问为什么")
    figure = re.search(r"ROUGE-2 (0\.\d+)", app.main.inner_text())[1]
    assert float(figure) == pytest.approx(shown, abs=0.001)


def test_a_users_own_system_can_be_laid_over_a_sweep(visitor):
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
    expect(app.main.locator(".annotation-text", has_text="bart")).to_be_visible()
    expect(app.main.get_by_role("button", name="Use bart")).to_have_count(0)


def test_one_cluster_is_drawn_over_a_real_corpus_and_gets_no_advice(visitor):
    app = visitor("Tune?language=en")
    app.click("γ · ", "radio")
    figure = app.main.locator(".st-key-what-matters")
    for name in "Repetition", "Share cut", "Sentences", "Coverage", "Length (words)":
        expect(figure).to_contain_text(name)
    expect(figure.locator(".js-fill")).to_have_count(6)
    expect(app.main).not_to_contain_text(re.compile("recommended|variance|Use γ"))
    app.click_dot("what-matters", 0)
    expect(figure.locator(".hovertext")).to_contain_text("γ = 0.1")
    expect(app.main).to_contain_text(re.compile(r"The length goes from \d+ to \d+ words"))
    expect(app.main.locator(".cs-preview .cs-gone").first).to_be_visible()
    assert "gamma" not in app.page.url
    app.click("Use γ = 0.1")
    assert "gamma=0.1" in app.page.url


def test_a_stopped_survey_of_a_corpus_keeps_its_curves(visitor):
    app = visitor("Tune?sample=ferry&method=pbcs")
    app.main.get_by_text("On a corpus").click()
    expect(app.main).to_contain_text("about a hundred summaries")
    app.main.get_by_role("button", name="Look for better").click()
    expect(app.main).to_contain_text(re.compile(r"(?:[4-9]\d|1\d\d) of \d+ done"))
    app.main.get_by_role("button", name="Stop").click()
    expect(app.main).to_contain_text("What was finished is kept")
    expect(app.main.locator(".st-key-what-matters .js-fill").first).to_be_attached()
