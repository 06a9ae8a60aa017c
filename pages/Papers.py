"""What the two papers claim, and which claims hold here."""

import streamlit as st

from crosssum.ui import papers
from crosssum.ui.controls import sections
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import aside, heading, paragraph, table, title

visit = start_page("papers")
title(t("title.papers"), papers.tally())
paper = sections("papers", "yao", "ma")
papers.idea_and_claims(visit, paper)
aside(papers.provenance(paper))
with st.expander(t(f"papers.tables_{paper}")):
    for name, headers, rows in papers.full_tables(paper):
        heading(name)
        table(headers, rows)
with st.expander(t("papers.departures"), expanded=True):
    for departure in t(f"departures.{paper}").splitlines():
        paragraph(departure)
