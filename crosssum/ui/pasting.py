"""Pasting a translation of the cluster's English."""

import streamlit as st

from crosssum.alignment.sentences.pasting import english_to_copy
from crosssum.errors import InputError
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice
from crosssum.workspace import corrections


def paste_back(visit: Visit, place: str) -> None:
    left, right = st.columns(2)
    with left:
        aside(t("translating.copy"))
        st.code(
            english_to_copy(visit.cluster.documents), language=None, height=260, wrap_lines=True
        )
    with right, st.form(f"paste-back-{place}", border=False):
        chinese = st.text_area(t("translating.paste_here"), height=260, key=f"chinese-{place}")
        if st.form_submit_button(t("translating.use"), type="primary"):
            try:
                with st.spinner(t("page.working")):
                    visit.revise(corrections.paste_back(visit.cluster, chinese))
            except InputError as error:
                notice(error.message, kind="error")
            else:
                visit.notes += visit.cluster.translation_notes
                st.rerun()
