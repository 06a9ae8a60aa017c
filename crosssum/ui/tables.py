"""Small tables, as escaped HTML."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st


class Markup(str):
    """A cell that is HTML already, with any user's text in it escaped."""


def table_markup(
    headers: Sequence[str], rows: Iterable[Sequence[str]], best: int | None = None
) -> str:
    """The first column names the rows. Row number `best` is highlighted."""

    def cell(text: str) -> str:
        return text if isinstance(text, Markup) else escape(text)

    head = "".join(f'<th scope="col">{cell(text)}</th>' for text in headers)
    body = "".join(
        f'<tr class="{"cs-best" * (number == best)}"><th scope="row">{cell(name)}</th>'
        + "".join(f"<td>{cell(text)}</td>" for text in rest)
        + "</tr>"
        for number, (name, *rest) in enumerate(rows)
    )
    content = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<div class="cs-table" tabindex="0"><table>{content}</table></div>'


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], best: int | None = None) -> None:
    st.html(table_markup(headers, rows, best))


def figures_row(*pairs: tuple[str, str]) -> None:
    """A few labelled numbers, side by side."""
    items = "".join(f"<div><dt>{escape(k)}</dt><dd>{escape(v)}</dd></div>" for k, v in pairs)
    st.html(f'<dl class="cs-figures">{items}</dl>')
