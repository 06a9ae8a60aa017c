"""The chosen length, in words and as a marker. γ and α can redraw these and leave the curves be."""

from html import escape

import streamlit as st

from crosssum.length.choice import Length
from crosssum.pipeline import choose_length
from crosssum.ui.address import write_address
from crosssum.ui.figures import colour
from crosssum.ui.state import Visit
from crosssum.ui.strings import say, t
from crosssum.ui.text import notice

FRAGMENTS = ("announcement", "marker")
# Of a marked figure, in pixels, and fixed, so that the marker finds its place.
MARGIN = {"l": 70, "r": 15, "t": 40, "b": 55}


def chosen_length(visit: Visit) -> Length:
    return choose_length(visit.cluster, visit.settings.gamma, visit.settings.alpha)


@st.fragment(key="announcement")
def announcement(visit: Visit) -> None:
    write_address(visit)
    length = chosen_length(visit)
    chosen = t(
        "length.chosen",
        words=length.words,
        source=length.source_words,
        limit=length.budget.limit,
        unit=t(f"unit.{length.budget.unit}"),
    )
    overruled = t("length.overruled") if visit.settings.budget else ""
    notice(" ".join([chosen, *map(say, length.notes), overruled]))


@st.fragment(key="marker")
def marker(visit: Visit, axis_end: float, height: int) -> None:
    """It lies over the next figure, since Streamlit draws a figure anew if any of it changes."""
    settings, budget = visit.settings, chosen_length(visit).budget
    size = f"{budget.limit} {t(f'unit.{budget.unit}')}" + " →" * (budget.limit > axis_end)
    label = escape(f"γ = {settings.gamma:.3g}, α = {settings.alpha:.3g}: {size}")
    share, left, right = min(budget.limit / axis_end, 1), MARGIN["l"], MARGIN["r"]
    side = "left" if share < 0.5 else "right"  # of its label, which points away from the edge
    style = (
        f"position:absolute; z-index:1; pointer-events:none; white-space:nowrap; padding:0 4px;"
        f"top:{MARGIN['t']}px; height:{height - MARGIN['t'] - MARGIN['b']}px;"
        f"left:calc({left}px + (100% - {left + right}px) * {share:.4f}); font-size:0.85rem;"
        f"translate:{0 if side == 'left' else -100}%; border-{side}:2px dashed {colour('bnp')}"
    )
    st.html(
        f'<div style="position:relative"><div class="cs-marker" style="{style}">{label}</div></div>'
    )
