"""Loading, translating and downloading go on beside the pages."""

from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner import StopException
from streamlit.runtime.state import SafeSessionState, SessionState, session_state_proxy
from streamlit.testing.v1 import AppTest

import crosssum
from crosssum.engine.greedy import greedy
from crosssum.engine.local_search import improve
from crosssum.errors import checkpoint, interruptible
from crosssum.preparation import untranslated, untranslated_openings
from crosssum.reading.files import File
from crosssum.translation.protocol import stored
from crosssum.ui import autosave, opening, tasks, translating, uploading
from crosssum.ui.page import PAGES
from crosssum.ui.state import Visit
from crosssum.workspace.autosave import CommonWork, Rating, SavedWork
from crosssum.workspace.corrections import correct
from tests.stand_in import chat_server, faithful

RAIN = [File("rain.txt", b"Heavy rain fell on the hills all week.")]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(tasks, "_BRIEFLY", 0)
    monkeypatch.setattr("streamlit.runtime.exists", lambda: False)
    monkeypatch.setenv("CROSSSUM_TRANSLATION_CACHE", "off")


@pytest.fixture
def chat(monkeypatch):
    with chat_server() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        server.hanging, server.released = Event(), Event()
        yield server
        server.released.set()


def hang_after_a_batch(chat):
    def answer(sentences):
        if len(chat.batches) > 1:
            chat.hanging.set()
            chat.released.wait()
        return faithful(sentences)

    chat.answer = answer


def opened(visit):
    app = AppTest.from_file(Path(__file__).parents[2] / "app.py", default_timeout=60)
    app.session_state.visit = visit
    return app.run()


def finish(visit):
    while visit.tasks:
        for task in visit.tasks.values():
            task.job.wait(60)
        tasks.finish_tasks(visit)


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()


def test_an_upload_is_taken_whole_by_a_run_that_a_click_has_replaced(monkeypatch):
    def end_the_run():
        raise StopException

    visit = Visit()
    replaced = SafeSessionState(SessionState(), end_the_run)
    monkeypatch.setattr(session_state_proxy, "_mock_session_state", replaced)
    for count in (1, 2):  # the second comes with a note
        uploading.upload(visit, [File("rain.txt", b"Rain fell for %d days." % count)])
        _, task = visit.tasks.popitem()
        task.job.wait(60)
        task.finish()
        assert len(opening.uploads(visit)) == count
    assert visit.notes


def test_pages_work_while_a_server_hangs_and_cancel_keeps_what_was_done(chat):
    hang_after_a_batch(chat)
    app = opened(visit := Visit("library"))
    assert chat.hanging.wait(60)
    for page in ("brief", "documents", "learn"):
        app.switch_page(PAGES[page]).run()
        labels = [button.label for button in app.button]
        assert not app.exception and "Cancel" in labels
        assert ("Get Chinese" in labels) == (page != "learn")
    click(app, "Cancel")
    finish(visit)
    app.run()
    translated = [s.english for s in visit.cluster.sentences if s.translator == "server"]
    assert (translated, visit.tasks) == (chat.batches[0], {})


def test_a_refused_key_is_shown_and_can_be_tried_again(chat):
    chat.answer = lambda _: chat.released.wait() and 401
    app = opened(visit := Visit("library"))
    chat.released.set()
    finish(visit)
    assert "refused the key" in visit.errors[0]
    chat.answer = faithful
    click(app.run(), "Get Chinese")
    click(app, "Translate with the server")
    finish(visit)
    assert visit.cluster.translators == ("server",)


def test_an_upload_opens_in_english_and_a_correction_outlasts_its_translation(chat):
    hang_after_a_batch(chat)
    visit = Visit("ferry")
    text = " ".join(f"The river rose by {n} feet." for n in range(2, 14))
    uploading.upload(visit, [File("river.txt", text.encode())])
    finish(visit)
    assert (visit.cluster.translators, chat.batches) == ((), [])
    translating.translate_unasked(visit)
    visit.revise(correct(visit.cluster, visit.cluster.places[0], "河水上涨了两英尺。"))
    chat.released.set()
    finish(visit)
    assert visit.cluster.translators == ("corrected", "server")


