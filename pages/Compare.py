"""The systems against one another."""

import streamlit as st

from crosssum.ui.compare import systems
from crosssum.ui.compare.corpus import choose_corpus
from crosssum.ui.compare.rating import rate
from crosssum.ui.controls import sections
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import notice

visit = start_page("compare", always_used={"d", "eta", "r", "local_search"})
section = sections("compare", "cluster", "corpus", "rating")
with st.expander(t("compare.systems")) if section == "rating" else st.container(gap="xsmall"):
    points = systems.choose_systems(visit)

if not points:
    notice(t("compare.none"))
elif section == "cluster":
    systems.on_cluster(visit, points)
elif section == "rating":
    rate(visit, points)
elif corpus := choose_corpus(visit):
    systems.on_corpus(visit, corpus, points)
