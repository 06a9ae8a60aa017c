"""The greedy objective, step by step, against the ILP's."""

from itertools import accumulate

import streamlit as st

from crosssum.errors import InputError
from crosssum.pipeline import TIME_LIMIT, optimum_from
from crosssum.ui.figures import COLOURS, figure, show
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice

start_page("optimum")
summary = current_summary()
st.subheader(t("optimum.title"), anchor=False)
try:
    with st.spinner(t("optimum.solving", seconds=TIME_LIMIT)):
        best = optimum_from(summary)
except InputError as error:
    notice(error.message, kind="error")
    st.stop()

left, middle, right = st.columns(3)
left.metric(t("optimum.search"), f"{summary.objective:,.1f}")
middle.metric(t("optimum.best" if best.proven else "optimum.best_found"), f"{best.objective:,.1f}")
if best.bound > 0:
    ratio = t("optimum.ratio" if best.proven else "optimum.ratio_of_bound")
    right.metric(ratio, f"{summary.objective / best.bound:.1%}")
aside(t("optimum.proven" if best.proven else "optimum.unproven", seconds=best.seconds))

assert summary.search
values = [0, *accumulate(step.gain for step in summary.search.steps)]
values += [move.value for move in summary.search.moves]
trace = figure(t("optimum.by_step"), t("optimum.objective"))
trace.add_scatter(
    y=values,
    mode="lines+markers",
    name=t("optimum.search"),
    line_color=COLOURS[summary.settings.method],
)
lines = {"optimum.best": best.objective}
if not best.proven:
    lines = {"optimum.best_found": best.objective, "optimum.bound": best.bound}
for key, value in lines.items():
    trace.add_hline(value, line_color=COLOURS["ilp"], line_dash="dash", annotation_text=t(key))
show(trace, t("optimum.how"))
