"""Both papers over plain data, on numpy and scipy alone. docs/engine.md describes these names.

Yao, Wan and Xiao (2015) choose the phrases. Read, in this order:

    naive          the objective and both algorithms, as printed, with marked repairs
    objective      F                          text, problem   what it is worked out on
    greedy         Algorithm 1                partial         its S and its U
    compression    Algorithm 2                ilp             the exact optimum
    local_search   our addition

Ma and Nakagawa (2013) choose the length:

    beta_process   the model, and its search  naive_length    the same, by brute force
    variational    the paper's own inference  topics          its HDP topics, by gensim
    rate_distortion   its measure
"""

from crosssum.engine.beta_process import from_counts
from crosssum.engine.beta_process import search as choose_sentences
from crosssum.engine.compression import Grow, grow
from crosssum.engine.example import example
from crosssum.engine.greedy import greedy
from crosssum.engine.ilp import ilp
from crosssum.engine.rate_distortion import rate_distortion
from crosssum.engine.topics import from_topics
from crosssum.engine.variational import infer

__all__ = [
    "Grow",
    "choose_sentences",
    "example",
    "from_counts",
    "from_topics",
    "greedy",
    "grow",
    "ilp",
    "infer",
    "rate_distortion",
]
