"""Saves a visitor's work in their browser, and restores it on the next visit.

`workspace/autosave.py` turns the work into records, and `assets/autosave.js` stores them.
"""

from functools import partial
from typing import Any

import streamlit as st

from crosssum.settings import DEFAULTS
from crosssum.translation import forget_translations
from crosssum.ui import brief
from crosssum.ui.background import LOADING, Job, Task
from crosssum.ui.controls import redraw
from crosssum.ui.opening import UPLOAD
from crosssum.ui.state import OpenCluster, Visit, attempt
from crosssum.ui.strings import LANGUAGES, interface_language, set_interface_language, t
from crosssum.ui.tasks import start
from crosssum.ui.text import aside, asset, notice
from crosssum.workspace.autosave import ClusterWork, CommonWork, SavedWork, restore
from crosssum.workspace.samples import SAMPLES
from crosssum.workspace.sharing import OPTIONS

NAME = "autosave"  # of the fragment, the element and the task
# Those that make the rating link, and the text of the user's own worked example.
_CHOICES = ("systems", "offered_systems", "compare_budget", "typed")
_COMPONENT = st.components.v2.component("crosssum_autosave", js=asset("autosave.js"))


@st.fragment(key=NAME)
def sync(visit: Visit) -> None:
    """No page waits for the browser's answer, unless its address names an upload."""
    autosave, outbox = visit.autosave, visit.autosave.outbox
    if autosave.state != "off":
        outbox.note(_all_work(visit))
    data = {
        "token": autosave.token,
        "asking": autosave.is_asking,
        "waiting": autosave.holds_the_page,
        "forget": autosave.is_forgetting,
        "state": autosave.state,
        "page": visit.view.page,
        "edit": autosave.last_edit,
        "changes": [(path, *change) for path, change in outbox.changes.items()],
        "needed": [f"clusters/{name}/language" for name in visit.own_clusters()],
    }

    def said() -> None:
        _receive(visit, *st.session_state[NAME].said)
        redraw()  # a click may have come in the same message

    _COMPONENT(key=NAME, data=data, on_said_change=said)


def forget_button(visit: Visit) -> None:
    """With a line that says where the work is saved."""
    autosave = visit.autosave
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="promise"):
        aside(t("autosave.saved") * (autosave.state == "saved"))
        with st.popover(t("autosave.forget"), type="tertiary"):
            notice(t("autosave.warning"))
            st.button(t("autosave.sure"), on_click=_forget, args=(visit,))


def _forget(visit: Visit) -> None:
    """On the server here, and then in the browser by autosave.js."""
    for task in visit.tasks.values():
        task.job.stop()
    visit.work.close_corpus()
    forget_translations(visit.own_clusters().values())
    visit.autosave.is_forgetting = True


def _all_work(visit: Visit) -> SavedWork:
    settings, view = visit.common, visit.view
    choices: dict[str, Any] = {key: view.choices[key] for key in _CHOICES if key in view.choices}
    common = CommonWork(
        open=visit.name,
        language=visit.wish,
        interface=interface_language(),
        settings=settings,
        rater=view.rater,
        ratings=tuple(view.ratings),
        choices=choices,
        budgets=visit.budgets.copy(),
    )
    work = {
        name: ClusterWork(own.choices, own.runs, own.brief) for name, own in visit.clusters.items()
    }
    return SavedWork(common, visit.own_clusters(), work)


def _receive(visit: Visit, token: str, kind: str, detail: Any) -> None:
    autosave = visit.autosave
    if token != autosave.token:  # it was meant for the visit before the server's restart
        return
    if kind == "delivered":
        autosave.outbox.delivered(detail)
    elif kind == "brief":  # the last edit on a page that the visitor has left
        attempt(brief.act, detail)
    elif kind == "lost":
        autosave.outbox.send_again(_all_work(visit))
    elif kind == "records" and autosave.is_asking:
        autosave.is_asking, autosave.holds_the_page = False, True
        job = Job(partial(restore, detail), LOADING)
        start(visit, NAME, Task(job, partial(_finish, visit, job, bool(detail))))
    elif kind == "state" and detail in ("saved", "full", "off"):
        autosave.state = detail
        (visit.notes if detail == "saved" else visit.errors).append(t(f"autosave.{detail}"))


def _finish(visit: Visit, job: Job[Any], has_records: bool) -> None:
    visit.autosave.holds_the_page = False
    visit.errors += job.problems
    if has_records and job.results:
        [(saved, problems)] = job.results
        visit.errors += problems
        _put_in_place(visit, saved)
        visit.autosave.outbox.start_from(_all_work(visit))
        # An earlier release could store a rating twice. The next save deletes the copy.
        visit.view.ratings = list(dict.fromkeys(visit.view.ratings))
    wanted = visit.autosave.link.get("sample", "")
    if wanted.startswith(UPLOAD) and wanted != visit.name:
        visit.errors.append(t("autosave.gone"))


def _put_in_place(visit: Visit, saved: SavedWork) -> None:
    """A link that has any setting has them all, so that it shows what its sender saw."""
    link, linked, common = visit.autosave.link, visit.settings, saved.common
    has_settings = not link.keys().isdisjoint([*OPTIONS, "language", "crosssum"])
    for name, cluster in saved.clusters.items():
        if name not in visit.own_clusters():  # it opens as it was left
            visit.clusters[name] = OpenCluster(is_tried=True, is_interrupted=True)
            visit.clusters[name].hold(cluster)
    for name, record in visit.clusters.items():
        if work := saved.by_cluster.get(name):
            record.choices, record.runs, record.brief = work.settings, work.runs, work.brief
    visit.view.rater, visit.view.ratings = common.rater or visit.view.rater, [*common.ratings]
    visit.view.choices = common.choices | visit.view.choices  # a link's come first
    if "interface" not in link and common.interface in LANGUAGES:
        set_interface_language(common.interface)
    if not has_settings:
        visit.common, visit.wish = common.settings.for_any_cluster(), common.language
        visit.budgets = common.budgets.copy()
    name = link.get("sample", visit.name if has_settings else common.open)
    left_at = common.open if common.open in visit.clusters and not has_settings else visit.name
    visit.name = name if name in visit.clusters else visit.name
    visit.carry_budget(visit.cluster_called(left_at).language)
    own = common.settings.with_choices_of(saved.by_cluster.get(visit.name, ClusterWork()).settings)
    if has_settings and visit.name in SAMPLES:  # a link has no edits of an upload
        visit.settings = linked
    if own not in (visit.settings, DEFAULTS):
        visit.notes.append(t("autosave.linked"))
        visit.open.undo = own, visit.settings
