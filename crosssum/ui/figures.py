"""What all figures share: few colours, lines that are labelled where they end, and a caption."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from crosssum.ui.controls import bound
from crosssum.ui.state import attempt
from crosssum.ui.strings import t
from crosssum.ui.text import aside_markup

# Mid-tones, which read on the light theme and on the dark one. Whatever is not the point is grey.
BLUE, GREEN, AMBER, GREY = "#2f77d1", "#22905a", "#c27400", "#8b929f"
SHADES = [[0, "#eef4fc"], [1, "#5b9bea"]]  # light enough for dark numbers throughout
LABEL_HEIGHT = 17  # pixels


def colour(method: str) -> str:
    return BLUE if method == "pbcs-plus" else GREY


def figure(x_title: str, y_title: str, height: int = 360) -> go.Figure:
    return go.Figure(
        layout={
            "xaxis": {"title": {"text": x_title}, "fixedrange": True, "showgrid": False},
            "yaxis": {"title": {"text": y_title}, "fixedrange": True},
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 24, "b": 10},
            "showlegend": False,
            "hovermode": "closest",
        }
    )


def line(
    drawn: go.Figure, x: Sequence[Any], y: Sequence[Any], colour: str = BLUE, **style: Any
) -> None:
    """Dots on a line. `label_ends` writes its `name` beside it."""
    usual = {"mode": "lines+markers", "unselected_marker_opacity": 1, "hoverinfo": "x+y"}
    width = 1.3 if colour == GREY else 2.5
    drawn.add_scatter(x=x, y=y, line={"color": colour, "width": width}, **(usual | style))


def label_ends(drawn: go.Figure) -> go.Figure:
    """Names that would overlap are moved apart."""
    named = sorted((own for own in drawn.data if own.name and own.y), key=lambda own: own.y[-1])
    heights = [y for own in drawn.data for y in own.y] or [0]
    scale = 0.7 * drawn.layout.height / (max(heights) - min(heights) or 1)  # pixels for a unit
    labels, lowest = [], -np.inf
    for own in named:
        at = max(own.y[-1] * scale, lowest)
        lowest, x = at + LABEL_HEIGHT, own.x[-1]
        place = {"x": np.log10(x) if drawn.layout.xaxis.type == "log" else x, "y": own.y[-1]}
        shift = {"xanchor": "left", "xshift": 7, "yshift": at - own.y[-1] * scale}
        labels.append(_label(own.name, own.line.color) | place | shift)
    return drawn.update_layout(annotations=[*drawn.layout.annotations, *labels])


def _label(text: str, colour: str) -> dict[str, Any]:
    font = {"size": 13} | ({} if colour == GREY else {"color": colour, "weight": 700})
    return {
        "text": escape(text, quote=False),
        "font": font,
        "showarrow": False,
    }  # Plotly reads tags


def band(
    drawn: go.Figure,
    x: Sequence[float],
    low: Sequence[float],
    high: Sequence[float],
    colour: str = BLUE,
) -> None:
    """The area between two curves, behind all others."""
    style = {"fill": "toself", "mode": "none", "hoverinfo": "skip", "opacity": 0.15}
    drawn.add_scatter(x=[*x, *x[::-1]], y=[*high, *low[::-1]], fillcolor=colour, **style)
    drawn.data = (drawn.data[-1], *drawn.data[:-1])


def upright(drawn: go.Figure, at: float, label: str, colour: str, row: int = 0) -> None:
    """A labelled line from top to bottom. Plotly's own `add_vline` takes ten times as long."""
    drawn.add_shape(type="line", x0=at, x1=at, y0=0, y1=1, yref="paper", line_color=colour)
    place = {"x": at, "y": 1, "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    drawn.add_annotation(_label(label, colour) | place, yshift=-row * LABEL_HEIGHT, xshift=2)


def ring(drawn: go.Figure, x: Any, y: Any, size: int = 18) -> None:
    """Marks the current choice."""
    marker = {"symbol": "circle-open", "size": size, "color": BLUE, "line": {"width": 2}}
    drawn.add_scatter(x=[x], y=[y], mode="markers", marker=marker, hoverinfo="skip")


def heat_map(
    drawn: go.Figure,
    xs: Sequence[float],
    ys: Sequence[float],
    z: Sequence[Sequence[float | None]],
    title: str,
    digits: int = 0,
) -> None:
    """Evenly spaced cells, `z[row][column]`. A click gives the cell's x and y."""
    columns, rows = range(len(xs)), range(len(ys))
    drawn.add_heatmap(
        z=z,
        colorscale=SHADES,
        colorbar={"title": {"text": title, "side": "right"}, "thickness": 12},
        texttemplate=f"%{{z:.{digits}f}}",
        textfont={"color": "#10151f"},
        hoverinfo="skip",
        xgap=1,
        ygap=1,
    )
    # Plotly reports no selection on a heat map, so unseen dots lie over the cells.
    drawn.add_scatter(
        x=[column for _ in rows for column in columns],
        y=[row for row in rows for _ in columns],
        customdata=[[x, y] for y in ys for x in xs],
        mode="markers",
        marker={"opacity": 0, "size": 22, "symbol": "square"},
        hovertemplate="%{customdata[0]:.3g}, %{customdata[1]:.3g}<extra></extra>",
    )
    for axis, values in (drawn.layout.xaxis, xs), (drawn.layout.yaxis, ys):
        axis.update(
            tickvals=list(range(len(values))),
            ticktext=[f"{value:.3g}" for value in values],
            range=[-0.5, len(values) - 0.5],
            showgrid=False,
            zeroline=False,
        )


def show(
    drawn: go.Figure, how_to_read: str, key: str, on_click: Callable[..., object] | None = None
) -> None:
    """`on_click` gets the `customdata` of the dot that was clicked, or picked from a list."""

    def clicked() -> None:
        for point in st.session_state[key].selection.points[:1]:
            if on_click and "customdata" in point:
                attempt(on_click, *point["customdata"])

    st.plotly_chart(
        drawn,
        config={"displayModeBar": False},
        alt=how_to_read,
        key=key,
        on_select=clicked if on_click else "ignore",
        selection_mode="points",
    )
    buttons = "".join(  # `page.js` answers them, from the figure as the browser has drawn it
        f'<button data-chart="{key}" data-format="{kind.lower()}" '
        f'title="{t("figure.save", kind=kind)}">{kind}</button>'
        for kind in ("SVG", "PNG")
    )
    menu = f'<summary aria-label="{t("figure.menu")}" title="{t("figure.menu")}">⤓</summary><div>{buttons}</div>'
    st.html(f'<div class="cs-caption">{aside_markup(how_to_read)}<details>{menu}</details></div>')
    if on_click:
        _list_dots(drawn, how_to_read, f"dots-{key}", on_click)


def _list_dots(drawn: go.Figure, label: str, key: str, on_pick: Callable[..., object]) -> None:
    """Plotly's dots are out of a keyboard's reach, so they are offered as a list too."""
    dots = {
        " · ".join(f"{part:g}" if isinstance(part, float) else str(part) for part in dot): dot
        for trace in drawn.data
        for dot in trace.customdata or ()
    }
    picked = bound(key, None, lambda name: name in dots and on_pick(*dots[name]))
    hint = t("figure.dots")
    st.selectbox(label, list(dots), None, placeholder=hint, label_visibility="collapsed", **picked)
