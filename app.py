"""The Summary page, and Streamlit's entry point."""

import streamlit as st

from crosssum.ui import summary_parts as parts
from crosssum.ui.page import current_summary, provenance, start_page
from crosssum.ui.strings import t
from crosssum.ui.taking_away import take_away
from crosssum.ui.text import aside, notice

now = start_page("summary")
summary = current_summary()

with st.container(key="clean", gap="xsmall"):
    st.code(summary.text, language=None, wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            aside(parts.facts(summary), parts.greedy_stage(summary), provenance(now))
        st.download_button(
            t("summary.download"), summary.text + "\n", "summary.txt", on_click="ignore"
        )
        if st.button(t("share.title")):
            st.dialog(t("share.title"), width="large")(take_away)(now, summary)
notice(parts.what_changed(now.previous, summary), *summary.notes)
aside(t("summary.how"))
parts.sentence_cards(now, summary)
parts.own_choices(now)
