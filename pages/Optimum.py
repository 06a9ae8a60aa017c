"""The greedy search, step by step, against the ILP's optimum."""

from functools import partial

import streamlit as st

from crosssum.settings import DEFAULTS
from crosssum.ui.controls import sections
from crosssum.ui.optimum.solving import assumptions, gaps, optima_if_ready, side_by_side
from crosssum.ui.optimum.stepper import stepper
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import method_name, t
from crosssum.ui.text import aside, paragraph, title

visit = start_page("optimum")
summary, settings = current_summary(), visit.settings
if (search := summary.search) is None:
    title(t("title.optimum"), t("optimum.no_search", method=method_name(settings.method)))
    st.button(t("optimum.switch"), on_click=partial(visit.change, method=DEFAULTS.method))
    st.stop()

top, bar = st.empty(), st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
body = st.container()
with st.container():
    optima = optima_if_ready(visit, summary)
with top:
    title(t("title.optimum"), *gaps(summary, optima) or [t("page.working")])
with bar:
    section = sections("optimum", "steps", "sides")
with body:
    if section == "steps":
        stepper(visit, summary, search, optima, bar)
    elif optima:
        side_by_side(summary, optima)
if optima:
    aside(assumptions(summary))
with st.popover(t("floor.title"), type="tertiary", icon=":material/help:"):
    for part in "claim", "r", "steps", "eta":
        paragraph(t(f"floor.{part}", r=settings.r, eta=settings.eta))
