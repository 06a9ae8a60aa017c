"""The settings and the sample, kept in the page's address.

Streamlit's own binding of widgets to the address loses a link's values at the first page change.
"""

from urllib.parse import urlencode

import streamlit as st

from crosssum.errors import InputError
from crosssum.ui.state import UPLOAD, Visit
from crosssum.ui.strings import LANGUAGES, interface_language, set_interface_language
from crosssum.workspace.samples import SAMPLES, sample_folder
from crosssum.workspace.sharing import OPTIONS, as_options, with_option


def parameters(visit: Visit) -> dict[str, str]:
    """What a link needs in order to show the same again. An upload is never in it."""
    found = as_options(visit.settings)
    if visit.name not in SAMPLES:
        found = as_options(visit.settings.for_any_cluster())
    if visit.name != SAMPLES[0]:
        found["sample"] = visit.name
    if visit.language != "zh":
        found["language"] = visit.language
    if interface_language() != "en":
        found["interface"] = interface_language()
    return found


def read_address(visit: Visit, page: str) -> None:
    visit.keeping.link = st.query_params.to_dict()
    visit.keeping.holds_the_page = page == "rate"  # the order depends on who the rater is
    for name, text in visit.keeping.link.items():
        try:
            if name in OPTIONS:
                visit.settings = with_option(visit.settings, name, text)
            elif name == "language" and text == "en":
                visit.language = "en"
            elif name == "interface" and text in LANGUAGES:
                set_interface_language(text)
            elif name == "lesson":
                visit.view.choices["lesson"] = text
            elif name == "tab":
                visit.view.choices[f"tabs-{page}"] = text
            elif name == "sample" and text.startswith(UPLOAD):
                visit.keeping.holds_the_page = True
            elif name == "sample":
                visit.name = sample_folder(text).name
        except InputError as error:
            visit.errors.append(error.message)


def write_address(visit: Visit, **extra: str) -> None:
    """`st.query_params` would add an entry to the browser's history with every move of a slider."""
    if tab := visit.view.choices.get(f"tabs-{visit.view.page}"):
        extra["tab"] = str(tab)
    query = urlencode(parameters(visit) | extra)
    script = (
        f'history.replaceState(history.state, "", location.pathname + "{query and "?"}{query}")'
    )
    st.html(
        # A click on the open page's link empties the address, and only a changed script runs again.
        f'<span class="cs-address" data-run="{visit.view.draws}" hidden></span><script>{script}</script>',
        unsafe_allow_javascript=True,
    )
