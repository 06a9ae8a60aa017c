"""Bringing articles in."""

from functools import partial

import streamlit as st

from crosssum.reading.files import File
from crosssum.reading.tables import Columns
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import notice
from crosssum.workspace import WORKSPACE_NAME, dump


def _adding(now: Visit) -> bool:
    return bool(now.view.get("add_to_open"))


def uploader(now: Visit, label: str, place: str, folder: str = "") -> None:
    """Opens what is dropped on it. A new key then empties it for the next upload."""
    key = f"upload-{place}-{now.uploads}"

    def take() -> None:
        files = [File(folder + file.name, file.getvalue()) for file in st.session_state[key]]
        if files:
            now.chore = partial(now.upload, files, add=place == "documents" and _adding(now))
            now.uploads += 1

    st.file_uploader(
        label,
        accept_multiple_files=True,
        key=key,
        on_change=take,
        label_visibility="collapsed" if place == "sidebar" else "visible",
    )


def paste_box(now: Visit, label: str, name: str) -> None:
    """Pasted text is read as a file called `name`. It stays in the box, in case it is refused."""

    def take() -> None:
        now.chore = partial(
            now.upload, [File(name, st.session_state[name].encode())], add=_adding(now)
        )

    with st.form(f"form-{name}", border=False):
        st.text_area(label, key=name, height=160)
        st.form_submit_button(t("documents.use_pasted"), on_click=take)


def save_button(now: Visit, place: str) -> None:
    def content() -> str:  # written when it is asked for, with the settings of that moment
        return dump(now.workspace)

    st.download_button(
        t("documents.save"),
        content,
        WORKSPACE_NAME,
        "application/json",
        f"save-{place}",
        on_click="ignore",
    )


def ask_for_columns(now: Visit) -> None:
    if now.unclear is None:
        return
    question, again = now.unclear

    def answer() -> None:
        columns = Columns(*(st.session_state[f"column-{role}"] for role in Columns._fields))
        now.chore = partial(again, columns=columns)

    with st.form("columns"):
        notice(question.message)
        for role, place in zip(Columns._fields, st.columns(3), strict=True):
            first = 0 if role == "text" else None
            place.selectbox(t(f"columns.{role}"), question.columns, first, key=f"column-{role}")
        with st.container(horizontal=True):
            st.form_submit_button(t("columns.read"), on_click=answer, type="primary")
            st.form_submit_button(
                t("columns.cancel"), on_click=setattr, args=(now, "unclear", None)
            )
