"""The Summary page, and Streamlit's entry point."""

import streamlit as st

from crosssum.ui.page import provenance, start_page
from crosssum.ui.phrase_view import phrase_view
from crosssum.ui.state import current_summary
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice

now = start_page("summary")
summary = current_summary()

with st.container(key="clean", gap="xsmall"):
    st.code(summary.text, language=None, wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        facts = t(
            "summary.facts",
            size=summary.size(),
            limit=summary.budget.limit,
            unit=t(f"unit.{summary.budget.unit}"),
            sentences=len(summary.sentences),
            articles=len({sentence.place.document for sentence in summary.sentences}),
            objective=summary.objective,
        )
        aside(f"{facts} · {provenance(now)}")
        st.download_button(t("summary.download"), summary.text + "\n", "summary.txt")
    for note in summary.notes:
        notice(note)

aside(t("summary.how"))
phrase_view(summary.sentences, now.language, "summary")
