"""The phrase view, as a Streamlit component."""

from collections.abc import Sequence

import streamlit as st

from crosssum.cluster import Language
from crosssum.selection.summary import SummarySentence
from crosssum.ui.phrase_markup import card
from crosssum.ui.text import asset

_COMPONENT = st.components.v2.component(
    "crosssum_phrases", css=asset("phrases.css"), js=asset("phrases.js"), isolate_styles=False
)


def phrase_view(sentences: Sequence[SummarySentence], language: Language, key: str) -> None:
    markup = "".join(card(sentence, language) for sentence in sentences)
    _COMPONENT(key=key, data={"markup": markup})
