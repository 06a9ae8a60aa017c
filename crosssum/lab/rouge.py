"""ROUGE (Lin 2004) for Chinese and English, counted as `ROUGE-1.5.5.pl -n 2 -w 1.2 -2 4 -u` does.

Counts are pooled over the references. The script's quirks are kept, so that scores compare with
published ones:

- N-grams and skip-bigrams run across the ends of sentences.
- ROUGE-SU4 leaves out the unigram of the text's last token.
- ROUGE-W weights a reference's length twice, so a text scores less than 1 against itself.

English stems are Porter's alone: the script's `-m` also looks up irregular forms in WordNet.
A word keeps its accented letters, where the script would cut "Müller" into "m" and "ller".
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Literal, NamedTuple, get_args
from unicodedata import normalize

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError, not_a_value
from crosssum.reading.languages import script_of
from crosssum.text import chinese, english
from crosssum.text.lines import without_sentence_tags
from crosssum.text.sentences import split_text
from crosssum.text.words import is_word

METRICS = ("rouge-1", "rouge-2", "rouge-w", "rouge-l", "rouge-su4")
WEIGHT = 1.2  # of ROUGE-W
SKIP = 4  # the most tokens between the two of a skip-bigram
# In Chinese, only two Latin words need the space between them.
_SPACES = re.compile(r"(?<![A-Za-z]{2})[^\S\n]+|[^\S\n]+(?![A-Za-z])")

By = Literal["word", "char"]
Sentences = Sequence[Sequence[str]]
Grams = Counter[tuple[str, ...]]


class Score(NamedTuple):
    precision: float
    recall: float
    f: float


def rouge_tokens(text: str, language: Language, by: By = "word") -> list[list[str]]:
    """The text's sentences, as lower-case tokens with no punctuation, however it was saved."""
    text = normalize("NFC", without_sentence_tags(text))
    if language == "zh":
        text = _SPACES.sub("", chinese.simplified(text))
    sentences = (_tokens(sentence, language, by) for sentence, _ in split_text(text, language))
    return [list(tokens) for tokens in sentences if tokens]


@lru_cache(maxsize=10_000)  # jieba is the slow part, and a sweep meets the same sentences again
def _tokens(sentence: str, language: Language, by: By) -> Sequence[str]:
    if by == "char":
        return [char.lower() for char in sentence if char.isalnum()]
    if language == "zh":
        return [word.lower() for word in chinese.rouge_words(sentence) if is_word(word)]
    words = re.findall(r"[^\W_]+", sentence)
    return [english.stem(word) if len(word) > 3 else word.lower() for word in words]


def _unigrams(tokens: Sequence[str]) -> Grams:
    return Counter(zip(tokens))


def _bigrams(tokens: Sequence[str]) -> Grams:
    return Counter(pairwise(tokens))


def _skip_bigrams_and_unigrams(tokens: Sequence[str]) -> Grams:
    grams = _unigrams(tokens[:-1])
    for gap in range(SKIP + 1):
        grams.update(zip(tokens, tokens[gap + 1 :], strict=False))
    return grams


_GRAMS: dict[str, Callable[[Sequence[str]], Grams]] = {
    "rouge-1": _unigrams,
    "rouge-2": _bigrams,
    "rouge-su4": _skip_bigrams_and_unigrams,
}


class Rouge:
    """Scores any number of summaries against the same references."""

    def __init__(self, references: Sequence[str], language: Language, by: By = "word") -> None:
        self.language, self.by = language, by
        self._references = [rouge_tokens(text, language, by) for text in references]
        self._grams = {
            metric: [count(list(chain(*reference))) for reference in self._references]
            for metric, count in _GRAMS.items()
        }

    def score(self, summary: str, metrics: Sequence[str] = METRICS) -> dict[str, Score]:
        sentences = rouge_tokens(summary, self.language, self.by)
        return {metric: self._score(sentences, metric) for metric in metrics}

    def _score(self, summary: Sentences, metric: str) -> Score:
        if metric in _GRAMS:
            return _by_grams(_GRAMS[metric](list(chain(*summary))), self._grams[metric])
        return _by_lcs(summary, self._references, {"rouge-w": WEIGHT, "rouge-l": 1}[metric])


