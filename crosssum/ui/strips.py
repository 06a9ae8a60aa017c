"""The strip under each slider. It is worked out in the background, once the summary is drawn."""

import streamlit as st

from crosssum.experiments.strips import points
from crosssum.selection.methods import ignored
from crosssum.settings import PARAMETERS
from crosssum.ui.background import STRIPS, Job
from crosssum.ui.controls import slider_values
from crosssum.ui.state import Visit
from crosssum.ui.strip_markup import strip_markup
from crosssum.ui.text import asset

NAME = "strips"  # of the fragment, the element and the job
_COMPONENT = st.components.v2.component(
    "crosssum_strips", css=asset("strips.css"), js=asset("strips.js"), isolate_styles=False
)


@st.fragment(key=NAME)
def strips(visit: Visit) -> None:
    """A hidden element that draws into the sidebar, and asks again while a strip is missing."""
    cluster, settings = visit.cluster, visit.settings
    used = [name for name in PARAMETERS if name not in ignored(settings)]
    values = {name: slider_values(name, getattr(settings, name)) for name in used}
    job, shown = visit.jobs.get(NAME), visit.work.strips
    if not job or job.stopped or not shown or shown[0] is not cluster or shown[1] != settings:
        before = shown[1] if shown else settings
        # The slider that moved goes first, since its summaries are known already.
        order = sorted(used, key=lambda name: getattr(before, name) == getattr(settings, name))
        values = {name: values[name] for name in order}
        job = visit.jobs.keep(NAME, Job(points(cluster, settings, values), STRIPS))
        visit.work.strips = cluster, settings
    pending, found = not job.done, job.results

    def markup(name: str) -> str | None:
        strip = [point for point in found if point.name == name]
        if len(strip) < len(values[name]):
            return None
        return strip_markup(strip, getattr(settings, name))

    drawn = {} if job.problems else {name: markup(name) for name in used}
    _COMPONENT(key=NAME, data={"strips": drawn, "pending": pending}, on_ask_change=lambda: None)
