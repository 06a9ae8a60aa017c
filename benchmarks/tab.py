"""As much of Streamlit's front end as it takes to use a page, without a browser."""

import asyncio
import json
import re
from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

from crosssum.settings import PARAMETERS

PATIENCE = 60.0  # seconds, for one answer
Values = dict[str, float]  # of the sliders
USUAL: Values = {name: parameter.default for name, parameter in PARAMETERS.items()}


class PageError(Exception):
    pass


class Tab:
    def __init__(self, socket: ClientConnection, link: str, seed: int) -> None:
        self.socket, self.random = socket, Random(seed)
        self.page, _, self.query = link.partition("?")
        self.widgets: dict[str, Any] = {}  # by key, and buttons by label
        self.values, self.addressed = USUAL, USUAL  # as moved, and as the page's address has them
        self.on_summary: Callable[[Values], None] = lambda values: None
        self.on_strips: Callable[[Values], None] = lambda values: None  # once all are there
        self.timer: Any = None  # of a fragment that asks to be run again
        self._page_hash = ""
        self._states: dict[str, WidgetState] = {}
        self._idle, self._asking = asyncio.Event(), asyncio.create_task(asyncio.sleep(0))

    async def listen(self) -> None:
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            match reply.WhichOneof("type"):
                case "new_session" if not reply.metadata.run.fragment_ids:
                    self.timer = None
                case "navigation":  # a fragment that reruns the whole page needs it
                    self._page_hash = reply.navigation.page_script_hash
                case "auto_rerun":
                    self.timer = reply.auto_rerun
                case "delta" if kind := reply.delta.new_element.WhichOneof("type"):
                    self._draw(
                        kind, getattr(reply.delta.new_element, kind), reply.delta.fragment_id
                    )
                case "script_finished" if reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN:
                    self._idle.set()

    def _draw(self, kind: str, element: Any, fragment: str) -> None:
        if kind == "exception":
            raise PageError(f"{element.type}: {element.message}")
        if kind in ("slider", "radio", "button"):
            key = element.id.split("-", 2)[-1].partition("--")[0]
            self.widgets[element.label if kind == "button" else key] = element
        elif kind == "html" and (found := re.search(r'pathname \+ "\??(.*?)"\)', element.body)):
            self.addressed = USUAL | {k: float(v) for k, v in parse_qsl(found[1]) if k in USUAL}
        elif kind == "bidi_component" and element.id.endswith("-summary"):
            if self.page:
                raise PageError(f"The visitor was sent away from {self.page}.")
            self.on_summary(self.addressed)
        elif kind == "bidi_component" and element.id.endswith("-cards"):
            self._asking.cancel()
            if pause := json.loads(element.json)["pause"] / 1000:
                self._asking = asyncio.create_task(self._ask(element.id, fragment, pause))
            else:
                self.on_strips(self.addressed)

    async def _ask(self, element: str, fragment: str, pause: float) -> None:
        """As phrases.js does."""
        question = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{element}__events",
            json_trigger_value='[{"event":"ask","value":true}]',
        )
        while True:
            await asyncio.sleep(pause)
            if self._idle.is_set():
                await self.send(question, fragment_id=fragment)

    async def send(self, *clicks: WidgetState, **request: Any) -> None:
        request |= {"page_name": self.page, "query_string": self.query}
        message = BackMsg(rerun_script=ClientState(page_script_hash=self._page_hash, **request))
        message.rerun_script.widget_states.widgets.extend([*self._states.values(), *clicks])
        self._idle.clear()
        await self.socket.send(message.SerializeToString())

    async def rest(self) -> None:
        await asyncio.wait_for(self._idle.wait(), PATIENCE)

    async def move(self) -> None:
        """Any slider, to any other value."""
        name = self.random.choice([name for name in PARAMETERS if not self.widgets[name].disabled])
        slider = self.widgets[name]
        steps = slider.options or np.arange(slider.min, slider.max + 1e-9, slider.step).round(2)
        step = self.random.choice([step for step in steps if float(step) != self.values[name]])
        self.values = self.values | {name: float(step)}
        self._states[name] = WidgetState(id=slider.id)
        field = "string_array_value" if slider.options else "double_array_value"
        getattr(self._states[name], field).data.append(step)
        await self.send()

    def choose(self, key: str, label: str) -> None:
        self._states[key] = WidgetState(id=self.widgets[key].id, string_value=label)

    async def click(self, label: str) -> None:
        await self.send(WidgetState(id=self.widgets[label].id, trigger_value=True))

    async def wait_for_work(self) -> None:
        await self.rest()
        while timer := self.timer:
            await asyncio.sleep(timer.interval)
            await self.send(fragment_id=timer.fragment_id, is_auto_rerun=True)
            await self.rest()

    def leave(self) -> None:
        self._asking.cancel()
