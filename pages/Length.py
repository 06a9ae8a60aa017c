"""How the summary's length is chosen."""

import streamlit as st

from crosssum.errors import InputError
from crosssum.pipeline import choose_length
from crosssum.ui.controls import sections
from crosssum.ui.length import model
from crosssum.ui.length.curves import length_curves
from crosssum.ui.length.resizing import resizing
from crosssum.ui.page import start_page
from crosssum.ui.strings import say, t
from crosssum.ui.text import aside, notice

now = start_page("length", always_used={"gamma", "alpha"})
gamma, alpha = now.settings.gamma, now.settings.alpha
length = choose_length(now.cluster, gamma, alpha)
chosen = t(
    "length.chosen",
    words=length.words,
    source=length.source_words,
    limit=length.budget.limit,
    unit=t(f"unit.{length.budget.unit}"),
)
notice(
    " ".join(
        [chosen, *map(say, length.notes), t("length.overruled") if now.settings.budget else ""]
    )
)

try:
    match sections("length", "curve", "choice", "prior", "variational", "resizing"):
        case "curve":
            length_curves(now, length)
        case "choice":
            model.own_summary(now, model.choose_vectors())
        case "prior":
            aside(t("model.about_prior"))
            model.prior_figures(now.cluster, gamma, alpha, now.view.get("draw", 0))
            again = {"draw": now.view.get("draw", 0) + 1}
            st.button(t("model.draw_again"), on_click=now.view.update, args=(again,))
        case "variational":
            model.variational(now, model.choose_vectors())
        case "resizing":
            resizing(now, length)
except InputError as error:
    notice(error.message, kind="error")
