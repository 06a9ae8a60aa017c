"""The one place to get Chinese: a line on every page, and behind it each way, the best first."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from uuid import uuid4

import streamlit as st

from crosssum.cluster import Cluster
from crosssum.errors import InputError, Progress
from crosssum.preparation import prepare, untranslated, untranslated_openings, with_chinese
from crosssum.text.pasting import supply
from crosssum.translation import DictionaryTranslator, find_translator
from crosssum.translation.install import install_model
from crosssum.translation.protocol import BuiltInTranslator, is_usable, stored, translations
from crosssum.translation.server import server_host
from crosssum.ui.background import NETWORK, Job, Task
from crosssum.ui.controls import choice, dialog, leave_dialog
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.tasks import counted, finish_tasks, rework, start
from crosssum.ui.text import Markup, aside, asset, heading, notice, table_markup
from crosssum.workspace.corrections import paste_back

DIALOG, _TRANSLATING, _DOWNLOADING = "chinese", "translating", "downloading"
BROWSER_BATCH = 200  # sentences, which every run of a page sends again until they are done
_RECIPE = """ollama pull qwen2.5:7b
export CROSSSUM_SERVER_URL=http://localhost:11434/v1 CROSSSUM_SERVER_MODEL=qwen2.5:7b
crosssum app"""
_BROWSER = st.components.v2.component(
    "crosssum_translator", js=asset("translator.js"), isolate_styles=False
)


def may_download() -> bool:
    """On localhost the visitor is the one who started the app. Elsewhere that person must agree."""
    is_local = st.get_option("server.address") in ("localhost", "127.0.0.1", "::1")
    return is_local or os.environ.get("CROSSSUM_ALLOW_DOWNLOAD") == "1"


def translator_of(visit: Visit) -> BuiltInTranslator:
    found = visit.server or find_translator("auto")
    visit.server = found if found.name == "server" else None
    return found


def privacy() -> str:
    return t("translating.sent", host=host) if (host := server_host()) else ""


def offer_chinese(visit: Visit) -> None:
    cluster, missing = visit.cluster, untranslated(visit.cluster)
    state = "drafts" if "dictionary" in cluster.translators else "partly"
    if cluster.language == "en":
        state = "begun" if any(s.chinese for s in cluster.sentences) else "english"
    if missing:
        with st.container(horizontal=True, vertical_alignment="center", key="draft", gap="xsmall"):
            with st.container():
                aside(t(f"translating.{state}", n=len(missing)))
            _in_the_browser(visit, missing)
            chinese_button(visit, t("translating.get"))
    if visit.view.dialog == DIALOG:
        dialog(t("translating.get"), _ways, visit)


def chinese_button(visit: Visit, label: str) -> None:
    st.button(label, on_click=setattr, args=(visit.view, "dialog", DIALOG))


def _ways(visit: Visit) -> None:
    own, is_busy, missing = translator_of(visit), _is_busy(visit), untranslated(visit.cluster)
    if own.name == "dictionary":
        _way("download", partial(_download, visit), is_busy or not may_download())
        if not may_download():
            aside(t("translating.not_allowed"))
    else:
        _way(own.name, partial(_translate, visit, own, missing), is_busy or not missing)
    if own.name != "server":
        with st.expander(t("translating.server")):
            aside(t("translating.server_how"))
            st.code(_RECIPE, language="sh")
    heading(t("translating.paste"))
    _pasting(visit, missing)
    if any(s.english and not s.chinese for s in visit.cluster.sentences):
        _way("dictionary", partial(_translate, visit, DictionaryTranslator(), missing))


def _way(name: str, begin: Callable[[], None], disabled: bool = False) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            aside(t(f"translating.about_{name}", host=server_host()))
        if st.button(t(f"translating.by_{name}"), disabled=disabled, width=230):
            begin()
            leave_dialog()


def _is_busy(visit: Visit) -> bool:
    return any(name.startswith((_TRANSLATING, _DOWNLOADING)) for name in visit.tasks)


def _next_batch(cluster: Cluster, texts: list[str]) -> list[str]:
    """The openings by themselves, so that the summary need not wait for the rest."""
    openings = set(untranslated_openings(cluster))
    return [text for text in texts if text in openings] or texts


def _take(visit: Visit, chinese: Mapping[str, str], translator: str) -> None:
    def make(cluster: Cluster, progress: Progress) -> Cluster:
        cluster = with_chinese(cluster, chinese, translator)
        # A sentence or two from a failing translator would make a summary of only themselves.
        done = sum(bool(sentence.chinese) for sentence in cluster.sentences)
        is_enough = done >= len(untranslated_openings(cluster))
        return prepare(cluster, "zh" if is_enough else None, progress)

    if chinese:
        rework(visit, f"{_TRANSLATING}-{uuid4().hex}", make, visit.revise)


def _in_the_browser(visit: Visit, missing: list[str]) -> None:
    """translator.js shows its button only where the browser has the Translator API."""
    refused = visit.open.refused

    def heard() -> None:
        name, found = st.session_state.get("browser", {}).get("chinese") or ("", {})
        if name == visit.name and not _is_busy(visit):
            refused.update(english for english in found if not is_usable(english, found[english]))
            _take(visit, {english: found[english] for english in found.keys() - refused}, "browser")

    waiting = [text for text in missing if text not in refused]
    words = ("start", "about", "stop", "downloading", "refused", "failed")
    data = {
        "cluster": visit.name,
        "english": _next_batch(visit.cluster, waiting)[:BROWSER_BATCH],
        "busy": _is_busy(visit),
        "words": {word: t(f"browser.{word}") for word in words},
    }
    _BROWSER(key="browser", data=data, on_chinese_change=heard, width="content")


def translate_unasked(visit: Visit) -> None:
    """New English gets one try, if a translator is set up. After an error or Cancel, the visitor asks."""
    translator = translator_of(visit)
    if translator.name == "dictionary" or visit.wish == "en":
        return
    if visit.open.is_interrupted:  # by a refresh: what was finished is in the cache
        visit.open.is_interrupted = False
        _take(visit, stored(untranslated(visit.cluster), translator), translator.name)
    elif not visit.open.is_tried and f"{_TRANSLATING}-{visit.name}" not in visit.tasks:
        visit.open.is_tried = True
        if missing := untranslated(visit.cluster):
            _translate(visit, translator, missing)
    finish_tasks(visit)


def _translate(visit: Visit, translator: BuiltInTranslator, texts: list[str]) -> None:
    def finish() -> None:
        if visit.name == name:
            _take(visit, found.copy(), translator.name)  # a stopped job may yet add to it
            visit.errors += job.problems
            if now != texts and not job.stopped and len(found) > len(now) / 2:
                _translate(visit, translator, texts[len(now) :])
        elif not job.stopped:  # it is taken up again, from the cache, when the visitor returns
            record.is_tried = False

    name, record = visit.name, visit.open
    now, found = _next_batch(visit.cluster, texts), dict[str, str]()
    job = Job(lambda progress: found.update(translations(now, translator, progress)), NETWORK)
    start(visit, f"{_TRANSLATING}-{name}", Task(job, finish, counted))


def _download(visit: Visit) -> None:
    def finish() -> None:
        if not job.stopped:
            visit.errors += job.problems
            visit.open.is_tried = False

    def megabytes(done: int, total: int) -> str:  # the conversion that follows is a single step
        return t("task.megabytes", done=done / 1e6, total=total / 1e6) if total > 1 else ""

    job, visit.wish = Job(lambda progress: install_model(progress=progress), NETWORK), "zh"
    start(visit, _DOWNLOADING, Task(job, finish, megabytes))


def _pasting(visit: Visit, missing: list[str]) -> None:
    """The English to copy, a box for its Chinese, and what that would change."""
    cluster = visit.cluster
    everything = missing or [s.english for s in cluster.sentences if s.english]
    parts = {"openings": untranslated_openings(cluster), "all": everything}
    sizes = {name: len(" ".join(part).split()) for name, part in parts.items()}
    titles = {name: t(f"pasting.{name}", n=size) for name, size in sizes.items() if size}
    left, right = st.columns(2, vertical_alignment="top")
    with left.container(gap="xsmall", key="outgoing"):
        part = choice(st.radio, t("translating.copy"), titles, "to_copy", horizontal=True)
        wanted = set(parts.get(part, ()))
        in_order = dict.fromkeys(s.text("en") for s in cluster.sentences if s.english in wanted)
        st.container(height=110, border=False).code("\n".join(in_order), None, wrap_lines=True)
        attributes = f'class="cs-copy" data-copy="outgoing" data-copied="{t("summary.copied")}"'
        st.html(f"<button {attributes}>{t('pasting.copy')}</button>")
    with right, st.form("paste-back", border=False):
        chinese = st.text_area(t("translating.paste_here"), height=150)
        is_submitted = st.form_submit_button(t("pasting.preview"))
    try:
        if chinese or is_submitted:
            _preview(visit, chinese)
    except InputError as error:
        notice(error.message, kind="error")


def _preview(visit: Visit, chinese: str) -> None:
    paste = supply(visit.cluster.documents, chinese)
    if paste.withheld and st.checkbox(t("pasting.overwrite", n=len(paste.withheld))):
        paste = supply(visit.cluster.documents, chinese, overwrite=True)
    if st.button(t("translating.use"), type="primary", disabled=not paste.changes):
        with st.spinner(t("page.working")):
            visit.revise(paste_back(visit.cluster, paste))
        visit.notes.append(paste.note)
        leave_dialog()
    aside(t("pasting.count", n=len(paste.changes)))
    if paste.unpaired:
        notice(t("pasting.unpaired", n=len(paste.unpaired)), *paste.unpaired)
    rows = [
        (english, Markup(f'<div lang="zh">{escape(new)} <s>{escape(old)}</s></div>'))
        for english, old, new in paste.changes
    ]
    if rows:
        table = table_markup([t("pasting.english"), t("pasting.after")], rows)
        st.html(f'<div class="cs-changes">{table}</div>')
