"""The controls, which are the same on every page."""

from functools import partial

import streamlit as st

from crosssum.reading.files import File
from crosssum.samples import SAMPLES
from crosssum.selection.methods import METHODS, ignored
from crosssum.settings import LARGEST_BUDGET, PARAMETERS, UNITS, Budget, Settings
from crosssum.ui.controls import attempt, bound, parameter_slider
from crosssum.ui.state import Visit, visit
from crosssum.ui.strings import t

_FIRST_LIMIT = {"chars": 300, "words": 100, "sentences": 5}  # the papers' budgets
_OWN, _AUTOMATIC = "own", "automatic"


def sidebar() -> None:
    now = visit()
    with st.sidebar:
        _cluster(now)
        _method(now)
        _budget(now)
        unused = ignored(now.settings)
        for name in PARAMETERS:
            value = getattr(now.settings, name)
            parameter_slider(
                name,
                value,
                disabled=name in unused,
                help=t("sidebar.unused") if name in unused else None,
                **bound(name, value, partial(_set, name)),
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.toggle(
                t("sidebar.local_search"),
                disabled="local_search" in unused,
                **bound("local_search", now.settings.local_search, partial(_set, "local_search")),
            )
            st.button(t("sidebar.reset"), on_click=_reset)


def uploader(label: str, place: str) -> None:
    """Opens what is dropped on it. A new key then empties it for the next upload."""
    now = visit()
    key = f"upload-{place}-{now.uploads}"
    if chosen := st.file_uploader(
        label, accept_multiple_files=True, key=key, label_visibility="collapsed"
    ):
        with st.spinner(t("sidebar.reading")):
            attempt(now.upload, [File(file.name, file.getvalue()) for file in chosen])
            now.uploads += 1
        st.rerun()


def _set(name: str, value: object) -> None:
    visit().change(**{name: value})


def _reset() -> None:
    visit().settings = Settings(edits=visit().settings.edits)


def _cluster(now: Visit) -> None:
    names = {name: t(f"sample.{name}") for name in SAMPLES}
    if now.own:
        names[_OWN] = t("sidebar.own")
    left, right = st.columns([5, 3], gap="xsmall", vertical_alignment="bottom")
    left.selectbox(
        t("sidebar.cluster"),
        list(names),
        format_func=names.__getitem__,
        **bound("cluster", now.sample or _OWN, lambda n: now.choose(None if n == _OWN else n)),
    )
    with right:
        uploader(t("sidebar.upload"), "sidebar")


def _method(now: Visit) -> None:
    left, right = st.columns(2, gap="xsmall")
    left.selectbox(
        t("sidebar.method"),
        METHODS,
        **bound("method", now.settings.method, partial(_set, "method")),
    )
    languages = {language: t(f"language.{language}") for language in ("zh", "en")}
    right.selectbox(
        t("sidebar.language"),
        list(languages),
        format_func=languages.__getitem__,
        **bound("language", now.language, now.summarize_in),
    )


def _budget(now: Visit) -> None:
    def set_unit(unit: str) -> None:
        now.change(
            budget=None if unit == _AUTOMATIC else Budget.parse(f"{_FIRST_LIMIT[unit]} {unit}")
        )

    budget = now.settings.budget
    units = {_AUTOMATIC: t("sidebar.automatic")} | {unit: t(f"unit.{unit}") for unit in UNITS}
    left, right = st.columns([3, 2], gap="xsmall")
    left.selectbox(
        t("sidebar.budget"),
        list(units),
        format_func=units.__getitem__,
        **bound("unit", budget.unit if budget else _AUTOMATIC, set_unit),
    )
    if budget:
        unit = budget.unit
        right.number_input(
            t("sidebar.limit"),
            min_value=1,
            max_value=LARGEST_BUDGET,
            **bound("limit", budget.limit, lambda limit: now.change(budget=Budget(limit, unit))),
        )
