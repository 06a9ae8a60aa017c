"""Each lesson draws one control, one formula and its picture, and returns the numbers for its answer.

Its words are in the catalogue, under lesson_NAME.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.experiments import examples
from crosssum.experiments.length_curve import curve
from crosssum.experiments.replay import Candidate, candidates, compressions
from crosssum.length.beta_process import prior
from crosssum.pipeline import choose_length, summarize
from crosssum.selection.compression import DENSITY_THRESHOLD
from crosssum.selection.methods import PRESETS
from crosssum.selection.search import Search
from crosssum.selection.summary import Summary
from crosssum.selection.versions import DISTORTION_LIMIT
from crosssum.settings import DEFAULTS, PARAMETERS, Budget, Settings
from crosssum.ui.controls import parameter_slider, remembered
from crosssum.ui.documents.link_picture import link_picture
from crosssum.ui.figures import figure, line, ring, show
from crosssum.ui.length.model import prior_figures
from crosssum.ui.optimum.sentence_lab import HIGHEST_THRESHOLD, threshold_slider
from crosssum.ui.optimum.side_by_side import side_by_side
from crosssum.ui.optimum.stepper import candidate_table
from crosssum.ui.phrase_markup import struck
from crosssum.ui.phrase_view import phrase_view
from crosssum.ui.strings import t
from crosssum.ui.tables import Markup, table
from crosssum.ui.text import aside, notice, quotation
from crosssum.workspace.samples import prepared_sample

Numbers = dict[str, Any]
BUDGET = Budget(45)


def phrases() -> Numbers:
    cluster = _sample("ferry")
    sentence = cluster.sentences[examples.most_reordered(cluster)]
    count = len(sentence.phrases)
    number = st.slider(t("learn.phrase"), 1, count, **remembered("lesson_phrase", 1))
    phrase = sentence.phrases[number - 1]
    st.latex(
        rf"\mathrm{{start}}(p_{number}) = {phrase.start + 1}, \quad \mathrm{{end}}(p_{number}) = {phrase.end + 1}"
    )
    phrase_view([link_picture(sentence, only=number - 1)], "picture")
    aside(t("documents.links"))
    return {"phrases": count, "words": sum(len(phrase.words) for phrase in sentence.phrases)}


def distortion() -> Numbers:
    cluster, eta = _sample("ferry"), _slider("eta")
    index = examples.most_reordered(cluster)
    jumps = examples.jumps(cluster, index)
    st.latex(
        r"\eta \sum_k \min(|\mathrm{start}_{k+1} - 1 - \mathrm{end}_k|,\ "
        f"{DISTORTION_LIMIT})"
        rf" = {eta:g} \times ({' + '.join(map(str, jumps))}) = {eta * sum(jumps):.1f}"
    )
    st.html(f"<p>{struck(cluster, index)}</p>")
    rows = (
        [f"{left.text} → {right.text}", str(left.end + 1), str(right.start + 1), str(jump)]
        for (left, right), jump in zip(
            pairwise(cluster.sentences[index].phrases), jumps, strict=True
        )
    )
    table([t("learn.junction"), "end", "start", t("learn.jump")], rows)
    earned = compressions(cluster, Settings(eta=0), index).whole.gain
    return {"earned": earned, "jumps": sum(jumps), "eta": -earned / sum(jumps)}


def damping() -> Numbers:
    def damped(d: float) -> Summary:
        return summarize(_sample("ferry"), budget=BUDGET, d=d, eta=0)

    d = _slider("d")
    summary = damped(d)
    word, weight, count = examples.commonest_word(summary)
    series = [d**k for k in range(count)]
    terms = " + ".join(f"{term:.2g}" for term in series) or "0"
    st.latex(
        rf"w\,(1 + d + \dots + d^{{\,n-1}}) = {weight:.1f} \times ({terms}) = {weight * sum(series):.1f}"
    )
    aside(t("learn.word", word=word, n=count, weight=weight))
    _sentences(summary)
    ends = [examples.commonest_word(damped(end)) for end in (0, 1)]
    return {"word": word, "at_0": ends[0].count_in_summary, "at_1": ends[1].count_in_summary}


def cost() -> Numbers:
    def first_step(r: float) -> tuple[Search, list[Candidate]]:
        search = summarize(_sample("ferry"), "pbes", BUDGET, r=r).search
        assert search
        return search, candidates(search, (), count=4)

    r = _slider("r")
    search, offered = first_step(r)
    best = offered[0]
    st.latex(
        r"\frac{\mathrm{gain}}{\mathrm{cost}^{\,r}}"
        rf" = \frac{{{best.gain:.1f}}}{{{best.cost}^{{{r:g}}}}} = {best.ratio:.3g}"
    )
    candidate_table(search, offered)
    return {"at_0": first_step(0)[1][0].cost, "at_2": first_step(2)[1][0].cost}


def greedy() -> Numbers:
    found = examples.greedy_and_best(_sample("ferry"), range(20, 61, 4))
    shares = {limit: ours.objective / best.objective for limit, (ours, best) in found.items()}
    worst = min(shares, key=shares.__getitem__)
    limit = st.select_slider(t("learn.budget"), list(found), **remembered("lesson_budget", worst))
    ours, best = found[limit]
    st.latex(
        r"\frac{F_\mathrm{greedy}}{F_\mathrm{ILP}}"
        rf" = \frac{{{ours.objective:.1f}}}{{{best.objective:.1f}}} = {shares[limit]:.3f}"
    )
    sides = {"optimum.greedy": ours, "optimum.best": best.summary}
    side_by_side(
        *((f"{t(key)}: {side.size()} {t('unit.chars')}", side) for key, side in sides.items())
    )
    ours, best = found[worst]
    return {
        "limit": worst,
        "share": shares[worst],
        "used": ours.size(),
        "best_used": best.summary.size(),
    }


def fragments() -> Numbers:
    def grown(threshold: float) -> Summary:
        return summarize(
            _sample("typhoon"), replace(PRESETS["pbcs"], threshold=threshold), Budget(100)
        )

    threshold = threshold_slider("lesson_threshold")
    summary = grown(threshold)
    st.latex(
        rf"\frac{{p.\mathrm{{score}}}}{{p.\mathrm{{cost}}}} > {threshold:g}"
        rf" \quad\Rightarrow\quad F = {summary.objective:.1f}"
    )
    aside(t("learn.kept", share=examples.kept_share(summary), n=len(summary.versions)))
    _sentences(summary)
    usual, strict = grown(DENSITY_THRESHOLD), grown(HIGHEST_THRESHOLD)
    return {
        "usual": usual.objective,
        "usual_share": examples.kept_share(usual),
        "strict": strict.objective,
        "strict_share": examples.kept_share(strict),
        "highest": HIGHEST_THRESHOLD,
    }


def beta_process() -> Numbers:
    cluster, gamma = _sample("typhoon"), _slider("gamma")
    count, length = len(cluster.body), choose_length(cluster, gamma)
    a, b = prior(gamma, DEFAULTS.alpha, count)
    st.latex(
        r"\pi_j \sim \mathrm{Beta}\!\left(\tfrac{\alpha\gamma}{N},\ \alpha\left(1 - \tfrac{\gamma}{N}\right)\right)"
        rf" = \mathrm{{Beta}}({a:.4f},\ {b:.4f}), \quad N = {count}"
    )
    notice(t("model.outcome", n=len(length.sentences), words=length.raw_words))
    aside(t("model.about_prior"))
    prior_figures(cluster, gamma, DEFAULTS.alpha)
    usual, serial = choose_length(cluster), choose_length(_sample("expedition"))
    return {
        "usual": usual.words,
        "usual_source": usual.source_words,
        "serial": serial.words,
        "serial_source": serial.source_words,
    }


def rate_distortion() -> Numbers:
    points = {point.length: point for point in curve(_sample("typhoon"), Settings("linear"))}
    axis = t("length.axis", unit=t("unit.chars"))
    point = points[st.select_slider(axis, list(points), **remembered("lesson_length", min(points)))]
    share, rate, loss = point.score
    st.latex(
        rf"H(p) + \mathrm{{JSD}} = H({share:.3f}) + {loss:.3f} = {rate:.3f} + {loss:.3f}"
        rf" \approx {point.score.total():.3f}"
    )
    drawn = figure(axis, "H(p) + JSD", 260)
    line(
        drawn,
        list(points),
        [each.score.total() for each in points.values()],
        "linear",
        showlegend=False,
    )
    ring(drawn, point.length, point.score.total())
    show(drawn, t("report.how_length"), "lesson-curve")
    quotation(point.text, "zh", "linear")
    lowest = min(points.values(), key=lambda each: each.score.total())
    return {"lowest": lowest.length, "chosen": choose_length(_sample("typhoon")).budget.limit}


LESSONS: dict[str, Callable[[], Numbers]] = {
    "phrases": phrases,
    "distortion": distortion,
    "damping": damping,
    "cost": cost,
    "greedy": greedy,
    "fragments": fragments,
    "beta-process": beta_process,
    "rate-distortion": rate_distortion,
}


def _sample(name: str) -> Cluster:
    return prepared_sample(name, "zh", "dictionary")


def _slider(name: str) -> float:
    default = PARAMETERS[name].default
    return parameter_slider(name, default, **remembered(f"lesson_{name}", default))


def _sentences(summary: Summary) -> None:
    rows = ([Markup(struck(summary.problem.cluster, *version[:2]))] for version in summary.versions)
    table([t("page.summary")], rows)
