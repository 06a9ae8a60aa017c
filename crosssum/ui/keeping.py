"""What outlasts a visit: the settings in the page's address, and the work in the visitor's browser.

Streamlit's own binding of widgets to the address loses a link's values at the first page change.
`assets/keeping.js` is the browser's half of the keeping.
"""

from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from crosssum.errors import InputError
from crosssum.settings import DEFAULTS
from crosssum.translation import forget_translations
from crosssum.ui import brief
from crosssum.ui.background import LOADING, Job, Task
from crosssum.ui.controls import redraw
from crosssum.ui.example import from_link
from crosssum.ui.opening import UPLOAD
from crosssum.ui.state import OpenCluster, Visit, attempt
from crosssum.ui.strings import LANGUAGES, interface_language, set_interface_language, t
from crosssum.ui.tasks import start
from crosssum.ui.text import aside, asset, notice
from crosssum.workspace.kept import Desk, General, Kept, restore
from crosssum.workspace.samples import SAMPLES, checked_name
from crosssum.workspace.sharing import OPTIONS, as_options, with_option

NAME = "keeping"  # of the fragment, the element and the task
_CHOICES = ("systems", "offered_systems", "compare_budget")  # they make the rating link
_COMPONENT = st.components.v2.component("crosssum_keeping", js=asset("keeping.js"))


def parameters(visit: Visit) -> dict[str, str]:
    """What a link needs in order to show the same again. An upload is never in it."""
    settings = visit.settings
    found = as_options(settings if visit.name in SAMPLES else settings.for_any_cluster())
    if visit.name != SAMPLES[0]:
        found["sample"] = visit.name
    if visit.wish != "zh":
        found["language"] = visit.wish
    if interface_language() != "en":
        found["interface"] = interface_language()
    return found


def read_address(visit: Visit, page: str) -> None:
    visit.keeping.link = st.query_params.to_dict()
    visit.keeping.holds_the_page = page == "rate"  # the order depends on who the rater is
    # The sample comes first, since the edits belong to it.
    for name, text in sorted(visit.keeping.link.items(), key=lambda pair: pair[0] != "sample"):
        try:
            if name in OPTIONS:
                visit.settings = with_option(visit.settings, name, text)
            elif name == "language" and text == "en":
                visit.wish = "en"
            elif name == "interface" and text in LANGUAGES:
                set_interface_language(text)
            elif name == "example" or name.startswith("my_"):
                visit.view.example = from_link(visit.keeping.link)
            elif name == "lesson":
                visit.view.choices["lesson"] = text
            elif name == "tab":
                visit.view.choices[f"tabs-{page}"] = text
            elif name == "sample" and text.startswith(UPLOAD):
                visit.keeping.holds_the_page = True
            elif name == "sample":
                visit.name = checked_name(text)
        except InputError as error:
            visit.errors += {error.message} - {*visit.errors}


def write_address(visit: Visit, **extra: str) -> None:
    """`st.query_params` would add an entry to the browser's history with every move of a slider."""
    if tab := visit.view.choices.get(f"tabs-{visit.view.page}"):
        extra["tab"] = str(tab)
    found = parameters(visit)
    if visit.view.page == "learn":  # a lesson has its own text and settings
        found = {"interface": found["interface"]} if "interface" in found else {}
    query = urlencode(found | extra)
    address = f'location.pathname + "{query and "?"}{query}"'
    script = f'<script>history.replaceState(history.state, "", {address})</script>'
    # A click on the open page's link empties the address, and only a changed script runs again.
    mark = f'<span class="cs-address" data-run="{visit.view.draws}" hidden></span>'
    st.html(mark + script, unsafe_allow_javascript=True)


@st.fragment(key=NAME)
def keep(visit: Visit) -> None:
    """No page waits for the browser's answer, unless its address names an upload."""
    keeping, outbox = visit.keeping, visit.keeping.outbox
    if keeping.state != "off":
        outbox.note(_work(visit))
    data = {
        "token": keeping.token,
        "asking": keeping.is_asking,
        "waiting": keeping.holds_the_page,
        "forget": keeping.is_forgetting,
        "state": keeping.state,
        "page": visit.view.page,
        "edit": keeping.last_edit,
        "changes": [(path, *change) for path, change in outbox.changes.items()],
        "needed": [f"clusters/{name}/language" for name in visit.own_clusters()],
    }

    def said() -> None:
        _hear(visit, *st.session_state[NAME].said)
        redraw()  # a click may have come in the same message

    _COMPONENT(key=NAME, data=data, on_said_change=said)


