"""The two worked examples, and short lessons on real text."""

import streamlit as st

from crosssum.cache import APP_FOLDER
from crosssum.ui.address import write_address
from crosssum.ui.controls import choice
from crosssum.ui.learn import example, length_example
from crosssum.ui.learn.lessons import LESSONS
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import paragraph, title

visit = start_page("learn")
titles = {
    name: t(f"lesson_{name}.name") for name in ("example", "fragments", "length", "beta-process")
}
with st.container(horizontal=True, vertical_alignment="center"):
    name = choice(
        st.pills, t("page.learn"), titles, "lesson", required=True, label_visibility="collapsed"
    )
    notebook = (APP_FOLDER / "notebooks" / "starter.ipynb").read_bytes()
    st.download_button(
        t("learn.notebook"), notebook, "starter.ipynb", on_click="ignore", type="tertiary"
    )
title(t(f"lesson_{name}.title"))
if name != visit.view.lesson:
    visit.view.lesson, visit.view.moment = name, 0

if name not in LESSONS:
    worked = example if name == "example" else length_example
    worked.worked_example(visit)
    write_address(visit, **worked.link(visit))
    st.stop()

write_address(visit, lesson=name)
left, right = st.columns([2, 5], gap="medium")
with right.container(border=True, gap="xsmall"):
    numbers = LESSONS[name]()
with left:
    paragraph(t(f"lesson_{name}.idea"))
    question = t(f"lesson_{name}.question")
    with st.container(key=f"question-{name}").expander(question, icon=":material/help:"):
        paragraph(t(f"lesson_{name}.answer", **numbers))
