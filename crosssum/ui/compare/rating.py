"""Blind rating: the organiser's link and pooled results, and the rater's form."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode, urljoin

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.lab import ratings
from crosssum.lab.ratings import SCALES, Round, fingerprint
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.ui.compare.corpus import csv_button, show_table
from crosssum.ui.controls import choice
from crosssum.ui.page import RATING_PAGE
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import interface_language, settings_in_words, t
from crosssum.ui.text import aside, heading, notice, plain, quotation
from crosssum.ui.uploading import as_file, save_button
from crosssum.ui.view import new_rater
from crosssum.version import __version__
from crosssum.workspace.autosave import Rating
from crosssum.workspace.samples import SAMPLES, prepared_sample
from crosssum.workspace.sharing import from_signature


def round_of(visit: Visit, settings: Settings, systems: Sequence[str]) -> ratings.Round:
    name = visit.name if visit.is_sample else ratings.label(visit.cluster)
    return ratings.Round(name, visit.language, ratings.in_effect(settings, systems), tuple(systems))


def organise(visit: Visit, points: Sequence[Settings]) -> None:
    round_, view = round_of(visit, points[0], [point.method for point in points]), visit.view
    query = {"round": round_.packed(), "interface": interface_language()}
    reference = "with_reference" if visit.cluster.references_in_language else "no_reference"
    aside(t("rating.link"), t(f"rating.{reference}"))
    rated = {s for own in ratings.summaries(visit.cluster, round_).values() for s in own}
    if left_out := [system for system in round_.systems if system not in rated]:
        notice(t("rating.left_out", systems=", ".join(left_out)))
    with st.container(key="rating-link"):
        st.code(urljoin(st.context.url or "", f"Rate?{urlencode(query)}"), language=None)
    with st.container(horizontal=True, vertical_alignment="center"):
        icon = ":material/visibility_off:"
        st.page_link(RATING_PAGE, label=t("rating.start"), query_params=query, icon=icon)
        if not visit.is_sample:
            save_button(visit, "rating")
            aside(t("rating.send_workspace"))
    has_begun = any(r.rater == view.rater for r in ratings.given_in(round_, view.ratings))
    if has_begun and ratings.waiting(visit.cluster, round_, view.rater, view.ratings):
        notice(t("rating.under_way"))  # the table would give the names away
    else:
        results(view.ratings, view.rater)
    if view.ratings:
        _removing(visit)
    if view.removed:
        label = plain(t("rating.undo", rater=view.removed[0].rater))
        st.button(label, "once-put-back", on_click=_put_back, args=(visit,), icon=":material/undo:")
    key = f"ratings-{visit.view.uploads}"
    st.file_uploader(
        t("rating.pool"), accept_multiple_files=True, key=key, on_change=_pool, args=(visit, key)
    )


def results(given: Sequence[Rating], rater: str) -> None:
    """A table for each set of settings, since their summaries differ."""
    if not given:
        return
    table, version = ratings.as_table(given), f"crosssum:{__version__}"
    csv_button(t("rating.download"), table, version, rater)  # a rater sends it back
    for number, (signed, own) in enumerate(table.groupby("settings", sort=False), start=1):
        raters, clusters = own[["rater", "cluster"]].nunique()
        heading(t("rating.results", raters=raters, clusters=clusters))
        if signed:
            aside(settings_in_words(*from_signature(signed), ["method"]))
        averaged = ratings.averages(own)
        show_table(ratings.for_people(averaged), averaged, f"{version}|{signed}", f"means-{number}")
    aside(" ".join(f"{scale}: {t(f'rating.{scale}')}" for scale in SCALES))


def begin_again(visit: Visit) -> None:
    """For the next person at this browser. The last one's marks stay."""
    st.button(t("rating.next_rater"), on_click=setattr, args=(visit.view, "rater", new_rater()))


def _removing(visit: Visit) -> None:
    """A pooled file goes with its raters."""
    view = visit.view
    you = f" ({t('rating.you')})"
    titles = {r.rater: r.rater + you * (r.rater == view.rater) for r in view.ratings}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = choice(st.selectbox, t("rating.rater"), titles, "removed")
        st.button(t("rating.remove"), "once-remove", on_click=_remove, args=(visit, name))
        begin_again(visit)


def _remove(visit: Visit, rater: str) -> None:
    view = visit.view
    view.removed = [rating for rating in view.ratings if rating.rater == rater]
    view.ratings = [rating for rating in view.ratings if rating.rater != rater]


def _put_back(visit: Visit) -> None:
    view = visit.view
    view.ratings, view.removed = ratings.pool(view.removed + view.ratings), []


def _pool(visit: Visit, key: str) -> None:
    def add(file: File) -> None:
        visit.view.ratings = ratings.pool(visit.view.ratings + ratings.read_ratings(file))

    for file in st.session_state[key]:
        attempt(add, as_file(file))
    visit.view.uploads += 1


# For a rater: one summary at a time, and no system's name until all have their marks.


def cluster_of(visit: Visit, round_: Round) -> Cluster | None:
    """None if it is someone's upload that this rater has not opened."""
    if round_.cluster in SAMPLES:
        return prepared_sample(round_.cluster, round_.language)
    return next(
        (c for c in visit.own_clusters().values() if ratings.label(c) == round_.cluster), None
    )


def ask(visit: Visit, cluster: Cluster, round_: Round, waiting: list[str]) -> None:
    text, total = waiting[0], len(ratings.summaries(cluster, round_))
    aside(t("rating.about"))
    left, right = st.columns([3, 2], gap="large")
    with left.container(key="rated"):
        title = t("rating.summary", n=total - len(waiting) + 1, total=total)
        quotation(text, round_.language, title)
        is_translated = round_.language != cluster.source_language
        if is_translated and st.toggle(t("rating.english"), key="english", persist_state="session"):
            quotation(" ".join(ratings.nearest_english(cluster, text)), "en", t("rating.nearest"))
    keys = [f"mark-{scale}-{fingerprint(text + round_.signature)}" for scale in SCALES]
    with right, st.form("rating", border=False):
        for scale, key in zip(SCALES, keys, strict=True):
            st.radio(t(f"rating.{scale}"), range(1, 6), index=None, horizontal=True, key=key)
        submit = partial(_submit, visit, cluster, round_, text, keys)
        st.form_submit_button(t("rating.submit"), key="once-rate", on_click=submit, type="primary")


def _submit(visit: Visit, cluster: Cluster, round_: Round, text: str, keys: list[str]) -> None:
    marks, view = tuple(st.session_state[key] for key in keys), visit.view
    if None in marks:
        visit.errors.append(t("rating.incomplete"))
    else:
        new = ratings.marked(cluster, round_, view.rater, text, marks)
        view.ratings = ratings.pool(view.ratings + new)
