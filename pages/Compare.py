"""The systems against one another."""

from crosssum.settings import SHAPING
from crosssum.ui.compare import systems
from crosssum.ui.compare.corpus import choose_corpus
from crosssum.ui.compare.rating import organise
from crosssum.ui.controls import sections
from crosssum.ui.page import start_page
from crosssum.ui.strings import t
from crosssum.ui.text import notice, title

visit = start_page("compare", always_used={*SHAPING, "local_search"})
title(t("title.compare"), t("compare.about"))
section = sections("compare", "cluster", "corpus", "rating")
corpus = choose_corpus(visit) if section == "corpus" else {visit.name: visit.cluster}
points = systems.choose_systems(visit, corpus)

if not points:
    notice(t("compare.none"))
elif section == "cluster":
    systems.on_cluster(visit, points)
elif section == "rating":
    organise(visit, points)
else:
    systems.on_corpus(visit, corpus, points)
