"""The worked example: what was typed, the printed algorithms, and every number of one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from html import escape
from operator import truediv
from typing import Any

import streamlit as st

from crosssum.engine.problem import Problem
from crosssum.errors import InputError, not_a_value
from crosssum.lab.worked import MOST_WORDS, READY, Example, Growth, Moment, Worked, worked
from crosssum.settings import PARAMETERS
from crosssum.ui.controls import bound, one_of
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import Markup, aside, notice, table_markup

# By their line numbers in Yao et al. Lines that only close a block are left out.
ALGORITHM_1 = {
    1: "S ← ∅",
    2: "i ← 1",
    3: "single ← the s with the best F({s})",
    4: "while U ≠ ∅:",
    5: "    s ← the best gain(s) ÷ C(s)^r",
    6: "    if C(S ∪ {s}) ≤ B:",
    7: "        S ← S ∪ {s}",
    8: "        i ← i + 1",
    10: "    remove s from U",
    12: "return the better of S and single",
}
ALGORITHM_2 = {
    2: "Q ← ∅, kept ← ∅",
    3: "for each phrase p:",
    4: "    if score(p) ÷ cost(p) > θ:",
    5: "        keep p",
    6: "        add p to Q",
    9: "while Q ≠ ∅:",
    10: "    p ← the first of Q",
    11: "    ppv, pnx ← its neighbours",
    12: "    if density(ppv, p) > θ:",
    13: "        keep ppv, add it to Q",
    15: "    if density(pnx, p) > θ:",
    16: "        keep pnx, add it to Q",
    19: "return kept",
}


def as_link(example: Example) -> dict[str, str]:
    if name := _name_of(example):
        return {"example": name}
    values = asdict(example) | {"compress": int(example.compress)}
    return {f"my_{key}": str(value) for key, value in values.items()}


def from_link(link: Mapping[str, str]) -> Example:
    values: dict[str, Any] = {}
    for key, usual in asdict(Example()).items():
        if (text := link.get(f"my_{key}")) is not None:
            try:
                values[key] = text == "1" if key == "compress" else type(usual)(text)
            except ValueError:
                raise not_a_value(key, text) from None
    return replace(READY.get(link.get("example", ""), Example()), **values)


def _name_of(example: Example) -> str:
    return next((name for name, ready in READY.items() if ready == example), "")


def worked_example(visit: Visit) -> None:
    view = visit.view
    left, middle, right = st.columns([27, 22, 51], gap="small")
    with left.container(gap="xsmall"):
        _form(visit)
    try:
        found = worked(view.example)
    except InputError as error:
        with right:
            notice(error.message, kind="error")
        return
    last = len(found.moments) - 1
    now = view.moment = min(view.moment, last)
    moment = found.moments[now]
    next_choice = next((n for n, m in enumerate(found.moments) if n > now and not m.growth), now)

    def button(key: str, target: int, **style: Any) -> None:
        is_off = target == now or not 0 <= target <= last
        st.button(t(key), on_click=setattr, args=(view, "moment", target), disabled=is_off, **style)

    middle.html(_printed(moment, view.example))
    with right.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            button("optimum.back", now - 1)
            button("optimum.next", now + 1, type="primary")
            if view.example.compress:
                button("example.skip", next_choice)
            button("example.to_end", last)
            aside(f"{now + 1} / {last + 1}")
        st.html(f'<div class="cs-example" tabindex="0">{shown(found, moment, view.example)}</div>')


def _form(visit: Visit) -> None:
    view, example = visit.view, visit.view.example

    def take(name: str) -> None:
        view.example, view.moment = READY.get(name, example), 0

    def field(key: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            view.example = replace(view.example, **{key: value})
            if key in ("text", "compress", "threshold"):  # the steps are no longer the same ones
                view.moment = 0

        return bound(f"example-{key}", getattr(example, key), change)

    def number(place: Any, key: str, label: str, low: float, high: float, step: float) -> None:
        value = getattr(example, key)  # a link may have any: it is named, and can be mended here
        limits = (low, high) if low <= value <= high else (None, None)
        place.number_input(label, *limits, step=step, format="%g", **field(key))

    name = _name_of(example)
    titles = {n: t(f"ready.{n}") for n in READY} | ({} if name else {"": t("example.own")})
    st.selectbox(t("example.ready"), **one_of(titles, "ready", name, take))
    st.text_area(t("example.text"), height=112, **field("text"))
    first, second = st.columns(2, gap="xsmall")
    for place, key in (first, "d"), (second, "eta"), (first, "r"):
        symbol, low, high, *_ = PARAMETERS[key]
        number(place, key, symbol, low, high, 0.25)
    number(second, "budget", t("example.budget"), 1, MOST_WORDS, 1)
    first, second = st.columns(2, gap="xsmall", vertical_alignment="bottom")
    first.toggle(t("example.compress"), **field("compress"))
    if example.compress:
        number(second, "threshold", t("example.threshold"), 0.0, 10.0, 0.25)
    same_text = (n for n, ready in READY.items() if ready.text == example.text and ready.compress)
    aside(t(f"try.{name or next(same_text, 'own')}"))


def _printed(moment: Moment, example: Example) -> str:
    def listing(number: int, lines: Mapping[int, str], running: Sequence[int]) -> str:
        rows = ""
        for n, text in lines.items():
            mark = ' class="cs-running" aria-current="step"' * (n in running)
            rows += f"<div{mark}><b>{n}</b>{escape(text)}</div>"
        return f'<strong>{t("example.algorithm", n=number)}</strong><div class="cs-printed">{rows}</div>'

    first = listing(1, ALGORITHM_1, () if moment.growth else moment.lines)
    second = listing(2, ALGORITHM_2, moment.lines if moment.growth else ())
    return first + second * example.compress


def _n(value: float) -> str:
    return f"{round(value, 2) + 0:g}".replace("-", "−")


def _letter(sentence: int) -> str:
    return chr(ord("A") + sentence)


def shown(found: Worked, moment: Moment, example: Example) -> str:
    run, best, problem = found.run, found.best, found.run.problem
    about = moment.options.table.version(moment.row) if moment.row is not None else None
    single = run.single or run.steps[0]
    values: dict[str, object] = {
        "s": _letter((moment.growth or about or (*run.summary, *moment.summary)[-1]).sentence),
        "used": problem.cost(moment.summary),
        "budget": example.budget,
        "theta": _n(example.threshold),
        "single": f"{_letter(single.version.sentence)} ({_n(single.gain)})",
        "steps": _n(sum(step.gain for step in run.steps)),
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
    chosen = " · ".join(f"{_letter(v.sentence)} {problem.text.html([v])}" for v in best.summary)
    return (
        f'<p class="cs-notice cs-note" role="status">{t(f"moment.{moment.kind}", **values)}</p>'
        f'{middle}{_formula(problem, moment)}<p class="cs-ilp"><strong>{title}: F = {_n(best.value)}</strong>'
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
        jumps = f" − {_n(penalty)}" if penalty else ""
        ratio = _n(gain / cost**r) if options.allowed[row] else t("example.too_long")
        text = Markup(f"<b>{_letter(version.sentence)}</b> {problem.text.html([version])}")
        best = len(rows) if row == moment.row else best
        rows.append([text, f"{' + '.join(map(_n, own))}{jumps} = {_n(gain)}", _n(cost), ratio])
    headers = ["U", t("term.gain"), t("term.cost", unit=t("unit.words")), t("term.ratio")]
    return table_markup(headers, rows, best) if rows else ""


def _growth(problem: Problem, growth: Growth, threshold: float) -> str:
    phrases = problem.text.sentences[growth.sentence]
    names = [escape(" ".join(phrase.words)) for phrase in phrases]
    styled = [Markup(f"<mark>{w}</mark>" if n in growth.kept else w) for n, w in enumerate(names)]
    costs = [phrase.length for phrase in phrases]
    rows = [
        [t("example.score"), *map(_n, growth.scores)],
        [t("example.cost"), *map(str, costs)],
        [t("example.density"), *map(_n, map(truediv, growth.scores, costs))],
        [t("example.bond"), *map(_n, growth.bonds), ""],
    ]
    queue = ", ".join(names[n] for n in growth.queue)
    test = ""
    if growth.test:
        p, new, density = growth.test
        test = (
            f"<br>density({names[new]}, {names[p]}) = ({_n(growth.scores[new])} + {_n(growth.bonds[min(p, new)])})"
            f" ÷ ({costs[new]} + {costs[p]}) = <b>{_n(density)}</b>"
            f" {'>' if density > threshold else '≤'} {_n(threshold)}"
        )
    return f"{table_markup([_letter(growth.sentence), *styled], rows)}<p>Q = [{queue}]{test}</p>"


def _formula(problem: Problem, moment: Moment) -> str:
    """Each concept's weight times its series. What the last step changed is lit."""
    text, objective = problem.text, problem.objective
    counts, jumps = text.totals(moment.summary)
    new = text.totals(moment.summary[-1:])[0] * (moment.kind == "add")
    terms = ["", ""]
    for number, concept in enumerate(text.concepts):
        series = " + ".join(_n(objective.damping(n)) for n in range(counts[number])) or "0"
        style = "cs-lit" if new[number] else "" if counts[number] else "cs-unearned"
        term = f"<i>{escape(' '.join(concept.words))}</i> {_n(text.weights[number])} × ({series})"
        terms[concept.is_bigram] += f'<span class="{style}">{term}</span> '
    earned = objective.earned(counts)
    chosen = ", ".join(_letter(version.sentence) for version in moment.summary)
    parts = (
        (t("term.phrase"), terms[0], _n(earned[~text.is_bigram].sum())),
        (t("term.bigram"), terms[1], _n(earned[text.is_bigram].sum())),
        (t("term.distortion"), f"η × {_n(jumps)}", _n(objective.eta * jumps)),
        ("F(S)", f"S = {{{chosen}}}", f"<b>{_n(problem.value(moment.summary))}</b>"),
    )
    rows = "".join(f"<dt>{name}</dt><dd>{own}</dd><dd>{total}</dd>" for name, own, total in parts)
    return f'<dl class="cs-formula">{rows}</dl>'
