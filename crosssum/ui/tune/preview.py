"""What a point of a curve would do to the summary, as text, before anything is applied."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from crosssum.errors import InputError
from crosssum.lab.advice import values_of
from crosssum.news.methods import METHODS
from crosssum.news.summary import Summary
from crosssum.pipeline import run
from crosssum.settings import Settings
from crosssum.text.words import NATURAL_UNIT
from crosssum.ui.controls import choice, recall
from crosssum.ui.phrase_view import struck
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, t
from crosssum.ui.text import aside, heading, notice
from crosssum.ui.view import Experiment

MOST_LINES, WIDTH = 6, {"zh": 26, "en": 56}  # of what is shown while pointing


class Changes:
    """The summaries of one cluster of an experiment, each against the one that it started from."""

    def __init__(self, shown: Experiment) -> None:
        self.shown, self.start = shown, shown.points[0]
        self.cluster = recall("previewed", "")
        if self.cluster not in shown.corpus:
            self.cluster = next(iter(shown.corpus))
        own = (trial for trial in shown.job.results if trial.cluster == self.cluster)
        self.texts = {trial.settings: trial.sentences for trial in own}

    def name(self, point: Settings, other: Settings | None = None) -> str:
        """How it differs from the `other` settings, or from the start."""
        other = other or self.start
        method = method_name(point.method) if point.method != other.method else ""
        budget = budget_in_words(point.budget) if point.budget else t("preview.automatic")
        parts = method, values_of(point, other), budget * (point.budget != other.budget)
        return t("setting.comma").join(filter(None, parts))

    def lines(self, point: Settings) -> list[str]:
        before = self.texts.get(self.start, ())
        after = self.texts.get(point, before)  # a stopped run has not made them all
        left = [f"− {sentence}" for sentence in before if sentence not in after]
        return left + [f"+ {sentence}" for sentence in after if sentence not in before]

    def hover(self, point: Settings) -> str:
        """For Plotly, which reads tags."""
        width, lines = WIDTH[self.shown.language], self.lines(point)
        lines = [line[:width] + "…" * (len(line) > width) for line in lines]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES // 2 : -MOST_LINES // 2] = ["…"]
        lines = [self.name(point) or t("preview.start"), *lines]
        return "<br>".join(escape(line, quote=False) for line in lines)

    def preview(self, visit: Visit, points: Sequence[Settings], advised: Settings | None) -> None:
        """Of the point that was clicked, or else of the one that is `advised`, if there is one."""
        own = [p for p in points if p in self.texts and p.method in METHODS and p != self.start]
        if self.start not in self.texts:
            return
        point = next((p for p in (visit.view.tuned, advised) if p in own), self.start)
        is_start = point == self.start
        if len(self.shown.corpus) > 1:
            names = {name: name for name in self.shown.corpus}
            choice(st.selectbox, t("preview.cluster"), names, "previewed")
        # The open cluster's settings may have moved on since the scores were made.
        applied, pair = self._applied(visit, point), (self.start, point)
        if self.shown.is_of({visit.name: visit.cluster}) and not is_start:
            pair = visit.settings, applied
        name = self.name(applied, visit.settings) or self.name(point)
        heading(t("preview.now") if is_start else t("preview.title", values=name))
        try:
            before, after = (run(self.shown.corpus[self.cluster], own) for own in pair)
        except InputError as error:
            notice(error.message, kind="error")
            return
        if is_start:
            aside(t("tune.how"))
        else:
            aside(_outcome(before, after))
            use = partial(visit.overrule, applied)
            st.button(t("preview.use", values=name), "use-point", on_click=use)
        st.html(f'<ul class="cs-so-far cs-preview" tabindex="0">{_merged(before, after)}</ul>')

    def _applied(self, visit: Visit, point: Settings) -> Settings:
        """All that was scored, or the summary would be another one. The user's own edits stay."""
        if point.budget and self.shown.language != visit.language:
            point = replace(point, budget=visit.settings.budget)
        return point.with_choices_of(visit.settings)


def _outcome(before: Summary, after: Summary) -> str:
    if before.text == after.text:
        return t("preview.same")
    unit = NATURAL_UNIT[before.problem.cluster.language]
    sizes = {"before": before.size(unit), "after": after.size(unit)}
    return f"{t('preview.length', unit=t(f'unit.{unit}'), **sizes)} {t('preview.how')}"


def _merged(before: Summary, after: Summary) -> str:
    """Both summaries as one list, in the articles' order. What they share appears once."""
    old, new = (
        [(v.sentence, struck(own.problem.cluster, v.sentence, v.kept)) for v in own.versions]
        for own in (before, after)
    )
    items, shared = [], "" if old == new else "cs-clipped"
    for item in sorted(dict.fromkeys(old + new), key=lambda item: item[0]):
        style = "cs-new" if item not in old else "cs-gone" if item not in new else shared
        items.append(f'<li class="{style}">{item[1]}</li>')
    return "".join(items)
