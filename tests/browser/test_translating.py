import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import articles, serving
from tests.browser.test_access import serious_faults
from tests.tiny_model import served_model

NO_API = "delete self.Translator;"
# The Translator API as its specification has it, over a table of known sentences.
STAND_IN = """
self.Translator = {
  availability: async () => self.state,
  async create({ sourceLanguage, targetLanguage, monitor, signal }) {
    if (`${sourceLanguage} ${targetLanguage}` !== "en zh") throw new DOMException("", "NotSupportedError");
    if (!navigator.userActivation.isActive || self.refuses) throw new DOMException("", "NotAllowedError");
    const download = new EventTarget();
    monitor(download);
    download.dispatchEvent(new ProgressEvent("downloadprogress", { loaded: 0, total: 1 }));
    await new Promise((resolve, reject) => {
      self.finishDownload = resolve;
      signal?.addEventListener("abort", () => ((self.wasAborted = true), reject(signal.reason)));
    });
    return {
      async translate(text) {
        signal?.throwIfAborted();
        if (self.isBroken || text === self.stumble) throw new DOMException("", "UnknownError");
        (self.asked ??= []).push(text);
        if (text.length > self.quota) throw new DOMException("", "QuotaExceededError");
        return self.known[text];
      },
    };
  },
};
"""


def english(sample):
    return {name: data for name, data in articles(sample).items() if ".en." in name}


def stand_in(cluster, state="downloadable", quota=10_000):
    known = {sentence.english: sentence.chinese for sentence in cluster.sentences}
    return f"Object.assign(self, {json.dumps({'known': known, 'state': state, 'quota': quota})});{STAND_IN}"


def test_one_click_gives_chinese_from_the_browser_and_it_outlasts_a_refresh(visitor, typhoon):
    lengths = sorted(len(sentence.english) for sentence in typhoon.sentences)
    app = visitor(script=stand_in(typhoon, quota=lengths[-2]))
    app.upload(english("typhoon"))
    expect(app.summary).to_contain_text("Typhoon Veyra")
    app.page.evaluate("self.refuses = true")
    app.click("Translate in this browser")
    expect(app.main).to_contain_text("did not allow it")
    app.page.evaluate("self.refuses = false")
    app.click("Translate in this browser")
    expect(app.main).to_contain_text("fetching its model: 0%")
    app.page.evaluate("self.finishDownload()")
    expect(app.summary).to_contain_text("台风")
    expect(app.main).to_contain_text("are not used: 1.")  # the one past the quota
    assert app.page.evaluate("self.asked[0]") == typhoon.sentences[typhoon.body[0]].english
    app.wait_for_tasks()
    app.page.reload()
    expect(app.summary).to_contain_text("台风")
    expect(app.main).to_contain_text("Chinese by your browser's translator")
    app.choose("language", "English")
    expect(app.main).to_contain_text("is in English. Sentences that still need translating: 1.")


def test_the_browsers_translator_can_be_stopped_and_goes_past_a_sentence_that_fails(visitor, ferry):
    app = visitor(script=stand_in(ferry))
    app.upload(english("ferry"))
    status = app.main.locator(".cs-translator span")
    app.click("Translate in this browser")
    expect(status).to_contain_text("fetching its model")
    app.click("Stop")
    expect(status).to_be_empty()
    assert app.page.evaluate("self.wasAborted")

    app.page.evaluate("self.isBroken = true")
    app.click("Translate in this browser")
    app.page.evaluate("self.finishDownload()")
    expect(status).to_contain_text("could not translate. (UnknownError)")

    stumble = ferry.sentences[ferry.body[2]].english
    app.page.evaluate("stumble => void Object.assign(self, { stumble, isBroken: false })", stumble)
    app.click("Translate in this browser")
    app.page.evaluate("self.finishDownload()")
    expect(app.main).to_contain_text("are not used: 1.")


@pytest.mark.parametrize("has_api", [False, True])
def test_a_browser_that_cannot_translate_is_not_offered_it_and_sees_no_draft_unasked(
    visitor, ferry, has_api
):
    app = visitor(script=stand_in(ferry, "unavailable") if has_api else NO_API)
    app.upload(english("ferry"))
    for page in "Documents", "Brief", "Optimum", "Summary":
        app.go(page)
        expect(app.main.locator("[lang=zh]")).to_have_count(0)
    expect(app.main.get_by_role("button", name="Translate in this browser")).to_have_count(0)
    app.choose("language", "Chinese")
    app.click("Make a rough draft")
    expect(app.main).to_contain_text("Chinese by dictionary draft")


def test_the_download_button_installs_the_neural_translator(visitor, tmp_path):
    with (
        served_model(tmp_path) as environment,
        serving(**environment, CROSSSUM_CACHE=str(tmp_path / "cache")) as server,
    ):
        app = visitor(server=server)
        app.upload(articles("library"))
        app.click("Get Chinese")
        app.click("Download the neural model")
        expect(app.main).to_contain_text("Chinese by the neural translator")


def test_chinese_pasted_on_the_brief_belongs_to_the_cluster_even_over_plain_http(visitor, ferry):
    known = {sentence.english: sentence.chinese for sentence in ferry.sentences}
    insecure = "self.real = navigator.clipboard; delete Navigator.prototype.clipboard;"
    app = visitor("Brief", script=insecure, permissions=["clipboard-read"])
    app.upload(english("ferry"))
    app.click("Get Chinese")
    app.click("Copy the English")
    copied = app.page.evaluate("self.real.readText()").splitlines()
    app.page.get_by_role("dialog").get_by_role("textbox").fill("\n".join(map(known.get, copied)))
    app.click("Show what will change")
    expect(app.page.locator(".cs-changes")).to_contain_text("海岸警卫队救出了全部86名乘客")
    assert serious_faults(app.page) == []
    app.click("Use this Chinese")
    expect(app.main.get_by_label("Sentence 1 in Chinese")).to_contain_text("搁浅")
    app.go("Summary")
    expect(app.summary).to_contain_text("搁浅")
