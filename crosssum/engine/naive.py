"""Yao et al. (2015) as printed, with no thought for speed. The tests hold the engine to it.

It shares no code with the rest. A sentence is a list of phrases, a compression s is
(sentence, the phrases that it keeps), and a summary S is a list of those. What the paper leaves
open is filled in as docs/methods.md says, and is marked "repair".

Of "dam broke", "dam broke today" and "dam held", the first two fill a budget of five words:

>>> words = [["dam", "broke"], ["dam", "broke", "today"], ["dam", "held"]]
>>> articles = [[[Phrase((w,), n, n, 1) for n, w in enumerate(own)]] for own in words]
>>> paper = Paper(articles, d=0.5, eta=0)
>>> S = paper.algorithm_1(B=5, C=lambda S: sum(len(kept) for _, kept in S), r=1, threshold=None)
>>> S, paper.F(S)
([(0, (0, 1)), (1, (0, 1, 2))], 12.5)
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from crosssum.engine.text import Phrase

Compression = tuple[int, tuple[int, ...]]
Article = Sequence[Sequence[Phrase]]
Words = tuple[str, ...]
TIE = 1e-9  # sums of thirds differ in their last digits


def dist(a: Phrase, b: Phrase) -> int:
    return min(abs(b.start - 1 - a.end), 6)  # repair: δ


def bigrams(phrases: Sequence[Phrase]) -> list[Words]:
    return list(pairwise(word for phrase in phrases for word in phrase.words))


class Paper:
    def __init__(self, articles: Sequence[Article], d: float, eta: float) -> None:
        self.sentences, self.d, self.eta = [s for article in articles for s in article], d, eta
        self.df: Counter[Words] = Counter()  # document frequency, of words and of bigrams
        for article in articles:
            words = {(word,) for sentence in article for p in sentence for word in p.words}
            self.df.update([*words, *{pair for sentence in article for pair in bigrams(sentence)}])

    def phrases(self, s: Compression) -> list[Phrase]:
        return [self.sentences[s[0]][p] for p in s[1]]

    def g(self, words: Words) -> float:
        return fmean(self.df[word,] for word in words)  # repair: the mean of its words'

    def F(self, S: Sequence[Compression]) -> float:
        """Section 3.1: phrases, bigrams and distortion. Repair: bigrams are damped too."""
        kept = list(map(self.phrases, S))
        return (
            self._damped(self.g, (p.words for s in kept for p in s))
            + self._damped(self.df.__getitem__, (b for s in kept for b in bigrams(s)))
            + self.eta * sum(dist(a, b) for s in kept for a, b in pairwise(s))
        )

    def _damped(self, weight: Callable[[Words], float], found: Iterable[Words]) -> float:
        return sum(
            weight(c) * self.d**i for c, count in Counter(found).items() for i in range(count)
        )

    def algorithm_1(
        self,
        B: float,
        C: Callable[[Sequence[Compression]], float],
        r: float,
        threshold: float | None,
    ) -> list[Compression]:
        """With no threshold, sentences stay whole."""

        def U(S: list[Compression]) -> list[Compression]:
            """Repair: one compression of each unused sentence. Lines 6 and 10: only what fits."""
            unused = (n for n in range(len(self.sentences)) if n not in dict(S))
            offered = (self.algorithm_2(n, S, threshold) for n in unused)
            return [s for s in offered if s[1] and C([*S, s]) <= B]

        S: list[Compression] = []  # lines 1 and 2
        single_best = max(U([]), key=lambda s: round(self.F([s]), 9))  # line 3
        while U(S):  # line 4
            ratio = {s: (self.F([*S, s]) - self.F(S)) / C([s]) ** r for s in U(S)}
            s = max(ratio, key=lambda s: round(ratio[s], 9))  # line 5
            if S and self.F([*S, s]) <= self.F(S) + TIE:  # repair
                break
            S.append(s)  # lines 7 and 8
        return max(S, [single_best], key=lambda summary: round(self.F(summary), 9))  # line 12

    def algorithm_2(self, n: int, S: list[Compression], threshold: float | None) -> Compression:
        """Line 1: GET_MAX_DENSITY_COMPRESSION. Its ratio is left to line 5 of Algorithm 1."""
        phrases = self.sentences[n]
        if threshold is None:
            return n, tuple(range(len(phrases)))
        # Repair: as printed, every score is 0 while S is empty. So it is the gain in F.
        score = [self.F([*S, (n, (p,))]) - self.F(S) for p in range(len(phrases))]
        cost = [phrase.length for phrase in phrases]

        def bg(a: Phrase, b: Phrase) -> float:
            pair = a.words[-1], b.words[0]
            return self.df[pair] * self.d ** sum(bigrams(self.phrases(s)).count(pair) for s in S)

        Q, kept = deque[int](), set[int]()  # line 2
        for p in range(len(phrases)):  # line 3
            if score[p] / cost[p] > threshold + TIE:  # line 4
                kept.add(p)  # line 5
                Q.append(p)  # line 6
        while Q:  # line 9
            p = Q.popleft()  # line 10
            for new in p - 1, p + 1:  # line 11: ppv, and then pnx
                if 0 <= new < len(phrases) and new not in kept:  # repair: or it would loop
                    a, b = phrases[min(new, p)], phrases[max(new, p)]
                    gain = score[new] + bg(a, b) + self.eta * dist(a, b)
                    if gain / (cost[new] + cost[p]) > threshold + TIE:  # lines 12 and 15
                        Q.append(new)  # lines 13 and 16
                        kept.add(new)
        return n, tuple(sorted(kept))  # line 19
