"""Time the app in a browser: python -m benchmarks.browser CLUSTER_FOLDER.

The yardstick is a Streamlit app with one slider and one line of text: once as Streamlit comes, and
once without its garbage collection after each run, as crosssum is set. A move is timed inside the
page, from the key press until the new result is in the document. The sliders take turns, so that
a busy machine slows them alike, and every move is to a value not yet seen in that visit. The
cards and strips are timed from the same key press until the last is drawn, and nothing moves meanwhile. A start
is timed from launching the server until the first result, which for crosssum is a sample's summary.
"""

import argparse
import shutil
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, FilePayload, Page, sync_playwright

STARTS = 3
VISITS = 2
MOVES = 10  # in each visit
MINIMAL_APP = 'import streamlit as st\nst.text(st.slider("d", 0, 100, key="d"))\n'
# The result is watched on every change to the document, so no polling interval blurs the time.
STOPWATCH = """selector => {
    const read = () => document.querySelector(selector)?.innerHTML;
    const before = read();
    window.took = new Promise(done => addEventListener("keydown", key => {
        const observer = new MutationObserver(() => {
            if (!read() || read() === before) return;
            observer.disconnect();
            done(performance.now() - key.timeStamp);
        });
        observer.observe(document, {subtree: true, childList: true, attributes: true,
                                    characterData: true});
        setTimeout(done, 1500, null);
    }, {once: true, capture: true}));
}"""
# The time until the cards beside a new summary are whole, and then until its strips are.
CARDS_STOPWATCH = """() => {
    const stamp = () => document.querySelector(".cs-summary").dataset.stamp, before = stamp();
    window.laterTook = new Promise(done => addEventListener("keydown", key => {
        let cardsTook;
        const observer = new MutationObserver(() => {
            const cards = document.querySelector(".cs-cards"), took = performance.now() - key.timeStamp;
            if (stamp() === before || cards.dataset.stamp !== stamp()) return;
            if (!cards.querySelector("[aria-busy=true]")) cardsTook ??= took;
            if (cards.dataset.strips === "True") observer.disconnect(), done([cardsTook, took]);
        });
        observer.observe(document, {subtree: true, childList: true});
    }, {once: true, capture: true}));
}"""


class Slider(NamedTuple):
    key: str
    result: str  # a CSS selector of what the slider changes
    options: tuple[str, ...] = ()  # for its server


MINIMAL = Slider("d", "[data-testid=stText]")
TUNED = MINIMAL._replace(options=("--runner.postScriptGC=false",))
LENGTH = Slider("gamma", ".cs-title")
SUMMARY = Slider("d", ".cs-phrases")
CARDS = Slider("d", ".cs-cards")
STRIPS = Slider("d", ".cs-strip")


@contextmanager
def serving(*arguments: str, port_option: str, folder: str) -> Iterator[str]:
    with socket.create_server(("localhost", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *arguments, port_option, str(port)]
    # Streamlit reads the configuration of the folder that it starts in.
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("localhost", port)) == 0:
                        break
                time.sleep(0.02)
            yield f"http://localhost:{port}"
        finally:
            server.kill()


def settle(page: Page) -> None:
    for _ in range(2):
        page.wait_for_timeout(150)
        page.locator("[data-test-script-state=notRunning]").wait_for()


def visit(browser: Browser, address: str, first: Slider) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.goto(address)
    page.wait_for_function("s => !!document.querySelector(s)", arg=first.result, timeout=60_000)
    return page


def upload(page: Page, folder: Path) -> None:
    chooser = page.get_by_test_id("stSidebar").locator("input[type=file]")
    old = chooser.element_handle()
    files = [
        FilePayload(
            name=path.relative_to(folder).as_posix(),
            mimeType="text/plain",
            buffer=path.read_bytes(),
        )
        for path in sorted(folder.rglob("*.txt"))
    ]
    chooser.set_input_files(files)
    page.wait_for_function("old => !old.isConnected", arg=old, timeout=120_000)  # it was sent
    page.locator("[class*=st-key-task-]").wait_for(state="detached", timeout=120_000)
    settle(page)


