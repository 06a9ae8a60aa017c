"""Starts the app, and drives it as a user would."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from crosssum.workspace.samples import sample_folder
from tests.browser.activity import Activity

expect.set_options(timeout=60_000)


def articles(sample):
    return {path.name: path.read_bytes() for path in sample_folder(sample).glob("*.txt")}


def free_port():
    with socket.create_server(("localhost", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(port=None, **environment):
    port = port or free_port()
    command = [sys.executable, "-m", "crosssum", "app", "--port", str(port), "--no-browser"]
    server = subprocess.Popen(command, env=os.environ | environment, start_new_session=True)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("localhost", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://localhost:{port}"
    finally:
        os.killpg(server.pid, signal.SIGKILL)  # with its workers
        server.wait()


class App:
    def __init__(self, page, address):
        self.page = page
        self.main = page.get_by_test_id("stMain")
        self.sidebar = page.get_by_test_id("stSidebar")
        self.summary = page.locator(".cs-text")
        self._activity = Activity(page)
        page.set_default_timeout(60_000)
        page.goto(address)
        page.locator(".st-key-links").wait_for()
        self.settle()

    def settle(self):
        """Wait until the script has run and the page is drawn, and check that it did not crash."""
        self._activity.wait_for_rest()
        assert self.page.get_by_test_id("stException").all_inner_texts() == []

    def go(self, name):
        self.page.locator(".st-key-links").get_by_role("link", name=name).click()
        self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        self.settle()

    def widget(self, key):
        """Its key gains a number whenever the server replaces its value, and the old one lingers a moment."""
        return self.page.locator(f".st-key-{key}, [class*=st-key-{key}--]").first

    def slider(self, key):
        return self.widget(key).get_by_role("slider")

    def slide(self, key, press):
        self.slider(key).press(press)
        self.settle()

    def more_settings(self):
        if closed := self.sidebar.locator("details:not([open]) summary").all():
            closed[0].click()
            self.settle()
            self.page.wait_for_function(
                "!document.querySelector('details').getAnimations({subtree: true}).length"
            )

    def wait_for_cards(self):
        """They are of the present summary, and the strips are drawn too."""
        expect(self.main.locator(".cs-cards[data-strips=True]:not(.cs-stale)")).to_be_attached()
        self.settle()

    def questions(self):
        self.click("Ask why")
        return self

    def choose(self, key, option):
        if key in ("method", "language", "unit"):
            self.more_settings()
        box = self.widget(key).get_by_role("combobox")
        box.scroll_into_view_if_needed()
        self.settle()  # a list closes when its page scrolls
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def upload(self, files):
        """`files` maps names to text or bytes."""
        payload = [
            {
                "name": name,
                "mimeType": "text/plain",
                "buffer": d.encode() if isinstance(d, str) else d,
            }
            for name, d in files.items()
        ]
        chooser = self.sidebar.locator("input[type=file]")
        old = chooser.element_handle()
        chooser.set_input_files(payload)
        self.page.wait_for_function("old => !old.isConnected", arg=old)  # emptied once it is sent
        self.wait_for_tasks()

    def wait_for_tasks(self):
        """Until loading, translating and downloading have ended."""
        expect(self.main.locator("[class*=st-key-task-]")).to_have_count(0)
        self.settle()

    def download(self, name, role="button"):
        if name in ("SVG", "PNG") and not self.page.locator(".cs-caption details[open]").count():
            self.page.locator(".cs-caption summary").first.click()
        with self.page.expect_download() as download:
            self.click(name, role)
        return download.value.path().read_bytes()

    def save_workspace(self):
        self.go("Documents")
        self.click("Save and open", "radio")
        return self.download("Save the workspace")

    def click_dot(self, figure, number):
        """Plotly listens on a layer above its dots, so the pointer has to go there itself."""
        dot = self.page.locator(f".st-key-{figure} .scatterlayer .point").nth(number)
        dot.scroll_into_view_if_needed()
        box = dot.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.settle()  # Plotly finds the dot under the pointer on a timer
        self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def wait_for_job(self):
        expect(self.main.get_by_role("button", name="Stop")).to_have_count(0)
        self.settle()
