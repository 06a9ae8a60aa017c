"""How steady is the chosen length? python -m benchmarks.lengths CORPUS --language en.

Lengths are in words of the source. "Raw" is what the model chose, before the bounds. The second
part sets the search beside the paper's variational inference. `benchmarks.papers` has the paper's tables.
"""

from dataclasses import replace
from itertools import pairwise
from statistics import mean, median

import crosssum
from benchmarks.corpus import read_arguments
from crosssum.cluster import Cluster
from crosssum.engine.beta_process import search
from crosssum.engine.variational import MOST_SWEEPS, infer
from crosssum.errors import InputError
from crosssum.news.length import source_words, topic_data, word_data

GAMMAS = (0.1, 0.3, 1, 3, 10, 20)


def largest_change(cluster: Cluster) -> float:
    """When any one article is left out."""
    own, usual = cluster.documents, crosssum.choose_length(cluster).words
    fewer = (replace(cluster, documents=own[:n] + own[n + 1 :]) for n in range(len(own)))
    return max(abs(crosssum.choose_length(other).words / usual - 1) for other in fewer)


def print_steadiness(clusters: list[Cluster]) -> None:
    words = [crosssum.choose_length(cluster).words for cluster in clusters]
    print(f"Lengths run from {min(words)} to {max(words)} words")
    change = median(map(largest_change, clusters))
    print(f"Leaving out one article changes it by at most {change:.0%} (the median over clusters)")
    along = ([crosssum.choose_length(c, gamma).words for gamma in GAMMAS] for c in clusters)
    steps = [after > before for own in along for before, after in pairwise(own)]
    print(f"{mean(steps):.0%} of the steps through γ = {GAMMAS} lengthen it")


def print_inference(clusters: list[Cluster]) -> None:
    for name, represent in ("Word counts", word_data), ("Topics", topic_data):
        runs = []
        for cluster in clusters:
            try:
                fit = search(data := represent(cluster), 1, 1)
                runs.append((cluster, data, fit, infer(data, 1, 1, fit), infer(data, 1, 1, None)))
            except InputError as error:
                print(f"Skipped a cluster: {error}")
        if not runs:
            continue
        fitted, inputs, fits, warm, cold = zip(*runs, strict=True)
        print(f"\n{name}, {len(runs)} clusters, mean K = {mean(d.dimension for d in inputs):.0f}")
        for method, results in ("search", fits), ("warm", warm), ("cold", cold):
            pairs = zip(fitted, results, strict=True)
            words = [sum(source_words(c)[j] for j in result.users) for c, result in pairs]
            line = f"{method:7}{mean(words):4.0f} raw words ({min(words)} to {max(words)})"
            if method != "search":
                same = sum(set(r.users) == set(f.users) for r, f in zip(results, fits, strict=True))
                line += (
                    f"  empty in {words.count(0)}  the search's sentences in {same}"
                    f"  ELBO {mean(r.elbo[-1] for r in results):.1f}"
                    f"  all {MOST_SWEEPS} sweeps in {sum(len(r.elbo) == MOST_SWEEPS for r in results)}"
                )
            print(line)
        wins = sum(w.elbo[-1] > c.elbo[-1] for w, c in zip(warm, cold, strict=True))
        print(f"The warm start ends at the higher ELBO in {wins}.")


def main() -> None:
    folders, language = read_arguments(__doc__)
    clusters = [crosssum.load(folder, language) for folder in folders]
    if any(len(cluster.articles) < 2 for cluster in clusters):
        raise SystemExit("Every cluster needs at least two articles.")
    print_steadiness(clusters)
    print_inference(clusters)


if __name__ == "__main__":
    main()
