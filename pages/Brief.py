"""The summary, frozen, to edit and send with its sources."""

from crosssum.ui.brief import editor
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import title
from crosssum.workspace.brief import freeze

visit = start_page("brief")
brief = visit.open.brief
if brief is None or not brief.is_edited:  # until it is touched, it follows the summary
    fresh = freeze(current_summary())
    brief = brief if brief is not None and fresh == brief else fresh
elif visit.language == "zh":
    brief = brief.translated(visit.cluster)
visit.open.brief = brief
title(t("title.brief"), t("brief.about"))
editor(visit, brief)