def rouge(
    text: str, references: str | Sequence[str], language: Language = "zh", by: By = "word"
) -> dict[str, Score]:
    """All five metrics, by name. `by="char"` counts characters, and needs no word segmenter.

    >>> rouge("The river rose.", "The river rose fast.", "en")["rouge-2"].recall
    0.6666666666666666
    """
    references = [references] if isinstance(references, str) else references
    if not isinstance(text, str):
        raise not_a_value("text", text)
    if not (isinstance(references, Sequence) and set(map(type, references)) == {str}):
        raise not_a_value("references", references)
    for name, value, kind in ("language", language, Language), ("by", by, By):
        if value not in get_args(kind):
            raise not_a_value(name, value)
    if language == "en" and by == "word" and script_of(text) == "zh":
        raise InputError("The summary is in Chinese, but the language given is English.")
    return Rouge(references, language, by).score(text)


@once_per_cluster
def rouge_for(cluster: Cluster, by: By = "word") -> Rouge:
    if not cluster.references_in_language:
        raise InputError("ROUGE needs a reference summary in the summary's language.")
    return Rouge(cluster.references_in_language, cluster.language, by)


def _by_grams(summary: Grams, references: Sequence[Grams]) -> Score:
    hits = sum((summary & reference).total() for reference in references)
    offered = summary.total() * len(references)
    wanted = sum(reference.total() for reference in references)
    return _from_counts(hits, offered, wanted)


def _by_lcs(summary: Sentences, references: Sequence[Sentences], weight: float) -> Score:
    hits = sum(union_hits(reference, summary, weight) for reference in references)
    offered = sum(map(len, summary)) ** weight * len(references)
    wanted = sum(sum(len(s) ** weight for s in reference) ** weight for reference in references)
    return _from_counts(hits, offered, wanted, weight)


def _from_counts(hits: float, offered: float, wanted: float, weight: float = 1) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    precision, recall = (hits / offered) ** (1 / weight), (hits / wanted) ** (1 / weight)
    return Score(precision, recall, 2 * precision * recall / (precision + recall))


# The weighted longest common subsequence behind ROUGE-L and ROUGE-W (Lin 2004, sections 3 and 4).
#
# A run of k consecutive matches is worth k ** weight, so a weight of 1 gives the plain LCS. Two
# sentences often have several, and the choice changes a summary's score: ties go as in ROUGE-1.5.5.


def union_hits(reference: Sentences, summary: Sentences, weight: float) -> float:
    """The worth of the reference's tokens that are in an LCS with any sentence of the summary."""
    unspent = Counter(chain.from_iterable(summary))  # each token of the summary earns one hit
    hits = 0.0
    for sentence in reference:
        union = {place for other in summary for place in lcs(sentence, other, weight)}
        run = 0
        for place in sorted(union):
            # As in the script, a spent token does not close its run: the run joins the next one
            # in the sentence, or is lost. With a weight of 1 there are no runs to lose.
            if unspent[sentence[place]]:
                unspent[sentence[place]] -= 1
                run += 1
                if weight == 1 or place + 1 not in union:
                    hits += run**weight
                    run = 0
    return hits


def lcs(first: Sequence[str], second: Sequence[str], weight: float = 1) -> list[int]:
    """The places in `first` of a longest subsequence that it shares with `second`."""
    shared = set(first) & set(second)
    places = _squeeze(first, shared)
    rows = [first[place] for place in places]
    columns = [second[place] for place in _squeeze(second, shared)]
    table = _table(rows, columns, weight)
    found = []
    i, j = len(rows), len(columns)
    while i and j:
        if rows[i - 1] == columns[j - 1]:
            i, j = i - 1, j - 1
            found.append(places[i])
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return found[::-1]


def _squeeze(tokens: Sequence[str], shared: set[str]) -> list[int]:
    """The places that matter. One token with no match breaks a run as well as ten in a row do."""
    return [
        i for i, token in enumerate(tokens) if token in shared or (i and tokens[i - 1] in shared)
    ]


def _table(rows: Sequence[str], columns: Sequence[str], weight: float) -> list[list[float]]:
    """At [i][j], the worth of the subsequence found for rows[:i] and columns[:j]."""
    table = [[0.0] * (len(columns) + 1)]
    runs: dict[tuple[int, int], int] = {}  # the length of the run that ends at a match
    for i, token in enumerate(rows):
        above, row = table[-1], [0.0]
        for j, other in enumerate(columns):
            if token == other:
                k = runs.get((i - 1, j - 1), 0)
                runs[i, j] = k + 1
                row.append(above[j] + (k + 1) ** weight - k**weight)
            else:
                row.append(max(above[j + 1], row[j]))
        table.append(row)
    return table
