"""The Summary page, and Streamlit's entry point."""

import streamlit as st

from crosssum.settings import PARAMETERS
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.summary.result import FRAGMENT, own_choices, result
from crosssum.ui.summary.taking_away import take_away

now = start_page("summary")
result(now)
own_choices(now)
if now.view.pop("share", False):
    st.dialog(t("share.title"), width="large")(take_away)(now, current_summary())
now.fragments = dict.fromkeys(PARAMETERS, (FRAGMENT,))
