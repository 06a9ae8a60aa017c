"""The Documents page's table of all the articles, where their dates, outlets and order are set."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

import streamlit as st

from crosssum.cluster import Cluster, Document
from crosssum.text.dates import article_date, date_label
from crosssum.ui.controls import recall
from crosssum.ui.state import Visit, attempt, current_visit
from crosssum.ui.strings import interface_language, t
from crosssum.ui.text import aside, asset
from crosssum.workspace.brief import title_of
from crosssum.workspace.corrections import arranged, leave_out, set_date

_COMPONENT = st.components.v2.component(
    "crosssum_articles",
    css=asset("phrases.css") + asset("articles.css"),
    js=asset("articles.js"),
    isolate_styles=False,
)


def article_table(visit: Visit) -> Document:
    """Returns the article that the user has chosen to read."""
    documents = visit.cluster.documents
    chosen = next((d for d in documents if d.name == recall("article", "")), documents[0])
    dates = [article_date(document) for document in documents if not document.left_out]
    count = "" if all(dates) else t("documents.undated", n=dates.count(None), all=len(dates))
    aside(count, t("documents.about_order"))
    columns = ("article", "date", "outlet", "order", "leave_out")
    head = "".join(f"<span>{t(f'documents.{column}')}</span>" for column in columns)
    data = {
        "cluster": visit.name,
        "language": interface_language(),
        "markup": f"<header>{head}</header><ol>{''.join(map(_row, documents))}</ol>",
        "rows": [(d.name, _date(d), d.credit.outlet, d.left_out) for d in documents],
        "open": chosen.name,
        "heard": st.session_state.get("articles-heard"),
    }
    _COMPONENT(key="articles", data=data, on_action_change=_heard)
    return chosen


def _date(document: Document) -> str:
    return date_label(date, interface_language()) if (date := article_date(document)) else ""


def _row(document: Document) -> str:
    name, title = escape(document.name), escape(title_of(document))

    def named(part: str) -> str:
        return f'name="{part}" aria-label="{t(f"documents.{part}")}: {name}"'

    return (
        f'<li data-article="{name}"><button name="open" title="{title}"><span>{title}</span> '
        f"<small>{name * (name != title)}</small></button>"
        f'<input {named("date")} placeholder="{t("documents.no_date")}">'
        f'<input {named("outlet")} placeholder="{t("documents.outlet")}" maxlength="100">'
        f'<span class="cs-arrows"><button {named("up")}>↑</button>'
        f"<button {named('down')}>↓</button></span>"
        f'<label><input type="checkbox" {named("leave_out")}>'
        f"<span>{t('documents.leave_out')}</span></label></li>"
    )


def _heard() -> None:
    """One date that is refused does not undo the rest of the table."""
    visit, sent = current_visit(), st.session_state.get("articles", {}).get("action")
    if not sent or sent["cluster"] != visit.name:
        return
    st.session_state["articles-heard"], visit.view.choices["article"] = sent["stamp"], sent["open"]
    shown = {d.name: (_date(d), d.left_out) for d in visit.cluster.documents}
    # Articles come back before others are left out, since one must stay at every step.
    for name, date, _, left_out in sorted(sent["table"], key=lambda row: row[3]):
        if name in shown and date != shown[name][0]:
            attempt(_revise, visit, set_date, name, date)
        if name in shown and left_out != shown[name][1]:
            attempt(_revise, visit, leave_out, name, left_out)
    _revise(visit, arranged, {name: outlet for name, _, outlet, _ in sent["table"]})


def _revise(visit: Visit, change: Callable[..., Cluster], *arguments: object) -> None:
    if (cluster := change(visit.cluster, *arguments)) == visit.cluster:
        return  # or a sample would count as changed
    visit.revise(cluster)
    if brief := visit.open.brief:  # an edited one no longer follows the articles
        outlets = {document.name: document.credit.outlet for document in cluster.documents}
        sources = (replace(s, outlet=outlets.get(s.article, s.outlet)) for s in brief.sources)
        visit.open.brief = replace(brief, sources=tuple(sources))
