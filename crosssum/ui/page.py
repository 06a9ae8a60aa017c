"""What every page starts with."""

import streamlit as st

from crosssum.ui.sidebar import sidebar
from crosssum.ui.state import Visit, visit
from crosssum.ui.strings import t
from crosssum.ui.text import asset, notice

PAGES = {
    "summary": "app.py",
    "documents": "pages/Documents.py",
    "optimum": "pages/Optimum.py",
    "length": "pages/Length.py",
}


def start_page(name: str) -> Visit:
    """Draw the links, the sidebar and any waiting messages."""
    st.set_page_config(f"{t(f'page.{name}')} · crosssum", layout="wide", initial_sidebar_state=340)
    st.html(f"<style>{asset('app.css')}</style>")
    with st.container(horizontal=True, gap="xxsmall", key="links"):
        for page, script in PAGES.items():
            st.page_link(script, label=t(f"page.{page}"))
    sidebar()
    now = visit()
    notice(*now.errors, kind="error")
    now.errors = []
    return now


def provenance(now: Visit) -> str:
    """Where the open cluster and its Chinese came from."""
    sources = now.cluster.translators if now.language == "zh" else ()
    credit = [t("sample.credit")] if now.sample else []
    return " ".join(credit + [t(f"translator.{name}") for name in sources])
