"""The controls: the cluster, the method, the five sliders, and the rarer settings."""

from collections.abc import Set
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from crosssum.news.methods import METHODS, ignored
from crosssum.settings import LARGEST_BUDGET, PARAMETERS, UNITS, USUAL_BUDGETS, Settings
from crosssum.ui import autosave, opening, uploading
from crosssum.ui.background import TURNS
from crosssum.ui.controls import bound, inputs, one_of, slider_values
from crosssum.ui.state import Visit, current_visit
from crosssum.ui.strings import method_name, t
from crosssum.ui.text import aside
from crosssum.ui.translating import privacy


def sidebar(visit: Visit, always_used: Set[str]) -> None:
    visit.work.stop("strips")  # a page that shows them takes them up again
    settings, unused = visit.settings, ignored(visit.settings) - always_used
    st.html(f'<header class="cs-brand"><b>crosssum</b><p>{t("sidebar.tagline")}</p></header>')
    with st.container(horizontal=True, gap="xsmall", key="source"):
        clusters = one_of(opening.titles(visit), "cluster", visit.name, visit.choose)
        st.selectbox(t("sidebar.cluster"), label_visibility="collapsed", **clusters)
        uploading.uploader(visit, t("documents.upload"), "sidebar")
    if warning := privacy():
        aside(warning)
    titles = {"pbcs-plus": t("sidebar.ours"), "pbcs": t("sidebar.papers")}
    shown = settings.method if settings.method in titles else None
    method = one_of(titles, "plain", shown, partial(_set, "method"))
    row: dict[str, Any] = {"required": True, "width": "stretch", "label_visibility": "collapsed"}
    st.segmented_control(t("sidebar.method"), **row, **method)
    for paper in dict.fromkeys(parameter.paper for parameter in PARAMETERS.values()):
        st.html(f'<p class="cs-group"><b>{t(f"group.{paper}")}</b>{t(f"paper.{paper}")}</p>')
        for name in (name for name in PARAMETERS if PARAMETERS[name].paper == paper):
            _slider(name, getattr(settings, name), name in unused)
    with st.expander(t("sidebar.more"), key="more"):
        _more(visit, "local_search" in unused)
    if visit.autosave.state != "saved":
        aside(t(f"autosave.{visit.autosave.state}"))
        uploading.save_button(visit, "sidebar")


def _slider(name: str, value: float, is_unused: bool) -> None:
    parameter = PARAMETERS[name]
    label = f"*{parameter.symbol}* {t(f'slider.{name}')}"
    widget = bound(name, value, partial(_slide, name))
    widget["disabled"] = is_unused
    if parameter.step is None:
        st.select_slider(label, slider_values(name, value), format_func="{:.3g}".format, **widget)
    else:
        st.slider(label, parameter.low, parameter.high, step=parameter.step, **widget)
    ends = [t("sidebar.unused")] if is_unused else [t(f"low.{name}"), t(f"high.{name}")]
    strip = f'<i class="cs-strip cs-strip-{name}" title="{t("sidebar.strip")}"></i>'
    st.html(f'<p class="cs-ends">{strip}{"".join(f"<span>{end}</span>" for end in ends)}</p>')


def _set(name: str, value: object) -> None:
    current_visit().change(**{name: value})


def _slide(name: str, value: float) -> None:
    """Where it can, only the parts of the page that follow this slider are drawn again."""
    TURNS.expect()  # work in the background pauses
    _set(name, value)
    visit = current_visit()
    if keys := visit.view.fragments.get(name):
        visit.view.drawn = inputs(visit)
        # The first part is what the user waits for. The move is saved before the slower ones.
        st.rerun((keys[0], autosave.NAME, *keys[1:]))


def _more(visit: Visit, has_no_search: bool) -> None:
    settings, budget = visit.settings, visit.settings.budget
    titles = {name: f"{method_name(name)} · {t(f'method.{name}')}" for name in METHODS}
    method = one_of(titles, "method", settings.method, partial(_set, "method"))
    st.selectbox(t("sidebar.method"), **method)
    languages = {language: t(f"language.{language}") for language in ("zh", "en")}
    change = partial(uploading.change_language, visit)
    st.selectbox(t("sidebar.language"), **one_of(languages, "language", visit.language, change))
    units = {"automatic": t("sidebar.automatic")} | {unit: t(f"unit.{unit}") for unit in UNITS}
    unit = budget.unit if budget else "automatic"
    chosen = one_of(units, "unit", unit, lambda new: _set("budget", USUAL_BUDGETS.get(new)))
    st.selectbox(t("sidebar.budget"), **chosen)
    if budget:
        limit = bound("limit", budget.limit, lambda new: _set("budget", replace(budget, limit=new)))
        st.number_input(t("sidebar.limit"), 1, LARGEST_BUDGET, **limit)
    switch = bound("local_search", settings.local_search, partial(_set, "local_search"))
    st.toggle(t("sidebar.local_search"), disabled=has_no_search, **switch)
    st.button(t("sidebar.reset"), on_click=_reset)
    autosave.forget_button(visit)


def _reset() -> None:
    current_visit().overrule(Settings(edits=current_visit().settings.edits))
