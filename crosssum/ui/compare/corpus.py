"""The corpus that Compare and Tune work on."""

from dataclasses import dataclass

import streamlit as st

from crosssum.cluster import Cluster, Language
from crosssum.experiments.trials import Corpus, load_corpus
from crosssum.reading.corpus import read_corpus
from crosssum.reading.files import File
from crosssum.samples import SAMPLES
from crosssum.ui.compare.jobs import Job, keep
from crosssum.ui.controls import attempt
from crosssum.ui.state import Visit
from crosssum.ui.strings import t
from crosssum.ui.text import aside, notice


@dataclass
class Upload:
    language: Language
    job: Job[tuple[str, Cluster]]


def choose_corpus(now: Visit) -> Corpus | None:
    """An uploaded corpus, or else the samples. None while there is nothing to work on."""
    key = f"corpus-{now.uploads}"
    st.file_uploader(t("corpus.upload"), key=key, on_change=attempt, args=(_read, now, key))
    upload: Upload | None = now.view.get("corpus")
    if upload is None:
        aside(t("corpus.samples"))
        return {name: now.cluster_called(name) for name in SAMPLES if _speaks(now, name)}
    upload.job.report("corpus")
    if not upload.job.done:
        return None
    corpus = dict(upload.job.results)
    if upload.language != now.language:
        notice(t("corpus.other_language"))
        return None
    drafts = any("dictionary" in cluster.translators for cluster in corpus.values())
    aside(t("corpus.facts", n=len(corpus)), t("translator.dictionary") if drafts else "")
    return corpus or None


def _speaks(now: Visit, name: str) -> bool:
    return now.cluster_called(name).language == now.language


def _read(now: Visit, key: str) -> None:
    if (file := st.session_state[key]) is None:
        return
    now.uploads += 1
    files = read_corpus(File(file.name, file.getvalue()))
    loading = Job(load_corpus(files, now.language, now.translator), len(files), len(files))
    keep(now, "corpus", Upload(now.language, loading))
