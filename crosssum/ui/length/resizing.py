"""Split the cluster, or merge it with another, and watch the length follow."""

import streamlit as st

from crosssum.errors import InputError
from crosssum.lab import lengths
from crosssum.lab.lengths import PREDEFINED_BYTES
from crosssum.news.length import FEWEST_WORDS, length_for
from crosssum.ui.controls import choice
from crosssum.ui.figures import AMBER, figure, line, show
from crosssum.ui.opening import titles
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice, paragraph, table

_COLUMNS = ("cluster", "source", "words", "share", "predefined", "unchanged", "chosen")


def resizing(visit: Visit) -> None:
    cluster, gamma, alpha = visit.cluster, visit.settings.gamma, visit.settings.alpha
    paragraph(t("resizing.about"))
    others = {n: title for n, title in titles(visit, visit.language).items() if n != visit.name}
    other = choice(st.selectbox, t("resizing.merge_with"), others, "merge_with", width=320)
    variants = {"whole": cluster}
    if len(cluster.articles) > 1:
        variants["first"], variants["second"] = lengths.split(cluster)
    else:
        notice(t("resizing.one_article"))
    try:
        partner = visit.cluster_called(other, visit.language)
        variants |= {"other": partner, "merged": lengths.merge(cluster, partner)}
    except InputError as error:
        notice(error.message)
    found = {name: length_for(variant, gamma, alpha) for name, variant in variants.items()}
    unchanged, rows = found["whole"].words, []
    for name, chosen in found.items():
        scores = lengths.compare_lengths(variants[name], unchanged, gamma, alpha)
        sizes = f"{chosen.source_words:,}", str(chosen.words), f"{chosen.words / unchanged:.2f}"
        losses = (f"{loss:.3f} ({words})" for words, loss in scores.values())
        rows.append([t(f"resizing.{name}"), *sizes, *losses])
    table([t(f"resizing.{column}", bytes=PREDEFINED_BYTES) for column in _COLUMNS], rows)
    aside(t("resizing.how", bytes=PREDEFINED_BYTES), t("resizing.bounds", fewest=FEWEST_WORDS))

    growing = [length_for(part, gamma, alpha) for part in lengths.growing(cluster)]
    drawn = figure(t("resizing.source"), t("resizing.length_axis"), 280)
    line(drawn, [g.source_words for g in growing], [g.words for g in growing], AMBER)
    how = t("resizing.how_length", first=growing[0].words, last=growing[-1].words)
    show(drawn.update_yaxes(rangemode="tozero"), how, "size-length")
