"""Upload articles, and see what was read."""

from html import escape

import streamlit as st

from crosssum.ui.page import provenance, start_page
from crosssum.ui.sidebar import uploader
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice

now = start_page("documents")
cluster = now.cluster

aside(t("documents.formats"))
uploader(t("sidebar.upload"), "documents")
facts = t(
    "documents.facts",
    articles=len(cluster.documents),
    sentences=len(cluster.body),
    references=len(cluster.references),
)
aside(f"{facts} {provenance(now)}")
for note in cluster.notes:
    notice(note)

documents = {document.name: document for document in cluster.documents}
document = documents[st.selectbox(t("documents.article"), list(documents))]
rows = "".join(
    f"<tr><td>{escape(s.text('en'))}</td><td>{escape(s.text('zh'))}</td></tr>"
    for s in document.sentences
)
st.html(f"<table>{rows}</table>")
