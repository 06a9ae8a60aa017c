"""Serve a class: python -m benchmarks.classroom [--busy].

All visitors open a server with an empty cache as soon as it listens, and then each moves a slider
every 5 s. So many browsers would swamp the machine, so they speak Streamlit's protocol instead:
fetching the front end and drawing are not timed. A move is timed from when it was due, until the
summary for the new setting has arrived and the run has ended.
"""

import argparse
import asyncio
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.browser import serving
from crosssum.settings import PARAMETERS
from crosssum.ui.strings import catalogue

PAUSE, PATIENCE = 5.0, 60.0  # in seconds: between moves, and for one answer
Times = dict[str, list[float]]


class PageError(Exception):
    pass


class Tab:
    """As much of Streamlit's front end as it takes to use a page."""

    def __init__(self, socket: ClientConnection, link: str, seed: int) -> None:
        self.socket, self.random = socket, Random(seed)
        self.page, _, self.query = link.partition("?")
        self.widgets: dict[str, Any] = {}  # by key, and buttons by label
        self.states: dict[str, WidgetState] = {}
        self.values = {name: parameter.default for name, parameter in PARAMETERS.items()}
        self.timer: Any = None  # of a fragment that asks to be run again
        self.address = self.summary = ""

    async def run(self, *clicks: WidgetState, **request: Any) -> None:
        request |= {"page_name": self.page, "query_string": self.query}
        message, self.summary = BackMsg(rerun_script=ClientState(**request)), ""
        message.rerun_script.widget_states.widgets.extend([*self.states.values(), *clicks])
        async with asyncio.timeout(PATIENCE):
            await self.socket.send(message.SerializeToString())
            while True:
                reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
                match reply.WhichOneof("type"):
                    case "new_session" if not reply.metadata.run.fragment_ids:
                        self.timer = None
                    case "auto_rerun":
                        self.timer = reply.auto_rerun
                    case "delta" if kind := reply.delta.new_element.WhichOneof("type"):
                        self._draw(kind, getattr(reply.delta.new_element, kind))
                    case "script_finished" if (
                        reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN
                    ):
                        return

    def _draw(self, kind: str, element: Any) -> None:
        if kind == "exception":
            raise PageError(f"{element.type}: {element.message}")
        if kind in ("slider", "radio", "button"):
            self.widgets[element.label if kind == "button" else element.id.split("-")[-1]] = element
        elif kind == "html" and "replaceState" in element.body:
            self.address = element.body
        elif kind == "bidi_component" and "cs-clean" in element.json:
            self.summary = element.json

    async def move(self) -> None:
        """Any slider, to any other value. The page's address shows that the server took it."""
        name = self.random.choice([name for name in PARAMETERS if not self.widgets[name].disabled])
        slider, before = self.widgets[name], self.address
        steps = slider.options or np.arange(slider.min, slider.max + 1e-9, slider.step).round(2)
        step = self.random.choice([step for step in steps if float(step) != self.values[name]])
        self.values[name], self.states[name] = float(step), WidgetState(id=slider.id)
        field = "string_array_value" if slider.options else "double_array_value"
        getattr(self.states[name], field).data.append(step)
        await self.run()
        if self.address == before:
            raise PageError("The slider changed nothing.")

    async def wait_for_work(self) -> None:
        while timer := self.timer:
            await asyncio.sleep(timer.interval)
            await self.run(fragment_id=timer.fragment_id, is_auto_rerun=True)


async def slide(tab: Tab, times: Times, began: float, seconds: float) -> None:
    def note(kind: str, since: float) -> None:
        if not tab.summary:
            raise PageError("The run ended without a summary.")
        times[kind].append(perf_counter() - since)

    note("First loads", began)
    first = perf_counter() + tab.random.uniform(0, PAUSE)
    for due in np.arange(first, first + seconds, PAUSE):
        await asyncio.sleep(due - perf_counter())
        await tab.move()
        note("Moves", due)


async def solve(tab: Tab, times: Times, began: float, seconds: float) -> None:
    while (start := perf_counter()) < began + seconds:
        await tab.move()
        await tab.wait_for_work()
        times["Optimum pages"].append(perf_counter() - start)


async def sweep(scope: str, tab: Tab, times: Times, began: float, seconds: float) -> None:
    radio, labels = tab.widgets["scope"], catalogue("en")["tune"]
    tab.states["scope"] = WidgetState(id=radio.id, string_value=labels[f"on_{scope}"])
    while (start := perf_counter()) < began + seconds:
        await tab.move()
        await tab.run(WidgetState(id=tab.widgets[labels["sweep"]].id, trigger_value=True))
        await tab.wait_for_work()
        times[f"Sweeps of a {scope}"].append(perf_counter() - start)


Habit = tuple[str, Callable[[Tab, Times, float, float], Awaitable[None]]]  # with its link
BUSY: list[Habit] = [("Optimum?method=pbcs&budget=300", solve)] * 2  # free deletion is slow
BUSY += [("Tune", partial(sweep, scope)) for scope in ("cluster", "cluster", "corpus")]


def megabytes() -> float:
    """Resident memory of the server and its workers. What they share is counted for each."""
    found = (p.as_dict(["memory_info"]) for p in psutil.Process().children(recursive=True))
    return float(sum(p["memory_info"].rss for p in found) / 1e6)


async def lesson(address: str, habits: list[Habit], seconds: float) -> int:
    """Prints the figures, and returns the number of errors. A visitor leaves at the first one."""
    times: Times = defaultdict(list)
    errors: Counter[str] = Counter()
    stream, began = address.replace("http", "ws") + "/_stcore/stream", perf_counter()

    async def visit(seed: int, habit: Habit) -> None:
        try:
            async with connect(stream, proxy=None, max_size=None, open_timeout=PATIENCE) as socket:
                tab = Tab(socket, habit[0], seed)
                await tab.run()
                await habit[1](tab, times, began, seconds)
        except (PageError, WebSocketException, OSError) as error:  # a time-out is an OSError
            errors[repr(error)] += 1

    visits, memory = asyncio.gather(*map(visit, range(len(habits)), habits)), []
    while not visits.done():
        memory.append(megabytes())
        await asyncio.wait([visits], timeout=1)
    await visits
    print(f"Errors: {errors.total()}", *(f"{n} × {error}" for error, n in errors.items()), sep="\n")
    for kind, took in {"All answers": times["First loads"] + times["Moves"], **times}.items():
        median, most, worst = np.percentile(took or [np.nan], [50, 95, 100])
        print(f"{kind} ({len(took)}): median {median:.2f} s, 95% {most:.2f} s, worst {worst:.2f} s")
    quarters = ", ".join(f"{memory[(len(memory) - 1) * n // 4]:,.0f}" for n in range(5))
    print(f"Memory in MB at the start and after each quarter: {quarters}; peak {max(memory):,.0f}")
    print(f"Load average: {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return errors.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--busy", action="store_true", help="two more solve ILPs, and three sweep")
    options = parser.parse_args()
    habits = [("", slide)] * options.visitors + BUSY * options.busy
    with TemporaryDirectory() as scratch:
        os.environ["CROSSSUM_CACHE"] = scratch
        with serving("crosssum", "app", "--no-browser", port_option="--port", folder=scratch) as at:
            try:
                errors = asyncio.run(lesson(at, habits, options.seconds))
            finally:
                for process in psutil.Process().children(recursive=True):  # workers outlive it
                    process.kill()
    sys.exit(errors > 0)


if __name__ == "__main__":
    main()
