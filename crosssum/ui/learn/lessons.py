"""The Learn page. Each lesson draws one control and its picture, and returns the numbers for its
answer. Its words are in the catalogue, under lesson_NAME."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from crosssum.engine.beta_process import prior
from crosssum.engine.compression import Compressions, Grow, grow
from crosssum.lab.lengths import draw_from_prior
from crosssum.news.methods import PRESETS
from crosssum.news.summary import Summary, kept_share
from crosssum.pipeline import choose_length, summarize
from crosssum.settings import Budget
from crosssum.ui.controls import slider_values
from crosssum.ui.figures import show
from crosssum.ui.length.model import usage
from crosssum.ui.phrase_view import struck
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice
from crosssum.workspace.samples import prepared_sample

HIGHEST_THRESHOLD = 4.0


def fragments() -> dict[str, Any]:
    cluster = prepared_sample("typhoon", "zh")

    def grown(threshold: float) -> Summary:
        return summarize(cluster, replace(PRESETS["pbcs"], threshold=threshold), Budget(100))

    ends = 0.0, HIGHEST_THRESHOLD
    threshold = st.slider(t("learn.threshold"), *ends, 1.0, 0.25, key="θ", persist_state="session")
    summary = grown(threshold)
    density = rf"\frac{{\text{{{t('learn.score')}}}}}{{\text{{{t('learn.length')}}}}}"
    st.latex(rf"{density} > {threshold:g} \quad\Rightarrow\quad F = {summary.objective:.1f}")
    problem = summary.problem
    rounds = Grow(threshold).rounds(*Compressions(problem, grow).inputs(problem.counts([])))
    rounds = rounds[np.isin(problem.text.sentence, cluster.body)]
    growth = t("learn.growth", phrases=len(rounds), seeds=sum(rounds == 0), joined=sum(rounds > 0))
    aside(growth, t("learn.kept", share=kept_share(summary), n=len(summary.versions)))
    items = "".join(
        f"<li>{struck(problem.cluster, *version[:2])}</li>" for version in summary.versions
    )
    st.html(f'<ul class="cs-so-far" tabindex="0" aria-label="{t("page.summary")}">{items}</ul>')
    usual, strict = grown(grow.threshold), grown(HIGHEST_THRESHOLD)
    return {
        "usual": usual.objective,
        "usual_share": kept_share(usual),
        "strict": strict.objective,
        "strict_share": kept_share(strict),
        "highest": HIGHEST_THRESHOLD,
    }


def beta_process() -> dict[str, Any]:
    cluster = prepared_sample("typhoon", "zh")
    gamma = st.select_slider("γ", slider_values("gamma", 1.0), 1.0, "{:g}".format, "lesson-gamma")
    count, length = len(cluster.body), choose_length(cluster, gamma)
    a, b = prior(gamma, 1, count)
    st.latex(
        r"\pi_j \sim \mathrm{Beta}\!\left(\tfrac{\gamma}{N},\ 1 - \tfrac{\gamma}{N}\right)"
        rf" = \mathrm{{Beta}}({a:.4f},\ {b:.4f}), \quad N = {count}"
    )
    notice(t("learn.chosen", n=len(length.sentences), words=length.raw_words))
    aside(t("learn.prior"))
    z, expected = draw_from_prior(a, b, len(cluster.articles), count)
    how = t("model.how_draw", n=z.shape[1], expected=expected)
    show(usage(cluster, z, t("model.drawn_axis")).update_layout(height=270), how, "draw")
    usual, most = (choose_length(cluster, at) for at in (1, 20))
    serial = choose_length(prepared_sample("expedition", "zh"))
    return {
        "usual": usual.raw_words,
        "most": most.raw_words,
        "usual_source": usual.source_words,
        "serial": serial.raw_words,
        "serial_source": serial.source_words,
    }


LESSONS = {"fragments": fragments, "beta-process": beta_process}
