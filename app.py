"""The Summary page, and Streamlit's entry point."""

import streamlit as st

from crosssum.settings import PARAMETERS
from crosssum.ui import strips
from crosssum.ui.controls import dialog
from crosssum.ui.page import current_summary, redraw_if_stale, start_page
from crosssum.ui.strings import t
from crosssum.ui.summary.answers import edits_panel
from crosssum.ui.summary.result import FRAGMENT, result
from crosssum.ui.summary.taking_away import take_away

visit = start_page("summary")
result(visit)
edits_panel(visit)
if visit.view.dialog == "share":
    dialog(t("share.title"), take_away, visit, current_summary())
with st.sidebar:
    strips.strips(visit, redraw_if_stale)
visit.view.fragments = dict.fromkeys(PARAMETERS, (FRAGMENT, strips.NAME))
