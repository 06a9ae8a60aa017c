"""The Summary page, and Streamlit's entry point."""

import streamlit as st

from crosssum.settings import PARAMETERS
from crosssum.ui.controls import dialog
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.summary.cards import cards
from crosssum.ui.summary.result import result
from crosssum.ui.summary.taking_away import take_away

visit = start_page("summary")
with st.container(key="screen"):
    result(visit)
    cards(visit)
if visit.view.dialog == "share":
    dialog(t("share.title"), take_away, visit, current_summary())
visit.view.fragments = dict.fromkeys(PARAMETERS, ("summary", "cards"))
