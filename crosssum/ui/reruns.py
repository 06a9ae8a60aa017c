"""Runs that the user did not ask for must not hide or undo what the user did.

Progress bars, the strips and the browser's storage speak to the server by themselves, each for its
own fragment, and every such message carries the value of every widget.
"""

from typing import Any, NoReturn

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState

from crosssum.ui.state import current_visit


def redraw() -> NoReturn:
    """Draw the page again, with its messages, which nobody may have read yet."""
    visit = current_visit()
    visit.errors[:0], visit.notes[:0] = visit.view.shown
    visit.view.shown = [], []
    st.rerun()


def is_echo(key: str, value: Any) -> bool:
    """In a widget's callback: is `value` only one that the server has replaced, by a Reset say?

    The browser goes on sending it with other fragments' messages until it has drawn the new one.
    """
    context = get_script_run_ctx()
    asking = context.fragment_ids_this_run if context else None
    is_aside = bool(asking and ThreadState.get().fragment_id not in asking)
    return is_aside and (key, value) in current_visit().view.replaced.items()


def redraw_if_the_user_acted(element: str) -> None:
    """The browser sends all that happens in one instant as one message, for the element's fragment
    alone. A click or an upload that came with it would then be heard, but never shown."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        others = (widget for widget in state._new_widget_state if f"-{element}" not in widget)
        if any(map(state._widget_changed, others)):
            redraw()
        current_visit().view.replaced.clear()  # the browser has caught up
