"""Find better settings, and get back to them."""

import streamlit as st

from crosssum.ui.compare.corpus import choose_corpus
from crosssum.ui.controls import choice, sections
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import quotation, title
from crosssum.ui.tune.matters import matters
from crosssum.ui.tune.saved_runs import saved_runs
from crosssum.ui.tune.sweeping import sweeping

visit = start_page("tune")
title(t("title.tune"), t("tune.about"))
with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    section = sections("tune", "matters", "sweep", "runs")
    if section != "runs":
        scopes = {"cluster": t("tune.on_cluster"), "corpus": t("tune.on_corpus")}
        scope = choice(
            st.radio,
            t("tune.scope"),
            scopes,
            "scope",
            horizontal=True,
            label_visibility="collapsed",
        )

if section == "runs":
    saved_runs(visit)
else:
    corpus = {visit.name: visit.cluster} if scope == "cluster" else choose_corpus(visit)
    base = visit.settings if len(corpus) == 1 else visit.settings.for_any_cluster()
    (sweeping if section == "sweep" else matters)(visit, corpus, base)
    quotation(current_summary().text, visit.language, t("tune.current"))
