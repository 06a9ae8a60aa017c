"""Bring articles in, see what was read, correct it, and save it."""

from dataclasses import replace

import streamlit as st

from crosssum.preparation import untranslated
from crosssum.ui.articles import article_table
from crosssum.ui.controls import sections
from crosssum.ui.documents import article_view
from crosssum.ui.page import provenance, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice, quotation, title
from crosssum.ui.translating import chinese_button, privacy
from crosssum.ui.uploading import close_button, paste_box, save_button, uploader

visit = start_page("documents")
cluster = visit.cluster
facts = t(
    "documents.facts",
    articles=len(cluster.articles),
    sentences=len(cluster.body),
    references=len(cluster.references),
)
title(t("title.documents"), facts, provenance(visit))

with st.container(horizontal=True, horizontal_alignment="distribute"):
    section = sections("documents", "read", "add", "references", "workspace")
    if cluster.source_language == "en" and not untranslated(cluster):
        chinese_button(visit, t("translating.replace"))

match section:
    case "read":
        notice(*cluster.notes)
        article_view(visit, article_table(visit))
    case "add":
        aside(t("documents.formats"), privacy())
        st.toggle(t("documents.add_to_open"), key="add_to_open", persist_state="session")
        uploader(visit, t("documents.upload"), "documents")
        paste_box(visit, t("documents.paste"), "pasted.txt")
    case "references":
        aside(t("documents.about_references"))
        for reference in cluster.references:
            quotation(reference.text, reference.language, reference.name)
        if cluster.references:
            bare = replace(cluster, references=())
            st.button(t("documents.clear_references"), on_click=visit.revise, args=(bare,))
        uploader(visit, t("documents.upload_references"), "references")
        paste_box(visit, t("documents.paste_reference"), "references/pasted.txt")
    case "workspace":
        aside(t("documents.about_workspace"))
        with st.container(horizontal=True):
            save_button(visit, "page")
            if not visit.is_sample:
                close_button(visit)
        uploader(visit, t("documents.open"), "workspace")
