"""Ways to a better translation than the dictionary's draft."""

import os
from functools import partial

import streamlit as st

from crosssum.progress import Progress
from crosssum.translation.install import install_model
from crosssum.translation.server import server_host
from crosssum.ui.pasting import paste_back
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside
from crosssum.workspace import corrections


def may_download() -> bool:
    """On localhost the visitor is the one who started the app. Elsewhere that person must agree."""
    is_local = st.get_option("server.address") in ("localhost", "127.0.0.1", "::1")
    return is_local or os.environ.get("CROSSSUM_ALLOW_DOWNLOAD") == "1"


def privacy() -> str:
    host = server_host()
    return t("translating.sent", host=host) if host else ""


def offer_translation(visit: Visit) -> None:
    if "dictionary" not in visit.cluster.translators:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="draft", gap="xsmall"):
        with st.container():
            aside(t("translating.draft"))
        if visit.translator.name != "dictionary":
            st.button(t("translating.again"), on_click=_translate_later, args=(visit, False))
        else:
            st.button(
                t("translating.download"),
                on_click=_translate_later,
                args=(visit, True),
                disabled=not may_download(),
                help=t(
                    "translating.download_help" if may_download() else "translating.not_allowed"
                ),
            )
        if st.button(t("translating.paste")):
            st.dialog(t("translating.paste"), width="large")(paste_back)(visit, "dialog")


def _translate_later(visit: Visit, download: bool) -> None:
    visit.pending_work = partial(_translate, visit, download)


def _translate(visit: Visit, download: bool, progress: Progress) -> None:
    if download and visit.translator.name == "dictionary":
        install_model(progress=progress)
    if "dictionary" in visit.cluster.translators:  # a sample has just been translated for everyone
        visit.revise(corrections.translate_drafts(visit.cluster, visit.translator, progress))
        visit.errors += visit.cluster.translation_notes
