"""The worked example: what was typed, the printed algorithms, and every number of one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from html import escape
from operator import truediv
from typing import Any

import streamlit as st

from crosssum.engine.problem import Problem
from crosssum.errors import InputError
from crosssum.lab.worked import (
    MOST_WORDS,
    READY,
    Example,
    Growth,
    Moment,
    Worked,
    budget_for,
    worked,
)
from crosssum.settings import PARAMETERS
from crosssum.ui.controls import bound, one_of, recall
from crosssum.ui.learn.stepping import as_link, buttons, columns, from_link, letter, number
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import Markup, notice, table_markup

OWN = "own"  # in the list of examples, the one that the user typed
# The lines' numbers in Yao et al. Those that only close a block are left out.
LINES = {1: (1, 2, 3, 4, 5, 6, 7, 8, 10, 12), 2: (2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 15, 16, 19)}


def read_link(visit: Visit, link: Mapping[str, str]) -> None:
    view, changes = visit.view, from_link(link, Example(""))
    view.ready = link.get("example", OWN if "text" in changes else "first")
    if "text" in changes:
        view.choices["typed"] = changes.pop("text")
    view.example = changes


def link(visit: Visit) -> dict[str, str]:
    name, example = _open(visit)
    if name == OWN:
        return as_link(asdict(example))
    return {"example": name} | as_link(visit.view.example)


def _open(visit: Visit) -> tuple[str, Example]:
    """The example that is chosen, with the numbers that the user has changed in it."""
    name, typed = visit.view.ready, recall("typed", "")
    if name == OWN:
        return name, replace(Example(typed, budget=budget_for(typed)), **visit.view.example)
    name = name if name in READY else "first"
    return name, replace(ready_example(name), **visit.view.example)


def ready_example(name: str) -> Example:
    """Those without Algorithm 2 share one text."""
    text = t(f"ready_text.{name if READY[name].get('compress') else 'first'}")
    return Example(text, **READY[name])


def worked_example(visit: Visit) -> None:
    view, (name, example) = visit.view, _open(visit)
    left, middle, right = columns()
    with left.container(gap="xsmall"):
        _form(visit, name, example)
    try:
        found = worked(example)
    except InputError as error:
        with right:
            notice(error.message, kind="error")
        return
    last = len(found.moments) - 1
    now = view.moment = min(view.moment, last)
    moment = found.moments[now]
    next_choice = next((n for n, m in enumerate(found.moments) if n > now and not m.growth), now)
    middle.html(_printed(moment, example))
    with right.container(gap="xsmall"):
        buttons(visit, now, last, next_choice if example.compress else None)
        st.html(f'<div class="cs-example" tabindex="0">{shown(found, moment, example)}</div>')


def _form(visit: Visit, name: str, example: Example) -> None:
    view = visit.view

    def take(name: str) -> None:
        view.ready, view.example, view.moment = name, {}, 0

    def type_in(text: str) -> None:
        """The budget follows the text, and the other numbers stay."""
        view.choices["typed"], view.ready, view.moment = text, OWN, 0
        view.example = {k: v for k, v in asdict(example).items() if k not in ("text", "budget")}

    def field(key: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            view.example = view.example | {key: value}
            if key in ("compress", "threshold"):  # the steps are no longer the same ones
                view.moment = 0

        return bound(f"example-{key}", getattr(example, key), change)

    def box(place: Any, key: str, label: str, low: float, high: float, step: float) -> None:
        value = getattr(example, key)  # a link may have any: it is named, and can be mended here
        limits = (low, high) if low <= value <= high else (None, None)
        place.number_input(label, *limits, step=step, format="%g", **field(key))

    names = [*READY, OWN] if name == OWN or recall("typed", "") else READY
    st.selectbox(
        t("example.ready"), **one_of({n: t(f"ready.{n}") for n in names}, "ready", name, take)
    )
    st.text_area(t("example.text"), height=112, **bound("example-text", example.text, type_in))
    first, second = st.columns(2, gap="xsmall")
    for place, key in (first, "d"), (second, "eta"), (first, "r"):
        symbol, low, high, *_ = PARAMETERS[key]
        box(place, key, symbol, low, high, 0.25)
    box(second, "budget", t("example.budget"), 1, MOST_WORDS, 1)
    first, second = st.columns(2, gap="xsmall", vertical_alignment="bottom")
    first.toggle(t("example.compress"), **field("compress"))
    if example.compress:
        box(second, "threshold", t("example.threshold"), 0.0, 10.0, 0.25)
    notice(t(f"try.{name}"))


def _printed(moment: Moment, example: Example) -> str:
    def listing(algorithm: int, running: Sequence[int]) -> str:
        rows, texts = "", t(f"algorithm.{algorithm}").splitlines()
        for n, text in zip(LINES[algorithm], texts, strict=True):
            mark = ' class="cs-running" aria-current="step"' * (n in running)
            rows += f"<div{mark}><b>{n}</b>{escape(text)}</div>"
        return f'<strong>{t("example.algorithm", n=algorithm)}</strong><div class="cs-printed">{rows}</div>'

    first = listing(1, () if moment.growth else moment.lines)
    second = listing(2, moment.lines if moment.growth else ())
    return first + second * example.compress


def shown(found: Worked, moment: Moment, example: Example) -> str:
    run, best, problem = found.run, found.best, found.run.problem
    about = moment.options.table.version(moment.row) if moment.row is not None else None
    single = run.single or run.steps[0]
    values: dict[str, object] = {
        "s": letter((moment.growth or about or (*run.summary, *moment.summary)[-1]).sentence),
        "used": problem.cost(moment.summary),
        "budget": example.budget,
        "theta": number(example.threshold),
        "single": f"{letter(single.version.sentence)} ({number(single.gain)})",
        "steps": number(sum(step.gain for step in run.steps)),
    }
    if moment.growth:
        middle = _growth(problem, moment.growth, example.threshold)
    elif moment.kind == "end":
        middle = f"<p>{problem.text.html(run.summary)}</p>"
    else:
        middle = _candidates(problem, moment, example.r)
    verdict = t("example.reached")
    if run.value < best.value - 1e-9:
        verdict = t("example.missed", share=run.value / best.value)
    title = t("optimum.best") if best.proven else t("optimum.unproven", name=t("optimum.best"))
    chosen = " · ".join(f"{letter(v.sentence)} {problem.text.html([v])}" for v in best.summary)
    return (
        f'<p class="cs-notice cs-note" role="status">{t(f"moment.{moment.kind}", **values)}</p>'
        f'{middle}{_formula(problem, moment)}<p class="cs-ilp"><strong>{title}: F = {number(best.value)}</strong>'
        f" {chosen}<br>{verdict * (moment.kind == 'end')}</p>"
    )


def _candidates(problem: Problem, moment: Moment, r: float) -> str:
    options, table, objective = moment.options, moment.options.table, problem.objective
    points = objective.points(table, problem.text.totals(moment.summary)[0])
    rows: list[list[str]] = []
    best = None
    for row in range(len(table)):
        version, gain, cost = table.version(row), options.gains[row], options.costs[row]
        if version.sentence in dict(moment.summary):
            continue
        own = sorted(points[table.holders == row], reverse=True)
        penalty = -objective.eta * table.distortion[row]
        jumps = f" − {number(penalty)}" if penalty else ""
        ratio = number(gain / cost**r) if options.allowed[row] else t("example.too_long")
        text = Markup(f"<b>{letter(version.sentence)}</b> {problem.text.html([version])}")
        best = len(rows) if row == moment.row else best
        rows.append(
            [text, f"{' + '.join(map(number, own))}{jumps} = {number(gain)}", number(cost), ratio]
        )
    headers = ["U", t("term.gain"), t("term.cost", unit=t("unit.words")), t("term.ratio")]
    return table_markup(headers, rows, best) if rows else ""


def _growth(problem: Problem, growth: Growth, threshold: float) -> str:
    phrases = problem.text.sentences[growth.sentence]
    names = [escape(" ".join(phrase.words)) for phrase in phrases]
    styled = [Markup(f"<mark>{w}</mark>" if n in growth.kept else w) for n, w in enumerate(names)]
    costs = [phrase.length for phrase in phrases]
    rows = [
        [t("example.score"), *map(number, growth.scores)],
        [t("example.cost"), *map(str, costs)],
        [t("example.density"), *map(number, map(truediv, growth.scores, costs))],
        [t("example.bond"), *map(number, growth.bonds), ""],
    ]
    queue = ", ".join(names[n] for n in growth.queue)
    test = ""
    if growth.test:
        p, new, density = growth.test
        score, bond = number(growth.scores[new]), number(growth.bonds[min(p, new)])
        test = (
            f"<br>{t('example.joint')}({names[new]}, {names[p]}) = ({score} + {bond})"
            f" ÷ ({costs[new]} + {costs[p]}) = <b>{number(density)}</b>"
            f" {'>' if density > threshold else '≤'} {number(threshold)}"
        )
    return f"{table_markup([letter(growth.sentence), *styled], rows)}<p>Q = [{queue}]{test}</p>"


def _formula(problem: Problem, moment: Moment) -> str:
    """Each concept's weight times its series. What the last step changed is lit."""
    text, objective = problem.text, problem.objective
    counts, jumps = text.totals(moment.summary)
    new = text.totals(moment.summary[-1:])[0] * (moment.kind == "add")
    terms = ["", ""]
    for n, concept in enumerate(text.concepts):
        series = " + ".join(number(objective.damping(k)) for k in range(counts[n])) or "0"
        style = "cs-lit" if new[n] else "" if counts[n] else "cs-unearned"
        term = f"<i>{escape(' '.join(concept.words))}</i> {number(text.weights[n])} × ({series})"
        terms[concept.is_bigram] += f'<span class="{style}">{term}</span> '
    earned = objective.earned(counts)
    chosen = ", ".join(letter(version.sentence) for version in moment.summary)
    parts = (
        (t("term.phrase"), terms[0], number(earned[~text.is_bigram].sum())),
        (t("term.bigram"), terms[1], number(earned[text.is_bigram].sum())),
        (t("term.distortion"), f"η × {number(jumps)}", number(objective.eta * jumps)),
        ("F(S)", f"S = {{{chosen}}}", f"<b>{number(problem.value(moment.summary))}</b>"),
    )
    rows = "".join(f"<dt>{name}</dt><dd>{own}</dd><dd>{total}</dd>" for name, own, total in parts)
    return f'<dl class="cs-formula">{rows}</dl>'
