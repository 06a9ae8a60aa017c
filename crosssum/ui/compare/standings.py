"""The systems' scores on one cluster, beside where they stood on a real corpus."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from crosssum.lab.measured import FOR_LANGUAGE, clusters_in, measured
from crosssum.lab.tables import margins, title_of
from crosssum.lab.trials import WITHOUT_REFERENCES, Trial
from crosssum.news.methods import METHODS
from crosssum.settings import USUAL_BUDGETS
from crosssum.text.words import NATURAL_UNIT
from crosssum.ui.figures import colour, figure, show
from crosssum.ui.page import PAGES
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, say, t
from crosssum.ui.text import heading

ROW_HEIGHT = 30  # pixels


def standings(visit: Visit, done: Sequence[Trial], measure: str) -> None:
    own = {trial.settings.method: trial.scores[measure].f for trial in done}
    corpus, budget = FOR_LANGUAGE[visit.language], USUAL_BUDGETS[NATURAL_UNIT[visit.language]]
    real = pd.DataFrame({m: measured(corpus, budget, m, "rouge-2") for m in own if m in METHODS})
    left, right = st.columns(2, gap="medium")
    with left:
        heading(t("compare.on_this"))
        direction = t("tune.lower" if measure in WITHOUT_REFERENCES else "tune.higher")
        drawn = _dots(list(own), own, {}, say(title_of(measure)))
        show(drawn, f"{direction} {t('compare.one_cluster')}", "standing")
    if real.empty:
        return
    with right:
        n, best = clusters_in(corpus), str(real.mean().idxmax())
        heading(t("compare.on_real", n=n, budget=budget_in_words(budget)))
        wins = int((real[best] == real.max(axis=1)).sum())
        finding = t("compare.real", best=method_name(best), wins=wins, n=n)
        drawn = _dots(list(own), dict(real.mean()), dict(margins(real)), "ROUGE-2")
        show(drawn, f"{finding} {t(f'compare.about_{corpus}')}", "real-standing")
    with left:
        st.page_link(PAGES["papers"], label=t("compare.to_papers"))


def _dots(
    rows: Sequence[str], scores: Mapping[str, float], errors: Mapping[str, float], axis: str
) -> go.Figure:
    drawn = figure(axis, "", 70 + ROW_HEIGHT * len(rows))
    for method, score in scores.items():
        drawn.add_scatter(
            x=[score],
            y=[rows.index(method)],
            mode="markers",
            marker={"color": colour(method), "size": 12},
            error_x={"array": [errors.get(method)], "width": 0},
            hovertemplate="%{x:.3f}<extra></extra>",
        )
    names = [escape(method_name(method), quote=False) for method in rows]  # Plotly reads tags
    places = {"tickvals": [*range(len(rows))], "ticktext": names, "range": [len(rows) - 0.5, -0.5]}
    drawn.update_xaxes(rangemode="tozero")  # or any gap would look large
    return drawn.update_yaxes(zeroline=False, **places).update_layout(margin_t=0)
