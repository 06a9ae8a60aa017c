"""Blind rating. It has no links and no sidebar, since those would name a system."""

import streamlit as st

from crosssum.errors import InputError
from crosssum.lab import ratings
from crosssum.lab.systems import PAPERS, own_systems
from crosssum.ui import autosave
from crosssum.ui.compare.rating import ask, begin_again, cluster_of, results, round_of
from crosssum.ui.page import PAGES, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import notice
from crosssum.ui.uploading import uploader

visit = start_page("rate")
view = visit.view
try:
    if packed := st.query_params.get("round"):
        round_ = ratings.unpacked(packed)
    else:
        round_ = round_of(visit, visit.settings, [*PAPERS, *own_systems([visit.cluster])])
except InputError as error:
    notice(error.message, kind="error")
    st.stop()

if (cluster := cluster_of(visit, round_)) is None:
    notice(t("rating.needs_workspace", name=round_.cluster.rpartition(" ")[0]))
    uploader(visit, t("rating.open_workspace"), "workspace")
elif waiting := ratings.waiting(cluster, round_, view.rater, view.ratings):
    ask(visit, cluster, round_, waiting)
else:
    notice(t("rating.finished"))
    results(ratings.given_in(round_, view.ratings), view.rater)
    begin_again(visit)
    st.page_link(PAGES["summary"], label=t("rating.leave"))
autosave.forget_button(visit)
