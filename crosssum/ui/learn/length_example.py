"""The worked example for the length: what was typed, the model, and every number of one step."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from itertools import accumulate
from typing import Any

import streamlit as st

from crosssum.engine.beta_process import DEPTH, RHO
from crosssum.errors import InputError
from crosssum.lab.worked_length import LengthExample, Step, WorkedLength, worked_length
from crosssum.settings import PARAMETERS
from crosssum.ui.controls import bound, slider_values
from crosssum.ui.learn.stepping import as_link, buttons, columns, from_link, letter, number
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import Markup, notice, table_markup


def read_link(visit: Visit, link: Mapping[str, str]) -> None:
    visit.view.length_example = from_link(link, LengthExample(""))


def link(visit: Visit) -> dict[str, str]:
    return {"lesson": "length"} | as_link(visit.view.length_example)


def worked_example(visit: Visit) -> None:
    view = visit.view
    example = replace(LengthExample(t("ready_text.length")), **view.length_example)
    left, middle, right = columns()
    with left.container(gap="xsmall"):
        _form(visit, example)
    try:
        found = worked_length(example)
    except InputError as error:
        with right:
            notice(error.message, kind="error")
        return
    last = len(found.steps) - 1  # no offer follows it, so it shows the length
    now = view.moment = min(view.moment, last)
    middle.html(_model(found, is_over=now == last))
    with right.container(gap="xsmall"):
        buttons(visit, now, last)
        markup = _length(found) if now == last else _choice(found, now)
        st.html(f'<div class="cs-example" tabindex="0">{markup}</div>')


def _form(visit: Visit, example: LengthExample) -> None:
    view = visit.view

    def field(key: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            view.length_example = view.length_example | {key: value}

        return bound(f"length-{key}", getattr(example, key), change)

    st.text_area(t("worked_length.text"), height=128, **field("text"))
    for name in "gamma", "alpha":
        label = f"{PARAMETERS[name].symbol} · {t(f'slider.{name}')}"
        values = slider_values(name, getattr(example, name))
        st.select_slider(label, values, format_func="{:g}".format, **field(name))
    notice(t("try.length"))


def _model(found: WorkedLength, is_over: bool) -> str:
    prices = ", ".join(f"c({n}) = {number(c)}" for n, c in enumerate(found.prices, start=1))
    values = {"K": number(found.data.dimension), "rho": number(RHO), "prices": prices}
    parts = ""
    for name in "rebuild", "gain", "price", "length":
        mark = "cs-running" * (is_over == (name == "length"))
        formula, meaning = t(f"length_model.{name}", **values).splitlines()
        parts += f'<p class="{mark}"><b>{formula}</b><br>{meaning}</p>'
    return f'<div class="cs-model">{parts}</div>'


def _named(found: WorkedLength, sentence: int) -> Markup:
    return Markup(f"<b>{letter(sentence)}</b> {escape(found.sentences[sentence])}")


def _choice(found: WorkedLength, now: int) -> str:
    step, best = found.steps[now], list(found.fit.path)[now]
    rows = []
    for sentence, offer in step.offers.items():
        users = found.fit.path[best] if sentence == best else offer.users
        gains = (
            Markup(f"<mark>{number(gain)}</mark>") if article in users else number(gain)
            for article, gain in enumerate(offer.gains)
        )
        rows.append([_named(found, sentence), *gains, number(offer.price), number(offer.change)])
    articles = [t("worked_length.gain", n=n + 1) for n in range(len(step.weights))]
    headers = [t("model.sentence"), *articles, t("worked_length.price"), t("worked_length.change")]
    change = step.offers[best].change
    said = t(
        "worked_length.rises" if change > 0 else "worked_length.falls",
        J=number(step.J),
        s=letter(best),
        change=number(abs(change)),
        depth=number(DEPTH),
    )
    table = table_markup(headers, rows, list(step.offers).index(best))
    return f'<p class="cs-notice cs-note" role="status">{said}</p>{table}{_rebuilt(step)}'


def _rebuilt(step: Step) -> str:
    """Equation 5 for each article, as it stands before this choice."""
    rows = ""
    for n, (weights, left) in enumerate(zip(step.weights, step.unexplained, strict=True), start=1):
        terms = " + ".join([*(f"{number(w)} {letter(j)}" for j, w in weights.items()), "ε"])
        rest = t("worked_length.unexplained", share=left)
        rows += f"<dt>{t('idea.article', n=n)}</dt><dd>= {terms}</dd><dd>{rest}</dd>"
    return f'<dl class="cs-formula">{rows}</dl>'


def _length(found: WorkedLength) -> str:
    path, (mean, low, high) = list(found.fit.path), found.fit.length(found.sizes)
    sizes = list(accumulate(found.sizes[sentence] for sentence in path))
    rows = [
        [" + ".join(map(letter, path[: n + 1])), number(J), f"{chance:.1%}", str(sizes[n])]
        for n, (J, chance) in enumerate(zip(found.fit.values, found.chances, strict=True))
    ]
    headers = [t("page.summary"), "J", t("worked_length.probability"), t("worked_length.words")]
    likeliest = int(found.chances.argmax())
    said = t("worked_length.end", mean=number(mean), low=number(low), high=number(high))
    chosen = " · ".join(_named(found, sentence) for sentence in path[: likeliest + 1])
    return (
        f'<p class="cs-notice cs-note" role="status">{said}</p>{table_markup(headers, rows, likeliest)}'
        f"<p>{chosen}</p>{_rebuilt(found.steps[likeliest + 1])}"
    )
