"""Text that may hold a user's words. It never passes through Markdown, which would eat $ and *."""

import re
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


def notice_markup(*messages: str, kind: Kind = "note") -> str:
    text = "<br>".join(escape(say(message)) for message in messages if message)
    role = "alert" if kind == "error" else "status"
    return text and f'<p class="cs-notice cs-{kind}" role="{role}">{text}</p>'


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


def heading(text: str) -> None:
    st.html(f'<h2 class="cs-heading">{escape(text)}</h2>')


def quotation(text: str, language: str, title: str, colour: str = "transparent") -> None:
    st.html(
        f'<p class="cs-quotation" lang="{language}" style="border-color:{colour}">'
        f"<strong>{escape(title)}</strong>{escape(text)}</p>"
    )


def plain(text: str) -> str:
    """For the few widgets whose label is always Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
