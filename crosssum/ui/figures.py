"""What all figures share: a colour for each method, titled axes, and a line on how to read them."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from crosssum.ui.text import aside

# Mid-tones, which read on the light theme and on the dark one.
COLOURS = {
    "pbcs-plus": "#2a7de1",
    "pbcs": "#9467e0",
    "pbes": "#17a2b8",
    "linear": "#e07b00",
    "ilp": "#2e9e5b",
    "mark": "#888f9b",
}


def figure(x_title: str, y_title: str, height: int = 360) -> go.Figure:
    return go.Figure(
        layout={
            "xaxis": {"title": x_title},
            "yaxis": {"title": y_title},
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0},
        }
    )


def show(drawn: go.Figure, how_to_read: str, **options: Any) -> None:
    st.plotly_chart(drawn, config={"displayModeBar": False}, alt=how_to_read, **options)
    aside(how_to_read)
