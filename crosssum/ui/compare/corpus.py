"""What Compare and Tune share: the corpus, the user's own summaries of it, and its scores."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from crosssum.cluster import Cluster
from crosssum.lab.systems import Corpus, with_outputs
from crosssum.lab.tables import as_csv, as_latex, cells, title_of
from crosssum.lab.trials import failures, in_one_language, read_clusters
from crosssum.news.methods import METHODS
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.ui.background import LOADING, Job, Task
from crosssum.ui.controls import choice
from crosssum.ui.opening import borrow, titles
from crosssum.ui.state import Visit, attempt, current_visit
from crosssum.ui.strings import method_name, say, t
from crosssum.ui.tasks import start
from crosssum.ui.text import Markup, aside, asset, notice, table, table_markup
from crosssum.ui.translating import translator_of
from crosssum.ui.uploading import as_file
from crosssum.ui.view import CorpusUpload, lane_for, language_of
from crosssum.workspace.corrections import budget_in
from crosssum.workspace.samples import FICTION


def choose_corpus(visit: Visit) -> Corpus:
    """An uploaded corpus, or else the samples that are in the open cluster's language."""
    upload = visit.work.upload
    corpus = upload.corpus if upload else _samples(visit)
    left, right = st.columns(2, vertical_alignment="bottom")
    if dropped := left.file_uploader(t("corpus.upload"), key=f"corpus-{visit.view.uploads}"):
        visit.view.uploads += 1
        attempt(_read, visit, as_file(dropped))
        st.rerun()
    key = f"outputs-{visit.view.uploads}"
    if outputs := right.file_uploader(t("corpus.outputs"), accept_multiple_files=True, key=key):
        visit.view.uploads += 1
        _add_outputs(visit, corpus, list(map(as_file, outputs)))
        st.rerun()
    if upload is None:
        aside(t("corpus.samples"))
        return corpus
    drafts = any("dictionary" in cluster.translators for cluster in corpus.values())
    notice(*upload.problems[:10], kind="error")
    with st.container(horizontal=True, vertical_alignment="center"):
        aside(t("corpus.facts", n=len(corpus)), t("translator.dictionary") if drafts else "")
        st.button(t("corpus.remove"), on_click=visit.work.close_corpus)
    if notes := [f"{name}: {say(note)}" for name, c in corpus.items() for note in c.notes]:
        with st.expander(t("corpus.notes", n=len(notes)), expanded=len(notes) <= 5):
            notice(*notes)
    return corpus


def corpus_settings(visit: Visit, corpus: Corpus) -> Settings:
    """The sidebar's, without what belongs to the open cluster, and with a budget in the corpus's unit."""
    budget = budget_in(visit.settings.budget, visit.language, language_of(corpus))
    return replace(visit.settings.for_any_cluster(), budget=budget)


def _samples(visit: Visit) -> Corpus:
    names = (name for name in titles(visit, visit.language) if name in FICTION)
    return {name: visit.cluster_called(name, visit.language) for name in names}


def _read(visit: Visit, file: File) -> None:
    files, language = read_corpus(file), None if visit.wish == "zh" else visit.wish
    own = translator_of(visit)
    translator = "auto" if own.name == "dictionary" else own
    job = Job(read_clusters(files, language, translator), lane_for(len(files)), len(files))

    def finish() -> None:
        outcomes = in_one_language(job.results)
        problems = [*job.problems, *(failure.message for failure in failures(outcomes))]
        if corpus := {name: own for name, own in outcomes if isinstance(own, Cluster)}:
            visit.work.close_corpus()
            visit.work.upload = CorpusUpload(corpus, problems)
        else:  # the corpus that is open stays
            visit.errors += problems

    start(visit, "corpus", Task(job, finish, "{} / {}".format))


def _add_outputs(visit: Visit, corpus: Corpus, files: list[File]) -> None:
    before, job = visit.work.upload, Job(lambda _: with_outputs(corpus, files), LOADING)

    def finish() -> None:
        visit.errors += job.problems
        if job.results and visit.work.upload is before:
            [(changed, notes)] = job.results
            visit.errors += notes[:10]
            if changed != corpus:
                visit.work.upload = CorpusUpload(changed, before.problems if before else ())

    start(visit, "outputs", Task(job, finish))


# Tables of scores, with their downloads, and the controls that choose what is scored.

_SCORES = st.components.v2.component("crosssum_scores", js=asset("scores.js"), isolate_styles=False)


def show_table(shown: pd.DataFrame, rows: pd.DataFrame, signature: str, name: str) -> None:
    named = [[method_name(first), *rest] for first, *rest in cells(shown)]
    table([say(title_of(column)) for column in shown], named)
    downloads(shown, rows, signature, name)


def cluster_scores(scores: pd.DataFrame, heads: Sequence[str], corpus: Corpus, key: str) -> None:
    """A row for each cluster, and a column for each point. A click opens that summary."""
    rows = [
        [name, *(Markup(f'<button data-cell="[{r},{c}]">{s}</button>') for c, s in enumerate(own))]
        for r, (name, *own) in enumerate(cells(scores.reset_index()))
    ]

    def clicked() -> None:
        row, column = st.session_state[key].cell
        open_trial(corpus, scores.index[row], scores.columns[column])

    aside(t("compare.how_clusters"))
    markup = table_markup([say(title_of("cluster")), *heads], rows)
    _SCORES(key=key, data={"markup": markup}, on_cell_change=clicked)


def open_trial(corpus: Corpus, name: str, point: Settings) -> None:
    """One of the user's own summaries is shown on Compare, and any other on Summary."""
    visit = current_visit()
    if point.method in METHODS:
        visit.view.wants_page = "summary"
    else:
        visit.view.choices["tabs-compare"] = "cluster"
        point = replace(point, method=visit.settings.method)
    borrow(visit, corpus, name, point)


def downloads(shown: pd.DataFrame, rows: pd.DataFrame, signature: str, name: str) -> None:
    """LaTeX has the table as it is shown, and CSV the tidy rows behind it."""
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", width="content"):
        csv_button("CSV", rows, signature, name)
        latex = as_latex(shown, signature)
        st.download_button("LaTeX", latex, f"{name}.tex", key=f"latex-{name}", on_click="ignore")


def csv_button(label: str, rows: pd.DataFrame, signature: str, name: str) -> None:
    content = as_csv(rows, signature).encode("utf-8-sig")  # Excel needs the mark to read UTF-8
    st.download_button(label, content, f"{name}.csv", key=f"csv-{name}", on_click="ignore")


def score_axis(measure: str) -> str:
    return t("tune.score_axis", measure=say(title_of(measure)))


def choose_measure(measures: Sequence[str], key: str) -> str:
    names = {measure: say(title_of(measure)) for measure in measures}
    return choice(st.selectbox, t("tune.measure"), names, key, "rouge-2")
