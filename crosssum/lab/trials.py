"""A trial summarizes one cluster under one setting, and scores the summary."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import starmap
from math import isnan, nan
from typing import NamedTuple, cast

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language
from crosssum.engine.rate_distortion import LARGEST_SHARE
from crosssum.errors import InputError, Message
from crosssum.lab.rouge import METRICS, By, Score, rouge_for
from crosssum.lab.systems import Corpus, summary_text
from crosssum.lab.worker import in_the_worker, on_all_cores
from crosssum.news.length import loss, loss_of_words
from crosssum.news.methods import METHODS, Method
from crosssum.news.summary import Summary, clean_sentence, kept_share
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.text.sentences import text_size
from crosssum.text.words import NATURAL_UNIT, counted_forms, tokens, word_counts
from crosssum.translation import find_translator
from crosssum.translation.protocol import Translator
from crosssum.workspace.loading import load

BY_WORD: tuple[str, ...] = METRICS
BY_CHAR = tuple(f"char-{metric}" for metric in METRICS)
WITHOUT_REFERENCES: tuple[str, ...] = ("rate-distortion", "jsd")  # in these, lower is better
TRAITS = ("repetition", "cut", "sentences", "coverage")  # these describe, and neither end is best
MEASURES = (*BY_WORD, *BY_CHAR, *WITHOUT_REFERENCES, *TRAITS)
Measure = str | Callable[[Summary], float]

_POINTS_A_TASK = 12  # enough to pay for sending a cluster to another process
_MOST_SCORES = 2000  # a sweep asks for its points in order, so all must fit or none is found again


class Trial(NamedTuple):
    cluster: str
    settings: Settings
    scores: Mapping[str, Score]  # one that is no ROUGE has only its `f`
    length: int  # in the budget's unit
    sentences: tuple[str, ...] = ()


class Failure(NamedTuple):
    cluster: str
    cause: Message

    @property
    def message(self) -> Message:
        return Message("{name}: {cause}", name=self.cluster, cause=self.cause)


def failures(outcomes: Iterable[object]) -> list[Failure]:
    return [outcome for outcome in outcomes if isinstance(outcome, Failure)]


def unscored(trials: Sequence[Trial]) -> list[Message]:
    """Says which runs have no rate-distortion, if any."""
    lacking = [t for t in trials if isnan(t.scores.get("rate-distortion", Score(0, 0, 0)).f)]
    said = Message(
        "{n} of the {runs} runs have no rate-distortion, because their summary is more than half of the articles. "
        "They are runs on {names}.",
        n=len(lacking),
        runs=len(trials),
        names=", ".join(dict.fromkeys(trial.cluster for trial in lacking)),
    )
    return [said] * bool(lacking)


def has_references(corpus: Corpus) -> bool:
    return any(cluster.references_in_language for cluster in corpus.values())


def measures_for(corpus: Corpus) -> tuple[str, ...]:
    if not has_references(corpus):
        return WITHOUT_REFERENCES
    in_chinese = any(cluster.language == "zh" for cluster in corpus.values())
    return (*BY_WORD, *(BY_CHAR if in_chinese else ()), *WITHOUT_REFERENCES)


def usual_measure(corpus: Corpus) -> str:
    return "rouge-2" if has_references(corpus) else "rate-distortion"


@partial(once_per_cluster, most=_MOST_SCORES)
def _scores(
    cluster: Cluster, settings: Settings, measures: tuple[Measure, ...], own: Method | None
) -> tuple[dict[str, Score], int, tuple[str, ...]]:
    """Rate-distortion is NaN for a summary of over half the source."""
    language = cluster.language
    unit = settings.budget.unit if settings.budget else NATURAL_UNIT[language]
    summary = run(cluster, settings, own) if own or settings.method in METHODS else None
    text = summary.text if summary else summary_text(cluster, settings)
    found: dict[str, Score] = {}
    for by, prefix, kind in ("word", "", BY_WORD), ("char", "char-", BY_CHAR):
        if metrics := [str(m).removeprefix(prefix) for m in measures if m in kind]:
            scored = rouge_for(cluster, cast(By, by)).score(text, metrics)
            found |= {prefix + metric: score for metric, score in scored.items()}
    traits = _traits(summary) if summary and set(measures) & set(TRAITS) else {}
    for number, measure in enumerate(measures, start=1):
        if callable(measure):  # a text that came from elsewhere has no Summary to give it
            found[f"own-{number}"] = Score(nan, nan, float(measure(summary)) if summary else nan)
        elif measure in WITHOUT_REFERENCES:
            if summary:
                lost = loss(summary.problem.cluster, summary.versions)
            else:
                lost = loss_of_words(cluster, counted_forms(tokens(text, language)))
            total = lost.total() if lost.share <= LARGEST_SHARE else nan
            found[str(measure)] = Score(nan, nan, lost.distortion if measure == "jsd" else total)
        elif measure in TRAITS:
            found[measure] = Score(nan, nan, traits.get(measure, nan))
    if summary is None:
        return found, text_size(text, language, unit), (text,)
    sentences = tuple(clean_sentence(summary.problem.cluster, v) for v in summary.versions)
    return found, summary.size(), sentences


def _traits(summary: Summary) -> dict[str, float]:
    """Repetition and coverage are shares of the content words, of the summary and of the articles."""
    cluster, versions = summary.problem.cluster, summary.versions
    counts = word_counts(cluster, cluster.language)
    phrases = (cluster.sentences[v.sentence].phrases[p] for v in versions for p in v.kept)
    words = [word for phrase in phrases for word in phrase.words if word in counts.vocabulary]
    frequencies = counts.sentences.sum(axis=0)
    covered = sum(frequencies[counts.vocabulary[word]] for word in set(words))
    return {
        "repetition": (len(words) - len(set(words))) / max(len(words), 1),
        "cut": 1 - kept_share(summary),
        "sentences": float(len(versions)),
        "coverage": float(covered / max(frequencies.sum(), 1)),
    }


def run_trials(
    corpus: Corpus,
    points: Sequence[Settings],
    measures: Sequence[Measure],
    aside: bool = False,
    own: Mapping[str, Method] | None = None,
) -> Generator[Trial | Failure]:
    """Every point on every cluster. Early points are finished first, so a stopped run is of use.

    A corpus is spread over all cores. One cluster stays in this process, unless it is set `aside`.
    """
    work = partial(_trials, measures=tuple(measures), own=own or {})
    if len(corpus) == 1:
        [(name, cluster)] = corpus.items()
        work = partial(work, name=name)
        yield from in_the_worker(work, cluster, points) if aside else work(cluster, points)
        return
    tasks = (
        (cluster, points[start : start + _POINTS_A_TASK], name)
        for start in range(0, len(points), _POINTS_A_TASK)
        for name, cluster in corpus.items()
    )
    for outcomes in on_all_cores(lambda *task: list(work(*task)), tasks):
        yield from outcomes


def _trials(
    cluster: Cluster,
    points: Sequence[Settings],
    name: str,
    measures: tuple[Measure, ...],
    own: Mapping[str, Method],
) -> Iterator[Trial | Failure]:
    for point in points:
        try:
            yield Trial(name, point, *_scores(cluster, point, measures, own.get(point.method)))
        except InputError as error:
            yield Failure(name, error.message)


def read_clusters(
    files: Mapping[str, list[File]], language: Language | None, translator: str | Translator
) -> Generator[tuple[str, Cluster] | Failure]:
    def read(name: str, own: list[File]) -> tuple[str, Cluster] | Failure:
        try:
            return name, load(own, language, translator)
        except InputError as error:
            return Failure(name, error.message)

    # A model uses all cores by itself, and a server's allowance is counted in one place.
    if isinstance(translator, str) and (found := find_translator(translator)).name != "dictionary":
        translator = found
    is_parallel = isinstance(translator, str) and len(files) > 1
    yield from on_all_cores(read, files.items()) if is_parallel else starmap(read, files.items())


def in_one_language(
    outcomes: Sequence[tuple[str, Cluster] | Failure],
) -> list[tuple[str, Cluster] | Failure]:
    """Scores in two languages cannot be averaged, so the clusters in the rarer one are left out."""
    languages: list[str] = [own.language for _, own in outcomes if isinstance(own, Cluster)]
    usual = max(("zh", "en"), key=languages.count)
    cause = Message(
        "Its summary is not in the language of the others. Name the language to use it."
    )
    return [
        Failure(o[0], cause) if isinstance(o[1], Cluster) and o[1].language != usual else o
        for o in outcomes
    ]
