"""Tables of scores, with their downloads, and the controls that choose what is scored."""

from collections.abc import Sequence

import streamlit as st

from crosssum.experiments.comparison import title_of
from crosssum.experiments.sheets import Sheet
from crosssum.experiments.trials import BY_CHAR, BY_WORD, WITHOUT_REFERENCES, Corpus, has_references
from crosssum.ui.controls import choice
from crosssum.ui.strings import say, t
from crosssum.ui.tables import table


def show_sheet(sheet: Sheet, signature: str, name: str, best: int | None = None) -> None:
    table(list(map(say, sheet.headers)), sheet.cells(), best)
    downloads(sheet, signature, name)


def downloads(sheet: Sheet, signature: str, name: str) -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        # Excel needs the byte-order mark in order to read UTF-8.
        csv = sheet.as_csv(signature).encode("utf-8-sig")
        st.download_button("CSV", csv, f"{name}.csv", key=f"csv-{name}", on_click="ignore")
        latex = sheet.as_latex(signature)
        st.download_button("LaTeX", latex, f"{name}.tex", key=f"latex-{name}", on_click="ignore")


def measures_for(corpus: Corpus) -> Sequence[str]:
    if not has_references(corpus):
        return WITHOUT_REFERENCES
    in_chinese = any(cluster.language == "zh" for cluster in corpus.values())
    return (*BY_WORD, *(BY_CHAR if in_chinese else ()), *WITHOUT_REFERENCES)


def choose_measure(measures: Sequence[str], key: str) -> str:
    titles = {measure: say(title_of(measure)) for measure in measures}
    return choice(st.selectbox, t("tune.measure"), titles, key, "rouge-2")
