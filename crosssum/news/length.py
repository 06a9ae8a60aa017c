"""A cluster as the length models see it, and from the beta process's sentences to a budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from math import ceil

import numpy as np
from threadpoolctl import threadpool_limits

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.engine.beta_process import Data, Fit, from_counts, search
from crosssum.engine.rate_distortion import RateDistortion, rate_distortion
from crosssum.engine.text import Version
from crosssum.engine.topics import from_topics
from crosssum.engine.variational import Posterior, infer
from crosssum.errors import InputError, Message
from crosssum.news.versions import sentence_sizes
from crosssum.settings import UNIT_NAMES, Budget
from crosssum.text.words import NATURAL_UNIT, is_stop, word_counts

# The raw length can be useless: a tiny cluster comes back whole, and a uniform one as a line.
FEWEST_WORDS = 60
LARGEST_SHARE = 1 / 3
MOST_FOR_TOPICS = 1000  # sentences
MOST_FOR_INFERENCE = 30, 700  # articles and sentences


@dataclass(frozen=True)
class Length:
    """Words are English ones, unless the cluster has only Chinese."""

    words: int  # the posterior mean
    interval: tuple[int, int]  # the model's central 80%, inside the same bounds
    raw_words: int  # before the bounds
    source_words: int
    budget: Budget  # the same length, in the summary's language
    sentences: tuple[int, ...]  # the model's likeliest summary, as indices of `cluster.sentences`
    notes: tuple[Message, ...]

    @property
    def band(self) -> tuple[float, float]:
        """The interval in the budget's unit."""
        low, high = (self.budget.limit * words / self.words for words in self.interval)
        return low, high

    def _repr_html_(self) -> str:
        return (
            f'<p><meter value="{self.words}" max="{self.source_words}"></meter> <b>{self.words} words</b>'
            f" of {self.source_words:,}, and likely {self.interval[0]} to {self.interval[1]}:"
            f" a budget of {self.budget}. {' '.join(self.notes)}</p>"
        )


@once_per_cluster
def source_words(cluster: Cluster) -> list[int]:
    """The length of each of `cluster.body`."""
    if cluster.source_language == "en":
        return [len(cluster.sentences[index].text("en").split()) for index in cluster.body]
    return sentence_sizes(cluster, "words")


@partial(once_per_cluster, most=512)  # enough for most positions of the two sliders
def length_for(cluster: Cluster, gamma: float, alpha: float) -> Length:
    return length_of(cluster, search(word_data(cluster), gamma, alpha), gamma)


def length_of(cluster: Cluster, fit: Fit, gamma: float) -> Length:
    sizes = source_words(cluster)
    total, first = sum(sizes), next(iter(fit.path))  # the sentence chosen first must fit
    fewest = max(min(FEWEST_WORDS, total), sizes[first])
    raw, *ends = map(round, fit.length(sizes))
    words, low, high = (max(fewest, min(n, int(total * LARGEST_SHARE))) for n in (raw, *ends))

    limit, wanted = words, raw
    if cluster.language == "zh":  # the length of the translations, scaled as the words were
        chars = sentence_sizes(cluster, "chars")
        wanted = round(fit.length(chars)[0])
        limit = sum(chars) if words == total else max(ceil(wanted * words / raw), chars[first])

    unit, notes = NATURAL_UNIT[cluster.language], []
    facts = {"wanted": wanted, "limit": limit, "unit": UNIT_NAMES[unit]}
    raised = Message(
        "The automatic length was raised from {wanted} to {limit} {unit}, since less would say too little.",
        **facts,
    )
    cut = Message(
        "The automatic length was cut from {wanted} to {limit} {unit}, to stay much shorter than the articles.",
        **facts,
    )
    if words != raw and wanted != limit:
        notes.append(raised if wanted < limit else cut)
    if gamma >= (n := len(sizes)):
        notes.append(Message("γ is held below the number of sentences, which is {n}.", n=n))
    chosen = tuple(cluster.body[row] for row in fit.users)
    return Length(words, (low, high), raw, total, Budget(limit, unit), chosen, tuple(notes))


@once_per_cluster
def word_data(cluster: Cluster) -> Data:
    counts = word_counts(cluster, cluster.source_language)
    return from_counts(counts.sentences, counts.documents)


@once_per_cluster
def topic_data(cluster: Cluster) -> Data:
    if len(cluster.body) > MOST_FOR_TOPICS:
        raise InputError(
            "Topics are found for at most {most} sentences, and this cluster has {n}.",
            most=f"{MOST_FOR_TOPICS:,}",
            n=f"{len(cluster.body):,}",
        )
    counts = word_counts(cluster, cluster.source_language)
    if not counts.vocabulary:
        raise InputError("The articles have no content words to find topics in.")
    if not find_spec("gensim"):
        raise InputError(
            "Topics need the gensim library, which is installed only with Python 3.11 to 3.13. "
            "Use one of those, or choose word counts."
        )
    return from_topics(counts.sentences, list(map(len, cluster.articles)))


def posterior_of(data: Data, gamma: float, alpha: float, is_warm: bool) -> Posterior:
    """By variational inference, started from the search or cold."""
    documents, sentences = MOST_FOR_INFERENCE
    if data.documents.shape[0] > documents or data.sentences.shape[0] > sentences:
        raise InputError(
            "Variational inference takes at most {documents} articles and {sentences} sentences.",
            documents=documents,
            sentences=sentences,
        )
    # On matrices this small, threads wait for one another: ten times slower on a busy machine.
    with threadpool_limits(1, user_api="blas"):
        return infer(data, gamma, alpha, search(data, gamma, alpha) if is_warm else None)


def loss(cluster: Cluster, summary: Sequence[Version]) -> RateDistortion:
    phrases = [cluster.sentences[v.sentence].phrases[index] for v in summary for index in v.kept]
    return loss_of_words(cluster, [word for phrase in phrases for word in phrase.words])


def loss_of_words(cluster: Cluster, words: Sequence[str]) -> RateDistortion:
    """Words that the source lacks are counted together, after its own."""
    counts = word_counts(cluster, cluster.language)
    source = np.append(counts.sentences.sum(axis=0), 0)
    content = [counts.vocabulary.get(word, len(source) - 1) for word in words if not is_stop(word)]
    told = np.bincount(np.array(content, dtype=np.intp), minlength=len(source)).astype(float)
    total = sum(len(p.words) for i in cluster.body for p in cluster.sentences[i].phrases)
    return rate_distortion(source, told, len(words) / total)
