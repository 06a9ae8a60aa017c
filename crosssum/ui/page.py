"""What every page starts with: the links, any messages, and the sidebar."""

from collections.abc import Set
from contextlib import nullcontext
from functools import partial

import streamlit as st

from crosssum.errors import InputError, interruptible
from crosssum.news.summary import Summary
from crosssum.settings import Edits
from crosssum.ui import address, autosave, uploading
from crosssum.ui.controls import inputs
from crosssum.ui.sidebar import sidebar
from crosssum.ui.state import Visit, current_visit
from crosssum.ui.strings import LANGUAGES, interface_language, say, set_interface_language, t
from crosssum.ui.tasks import finish_tasks, show_tasks
from crosssum.ui.text import asset, notice, plain
from crosssum.ui.translating import offer_chinese, translate_unasked
from crosssum.workspace.samples import FICTION, SAMPLES

PAGES = {
    "summary": "app.py",
    "optimum": "pages/Optimum.py",
    "length": "pages/Length.py",
    "documents": "pages/Documents.py",
    "brief": "pages/Brief.py",
    "compare": "pages/Compare.py",
    "tune": "pages/Tune.py",
    "papers": "pages/Papers.py",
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
        address.read_address(visit, name)
    if wanted := visit.view.wants_page:
        visit.view.wants_page = ""
        st.switch_page(PAGES[wanted])
    path = "" if name == "summary" else name.title()
    here = f'.st-key-links a[href="{path}"] p {{ color: var(--blue) }}'
    st.html(f"<style>{asset('app.css')}{here}</style>")
    links = st.container(horizontal=True, gap="xxsmall", key="links")
    has_sidebar = name not in ("learn", "rate")  # a lesson has its own sample and its own control
    with st.container(key="messages", gap="xsmall"):
        uploading.take_uploads(visit)
        finish_tasks(visit)  # it may bring back the interface's language, so no word is drawn yet
        with links:
            _links(name)
        if not visit.autosave.holds_the_page and name != "rate":
            translate_unasked(visit)
        autosave.sync(visit)
        show_tasks(visit)
        if visit.autosave.holds_the_page:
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
                sidebar(visit, always_used)
    if has_sidebar and name not in ("summary", "length"):  # these write it themselves
        address.write_address(visit)
    visit.view.drawn = inputs(visit)
    return visit


def _links(name: str) -> None:
    language = interface_language()
    st.set_page_config(f"{t(f'page.{name}')} · crosssum", layout="wide", initial_sidebar_state=280)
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
    credit = [t("sample.fiction" if visit.name in FICTION else "sample.real")] * (
        visit.name in SAMPLES
    )
    known = ["supplied", "pasted", "corrected", "browser", "server", "neural", "dictionary"]
    known = known[visit.name in FICTION :]  # a sample's credit covers its own Chinese
    translators = [t(f"translator.{name}") for name in known if name in visit.cluster.translators]
    return " ".join(credit + translators)
