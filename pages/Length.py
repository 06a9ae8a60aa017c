"""Summary length against rate-distortion."""

import streamlit as st

from crosssum.experiments.length_curve import inner_minimum, linear_curve
from crosssum.pipeline import choose_length
from crosssum.ui.figures import COLOURS, figure, show
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice

now = start_page("length")
length = choose_length(now.cluster, now.settings.gamma, now.settings.alpha)
unit = t(f"unit.{length.budget.unit}")
st.subheader(t("length.title"), anchor=False)
aside(
    t(
        "length.chosen",
        words=length.words,
        source=length.source_words,
        limit=length.budget.limit,
        unit=unit,
    )
)
for note in length.notes:
    notice(note)

points = linear_curve(now.cluster)
curve = figure(t("length.axis", unit=unit), t("length.score"))
curve.add_scatter(
    x=[point.length for point in points],
    y=[point.score.total() for point in points],
    name=t("length.linear"),
    mode="lines+markers",
    line_color=COLOURS["linear"],
    showlegend=True,
)
curve.add_vline(
    length.budget.limit,
    line_color=COLOURS["mark"],
    line_dash="dash",
    annotation_text=t("length.marker"),
)
show(curve, t("length.how"))
if inner_minimum(points) is None:
    notice(t("length.too_small"))
