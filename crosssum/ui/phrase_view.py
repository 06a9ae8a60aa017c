"""The phrase view, as a Streamlit component, and what its buttons do."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from crosssum.cluster import Place
from crosssum.settings import ForcedPhrase
from crosssum.ui.state import visit
from crosssum.ui.text import asset

_COMPONENT = st.components.v2.component(
    "crosssum_phrases", css=asset("phrases.css"), js=asset("phrases.js"), isolate_styles=False
)


def phrase_view(cards: Iterable[str], key: str) -> None:
    """Show markup from `phrase_markup`."""
    _COMPONENT(
        key=key,
        data={"markup": "".join(cards)},
        on_action_change=lambda: _act(*st.session_state[key].action),
    )


def _act(name: str, document: str, number: int, *phrase: Any) -> None:
    now, place = visit(), Place(document, number)
    edits = now.settings.edits
    match name, phrase:
        case "inspect", _:
            now.inspected = place
        case "pin", _:
            edits = edits.pin(place)
        case "ban", _:
            edits = edits.ban(place)
        case "release", _:
            edits = edits.release(place)
        case "unforce", (offset, _):
            edits = edits.unforce(place, offset)
        case "keep" | "drop", (offset, text):
            edits = edits.force(ForcedPhrase(place, offset, text, keep=name == "keep"))
    now.change(edits=edits)