def move(page: Page, slider: Slider, key: str) -> float | None:
    """Milliseconds, or None if the result stayed the same."""
    page.evaluate(STOPWATCH, slider.result)
    page.locator(f".st-key-{slider.key}").get_by_role("slider").press(key)
    took: float | None = page.evaluate("window.took")
    settle(page)
    return took


def time_moves(
    browser: Browser, addresses: dict[Slider, str], folder: Path
) -> dict[Slider, list[float]]:
    times = defaultdict(list)
    for _ in range(VISITS):
        pages = {
            slider: visit(browser, addresses[SUMMARY], SUMMARY) for slider in (SUMMARY, LENGTH)
        }
        for page in pages.values():
            upload(page, folder)
        pages[LENGTH].locator(".st-key-links").get_by_role("link", name="Length").click()
        pages[LENGTH].locator(".st-key-curve .point").first.wait_for()
        pages |= {slider: visit(browser, addresses[slider], slider) for slider in (MINIMAL, TUNED)}
        for slider, page in pages.items():
            settle(page)
            move(page, slider, "End")
        pages[SUMMARY].locator(".cs-cards[data-strips=True]").wait_for()
        for _ in range(MOVES):
            pages[SUMMARY].evaluate(CARDS_STOPWATCH)
            for slider, page in pages.items():
                if took := move(page, slider, "ArrowLeft"):
                    times[slider].append(took)
                if slider == SUMMARY:
                    cards, strips = page.evaluate("window.laterTook")
                    times[CARDS].append(cards)
                    times[STRIPS].append(strips)
        for page in pages.values():
            page.close()
    return times


def compare(title: str, ours: list[float], theirs: list[float], goal: str) -> None:
    a, b = median(ours), median(theirs)
    counts = f"medians of {len(ours)} and {len(theirs)}"
    print(f"{title}: {a:,.0f} ms ÷ {b:,.0f} ms = {a / b:.2f} (goal: {goal}; {counts})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one cluster's .txt files, with any references")
    folder = parser.parse_args().folder
    with TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as servers:
        script = Path(scratch, "minimal.py")
        script.write_text(MINIMAL_APP, encoding="utf-8")
        quiet = "--server.headless=true", "--browser.gatherUsageStats=false"
        minimal = "streamlit", "run", str(script), "--server.address=localhost", *quiet
        commands = {
            slider: ("--server.port", (*minimal, *slider.options)) for slider in (MINIMAL, TUNED)
        }
        commands[SUMMARY] = "--port", ("crosssum", "app", "--no-browser")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        starts, addresses = defaultdict(list), {}
        for _ in range(STARTS):
            servers.close()  # the last ones stay up for the moves
            for first, (option, command) in commands.items():
                began = time.perf_counter()
                addresses[first] = servers.enter_context(
                    serving(*command, port_option=option, folder=scratch)
                )
                with visit(browser, addresses[first], first):
                    starts[first].append((time.perf_counter() - began) * 1000)
        moves = time_moves(browser, addresses, folder)
    compare("Moving d ÷ the minimal app's slider", moves[SUMMARY], moves[MINIMAL], "at most 1.5")
    compare("Moving d ÷ the same, set as crosssum is", moves[SUMMARY], moves[TUNED], "none")
    compare("The cards ÷ moving d", moves[CARDS], moves[SUMMARY], "at most 4")
    compare("The strips ÷ the minimal app's slider", moves[STRIPS], moves[MINIMAL], "about 20")
    compare("Moving γ on Length ÷ moving d", moves[LENGTH], moves[SUMMARY], "about 1")
    compare("Starting ÷ starting the minimal app", starts[SUMMARY], starts[MINIMAL], "at most 2")


if __name__ == "__main__":
    main()
