"""The summary, frozen, to edit and send with its sources."""

from contextlib import suppress

from crosssum.errors import InputError
from crosssum.ui.brief import editor
from crosssum.ui.page import current_summary, start_page
from crosssum.ui.strings import t
from crosssum.ui.text import title
from crosssum.workspace.brief import freeze

visit = start_page("brief")
if (
    visit.open.brief is None or not visit.open.brief.is_edited
):  # until it is touched, it follows the summary
    fresh = freeze(current_summary())
    visit.open.brief = visit.open.brief if fresh == visit.open.brief else fresh
elif visit.language == "zh":
    with suppress(InputError):  # an edited brief opens even when no summary fits
        visit.open.brief = visit.open.brief.translated(visit.solve())
title(t("title.brief"), t("brief.about"))
editor(visit, visit.open.brief)
