"""What each slider does, whether a change holds on other news, and the runs that were saved."""

import streamlit as st

from crosssum.ui.compare.corpus import choose_corpus, corpus_settings
from crosssum.ui.controls import choice, sections
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import title
from crosssum.ui.tune import matters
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
elif scope == "corpus":
    corpus = choose_corpus(visit)
    draw = sweeping if section == "sweep" else matters.on_corpus
    draw(visit, corpus, corpus_settings(visit, corpus))
elif section == "sweep":
    sweeping(visit, {visit.name: visit.cluster}, visit.settings)
else:
    matters.on_cluster(visit)
