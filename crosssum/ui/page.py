"""What every page starts with: the links, any messages, and the controls in the sidebar."""

from collections.abc import Set
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import streamlit as st

from crosssum.errors import InputError, interruptible
from crosssum.news.methods import METHODS, ignored
from crosssum.news.summary import Summary
from crosssum.settings import LARGEST_BUDGET, PARAMETERS, UNITS, USUAL_BUDGETS, Edits, Settings
from crosssum.ui import keeping, opening, strips, uploading
from crosssum.ui.background import TURNS
from crosssum.ui.controls import bound, one_of, parameter_slider, redraw
from crosssum.ui.state import Visit, current_visit
from crosssum.ui.strings import LANGUAGES, interface_language, say, set_interface_language, t
from crosssum.ui.tasks import finish_tasks, show_tasks
from crosssum.ui.text import aside, asset, notice, plain
from crosssum.ui.translating import offer_chinese, privacy, translate_unasked
from crosssum.workspace.samples import SAMPLES

PAGES = {
    "summary": "app.py",
    "brief": "pages/Brief.py",
    "documents": "pages/Documents.py",
    "optimum": "pages/Optimum.py",
    "length": "pages/Length.py",
    "compare": "pages/Compare.py",
    "tune": "pages/Tune.py",
    "learn": "pages/Learn.py",
}
RATING_PAGE = "pages/Rate.py"  # it has a link of its own


def start_page(name: str, always_used: Set[str] = frozenset()) -> Visit:
    """Draw the links, the sidebar and any messages. The page reads `always_used` with any method."""
    is_new, visit = "visit" not in st.session_state, current_visit()
    if visit.view.page != name:
        visit.view.dialog = None
    visit.view.fragments, visit.view.page, visit.view.shown = {}, name, ([], [])
    visit.view.draws += 1
    if is_new:
        keeping.read_address(visit, name)
    if wanted := visit.view.wants_page:
        visit.view.wants_page = ""
        st.switch_page(PAGES[wanted])
    st.html(f"<style>{asset('app.css')}</style>")
    links = st.container(horizontal=True, gap="xxsmall", key="links")
    has_sidebar = name not in ("learn", "rate")  # a lesson has its own sample and its own control
    with st.container(key="messages", gap="xsmall"):
        uploading.take_uploads(visit)
        finish_tasks(visit)  # it may bring back the interface's language, so no word is drawn yet
        with links:
            _links(name)
        if not visit.keeping.holds_the_page and name != "rate":
            translate_unasked(visit)
        keeping.keep(visit)
        show_tasks(visit)
        if visit.keeping.holds_the_page:
            st.stop()
        notice(*visit.errors, kind="error")
        notice(*visit.notes)
        visit.view.shown, visit.errors, visit.notes = (visit.errors, visit.notes), [], []
        if visit.refusal:  # in a toast, since the top of the page may be out of view
            st.toast(plain(t("edit.refused", why=say(visit.refusal))), duration="long")
            visit.refusal = None
        # After any later change it is gone, or it would take that change back too.
        if has_sidebar and (undo := visit.open.undo) and undo[1] == visit.settings:
            back = partial(setattr, visit, "settings", undo[0])
            st.button(t("sidebar.undo"), on_click=back, icon=":material/undo:", type="tertiary")
        uploading.ask_for_columns(visit)
        if has_sidebar:
            offer_chinese(visit)
            with st.sidebar:
                _sidebar(visit, always_used)
    if has_sidebar and name not in ("summary", "length"):  # these write it themselves
        keeping.write_address(visit)
    visit.view.drawn = inputs(visit)
    return visit


def _links(name: str) -> None:
    language = interface_language()
    st.set_page_config(f"{t(f'page.{name}')} · crosssum", layout="wide", initial_sidebar_state=340)
    st.html(
        f'<span class="cs-address"></span><script>{asset("page.js")}'
        f'document.documentElement.lang = "{language}";'
        f"""document.body.style.setProperty("--upload", "'{t("sidebar.upload_button")}'");</script>""",
        unsafe_allow_javascript=True,
    )
    if name != "rate":
        for page, script in PAGES.items():
            st.page_link(script, label=t(f"page.{page}"))
    other = next(code for code in LANGUAGES if code != language)
    switch = partial(set_interface_language, other)
    st.button(LANGUAGES[other], "interface", on_click=switch, type="tertiary")


def inputs(visit: Visit) -> object:
    """What the user can change from outside the fragments of the Summary page."""
    upload = bool(uploading.dropped_files(visit, "sidebar"))
    return visit.name, visit.settings, visit.view.dialog, interface_language(), upload


