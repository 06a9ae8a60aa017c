"""The weighted longest common subsequence behind ROUGE-L and ROUGE-W (Lin 2004, sections 3 and 4).

A run of k consecutive matches is worth k ** weight, so a weight of 1 gives the plain LCS. Two
sentences often have several, and the choice changes a summary's score: ties go as in ROUGE-1.5.5.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

Sentences = Sequence[Sequence[str]]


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
