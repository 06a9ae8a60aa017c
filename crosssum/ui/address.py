"""The settings in the page's address, which make it a link.

Streamlit's own binding of widgets to the address loses a link's values at the first page change.
"""

from urllib.parse import urlencode

import streamlit as st

from crosssum.errors import InputError
from crosssum.ui.learn import example, length_example
from crosssum.ui.opening import UPLOAD
from crosssum.ui.state import Visit
from crosssum.ui.strings import LANGUAGES, interface_language, set_interface_language
from crosssum.workspace.samples import SAMPLES, checked_name
from crosssum.workspace.sharing import OPTIONS, as_options, with_option


def parameters(visit: Visit) -> dict[str, str]:
    """What a link needs in order to show the same again. An upload is never in it."""
    settings = visit.settings
    found = as_options(settings if visit.name in SAMPLES else settings.for_any_cluster())
    if visit.name != SAMPLES[0]:
        found["sample"] = visit.name
    if visit.wish != "zh":
        found["language"] = visit.wish
    if interface_language() != "en":
        found["interface"] = interface_language()
    return found


def read_address(visit: Visit, page: str) -> None:
    visit.autosave.link = st.query_params.to_dict()
    visit.autosave.holds_the_page = page == "rate"  # the order depends on who the rater is
    # The sample comes first, since the edits belong to it.
    for name, text in sorted(visit.autosave.link.items(), key=lambda pair: pair[0] != "sample"):
        try:
            if name in OPTIONS:
                visit.settings = with_option(visit.settings, name, text)
            elif name == "language" and text == "en":
                visit.wish = "en"
            elif name == "interface" and text in LANGUAGES:
                set_interface_language(text)
            elif name == "example" or name.startswith("my_"):
                is_length = visit.autosave.link.get("lesson") == "length"
                (length_example if is_length else example).read_link(visit, visit.autosave.link)
            elif name == "lesson":
                visit.view.choices["lesson"] = text
            elif name == "tab":
                visit.view.choices[f"tabs-{page}"] = text
            elif name == "sample" and text.startswith(UPLOAD):
                visit.autosave.holds_the_page = True
            elif name == "sample":
                visit.name = checked_name(text)
        except InputError as error:
            visit.errors += {error.message} - {*visit.errors}


def write_address(visit: Visit, **extra: str) -> None:
    """`st.query_params` would add an entry to the browser's history with every move of a slider."""
    if tab := visit.view.choices.get(f"tabs-{visit.view.page}"):
        extra["tab"] = str(tab)
    found = parameters(visit)
    if visit.view.page == "learn":  # a lesson has its own text and settings
        found = {"interface": found["interface"]} if "interface" in found else {}
    query = urlencode(found | extra)
    address = f'location.pathname + "{query and "?"}{query}"'
    script = f'<script>history.replaceState(history.state, "", {address})</script>'
    # A click on the open page's link empties the address, and only a changed script runs again.
    mark = f'<span class="cs-address" data-run="{visit.view.draws}" hidden></span>'
    st.html(mark + script, unsafe_allow_javascript=True)
