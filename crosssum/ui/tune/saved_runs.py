"""Save a run with a note, compare two, and go back to one."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from crosssum.lab.rouge import rouge_for
from crosssum.ui.state import Visit, attempt
from crosssum.ui.strings import named_settings, t
from crosssum.ui.tasks import rework
from crosssum.ui.text import Markup, aside, heading, notice, table
from crosssum.ui.uploading import change_language
from crosssum.workspace.storage import SavedRun, comes_out_the_same, differences, saved_run

MOST_RUNS = 200


def saved_runs(visit: Visit) -> None:
    form = st.form("run", clear_on_submit=True, border=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("runs.note"), key="note", max_chars=200)
        save, is_full = partial(attempt, _save, visit), len(visit.open.runs) >= MOST_RUNS
        st.form_submit_button(
            t("runs.save"), on_click=save, key="once-save", type="primary", disabled=is_full
        )
    aside(t("runs.about"))
    if deleted := visit.open.deleted_run:
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(t("runs.deleted", name=deleted[1].note or deleted[1].settings.method))
            st.button(t("runs.undo"), "once-undo", on_click=_put_back, args=(visit, *deleted))
    if not (runs := visit.open.runs):
        return
    titles = [f"{number}. {run.note or run.settings.method}" for number, run in enumerate(runs, 1)]
    columns, chosen = st.columns(min(len(runs), 2)), []
    for side, column in enumerate(columns):
        label, usual = t(f"runs.side_{side}"), max(len(runs) - 2, 0) + side  # the last two
        chosen.append(column.selectbox(label, range(len(runs)), usual, titles.__getitem__))
    for side, number in enumerate(chosen):
        run, other = runs[number], runs[chosen[side - 1]]
        with columns[side]:
            row, args = st.container(horizontal=True), (visit, run)
            row.button(t("runs.restore"), f"restore-{side}", on_click=_restore, args=args)
            row.button(t("runs.delete"), f"once-delete-{side}", on_click=_delete, args=args)
            heading(titles[number])
            items = "".join(f"<li>{_marked(s, other.sentences)}</li>" for s in run.sentences)
            st.html(f'<ul class="cs-run" lang="{run.language}">{items}</ul>')
            if run.language != visit.language:
                aside(t("runs.other_language"))
            elif not comes_out_the_same(visit.cluster, run):
                notice(t("runs.outdated"))
    _settings(visit, [titles[number] for number in chosen], [runs[number] for number in chosen])


def _save(visit: Visit) -> None:
    _put_back(visit, len(visit.open.runs), saved_run(st.session_state.note, visit.solve()))


def _put_back(visit: Visit, number: int, run: SavedRun) -> None:
    visit.open.deleted_run = None
    if run not in visit.open.runs:
        visit.open.runs = (*visit.open.runs[:number], run, *visit.open.runs[number:])


def _delete(visit: Visit, run: SavedRun) -> None:
    if run in visit.open.runs:
        number = visit.open.runs.index(run)
        visit.open.deleted_run = number, run
        visit.open.runs = visit.open.runs[:number] + visit.open.runs[number + 1 :]


def _restore(visit: Visit, run: SavedRun) -> None:
    def tell(is_same: bool) -> None:
        visit.notes.append(t("runs.restored" if is_same else "runs.restored_differently"))

    def restore() -> None:
        visit.overrule(run.settings)
        rework(visit, "restore", lambda cluster, _: comes_out_the_same(cluster, run), tell)

    change_language(visit, run.language, then=restore)


def _marked(sentence: str, others: Sequence[str]) -> str:
    """The sentence, with whatever the other summary lacks marked."""
    return "".join(
        f"<ins>{escape(piece)}</ins>" if differs else escape(piece)
        for piece, differs in differences(sentence, others)
    )


def _settings(visit: Visit, titles: Sequence[str], runs: Sequence[SavedRun]) -> None:
    columns = [named_settings(run.settings, run.language) for run in runs]
    if visit.cluster.references_in_language and all(run.language == visit.language for run in runs):
        for column, run in zip(columns, runs, strict=True):
            scores = rouge_for(visit.cluster).score(" ".join(run.sentences), ["rouge-1", "rouge-2"])
            column |= {metric.upper(): f"{score.f:.4f}" for metric, score in scores.items()}
    rows = []
    for name in columns[0] | columns[-1]:
        values = [column.get(name, "–") for column in columns]
        marked = [Markup(f"<ins>{escape(value)}</ins>") for value in values]
        rows.append([name, *(marked if len(set(values)) > 1 else values)])
    table([t("runs.setting"), *titles], rows)
