"""The Brief page: its editor, as HTML with a user's text escaped, and what its buttons do."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from typing import Any
from uuid import uuid4

import streamlit as st

from crosssum.cluster import Cluster, Language, Place
from crosssum.news.story import OPENING
from crosssum.text.dates import date_label, field_date
from crosssum.ui.phrase_view import action
from crosssum.ui.state import Visit, attempt, current_visit
from crosssum.ui.strings import interface_language, t
from crosssum.ui.text import asset
from crosssum.workspace import storage
from crosssum.workspace.brief import Brief, Line, as_markdown, as_text, as_word, freeze, one_line

MOST_UNDONE = 30
_FORMATS: dict[str, Callable[..., str | bytes]] = {
    "docx": as_word,
    "md": as_markdown,
    "txt": as_text,
}
_CSS = asset("phrases.css") + asset("concepts.css") + asset("brief.css")
_COMPONENT = st.components.v2.component(
    "crosssum_brief", css=_CSS, js=asset("brief.js"), isolate_styles=False
)


def editor(visit: Visit, brief: Brief) -> None:
    editing = visit.view.brief
    if editing.shown is not brief:  # it was changed elsewhere: another cluster, or a workspace
        editing.shown, editing.earlier, editing.unread_dates = brief, [], []
        editing.revision += 1
    cited = {name: f"[{n}] {_label(source.date)}" for name, (n, source) in brief.cited().items()}
    data = {
        "revision": f"{visit.autosave.token} {editing.revision} {interface_language()} {visit.language}",
        "cluster": visit.name,
        "brief": storage.HEADER | storage.content(brief),
        "heard": visit.autosave.last_edit,
        "markup": _page(brief, visit.cluster, editing.languages),
        "length": " ".join(_status(brief, visit.cluster, editing.unread_dates)),
        "drafts": [line.is_draft for line in brief.lines],
        "labels": [cited.get(line.place.document, "") for line in brief.lines],
        "cited": list(cited),
        "can_undo": bool(editing.earlier),
        "file": editing.file,
    }
    editing.file = None  # it is sent once
    _COMPONENT(key="brief", data=data, on_action_change=_heard)


def _sides(brief: Brief, cluster: Cluster) -> list[Language]:
    """Once the articles have Chinese, a sentence that got none has an empty box for it."""
    return ["zh", "en"] if (brief.language, cluster.language) == ("en", "zh") else brief.sides()


def _status(brief: Brief, cluster: Cluster, unread_dates: list[str]) -> Iterator[str]:
    """The length, and whatever a download would leave out."""
    size, limit, unit = brief.size(), brief.budget.limit, t(f"unit.{brief.budget.unit}")
    yield t("brief.over" if size > limit else "brief.within", size=size, limit=limit, unit=unit)
    if brief.is_stale(cluster):
        yield t("brief.stale")
    written = {n: line for n, line in enumerate(brief.lines, 1) if line.english or line.chinese}
    for side in _sides(brief, cluster):
        if lacking := [str(n) for n, line in written.items() if not line.text(side)]:
            yield t("brief.lacking", language=t(f"language.{side}"), numbers=", ".join(lacking))
    yield from (t("brief.no_date", text=text[:40]) for text in unread_dates)


def _heard() -> None:
    """Once the visitor has left the page its state is gone, and autosave.js brings the edit."""
    if sent := st.session_state.get("brief", {}).get("action"):
        attempt(act, sent)


def act(sent: dict[str, Any]) -> None:
    """The page sends the brief that it drew, so typing never lands on lines that came since."""
    visit, name, details = current_visit(), sent["name"], sent["details"]
    editing, is_new = visit.view.brief, sent["stamp"] not in (0, visit.autosave.last_edit)
    visit.autosave.last_edit = sent["stamp"] or visit.autosave.last_edit
    brief = storage.validated(Brief, sent["brief"], t("title.brief"))
    editing.languages = sent.get("languages") or editing.languages
    brief = brief.reworded("zh", sent["zh"]).reworded("en", sent["en"])
    for article, title, date in sent["sources"]:
        brief = brief.with_source(article, title, date)
    brief = brief.edited(title=one_line(sent["title"]))
    if sent["cluster"] != visit.name:  # the visitor has opened other articles since
        if is_new and sent["cluster"] in visit.clusters:
            visit.clusters[sent["cluster"]].brief = brief
        return
    typed = (date.strip() for *_, date in sent["sources"] if name in ("edit", "download"))
    editing.unread_dates = [date for date in typed if date and not field_date(date)]
    if is_new:
        _keep(visit, brief)
    editing.revision += name not in ("edit", "download")
    match name:
        case "download":
            editing.file = _file(brief, editing.languages, details[0])
        case "up" | "down":
            _keep(visit, brief.moved(details[0], -1 if name == "up" else 1))
        case "remove":
            _keep(visit, brief.without(details[0]))
        case "add":
            _keep(visit, brief.with_sentence(visit.solve(), Place(*details) if details else None))
        case "again":
            _keep(visit, freeze(visit.solve()))
        case "undo" if editing.earlier:
            visit.open.brief = editing.shown = editing.earlier.pop()


def _keep(visit: Visit, brief: Brief) -> None:
    editing, before = visit.view.brief, visit.open.brief
    if brief != before:
        earlier = (
            editing.earlier if editing.shown is before else []
        )  # or they are another cluster's
        editing.earlier = [*earlier, before][-MOST_UNDONE:] if before else []
        visit.open.brief = editing.shown = brief


def _file(brief: Brief, chosen: str, kind: str) -> dict[str, str]:
    languages = [side for side in brief.sides() if side == chosen] or brief.sides()
    written = _FORMATS[kind](brief, languages)
    content = written.encode() if isinstance(written, str) else written
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return {"name": f"brief.{kind}", "address": address, "id": uuid4().hex}


def _page(brief: Brief, cluster: Cluster, languages: str) -> str:
    sides = _sides(brief, cluster)
    lines = "".join(_line(brief, number, line, sides) for number, line in enumerate(brief.lines))
    sources = "".join(
        f'<li class="cs-cited" data-article="{escape(s.article)}"><span></span>'
        f"{_field('source', s.title, s.article)}{_field('date', _label(s.date), s.article)}"
        f"<small>{escape(s.outlet)}</small></li>"
        for s in brief.sources
    )
    return (
        f"{_bar(brief, languages)}{_field('title', brief.title)}<ol>{lines}</ol>{_more(brief, cluster)}"
        f"<h2>{t('brief.sources')}</h2><ul>{sources}</ul>"
    )


def _label(date: str | None) -> str:
    return date_label(date, interface_language()) if date else ""


def _field(name: str, value: str, article: str = "") -> str:
    hint = t(f"brief.{name}")
    return (
        f'<input name="{name}" value="{escape(value)}" data-keep="{name} {escape(article)}"'
        f' placeholder="{hint}" aria-label="{hint}">'
    )


def _button(label: str, keep: str, name: str, *details: object, extra: str = "") -> str:
    return f'<button data-action="{action(name, *details)}" data-keep="{keep}" {extra}>{label}</button>'


def _bar(brief: Brief, languages: str) -> str:
    names = {"zh": t("language.zh"), "en": t("language.en"), "both": t("brief.both")}
    radios = "".join(
        f'<label><input type="radio" name="languages" value="{code}" {"checked" * (code == languages)}>{name}</label>'
        for code, name in names.items()
        if len(brief.sides()) == 2
    )
    files = "".join(_button(t(f"brief.{kind}"), kind, "download", kind) for kind in _FORMATS)
    return (
        '<div class="cs-buttons"><b class="cs-length" role="status"></b>'
        f"{_button(t('edit.unforce'), 'undo', 'undo')}{_button(t('brief.again'), 'again', 'again')}</div>"
        f'<div class="cs-buttons"><strong>{t("brief.download")}</strong>{radios}{files}</div>'
    )


def _line(brief: Brief, number: int, line: Line, sides: list[Language]) -> str:
    boxes = "".join(
        f'<textarea rows="2" lang="{side}" data-side="{side}" data-keep="{side} {escape(str(line.place))}"'
        f' aria-label="{t("brief.box", n=number + 1, language=t(f"language.{side}"))}">'
        f"{escape(line.text(side))}</textarea>"
        for side in sides
    )
    tools, last = "", len(brief.lines) - 1
    is_off = {"up": number == 0, "down": number == last, "remove": last == 0}
    for name, sign in ("up", "↑"), ("down", "↓"), ("remove", "✕"):
        label = t(f"brief.{name}", n=number + 1)
        extra = f'aria-label="{label}" title="{label}" {"disabled" * is_off[name]}'
        tools += _button(sign, escape(f"{name} {line.place}"), name, number, extra=extra)
    return (
        f'<li class="cs-line">{boxes}<div class="cs-buttons"><span class="cs-origin"></span>{tools}'
        f'<strong class="cs-badge" hidden>{t("brief.draft")}</strong></div></li>'
    )


def _more(brief: Brief, cluster: Cluster) -> str:
    """The articles' openings. A pin brings in any other sentence."""
    used = {line.place for line in brief.lines}
    options = f'<option value="[]">{t("brief.own_words")}</option>'
    for index in (index for article in cluster.articles for index in article[:OPENING]):
        if (place := cluster.places[index]) not in used:
            text = f"{place.document} · {cluster.sentences[index].text(cluster.language)[:110]}"
            options += f'<option value="{escape(json.dumps(place))}">{escape(text)}</option>'
    return (
        f'<div class="cs-buttons"><select aria-label="{t("brief.which")}">{options}</select>'
        f"{_button(t('brief.add'), 'add', 'add')}</div>"
    )
