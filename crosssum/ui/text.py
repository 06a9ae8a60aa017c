"""Text and small tables that may hold a user's words. Never Markdown, which would eat $ and *."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Literal

import streamlit as st

from crosssum.ui.strings import say

Kind = Literal["note", "error"]


@cache
def asset(name: str) -> str:
    return (files("crosssum.ui") / "assets" / name).read_text(encoding="utf-8")


def notice_markup(*messages: str, kind: Kind = "note", button: str = "") -> str:
    """`button` is markup, which follows the last message."""
    text = "<br>".join(escape(say(message)) for message in messages if message)
    role = "alert" if kind == "error" else "status"
    return text and f'<p class="cs-notice cs-{kind}" role="{role}">{text}{button}</p>'


def notice(*messages: str, kind: Kind = "note") -> None:
    """With no message it still holds its place, so that the page below is not drawn anew."""
    if markup := notice_markup(*messages, kind=kind):
        st.html(markup)
    else:
        st.empty()


def aside_markup(*texts: str) -> str:
    return f'<p class="cs-aside">{escape(" ".join(filter(None, texts)))}</p>'


def aside(*texts: str) -> None:
    """Small print."""
    st.html(aside_markup(*texts))


def paragraph(text: str) -> None:
    st.html(f"<p>{escape(text)}</p>")


def title(question: str, *answer: str) -> None:
    """What a page answers, and under it the answer."""
    lead = escape(" ".join(filter(None, answer)))
    st.html(f'<header class="cs-title"><h1>{escape(question)}</h1><p>{lead}</p></header>')


def heading(text: str) -> None:
    st.html(f'<h2 class="cs-heading">{escape(text)}</h2>')


def quotation(text: str, language: str, title: str) -> None:
    st.html(
        f'<p class="cs-quotation" lang="{language}">'
        f"<strong>{escape(title)}</strong>{escape(text)}</p>"
    )


def plain(text: str) -> str:
    """For the few widgets whose label is always Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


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
