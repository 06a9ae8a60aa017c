"""For hidden elements that speak to the server by themselves, while the user may be clicking."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from crosssum.ui.state import current_visit


def is_outdated() -> bool:
    """Whether this run answers a message that left before the page was last drawn.

    It carries every widget's value of that time, and would undo a Reset, say.
    """
    asked = st.session_state.get("strips", {}).get("ask")
    said = st.session_state.get("keeping", {}).get("said")
    seen = [message["seen"] for message in (asked, said) if message and message.get("seen")]
    return any(int(draw) < current_visit().view.draws for draw in seen)


def redraw_if_the_user_acted(element: str) -> None:
    """The browser sends all that happens in one instant as one message, for the element's fragment
    alone. A click or an upload that came with it would then be heard, but never shown."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        others = (widget for widget in state._new_widget_state if f"-{element}" not in widget)
        if any(map(state._widget_changed, others)):
            st.rerun()
