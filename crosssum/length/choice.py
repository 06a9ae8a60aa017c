"""From the beta process's sentences to a budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from crosssum.cluster import Cluster
from crosssum.errors import Message
from crosssum.language.words import NATURAL_UNIT, count_chars
from crosssum.length.beta_process import Fit, search, word_data
from crosssum.memo import once_per_cluster
from crosssum.settings import UNIT_NAMES, Budget

# The raw length can be useless: a tiny cluster comes back whole, and a uniform one as a line.
FEWEST_WORDS = 60
LARGEST_SHARE = 1 / 3


@dataclass(frozen=True)
class Length:
    """Words are English ones, unless the cluster has only Chinese."""

    words: int
    raw_words: int  # before the bounds
    source_words: int
    budget: Budget  # the same length, in the summary's language
    sentences: tuple[int, ...]  # the model's own summary, as indices of `cluster.sentences`
    notes: tuple[Message, ...]


@once_per_cluster
def source_words(cluster: Cluster) -> list[int]:
    """The length of each of `cluster.body`."""
    sentences = [cluster.sentences[index] for index in cluster.body]
    if cluster.source_language == "en":
        return [len(sentence.text("en").split()) for sentence in sentences]
    return [sum(len(phrase.words) for phrase in sentence.phrases) for sentence in sentences]


@partial(once_per_cluster, most=512)  # enough for most positions of the two sliders
def length_for(cluster: Cluster, gamma: float, alpha: float) -> Length:
    return length_of(cluster, search(word_data(cluster), gamma, alpha), gamma)


def length_of(cluster: Cluster, fit: Fit, gamma: float) -> Length:
    sizes = source_words(cluster)
    raw, total = sum(sizes[row] for row in fit.users), sum(sizes)
    first = next(iter(fit.users))  # the sentence chosen first must fit
    fewest = max(min(FEWEST_WORDS, total), sizes[first])
    words = max(fewest, min(raw, int(total * LARGEST_SHARE)))

    chosen = tuple(cluster.body[row] for row in fit.users)
    limit, wanted = words, raw
    if cluster.language == "zh":  # the length of the translations, scaled as the words were
        measured, their_words = (cluster.body, total) if words == total else (chosen, raw)
        chars = _chars(cluster, measured)
        limit = max(ceil(sum(chars) * words / their_words), chars[0])
        wanted = sum(_chars(cluster, chosen))
    budget = Budget(limit, NATURAL_UNIT[cluster.language])

    notes = _bound_notes(wanted, budget)
    if gamma >= len(sizes):
        notes.append(
            Message("γ is held below the number of sentences, which is {n}.", n=len(sizes))
        )
    return Length(words, raw, total, budget, chosen, tuple(notes))


def _chars(cluster: Cluster, sentences: Sequence[int]) -> list[int]:
    return [count_chars(cluster.sentences[index].text("zh")) for index in sentences]


def _bound_notes(wanted: int, budget: Budget) -> list[Message]:
    """Why the budget is not what the model wanted, in the budget's own unit."""
    if wanted == budget.limit:
        return []
    sizes = {"wanted": wanted, "limit": budget.limit, "unit": UNIT_NAMES[budget.unit]}
    if wanted < budget.limit:
        note = Message(
            "The automatic length was raised from {wanted} to {limit} {unit}, since less would say too little.",
            **sizes,
        )
    else:
        note = Message(
            "The automatic length was cut from {wanted} to {limit} {unit}, to stay much shorter than the articles.",
            **sizes,
        )
    return [note]
