"""The slopes W that minimise ½‖ZW − T‖² + ½λ‖W‖², with the least ‖W‖ if there is a choice.

The site's page "How `fit` works" derives each step.
"""

import numpy as np
from numpy.linalg import norm

from .._numerics import PROMISE, Array
from .step1_sum import Sums, summarise
from .step2_gram import by_gram
from .step3_reduce import reduce
from .step4_dependences import dependences
from .step4_wild_row import refuse_wild_row
from .step5_span import in_span
from .step6_polish import polish

UNEVEN = 0.1  # a lighter √s than this can hide more than a digit of a row


def slopes(sums: Sums, ridge: float) -> tuple[Array, int]:
    """W in the caller's units, from the sums of step 1. Without a ridge, also the rank of Z."""
    root_ridge = np.sqrt(ridge) / sums.rows.heaviest
    if (W := by_gram(sums, root_ridge)) is not None:  # step 2
        return W, min(int(np.count_nonzero(sums.scale)), len(sums.rows.X) - 1)
    A, C = reduce(sums)  # step 3
    M = row_space(sums, A, root_ridge)  # step 4
    W, H = in_span(A * sums.scale, C, M, root_ridge)  # step 5
    gain = norm(sums.scale[:, None] * H, axis=1)  # how each column's noise is magnified
    if (sums.noise * gain > PROMISE * sums.lightest**2).any():
        W = polish(W, H, gain, sums, root_ridge)  # step 6
    return W, len(M)


def row_space(sums: Sums, A: Array, root_ridge: float) -> Array:
    """Step 4. Weights change no dependence, but heavy rows can make light ones look like noise."""
    if sums.lightest < UNEVEN:
        X, indices, K, root_s, *_ = sums.rows
        sums = summarise(X, indices, K, np.sign(root_s))
        A, _ = reduce(sums)
    M = dependences(A, sums.noise, sums.scale)
    if len(M) < np.count_nonzero(sums.scale):
        refuse_wild_row(sums, M, root_ridge)
    return M
