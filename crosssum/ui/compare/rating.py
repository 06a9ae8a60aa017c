"""Blind rating of the summaries, and the pooled results."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase

import streamlit as st

from crosssum.errors import InputError
from crosssum.experiments import ratings
from crosssum.experiments.ratings import REFERENCE, SCALES, fingerprint
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.ui.compare.results import show_sheet
from crosssum.ui.controls import attempt
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, heading, notice, quotation
from crosssum.ui.uploading import as_file
from crosssum.workspace.kept import Rating
from crosssum.workspace.sharing import signature


def rate(visit: Visit, points: Sequence[Settings]) -> None:
    """One summary at a time, in an order of this rater's own. Names appear when all are rated."""
    rater = visit.view.rater
    texts = {}
    for point in points:
        with suppress(InputError):
            texts[point.method] = run(visit.cluster, point).text
    if references := visit.cluster.references_in_language:
        texts[REFERENCE] = ("" if visit.language == "zh" else " ").join(references[0].splitlines())
    order = sorted(texts, key=lambda system: fingerprint(rater + system))
    known = visit.view.ratings
    rated = {rating[:3] for rating in known}
    waiting = [s for s in order if (rater, s, fingerprint(texts[s])) not in rated]

    signed = signature(points[0], visit.language, ["method"])
    if waiting:
        system, number = waiting[0], len(order) - len(waiting)
        aside(t("rating.about"), "" if references else t("rating.no_reference"))
        title = t("rating.summary", letter=ascii_uppercase[number], n=number + 1, total=len(order))
        quotation(texts[system], visit.language, title)
        _form(visit, Rating(rater, system, fingerprint(texts[system]), ()))
    else:
        notice(t("rating.finished"))
    is_under_way = waiting and len(waiting) < len(order)  # the table would give the names away
    if known and not is_under_way:
        heading(t("rating.results", raters=len({rating.rater for rating in known})))
        show_sheet(ratings.averages(known), signed, "rating-means")
        aside(" ".join(f"{scale}: {t(f'rating.{scale}')}" for scale in SCALES))
        content = ratings.as_sheet(known).as_csv(signed).encode("utf-8-sig")
        st.download_button(t("rating.download"), content, f"{rater}.csv", on_click="ignore")
    key = f"ratings-{visit.uploads}"
    st.file_uploader(
        t("rating.pool"), accept_multiple_files=True, key=key, on_change=_pool, args=(visit, key)
    )


def _form(visit: Visit, blank: Rating) -> None:
    keys = [f"mark-{scale}-{len(visit.view.ratings)}" for scale in SCALES]

    def submit() -> None:
        marks = tuple(st.session_state[key] for key in keys)
        if None in marks:
            visit.errors.append(t("rating.incomplete"))
        else:
            visit.view.ratings = ratings.pool([*visit.view.ratings, blank._replace(marks=marks)])

    with st.form("rating", border=False):
        for scale, key in zip(SCALES, keys, strict=True):
            st.radio(t(f"rating.{scale}"), range(1, 6), index=None, horizontal=True, key=key)
        st.form_submit_button(t("rating.submit"), key="once-rate", on_click=submit, type="primary")


def _pool(visit: Visit, key: str) -> None:
    def add(file: File) -> None:
        visit.view.ratings = ratings.pool(visit.view.ratings + ratings.read_ratings(file))

    for file in st.session_state[key]:
        attempt(add, as_file(file))
    visit.uploads += 1
