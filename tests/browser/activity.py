"""Tells when the app has answered all that a page asked of it, however slow the machine is."""

import time
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE = 120  # seconds


class Activity:
    """Follows script runs on the websocket, as a short one may never show in the page."""

    def __init__(self, page):
        self.page = page
        self.run = "finished"  # then "requested", then "started"
        self.downloads = set()  # a widget's code is fetched when it is first drawn
        page.add_init_script(path=Path(__file__).with_name("at_rest.js"))
        page.on("websocket", self._listen)
        page.on("request", self._requested)
        page.on("requestfinished", lambda request: self.downloads.discard(request))
        page.on("requestfailed", lambda request: self.downloads.discard(request))

    def wait_for_rest(self):
        """Rest must be seen twice running, since the end of one thing may start the next."""
        deadline, seen = time.monotonic() + PATIENCE, 0
        while seen < 2:
            assert time.monotonic() < deadline, f"no rest: run {self.run}, {self.downloads}"
            seen = seen + 1 if self._answered() and self._drawn() and self._answered() else 0
            if not seen:
                self.page.wait_for_timeout(25)  # lets Playwright deliver its events

    def _answered(self):
        return self.run == "finished" and not self.downloads

    def _drawn(self):
        return self.page.evaluate("atRest()")

    def _requested(self, request):
        if request.resource_type == "script":
            self.downloads.add(request)

    def _listen(self, socket):
        self.downloads.clear()  # a reload abandons them without a word
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, frame):
        message = BackMsg.FromString(frame)
        # A progress bar asks again and again by itself, and is not waited for.
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            self.run = "requested"

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):  # sent at the start of every run
            self.run = "started"
        elif message.HasField("script_finished") and self.run == "started":
            cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.run = "requested" if cut_short else "finished"
