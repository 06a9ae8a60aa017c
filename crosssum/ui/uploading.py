"""Bringing articles in. They are read and prepared in the background, and not translated."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.typing import UploadedFile

from crosssum.cluster import Cluster, Language
from crosssum.errors import Progress
from crosssum.preparation import prepare
from crosssum.reading.files import File
from crosssum.reading.tables import Columns, UnclearColumns
from crosssum.ui.controls import dropped_files
from crosssum.ui.opening import Received, close, take
from crosssum.ui.state import ColumnQuestion, Visit
from crosssum.ui.strings import t
from crosssum.ui.tasks import rework
from crosssum.ui.text import notice
from crosssum.ui.translating import DIALOG
from crosssum.workspace.loading import Extended, receive
from crosssum.workspace.samples import SAMPLES, prepared_sample
from crosssum.workspace.storage import WORKSPACE_NAME, dump, is_workspace


def uploader(visit: Visit, label: str, place: str) -> None:
    key = f"upload-{place}-{visit.view.uploads}"
    shown: Any = "collapsed" if place == "sidebar" else "visible"
    st.file_uploader(label, accept_multiple_files=True, key=key, label_visibility=shown)


def _is_adding() -> bool:
    return bool(st.session_state.get("add_to_open"))


def take_uploads(visit: Visit) -> None:
    """Open what lies in an uploader; a new key then empties it.

    A callback would not do: it is called once, and is lost if another run cuts that one short.
    """
    for place in ("sidebar", "documents", "references", "systems", "workspace"):
        if dropped := dropped_files(visit, place):
            folder = f"{place}/" if place in ("references", "systems") else ""
            files = [as_file(file, folder) for file in dropped]
            visit.view.uploads += 1
            if place == "workspace" and (other := [f for f in files if not is_workspace(f)]):
                visit.errors.append(t("documents.no_workspace", name=other[0].name))
            else:
                upload(visit, files, add=place == "documents" and _is_adding())


def as_file(uploaded: UploadedFile, folder: str = "") -> File:
    """A browser writes a quotation mark in a file's name as %22."""
    return File(folder + uploaded.name.replace("%22", '"'), uploaded.getvalue())


def paste_box(visit: Visit, label: str, name: str) -> None:
    """Pasted text is read as a file called `name`. It stays in the box, in case it is refused."""

    def use() -> None:
        file = File(name, st.session_state[name].encode())
        upload(visit, [file], add=_is_adding())

    with st.form(f"form-{name}", border=False):
        st.text_area(label, key=name, height=160)
        st.form_submit_button(t("documents.use_pasted"), on_click=use)


def save_button(visit: Visit, place: str) -> None:
    def content() -> str:  # written when it is asked for, with the settings of that moment
        return dump(visit.workspace)

    label, key = t("documents.save"), f"save-{place}"
    st.download_button(label, content, WORKSPACE_NAME, "application/json", key, on_click="ignore")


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
            cancel = partial(setattr, visit, "unclear", None)
            st.form_submit_button(t("columns.cancel"), on_click=cancel)


def close_button(visit: Visit) -> None:
    kind = "restore" if visit.name in SAMPLES else "close"
    with st.popover(t(f"documents.{kind}"), key=f"close-{visit.name}"):
        notice(t(f"documents.{kind}_warning"))
        st.button(t("documents.sure"), key="once-close", on_click=close, args=(visit, visit.name))


def upload(
    visit: Visit, files: list[File], columns: Columns | None = None, add: bool = False
) -> None:
    def read(current: Cluster, progress: Progress) -> Received:
        try:
            return receive(files, current, progress, columns, add)
        except UnclearColumns as question:
            return ColumnQuestion(question, files, add)

    visit.unclear = None
    name = f"upload-{uuid4().hex}"  # a second upload does not replace the first
    rework(visit, name, read, partial(take, visit), lambda new: not isinstance(new, Extended))


def change_language(
    visit: Visit, language: Language, then: Callable[[], None] = lambda: None
) -> None:
    """Chinese that the cluster lacks has to be got first."""
    name, is_sample = visit.name, visit.is_sample

    def make(cluster: Cluster, progress: Progress) -> Cluster:
        return (
            prepared_sample(name, language) if is_sample else prepare(cluster, language, progress)
        )

    def apply(cluster: Cluster) -> None:
        visit.take_language(cluster)
        then()

    if language == visit.language:
        then()
    elif language == "zh" and not any(sentence.chinese for sentence in visit.cluster.sentences):
        visit.wish, visit.view.dialog = "zh", DIALOG
    else:
        rework(visit, "language", make, apply)
