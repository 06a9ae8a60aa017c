"""How often is a setting recommended? python -m benchmarks.advice CORPUS.

The corpus gives the noise: each setting's ROUGE-2 on each cluster, less the defaults', with the
setting's mean taken out. A simulated corpus draws 15 of those clusters with replacement, and flips
each one's sign at random. The planted gain is added to one setting, or to all with a low d.
"""

import numpy as np
import pandas as pd

import crosssum
from benchmarks.corpus import BUDGETS, read_arguments
from crosssum.lab import tables, trials, tuning
from crosssum.lab.advice import holds_up
from crosssum.settings import Settings

RUNS, CLUSTERS, GAIN = 2000, 15, 0.01


def main() -> None:
    folders, language = read_arguments(__doc__)
    corpus = {folder.name: crosssum.load(folder, language) for folder in folders}
    start, *others = points = tuning.spread(Settings(budget=BUDGETS[language]))
    outcomes = trials.run_trials(corpus, points, ["rouge-2"])
    scores = tables.finished(
        (t for t in outcomes if isinstance(t, trials.Trial)), points, "rouge-2"
    )
    gains = scores[others].sub(scores[start], axis=0)
    noise, random = (gains - gains.mean()).to_numpy(), np.random.default_rng(0)
    print(f"A difference has a standard deviation of {noise.std():.4f} between clusters.")
    for name, planted in {
        "no setting": np.zeros(len(others)),
        "one setting": np.arange(len(others)) == 0,
        "every setting with d < 0.33": np.array([point.d < 0.33 for point in others]),
    }.items():
        recommended = found = 0
        for _ in range(RUNS):
            drawn = random.choice(noise, CLUSTERS) * random.choice([-1, 1], (CLUSTERS, 1))
            if better := holds_up(pd.DataFrame(drawn + GAIN * planted, columns=others)):
                recommended += 1
                found += bool(planted[others.index(better)])
        print(
            f"{GAIN} on {name}: advice in {recommended / RUNS:.1%}, rightly in {found / RUNS:.1%}"
        )


if __name__ == "__main__":
    main()