def promise(visit: Visit) -> None:
    """Where the work is kept, and the way to remove it."""
    keeping = visit.keeping
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="promise"):
        aside(t("keeping.kept") * (keeping.state == "kept"))
        with st.popover(t("keeping.forget"), type="tertiary"):
            notice(t("keeping.warning"))
            st.button(t("keeping.sure"), on_click=_forget, args=(visit,))


def _forget(visit: Visit) -> None:
    """On the server here, and then in the browser by keeping.js."""
    for task in visit.tasks.values():
        task.job.stop()
    visit.work.close_corpus()
    forget_translations(visit.own_clusters().values())
    visit.keeping.is_forgetting = True


def _work(visit: Visit) -> Kept:
    settings, view = visit.common, visit.view
    choices: dict[str, Any] = {key: view.choices[key] for key in _CHOICES if key in view.choices}
    general = General(
        open=visit.name,
        language=visit.wish,
        interface=interface_language(),
        settings=settings,
        rater=view.rater,
        ratings=tuple(view.ratings),
        choices=choices,
        budgets=visit.budgets.copy(),
    )
    work = {name: Desk(own.choices, own.runs, own.brief) for name, own in visit.clusters.items()}
    return Kept(general, visit.own_clusters(), work)


def _hear(visit: Visit, token: str, kind: str, detail: Any) -> None:
    keeping = visit.keeping
    if token != keeping.token:  # it was meant for the visit before the server's restart
        return
    if kind == "delivered":
        keeping.outbox.delivered(detail)
    elif kind == "brief":  # the last edit on a page that the visitor has left
        keeping.last_edit = detail["stamp"]
        attempt(brief.act, detail)
    elif kind == "lost":
        keeping.outbox.send_again(_work(visit))
    elif kind == "records" and keeping.is_asking:
        keeping.is_asking, keeping.holds_the_page = False, True
        job = Job(partial(restore, detail), LOADING)
        start(visit, NAME, Task(job, partial(_finish, visit, job, bool(detail))))
    elif kind == "state" and detail in ("kept", "full", "off"):
        keeping.state = detail
        (visit.notes if detail == "kept" else visit.errors).append(t(f"keeping.{detail}"))


def _finish(visit: Visit, job: Job[Any], has_records: bool) -> None:
    visit.keeping.holds_the_page = False
    visit.errors += job.problems
    if has_records and job.results:
        [(kept, problems)] = job.results
        visit.errors += problems
        _bring_back(visit, kept)
        visit.keeping.outbox.start_from(_work(visit))
    wanted = visit.keeping.link.get("sample", "")
    if wanted.startswith(UPLOAD) and wanted != visit.name:
        visit.errors.append(t("keeping.gone"))


def _bring_back(visit: Visit, kept: Kept) -> None:
    """A link that has any setting has them all, so that it shows what its sender saw."""
    link, linked, general = visit.keeping.link, visit.settings, kept.general
    has_settings = not link.keys().isdisjoint([*OPTIONS, "language", "crosssum"])
    for name, cluster in kept.clusters.items():
        if name not in visit.own_clusters():  # it opens as it was left
            visit.clusters[name] = OpenCluster(is_tried=True, is_interrupted=True)
            visit.clusters[name].hold(cluster)
    for name, record in visit.clusters.items():
        if work := kept.desks.get(name):
            record.choices, record.runs, record.brief = work.settings, work.runs, work.brief
    visit.view.rater, visit.view.ratings = general.rater or visit.view.rater, [*general.ratings]
    visit.view.choices |= general.choices
    if "interface" not in link and general.interface in LANGUAGES:
        set_interface_language(general.interface)
    if not has_settings:
        visit.common, visit.wish = general.settings.for_any_cluster(), general.language
        visit.budgets = general.budgets.copy()
    name = link.get("sample", visit.name if has_settings else general.open)
    left_at = general.open if general.open in visit.clusters and not has_settings else visit.name
    visit.name = name if name in visit.clusters else visit.name
    visit.carry_budget(visit.cluster_called(left_at).language)
    own = general.settings.with_choices_of(kept.desks.get(visit.name, Desk()).settings)
    if has_settings and visit.name in SAMPLES:  # a link has no edits of an upload
        visit.settings = linked
    if own not in (visit.settings, DEFAULTS):
        visit.notes.append(t("keeping.linked"))
        visit.open.undo = own, visit.settings
