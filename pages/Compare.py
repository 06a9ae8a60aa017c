"""The systems against one another."""

import streamlit as st

from crosssum.ui.compare import systems
from crosssum.ui.compare.corpus import choose_corpus
from crosssum.ui.compare.rating import rate
from crosssum.ui.controls import sections
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import notice

now = start_page("compare", always_used={"d", "eta", "r", "local_search"})
section = sections("compare", "cluster", "corpus", "rating")
with st.expander(t("compare.systems")) if section == "rating" else st.container(gap="xsmall"):
    points = systems.choose_systems(now)

if not points:
    notice(t("compare.none"))
elif section == "cluster":
    systems.on_cluster(now, points)
elif section == "rating":
    rate(now, points)
elif corpus := choose_corpus(now):
    systems.on_corpus(now, corpus, points)