def redraw_if_stale() -> None:
    """The browser sends all that happens in one instant as one message. If that is for a fragment,
    a click or an upload that came with it is heard, but not shown."""
    if (visit := current_visit()).view.drawn != inputs(visit):
        redraw()


def current_summary() -> Summary:
    """The summary, or the end of the page with the reason why there is none."""
    visit = current_visit()
    is_large = len(visit.cluster.body) > 1000  # then the first summary takes seconds
    spinner = st.spinner(t("page.working")) if is_large else nullcontext()
    try:
        # Streamlit ends a superseded run when it next reads the session's state.
        with interruptible(current_visit), spinner:
            return visit.solve()
    except InputError as error:
        notice(error.message, kind="error")
        if visit.settings.edits.count():
            st.button(t("edit.clear"), on_click=partial(visit.change, edits=Edits()))
        st.stop()


def provenance(visit: Visit) -> str:
    """Where the open cluster and its Chinese came from."""
    credit = [t("sample.credit")] * (visit.name in SAMPLES)
    known = ("supplied", "pasted", "corrected", "browser", "server", "neural", "dictionary")
    translators = [t(f"translator.{name}") for name in known if name in visit.cluster.translators]
    return " ".join(credit + translators)


def _sidebar(visit: Visit, always_used: Set[str]) -> None:
    visit.work.stop(strips.NAME)  # a page that shows them takes them up again
    settings, unused = visit.settings, ignored(visit.settings) - always_used
    _cluster(visit)
    titles = {"pbcs-plus": t("sidebar.ours"), "pbcs": t("sidebar.papers")}
    titles.setdefault(settings.method, settings.method)
    method = one_of(titles, "plain", settings.method, partial(_set, "method"))
    st.radio(t("sidebar.method"), horizontal=True, label_visibility="collapsed", **method)
    for name in PARAMETERS:
        value, why_not = getattr(settings, name), t("sidebar.unused") if name in unused else None
        slider = bound(name, value, partial(_slide, name))
        parameter_slider(name, value, disabled=name in unused, help=why_not, **slider)
    if visit.view.page == "summary":
        st.html(strips.legend())
    with st.expander(t("sidebar.more"), key="more"):
        titles = {name: f"{name} · {t(f'method.{name}')}" for name in METHODS}
        method = one_of(titles, "method", settings.method, partial(_set, "method"))
        st.selectbox(t("sidebar.method"), **method)
        _language_and_budget(visit)
        with st.container(horizontal=True, vertical_alignment="center"):
            switch = bound("local_search", settings.local_search, partial(_set, "local_search"))
            st.toggle(t("sidebar.local_search"), disabled="local_search" in unused, **switch)
            st.button(t("sidebar.reset"), on_click=_reset)
        keeping.promise(visit)
    if visit.keeping.state != "kept":
        aside(t(f"keeping.{visit.keeping.state}"))
        uploading.save_button(visit, "sidebar")


def _set(name: str, value: object) -> None:
    current_visit().change(**{name: value})


def _slide(name: str, value: float) -> None:
    TURNS.expect()
    _set(name, value)
    visit = current_visit()
    if keys := visit.view.fragments.get(name):
        visit.view.drawn = inputs(visit)
        st.rerun((*keys, keeping.NAME))


def _reset() -> None:
    current_visit().overrule(Settings(edits=current_visit().settings.edits))


def _cluster(visit: Visit) -> None:
    names = opening.titles(visit)
    left, right = st.columns([5, 3], gap="xsmall", vertical_alignment="bottom")
    left.selectbox(t("sidebar.cluster"), **one_of(names, "cluster", visit.name, visit.choose))
    with right:
        uploading.uploader(visit, t("documents.upload"), "sidebar")
    if warning := privacy():
        aside(warning)


def _language_and_budget(visit: Visit) -> None:
    budget = visit.settings.budget
    columns = st.columns([10, 12, 6] if budget else [10, 18], gap="xxsmall")
    languages = {language: t(f"language.{language}") for language in ("zh", "en")}
    change = partial(uploading.change_language, visit)
    spoken = one_of(languages, "language", visit.language, change)
    columns[0].selectbox(t("sidebar.language"), **spoken)
    units = {"automatic": t("sidebar.automatic")} | {unit: t(f"unit.{unit}") for unit in UNITS}
    unit = budget.unit if budget else "automatic"
    chosen = one_of(units, "unit", unit, lambda new: _set("budget", USUAL_BUDGETS.get(new)))
    columns[1].selectbox(t("sidebar.budget"), **chosen)
    if budget:
        limit = bound("limit", budget.limit, lambda new: _set("budget", replace(budget, limit=new)))
        columns[2].number_input(t("sidebar.limit"), 1, LARGEST_BUDGET, **limit)
