"""Widgets whose value the server may replace too, as a Reset does.

Every message from the browser carries the value of every widget, even a message that the user did
not cause. An old value could therefore undo a Reset. So a widget whose value is replaced gets a
new key, and whatever still arrives under the old key is ignored.
"""

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any, NoReturn, TypeVar, cast

import streamlit as st
from streamlit.typing import UploadedFile

from crosssum.settings import PARAMETERS
from crosssum.ui.state import Visit, attempt, current_visit
from crosssum.ui.strings import interface_language, method_name, t
from crosssum.ui.view import Choice, Widget

_LOG_STEPS = (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30)
_Choice = TypeVar("_Choice", bound=Choice)


def bound(
    key: str, value: Any, on_change: Callable[[Any], object], title: Callable[[Any], object] = copy
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand the user's new one to `on_change`."""
    widgets = current_visit().view.widgets
    widget = widgets.setdefault(key, Widget(title(value)))
    if widget.shows != title(value):
        widget = widgets[key] = Widget(title(value), widget.version + 1)
    own_key = f"{key}--{widget.version}" if widget.version else key
    st.session_state[own_key] = value

    def changed() -> None:
        new = st.session_state.get(own_key, value)
        if widgets[key] is widget and title(new) not in (None, widget.shows):
            widget.shows = title(new)
            attempt(on_change, new)

    return {"key": own_key, "on_change": changed}


def one_of(
    titles: Mapping[Any, str], key: str, value: Any, on_change: Callable[[Any], object]
) -> dict[str, Any]:
    """Like `bound`, for a list. The browser knows a choice by its title."""
    change = bound(key, value, on_change, titles.get)
    return {"options": list(titles), "format_func": titles.__getitem__, **change}


def slider_values(name: str, value: float) -> list[float]:
    """Where the slider can stand, at even distances along its track."""
    _, low, high, _, step, *_ = PARAMETERS[name]
    if step is None:
        return sorted({value, *(float(at) for at in _LOG_STEPS if low <= at <= high)})
    return [round(low + n * step, 6) for n in range(round((high - low) / step) + 1)]


def recall(key: str, default: _Choice) -> _Choice:
    """What the `choice` with this key holds, even before it is drawn."""
    return cast(_Choice, current_visit().view.choices.get(key, default))


def _remember(key: str, value: Choice) -> None:
    current_visit().view.choices[key] = value


def choice(
    widget: Callable[..., Any],
    label: str,
    titles: Mapping[str, str],
    key: str,
    usual: str = "",
    **options: Any,
) -> str:
    """One of `titles`, remembered. If the last choice is no longer on offer, the usual one or the first."""
    value = next((name for name in (recall(key, usual), usual, *titles) if name in titles), "")
    widget(label, **one_of(titles, key, value, partial(_remember, key)), **options)
    return value


def several(label: str, names: list[str], key: str, usual: list[str], **options: Any) -> list[str]:
    """Some of these systems, remembered. Those that are no longer on offer are passed over."""
    value = [name for name in recall(key, usual) if name in names]
    own = bound(key, value, partial(_remember, key), lambda chosen: [*map(method_name, chosen)])
    st.multiselect(label, names, format_func=method_name, **own, **options)
    return value


def sections(page: str, *names: str) -> str:
    """A row of tabs, of which only the open one is drawn."""
    titles = {name: t(f"{page}_tabs.{name}") for name in names}
    row = partial(st.segmented_control, required=True, label_visibility="collapsed", wrap=True)
    return choice(row, t(f"page.{page}"), titles, f"tabs-{page}")


def dialog(title: str, draw: Callable[..., None], *arguments: Any) -> None:
    """It stays open for as long as the view's `dialog` names it."""
    close = partial(setattr, current_visit().view, "dialog", None)
    st.dialog(title, width="large", on_dismiss=close)(draw)(*arguments)


def leave_dialog() -> NoReturn:
    current_visit().view.dialog = None
    st.rerun()


def dropped_files(visit: Visit, place: str) -> list[UploadedFile]:
    return st.session_state.get(f"upload-{place}-{visit.view.uploads}") or []


def inputs(visit: Visit) -> object:
    """What the user can change from outside the fragments of the Summary page."""
    has_upload = bool(dropped_files(visit, "sidebar"))
    return visit.name, visit.settings, visit.view.dialog, interface_language(), has_upload


def redraw() -> NoReturn:
    """Draw the page again, with its messages, which nobody may have read yet."""
    visit = current_visit()
    visit.errors[:0], visit.notes[:0] = visit.view.shown
    visit.view.shown = [], []
    st.rerun()
