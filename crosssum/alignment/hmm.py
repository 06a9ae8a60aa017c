"""The forward-backward pass of the HMM alignment model (Vogel, Ney and Tillmann 1996).

Each target word is emitted by one source word, or by none, in which case the position stays where
it was (Och and Ney 2003). Unlike theirs, our jump probabilities are fixed: a cluster is too small
to learn them.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

JUMP_DECAY = 1.3


def jump_weights(width: int) -> Floats:
    """How likely each move is, up to a factor: row 0 from the start, row i + 1 from word i."""
    detour = np.arange(width) - np.arange(width + 1)[:, None]  # 0 for a step to the next word
    return (1.0 + np.abs(detour)) ** -JUMP_DECAY


def posteriors(emit: Floats, unlinked: Floats) -> Floats:
    """P(source word i emitted target word j), indexed [sentence, j, i] like `emit`.

    `unlinked[sentence, j]` weighs j's coming from no word. Padding has 0 in `emit`, and a positive
    number in `unlinked`; each source sentence needs one word that can emit.
    """
    sentences, length, width = emit.shape
    jumps = jump_weights(width)
    totals = emit.any(axis=1) @ jumps.T  # so that no probability leaks into the padding

    linked = np.empty_like(emit)
    scale = np.empty((sentences, length, 1))
    forward = np.zeros((sentences, width + 1))
    forward[:, 0] = 1
    for j in range(length):
        linked[:, j] = (forward / totals) @ jumps * emit[:, j]
        forward *= unlinked[:, j, None]
        forward[:, 1:] += linked[:, j]
        scale[:, j] = forward.sum(axis=1, keepdims=True)
        forward /= scale[:, j]

    backward = np.ones((sentences, width + 1))
    for j in reversed(range(length)):
        backward /= scale[:, j]
        linked[:, j] *= backward[:, 1:]
        moved = (backward[:, 1:] * emit[:, j]) @ jumps.T / totals
        backward = moved + backward * unlinked[:, j, None]
    return linked
