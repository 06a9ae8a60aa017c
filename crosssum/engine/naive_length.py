"""The length's search, with J computed directly from its formula in `beta_process`.

It tries every sentence with every set of documents. The tests hold each step of the engine to it.
Here the one document is the first of two sentences, so r = 1 and d = 1 + 1/ρ. Using that sentence
raises J from −K/2 by K/(2d) − ½ ln(ρd) + ln(a/b) = 5 − ½ ln 6 + 0:

>>> model = Model(sentences=np.eye(2), documents=np.eye(2)[:1], K=12, rho=5, gamma=1, alpha=1)
>>> round(model.J({}), 3), round(model.J({0: (0,)}), 3), model.best_step({})
(-6.0, -1.896, {0: (0,)})
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import betaln

from crosssum.engine.arrays import Floats

Z = dict[int, tuple[int, ...]]  # for each sentence in use, the documents that use it


class Model(NamedTuple):
    sentences: Floats  # unit vectors, one a row
    documents: Floats
    K: float
    rho: float
    gamma: float
    alpha: float

    def J(self, z: Z) -> float:
        M, N = len(self.documents), len(self.sentences)
        a, b = self.alpha * self.gamma / N, self.alpha * (1 - self.gamma / N)  # equation 1
        total = sum(betaln(a + n, b + M - n) - betaln(a, b + M) for n in map(len, z.values()))
        for i, x in enumerate(self.documents):
            S = self.sentences[[j for j in z if i in z[j]]].T
            A = np.eye(len(x)) + self.rho * S @ S.T  # K times the covariance of x
            total -= self.K / 2 * x @ np.linalg.inv(A) @ x + np.log(np.linalg.det(A)) / 2
        return float(total)

    def best_step(self, z: Z) -> Z:
        everyone = range(len(self.documents))
        groups = [group for n in everyone for group in combinations(everyone, n + 1)]
        unused = (j for j in range(len(self.sentences)) if j not in z)
        return max((z | {j: group} for j in unused for group in groups), key=self.J)
