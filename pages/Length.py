"""How the summary's length is chosen."""

from crosssum.errors import InputError
from crosssum.ui.controls import sections
from crosssum.ui.length import model
from crosssum.ui.length.curves import announcement, length_and_loss
from crosssum.ui.length.resizing import resizing
from crosssum.ui.page import start_page
from crosssum.ui.papers import length_facts
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice

visit = start_page("length", always_used={"gamma", "alpha"})
announcement(visit)

try:
    match sections("length", "curve", "choice", "variational", "resizing"):
        case "curve":
            length_and_loss(visit)
            aside(t("length.model"), t("length.calibrated", **length_facts()))
            visit.view.fragments = dict.fromkeys(("gamma", "alpha"), ("announcement", "loss"))
        case "choice":
            model.own_summary(visit)
        case "variational":
            model.variational(visit)
        case "resizing":
            resizing(visit)
except InputError as error:
    notice(error.message, kind="error")
