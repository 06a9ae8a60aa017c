"""What the user does holds, though a question for the strips carries the widgets' old values."""

import pytest
from playwright.sync_api import expect

# The user's next message is followed by a question. Hidden elements are not heard until `arrive()`.
ASK_BEFORE_THE_ANSWER = """() => {
    const send = WebSocket.prototype.send, held = [];
    let users;
    window.arrive = () => { WebSocket.prototype.send = send; held.forEach((late) => late()) };
    WebSocket.prototype.send = function (data) {
        const text = new TextDecoder().decode(data), deliver = send.bind(this, data.slice());
        if (text.includes('"event"')) held.push(deliver) === 1 && users();
        else if (!users && text.includes("-eta")) (users = deliver), setTimeout(ask);
        else deliver();
    };
}"""


@pytest.fixture
def app(visitor):
    """η has been moved, and `ask()` sends one more question."""
    app = visitor().questions()
    app.more_settings()
    app.wait_for_cards()
    app.usual = app.page.locator(".cs-sums").inner_text()
    whole_runs = app.page.locator("[data-run]").get_attribute("data-run")
    app.page.evaluate(
        "() => { const old = setInterval; setInterval = (f, ms) => old((window.ask = f), ms) }"
    )
    app.slide("eta", "Home")
    app.wait_for_cards()
    assert app.page.locator(".cs-sums").inner_text() != app.usual
    # The questions alone redraw nothing.
    assert app.page.locator("[data-run]").get_attribute("data-run") == whole_runs
    return app


def arrive(app):
    app.page.evaluate("arrive()")
    app.settle()


def test_a_click_in_the_same_instant_is_shown(app):
    app.page.get_by_role("button", name="Reset settings").evaluate("b => { ask(); b.click() }")
    expect(app.page.locator(".cs-sums")).to_have_text(app.usual, use_inner_text=True)


def test_a_reset_holds(app):
    app.page.evaluate(ASK_BEFORE_THE_ANSWER)
    app.page.get_by_role("button", name="Reset settings").click()
    expect(app.slider("eta")).to_have_value("-0.5")
    arrive(app)
    assert app.page.locator(".cs-sums").inner_text() == app.usual
    app.slide("eta", "Home")  # the same value again, and now from the user
    assert app.page.locator(".cs-sums").inner_text() != app.usual


def test_an_upload_stays_open_with_its_note(app):
    app.page.evaluate(ASK_BEFORE_THE_ANSWER)
    texts = {"a.txt": b"Heavy rain fell on the hills all week.", "b.txt": b""}
    files = [{"name": n, "mimeType": "text/plain", "buffer": text} for n, text in texts.items()]
    app.sidebar.locator("input[type=file]").set_input_files(files)
    cluster = app.sidebar.get_by_role("combobox").first
    expect(app.main).to_contain_text("b.txt is empty")
    expect(cluster).to_have_value("Heavy rain fell on the hills all week.")
    arrive(app)
    expect(cluster).to_have_value("Heavy rain fell on the hills all week.")
    expect(app.main).to_contain_text("b.txt is empty")
    app.click("Reset settings")
    expect(app.main).not_to_contain_text("b.txt is empty")


def test_the_lists_hold_when_their_titles_change_language(app):
    app.page.evaluate(ASK_BEFORE_THE_ANSWER)
    app.page.get_by_role("button", name="中文").click()
    expect(app.page.get_by_role("button", name="English")).to_be_visible()
    cluster = app.sidebar.get_by_role("combobox").first
    expect(cluster).not_to_have_value("Typhoon (fiction)")
    titles = [box.input_value() for box in app.sidebar.get_by_role("combobox").all()]
    arrive(app)
    assert [box.input_value() for box in app.sidebar.get_by_role("combobox").all()] == titles
    expect(app.main.get_by_role("alert")).to_have_count(0)
