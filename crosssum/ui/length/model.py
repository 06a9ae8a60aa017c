"""Inside the beta process: its choice, and the paper's variational inference."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from crosssum.cluster import Cluster
from crosssum.engine.beta_process import search
from crosssum.engine.variational import MOST_SWEEPS, Posterior
from crosssum.lab import lengths
from crosssum.news.length import LARGEST_SHARE, length_of, source_words
from crosssum.settings import Budget
from crosssum.ui.controls import choice
from crosssum.ui.figures import BLUE, GREY, figure, label_ends, line, show
from crosssum.ui.phrase_view import origin, struck
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import Markup, aside, notice, table

MOST_COLUMNS = 40


def _choose_vectors() -> str:
    titles = {name: t(f"model.{name}") for name in lengths.VECTORS}
    return choice(st.radio, t("model.vectors"), titles, "vectors", horizontal=True)


def own_summary(visit: Visit) -> None:
    cluster, gamma, alpha = visit.cluster, visit.settings.gamma, visit.settings.alpha
    vectors = _choose_vectors()
    fit = search(lengths.VECTORS[vectors](cluster), gamma, alpha)
    _outcome(cluster, fit.users)
    articles = range(len(cluster.articles))
    z = np.array([[article in users for users in fit.users.values()] for article in articles])
    show(usage(cluster, z, t("model.chosen_axis")), t("model.how_usage"), "usage")
    if vectors == "words":
        own = replace(visit.settings, method="bnp", budget=Budget(len(fit.users), "sentences"))
        st.button(t("model.use_bnp"), on_click=visit.overrule, args=(own,))
    else:
        budget = length_of(cluster, fit, gamma).budget
        label = t("length.use", limit=budget.limit, unit=t(f"unit.{budget.unit}"))
        st.button(label, on_click=partial(visit.change, budget=budget))
    counts = {row: str(len(users)) for row, users in fit.users.items()}
    _sentences(cluster, counts, t("model.users"))


def variational(visit: Visit) -> None:
    cluster, starts = visit.cluster, {name: t(f"model.{name}") for name in ("warm", "cold")}
    vectors, gamma, alpha = _choose_vectors(), visit.settings.gamma, visit.settings.alpha
    with st.spinner(t("page.working")):
        both = {s: lengths.posterior(cluster, vectors, gamma, alpha, s == "warm") for s in starts}
    _bounds(both)
    found = both[choice(st.radio, t("model.start"), starts, "start", horizontal=True)]
    _outcome(cluster, found.users)
    likeliest = found.z.max(axis=0)
    rows = np.argsort(-found.z.sum(axis=0), kind="stable")[: max(len(found.users) + 3, 8)]
    drawn = usage(cluster, found.z[:, rows], t("model.likely_axis")).update_traces(showscale=True)
    show(drawn, t("model.how_probabilities"), "probabilities")
    _sentences(cluster, {int(row): f"{likeliest[row]:.3f}" for row in rows}, t("model.probability"))


def _bounds(starts: Mapping[str, Posterior]) -> None:
    drawn, endings = figure(t("model.sweep_axis"), t("model.elbo_axis"), 300), []
    for (name, found), tone in zip(starts.items(), (BLUE, GREY), strict=True):
        start, sweeps = t(f"model.{name}"), len(found.elbo)
        line(drawn, list(range(1, sweeps + 1)), found.elbo, tone, name=start)
        ending = "model.capped" if sweeps == MOST_SWEEPS else "model.settled"
        endings.append(t(ending, start=start, elbo=found.elbo[-1], sweeps=sweeps))
    longest = max(len(found.elbo) for found in starts.values())
    show(label_ends(drawn).update_xaxes(dtick=1 + longest // 10), t("model.how_elbo"), "elbo")
    notice(*endings)


def _outcome(cluster: Cluster, users: Mapping[int, Sequence[int]]) -> None:
    sizes = source_words(cluster)
    words = sum(sizes[row] for row in users)
    if not users:
        notice(t("model.collapsed"))
    elif words > LARGEST_SHARE * sum(sizes):
        notice(t("model.exploded", words=words, share=words / sum(sizes)))
    else:
        aside(t("model.outcome", n=len(users), words=words))


def usage(cluster: Cluster, z: NDArray[Any], x_title: str) -> go.Figure:
    """Which article uses which sentence."""
    names = [cluster.places[article[0]].document for article in cluster.articles]
    drawn = figure(x_title, t("model.article_axis"), 300)
    shown = z[:, :MOST_COLUMNS].astype(float) if z.size else np.zeros((len(names), 1))
    drawn.add_heatmap(
        z=shown.round(3).tolist(),
        x=list(range(1, shown.shape[1] + 1)),
        y=[escape(name, quote=False) for name in names],  # Plotly reads labels as HTML
        colorscale=[[0, "rgba(136,143,155,0.15)"], [1, BLUE]],
        colorbar={"thickness": 12},
        showscale=False,
        hovertemplate="%{x}, %{y}: %{z}<extra></extra>",
        zmin=0,
        zmax=1,
        xgap=2,
        ygap=2,
    )
    drawn.update_xaxes(type="category", showgrid=False)
    return drawn.update_yaxes(type="category", autorange="reversed", showgrid=False)


def _sentences(cluster: Cluster, values: Mapping[int, str], title: str) -> None:
    rows = []
    for n, row in enumerate(list(values)[:MOST_COLUMNS], start=1):
        index = cluster.body[row]
        text = Markup(f"{n}. {struck(cluster, index)}")
        rows.append([text, origin(cluster.places[index]), values[row]])
    table([t("model.sentence"), t("documents.article"), title], rows)