def test_the_openings_give_a_chinese_summary_before_the_rest_is_translated(chat):
    visit = Visit("library")
    openings = untranslated_openings(visit.cluster)
    chat.answer = lambda batch: (batch[0] in openings or chat.released.wait()) and faithful(batch)
    translating.translate_unasked(visit)
    while visit.language == "en":
        tasks.finish_tasks(visit)
    assert (
        visit.solve().text
        and not untranslated_openings(visit.cluster)
        and untranslated(visit.cluster)
    )
    chat.released.set()
    finish(visit)
    assert not untranslated(visit.cluster)


def test_forgetting_my_work_forgets_its_translations_on_the_server(chat, monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSSUM_TRANSLATION_CACHE", "on")
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))
    visit = Visit("library")
    english = untranslated(visit.cluster)
    translating.translate_unasked(visit)
    finish(visit)
    assert len(stored(english, translating.translator_of(visit))) == len(english)
    autosave._forget(visit)
    assert stored(english, translating.translator_of(visit)) == {}


def test_a_rating_that_was_stored_twice_comes_back_once():
    copies = Rating("r", "pbcs", "s1", (3,) * 5), Rating("r", "pbcs", "s1", (3.0,) * 5)
    saved, visit = SavedWork(CommonWork(ratings=copies), {}, {}), Visit()
    autosave._finish(visit, SimpleNamespace(problems=[], results=[(saved, [])]), True)
    assert visit.view.ratings == [copies[0]]


def test_each_language_keeps_its_budget():
    visit = Visit("ferry")
    visit.change(budget=crosssum.Budget(250))
    visit.choose("library")
    assert (visit.language, visit.settings.budget) == ("en", crosssum.Budget(100, "words"))
    visit.choose("ferry")
    assert (visit.language, visit.settings.budget) == ("zh", crosssum.Budget(250))


def test_an_addition_follows_a_changed_cluster_and_never_joins_another():
    visit = Visit("ferry")
    articles = len(visit.cluster.documents)
    uploading.upload(visit, RAIN, add=True)
    visit.revise(correct(visit.cluster, visit.cluster.places[1], "渡轮停航了。"))
    finish(visit)
    assert visit.cluster.sentences[1].chinese == "渡轮停航了。"
    assert len(visit.cluster.documents) == articles + 1
    uploading.change_language(visit, "en")
    visit.choose("typhoon")
    finish(visit)
    assert visit.is_sample and visit.language == "zh" and "another cluster" in visit.notes[-1]


def test_a_download_outlasts_a_click_and_shows_its_size(monkeypatch):
    begun, released = Event(), Event()

    def install(progress):
        progress(crosssum.errors.Message("Downloading the model"), 3_000_000, 50_000_000)
        begun.set()
        released.wait(60)

    monkeypatch.setattr(translating, "install_model", install)
    monkeypatch.setenv("CROSSSUM_ALLOW_DOWNLOAD", "1")
    app = opened(visit := Visit("library"))
    click(app, "Get Chinese")
    click(app, "Download the neural model")
    assert begun.wait(60)
    click(app, "Reset settings")
    assert "3 of 50 MB" in app.get("progress")[0].proto.text
    click(app, "Cancel")
    released.set()
    assert not visit.tasks and not app.exception


def test_both_searches_can_be_interrupted(ferry):
    summary = crosssum.summarize(ferry)
    with interruptible(lambda: 1 / 0):
        with pytest.raises(ZeroDivisionError):
            greedy(summary.problem, between_steps=checkpoint)
        with pytest.raises(ZeroDivisionError):
            improve(summary.problem, summary.versions, between_steps=checkpoint)
        with pytest.raises(ZeroDivisionError):
            crosssum.summarize(ferry, d=0.3)
    assert crosssum.summarize(ferry, d=0.3).text


@pytest.mark.parametrize(
    ("section", "start"), [("sweep", "Run the sweep"), ("matters", "Look for better settings")]
)
def test_a_job_can_be_stopped_after_another_cluster_is_opened(monkeypatch, section, start):
    released = Event()

    def hang(*_, **__):
        released.wait(60)
        yield from ()

    monkeypatch.setattr("crosssum.ui.view.run_trials", hang)
    app = opened(visit := Visit("ferry")).switch_page(PAGES["tune"]).run()
    visit.view.choices["scope"] = "corpus" if section == "matters" else "cluster"
    app.button_group[0].set_value(section).run()
    try:
        click(app, start)
        visit.choose("library")
        click(app.run(), "Stop")
        assert "Stop" not in [button.label for button in app.button]
    finally:
        released.set()
