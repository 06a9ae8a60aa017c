"""What the two worked examples share: their fields, their links, and the buttons that step."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import streamlit as st

from crosssum.errors import not_a_value
from crosssum.lab.worked import Example
from crosssum.lab.worked_length import LengthExample
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside


def as_link(changes: Mapping[str, Any]) -> dict[str, str]:
    return {f"my_{key}": str(int(v) if isinstance(v, bool) else v) for key, v in changes.items()}


def from_link(link: Mapping[str, str], usual: Example | LengthExample) -> dict[str, Any]:
    """The fields that the link sets."""
    changes: dict[str, Any] = {}
    for key, value in asdict(usual).items():
        if (text := link.get(f"my_{key}")) is not None:
            try:
                changes[key] = text == "1" if isinstance(value, bool) else type(value)(text)
            except ValueError:
                raise not_a_value(key, text) from None
    return changes


def columns() -> list[Any]:
    """For the form, the printed method, and the present step. A phone has them in reverse."""
    with st.container(key="worked"):
        return list(st.columns([26, 23, 51], gap="small"))


def buttons(visit: Visit, now: int, last: int, skip_to: int | None = None) -> None:
    def button(key: str, target: int, **style: Any) -> None:
        is_off = target == now or not 0 <= target <= last
        move = visit.view, "moment", target
        st.button(t(key), on_click=setattr, args=move, disabled=is_off, **style)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button("optimum.back", now - 1)
        button("optimum.next", now + 1, type="primary")
        if skip_to is not None:
            button("example.skip", skip_to)
        button("example.to_end", last)
        aside(f"{now + 1} / {last + 1}")


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}".replace("-", "−")


def letter(sentence: int) -> str:
    return chr(ord("A") + sentence)
