"""Widgets that show a value kept elsewhere, and report a change to it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import InputError
from crosssum.settings import PARAMETERS
from crosssum.ui.phrase_markup import origin
from crosssum.ui.reruns import is_echo
from crosssum.ui.state import current_visit
from crosssum.ui.strings import say, t
from crosssum.ui.view import Choice

_LOG_STEPS = (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30)
_Choice = TypeVar("_Choice", bound=Choice)


def attempt(action: Callable[..., object], *arguments: Any) -> None:
    """Do something for the visitor. If their input is refused, the page will say why."""
    try:
        action(*arguments)
    except InputError as error:
        current_visit().errors.append(error.message)


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and hand a new one to `on_change`."""
    replaced = current_visit().view.replaced
    if (held := st.session_state.get(key, value)) != value:
        replaced[key] = held
    st.session_state[key] = value

    def changed() -> None:
        if is_echo(key, st.session_state[key]):
            st.session_state[key] = value
        else:
            replaced.pop(key, None)
            attempt(on_change, st.session_state[key])

    return {"key": key, "on_change": changed}


def one_of(
    titles: Mapping[Any, str], key: str, value: Any, on_change: Callable[[Any], object]
) -> dict[str, Any]:
    """Like `bound`, for a list. A title that has just left the list arrives as text, and is ignored."""
    change = bound(key, value, lambda name: name in titles and on_change(name))
    return {"options": list(titles), "format_func": titles.__getitem__, **change}


def log_steps(name: str) -> list[float]:
    parameter = PARAMETERS[name]
    return [float(step) for step in _LOG_STEPS if parameter.low <= step <= parameter.high]


def slider_values(name: str, value: float) -> list[float]:
    """Where the slider can stand, at even distances along its track."""
    _, low, high, _, step, _ = PARAMETERS[name]
    if step is None:
        return sorted({*log_steps(name), value})
    return [round(low + n * step, 6) for n in range(round((high - low) / step) + 1)]


def parameter_slider(name: str, value: float, **widget: Any) -> float:
    parameter = PARAMETERS[name]
    label = f"{parameter.symbol} · {say(parameter.help)}"
    if parameter.step is None:
        steps = slider_values(name, value)
        return float(st.select_slider(label, steps, format_func="{:.3g}".format, **widget))
    return float(st.slider(label, parameter.low, parameter.high, step=parameter.step, **widget))


def recall(key: str, default: _Choice) -> _Choice:
    """What the `remembered` widget with this key holds, even before it is drawn."""
    return cast(_Choice, current_visit().view.choices.get(key, default))


def remembered(key: str, default: Choice) -> dict[str, Any]:
    """Like `bound`, for a choice of view that should outlast a change of page."""
    choices = current_visit().view.choices
    return bound(key, recall(key, default), lambda value: choices.update({key: value}))


def choice(
    widget: Callable[..., Any],
    label: str,
    titles: Mapping[str, str],
    key: str,
    usual: str = "",
    **options: Any,
) -> str:
    """One of `titles`, remembered. If the last choice is no longer on offer, the usual one or the first."""
    choices = current_visit().view.choices
    value = next(
        (name for name in (recall(key, usual), usual) if name in titles), next(iter(titles), "")
    )
    widget(label, **one_of(titles, key, value, lambda name: choices.update({key: name})), **options)
    return value or ""


def several(label: str, names: list[str], key: str, usual: list[str], **options: Any) -> list[str]:
    """Some of `names`, remembered. Those that are no longer on offer are passed over."""
    choices, value = current_visit().view.choices, [n for n in recall(key, usual) if n in names]
    change = bound(key, value, lambda chosen: choices.update({key: chosen}))
    st.multiselect(label, names, **change, **options)
    return value


def sections(page: str, *names: str) -> str:
    """A row of tabs, of which only the open one is drawn."""
    titles = {name: t(f"{page}_tabs.{name}") for name in names}
    return choice(
        st.segmented_control,
        t(f"page.{page}"),
        titles,
        f"tabs-{page}",
        required=True,
        label_visibility="collapsed",
    )


def sentence_picker(cluster: Cluster, label: str, **widget: Any) -> int | None:
    """A position in `cluster.body`."""
    texts = [
        f"{origin(cluster.places[i])}: {cluster.sentences[i].text(cluster.language)}"
        for i in cluster.body
    ]
    chosen: int | None = st.selectbox(
        label, range(len(texts)), format_func=texts.__getitem__, **widget
    )
    return chosen
