"""Bringing articles in."""

import streamlit as st

from crosssum.reading.files import File
from crosssum.reading.tables import Columns
from crosssum.ui.opening import upload
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import notice
from crosssum.workspace.storage import WORKSPACE_NAME, dump


def _adding(visit: Visit) -> bool:
    return bool(visit.view.choices.get("add_to_open"))


def uploader(visit: Visit, label: str, place: str) -> None:
    st.file_uploader(
        label,
        accept_multiple_files=True,
        key=f"upload-{place}-{visit.uploads}",
        label_visibility="collapsed" if place == "sidebar" else "visible",
    )


def take_uploads(visit: Visit) -> None:
    """Open what lies in an uploader; a new key then empties it.

    A callback would not do: it is called once, and is lost if another run cuts that one short.
    """
    for place in ("sidebar", "documents", "references", "workspace"):
        if dropped := st.session_state.get(f"upload-{place}-{visit.uploads}"):
            folder = "references/" if place == "references" else ""
            files = [File(folder + file.name, file.getvalue()) for file in dropped]
            upload(visit, files, add=place == "documents" and _adding(visit))
            visit.uploads += 1


def paste_box(visit: Visit, label: str, name: str) -> None:
    """Pasted text is read as a file called `name`. It stays in the box, in case it is refused."""

    def take() -> None:
        upload(visit, [File(name, st.session_state[name].encode())], add=_adding(visit))

    with st.form(f"form-{name}", border=False):
        st.text_area(label, key=name, height=160)
        st.form_submit_button(t("documents.use_pasted"), on_click=take)


def save_button(visit: Visit, place: str) -> None:
    def content() -> str:  # written when it is asked for, with the settings of that moment
        return dump(visit.workspace)

    st.download_button(
        t("documents.save"),
        content,
        WORKSPACE_NAME,
        "application/json",
        f"save-{place}",
        on_click="ignore",
    )


def ask_for_columns(visit: Visit) -> None:
    if visit.unclear is None:
        return
    question, files, add = visit.unclear

    def answer() -> None:
        columns = Columns(*(st.session_state[f"column-{role}"] for role in Columns._fields))
        upload(visit, files, columns=columns, add=add)

    with st.form("columns"):
        notice(question.message)
        for role, place in zip(Columns._fields, st.columns(3), strict=True):
            first = 0 if role == "text" else None
            place.selectbox(t(f"columns.{role}"), question.columns, first, key=f"column-{role}")
        with st.container(horizontal=True):
            st.form_submit_button(t("columns.read"), on_click=answer, type="primary")
            st.form_submit_button(
                t("columns.cancel"), on_click=setattr, args=(visit, "unclear", None)
            )
