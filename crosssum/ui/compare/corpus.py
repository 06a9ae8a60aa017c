"""The corpus that Compare and Tune work on."""

import streamlit as st

from crosssum.experiments.trials import Corpus, load_corpus
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import File
from crosssum.ui.background import Job
from crosssum.ui.compare.work import CorpusUpload, lane_for
from crosssum.ui.controls import attempt
from crosssum.ui.job_view import report
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice
from crosssum.workspace.samples import SAMPLES


def choose_corpus(visit: Visit) -> Corpus | None:
    """An uploaded corpus, or else the samples. None while there is nothing to work on."""
    key = f"corpus-{visit.uploads}"
    st.file_uploader(t("corpus.upload"), key=key, on_change=attempt, args=(_read, visit, key))
    upload = visit.work.upload
    if upload is None:
        aside(t("corpus.samples"))
        return {name: visit.cluster_called(name) for name in SAMPLES if _speaks(visit, name)}
    report(upload.job, "corpus")
    if not upload.job.done:
        return None
    corpus = dict(upload.job.results)
    if upload.language != visit.language:
        notice(t("corpus.other_language"))
        return None
    drafts = any("dictionary" in cluster.translators for cluster in corpus.values())
    aside(t("corpus.facts", n=len(corpus)), t("translator.dictionary") if drafts else "")
    return corpus or None


def _speaks(visit: Visit, name: str) -> bool:
    return visit.cluster_called(name).language == visit.language


def _read(visit: Visit, key: str) -> None:
    if (file := st.session_state[key]) is None:
        return
    visit.uploads += 1
    files = read_corpus(File(file.name, file.getvalue()))
    loading = Job(
        load_corpus(files, visit.language, visit.translator), lane_for(len(files)), len(files)
    )
    visit.work.upload = CorpusUpload(visit.language, visit.jobs.keep("corpus", loading))
