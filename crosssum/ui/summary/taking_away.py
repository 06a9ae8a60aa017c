"""Ways to take a result out of the app."""

from contextlib import suppress
from html import escape
from urllib.parse import urlencode

import streamlit as st

from crosssum.errors import InputError
from crosssum.news.summary import Summary
from crosssum.pipeline import optimum_from
from crosssum.ui.keeping import parameters
from crosssum.ui.length.curves import length_figure
from crosssum.ui.optimum.solving import kinds_of
from crosssum.ui.optimum.stepper import trace
from crosssum.ui.page import provenance
from crosssum.ui.phrase_view import card, timeline_markup
from crosssum.ui.state import Visit
from crosssum.ui.strings import in_this_language, interface_language, named_settings, say, t
from crosssum.ui.summary.result import facts, scores
from crosssum.ui.text import aside, asset, heading, table_markup
from crosssum.ui.uploading import save_button
from crosssum.version import __version__
from crosssum.workspace.sharing import command_line, python_script, signature


def take_away(visit: Visit, summary: Summary) -> None:
    with st.container(horizontal=True):
        text = "".join(f"{entry}\n" for entry in summary.timeline())
        st.download_button(t("summary.download"), text, "summary.txt", on_click="ignore")
        page = in_this_language(report, summary, provenance(visit))
        st.download_button(t("share.report"), page, "report.html", "text/html", on_click="ignore")
        save_button(visit, "dialog")
    sample = visit.name if visit.is_sample else None
    texts = {
        "link": f"{st.context.url}?{urlencode(parameters(visit) | {'crosssum': __version__})}",
        "command": command_line(visit.settings, visit.language, sample),
        "python": python_script(visit.settings, visit.language, sample),
    }
    if not sample:
        aside(t("share.own"))
    for name, text in texts.items():
        with st.container(key=f"share-{name}", gap="xxsmall"):
            heading(t(f"share.{name}"))
            st.code(text, language="python" if name == "python" else None, wrap_lines=True)


TIME_LIMIT = 10.0
_PAGE = "body { font: 16px/1.5 sans-serif; color: #1c2230; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }"


def report(summary: Summary, provenance: str) -> str:
    """One HTML file with the greyed summary, the figures and the settings. It needs no network."""
    cluster, settings = summary.problem.cluster, summary.settings
    signed = escape(signature(settings, cluster.language))
    named = named_settings(settings, cluster.language)
    cards = "".join(card(sentence, cluster.language) for sentence in summary.sentences)
    about = " ".join([facts(summary), scores(summary), provenance, *map(say, summary.notes)])
    script = asset("phrases.js").partition("export default")[0]
    return f"""<!doctype html>
<html lang="{interface_language()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{t("report.title")}</title>
<style>{_PAGE}{asset("app.css")}{asset("phrases.css")}</style></head><body>
<h1>{t("report.title")}</h1>
<div class="cs-phrases">{timeline_markup(summary.timeline(), cluster.language, "cs-text")}
<p>{escape(about)}</p><h2>{t("report.phrases")}</h2>{cards}</div>
{_figures(summary)}
<h2>{t("report.settings")}</h2>{table_markup([t("runs.setting"), t("report.value")], named.items())}
<p class="cs-aside">{signed}</p>
<script>{script}lightPhrases(document.querySelector(".cs-phrases"));</script></body></html>
"""


def _figures(summary: Summary) -> str:
    cluster, settings = summary.problem.cluster, summary.settings
    drawn = {"length": length_figure(cluster, settings)}
    if summary.search:
        optima = {}
        with suppress(InputError):  # the cluster is too large for the ILP
            optima = {cuts: optimum_from(summary, TIME_LIMIT, cuts) for cuts in kinds_of(summary)}
        drawn = {"optimum": trace(summary, summary.search, optima)} | drawn
    markup, config = "", {"displayModeBar": False}
    for name, figure in drawn.items():
        figure.update_layout(template="plotly_white")
        chart = figure.to_html(config, full_html=False, include_plotlyjs=not markup, div_id=name)
        markup += f"<h2>{t(f'page.{name}')}</h2>{chart}<p>{t(f'report.how_{name}')}</p>"
    return markup
