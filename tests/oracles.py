"""Independent readings of a cluster's problem. `crosssum.engine.naive` has that of the paper."""

from collections import Counter
from itertools import pairwise

from crosssum.engine.naive import Paper, bigrams, dist
from crosssum.news.story import story_of


def paper(cluster, d, eta):
    return Paper([[story_of(cluster).phrases[i] for i in own] for own in cluster.articles], d, eta)


def phrases_in(cluster, version):
    return [cluster.sentences[version[0]].phrases[p] for p in version[1]]


def size(cluster, summary, unit):
    words = [word for version in summary for p in phrases_in(cluster, version) for word in p.words]
    return {"sentences": len(summary), "words": len(words), "chars": len("".join(words))}[unit]


def objective_of(problem):
    """F from its definition, with a problem's own weights."""
    weights = dict(zip(problem.text.concepts, problem.text.weights.tolist(), strict=True))
    d, eta = problem.objective.damping(1), problem.objective.eta

    def F(summary):
        S = [phrases_in(problem.cluster, version) for version in summary]
        units = [p.words for s in S for p in s]
        if problem.method.weights != "paper":
            units = [(word,) for words in units for word in words]
        concepts = [(u, False) for u in units] + [(b, True) for s in S for b in bigrams(s)]
        jumps = sum(dist(a, b) for s in S for a, b in pairwise(s))
        return eta * jumps + sum(
            weights.get(c, 0) * d**i for c, n in Counter(concepts).items() for i in range(n)
        )

    return F


def keeps_the_rules(rules, summary):
    chosen = {sentence for sentence, _ in summary}
    kept = {(sentence, phrase) for sentence, phrases in summary for phrase in phrases}

    def has(span):
        return any((span.sentence, phrase) in kept for phrase in range(span.start, span.stop))

    return (
        set(rules.required) <= chosen <= set(rules.eligible)
        and all(rules.needs.get(sentence, sentence) in chosen for sentence in chosen)
        and all((at in kept) == keep for at, keep in rules.forced.items() if at[0] in chosen)
        and not any(has(a) and has(b) for a, b in rules.conflicts)
    )
