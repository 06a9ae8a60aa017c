"""For hidden elements that speak to the server by themselves, while the user may be clicking."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def redraw_if_the_user_acted(element: str) -> None:
    """The browser sends all that happens in one instant as one message, for the element's fragment
    alone. A click or an upload that came with it would then be heard, but never shown."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        others = (widget for widget in state._new_widget_state if f"-{element}" not in widget)
        if any(map(state._widget_changed, others)):
            st.rerun()
