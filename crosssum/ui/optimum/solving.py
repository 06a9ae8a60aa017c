"""The ILP, solved in the background so that no page waits for it, and shown beside the search."""

from functools import partial

import streamlit as st

from crosssum.news.summary import Summary, changes
from crosssum.pipeline import TIME_LIMIT, Cuts, Optimum, greedy_summary, optimum_from
from crosssum.ui.background import SOLVER, Job
from crosssum.ui.controls import redraw
from crosssum.ui.phrase_view import card, phrase_view
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, t
from crosssum.ui.text import aside, notice, quotation

Optima = dict[Cuts, Optimum]


def kinds_of(summary: Summary) -> list[Cuts]:
    """The fair test of the search comes first."""
    return ["proposed", "any"] if summary.problem.compress else ["any"]


def solving(visit: Visit, summary: Summary, cuts: Cuts) -> Job[Optimum]:
    return visit.job(f"optimum-{cuts}", summary, partial(optimum_from, summary, cuts=cuts), SOLVER)


def optima_if_ready(visit: Visit, summary: Summary) -> Optima:
    """Those that are known. Until all are, the page says so and waits."""
    solves = {cuts: solving(visit, summary, cuts) for cuts in kinds_of(summary)}
    waiting = [solve for solve in solves.values() if not solve.ended]
    notice(*dict.fromkeys(problem for solve in solves.values() for problem in solve.problems))
    if waiting:
        st.fragment(_wait, run_every=0.4)(waiting)
    return {cuts: best for cuts, solve in solves.items() for best in solve.results}


def _wait(solves: list[Job[Optimum]]) -> None:
    if any(solve.done for solve in solves):
        redraw()
    aside(t("optimum.solving", seconds=TIME_LIMIT))


def optimum_name(summary: Summary, cuts: Cuts, best: Optimum) -> str:
    name = t(f"optimum.{cuts}" if summary.problem.compress else "optimum.best")
    return name if best.proven else t("optimum.unproven", name=name)


def gaps(summary: Summary, optima: Optima) -> list[str]:
    """For each optimum, how near the search came to it."""
    said = []
    for cuts, best in optima.items():
        if summary.search and best.bound > 0:
            greedy = summary.problem.value(summary.search.greedy)
            shares = (_share(value / best.bound) for value in (greedy, summary.objective))
            kind = "swaps" if summary.search.moves else "plain"
            key = f"gap.{cuts if summary.problem.compress else kind}"
            bounded = t("gap.bounded", bound=best.bound) * (not best.proven)
            said.append(f"{t(key, greedy=next(shares), result=next(shares))} {bounded}".strip())
    return said


def _share(share: float) -> str:
    """Only the optimum itself is 100%."""
    return f"{share:.0%}" if share < 0.95 or share > 1 - 1e-9 else f"{min(share, 0.999):.1%}"


def assumptions(summary: Summary) -> str:
    """Under other settings or edits, a summary may well score more."""
    settings, edits = summary.settings, summary.settings.edits.count()
    return t(
        "optimum.assumed",
        d=settings.d,
        eta=settings.eta,
        method=method_name(settings.method),
        budget=budget_in_words(summary.budget),
        edits=t("optimum.with_edits", n=edits) if edits else t("optimum.without_edits"),
    )


def side_by_side(summary: Summary, optima: Optima) -> None:
    """Each optimum is marked where it differs from the greedy summary."""
    greedy = greedy_summary(summary)
    sides = {t("optimum.greedy"): greedy}
    sides |= {optimum_name(summary, cuts, best): best.summary for cuts, best in optima.items()}
    for number, (column, name) in enumerate(zip(st.columns(len(sides)), sides, strict=True)):
        own, language = sides[name], greedy.problem.cluster.language
        differences = changes(greedy, own).items()
        marks = {place: "recut" if kind == "recut" else "only" for place, kind in differences}
        count, unit = len(own.versions), t(f"unit.{own.budget.unit}")
        same = t("summary.same") * (bool(number) and not marks)
        with column.container(gap="xsmall"):
            quotation(own.text, language, f"{name}: F = {own.objective:,.1f}")
            aside(t("optimum.pieces", n=count, size=own.size() / count, unit=unit), same)
            cards = (card(s, language, marks.get(s.place)) for s in own.sentences)
            phrase_view(cards, f"side-{number}")
