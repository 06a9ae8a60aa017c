"""The corpus that Compare and Tune work on."""

import streamlit as st

from crosssum.experiments.trials import Corpus, load_corpus
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import File
from crosssum.ui.background import Job, Task
from crosssum.ui.compare.work import CorpusUpload, lane_for
from crosssum.ui.controls import attempt
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.tasks import start
from crosssum.ui.text import aside, notice
from crosssum.ui.uploading import as_file
from crosssum.workspace.samples import SAMPLES


def choose_corpus(visit: Visit) -> Corpus | None:
    """An uploaded corpus, or else the samples. None while there is nothing to work on."""
    if dropped := st.file_uploader(t("corpus.upload"), key=f"corpus-{visit.uploads}"):
        visit.uploads += 1
        attempt(_read, visit, as_file(dropped))
        st.rerun()
    upload = visit.work.upload
    if upload is None:
        aside(t("corpus.samples"))
        return {name: visit.cluster_called(name) for name in SAMPLES if _speaks(visit, name)}
    corpus = upload.corpus
    drafts = any("dictionary" in cluster.translators for cluster in corpus.values())
    notice(*upload.problems[:10], kind="error")
    with st.container(horizontal=True, vertical_alignment="center"):
        aside(t("corpus.facts", n=len(corpus)), t("translator.dictionary") if drafts else "")
        st.button(t("corpus.remove"), on_click=setattr, args=(visit.work, "upload", None))
    if upload.language != visit.language:
        notice(t("corpus.other_language"))
        return None
    return corpus


def _speaks(visit: Visit, name: str) -> bool:
    return visit.cluster_called(name).language == visit.language


def _read(visit: Visit, file: File) -> None:
    files, language = read_corpus(file), visit.language
    job = Job(load_corpus(files, language, visit.translator), lane_for(len(files)), len(files))

    def finish() -> None:
        if job.results:
            visit.work.upload = CorpusUpload(language, dict(job.results), job.problems)
        else:  # the corpus that is open stays
            visit.errors += job.problems

    start(visit, "corpus", Task(job, finish, "{} / {}".format))
