"""Refuse a dependence that is there only because one huge row makes the others look like noise."""

import numpy as np

from .._numerics import Array
from .step1_sum import Sums, sample, summarise
from .step3_reduce import reduce
from .step4_dependences import dependences

WILD = 1e6  # a column this much longer than its typical entry has lost half its digits
SWAMPED = 1e-10  # noise this far below √λ moves neither the outputs nor the slopes


def refuse_wild_row(sums: Sums, M: Array, root_ridge: float) -> None:
    """Scaling a row changes no true dependence. So shrink the huge rows, and look again."""
    X, indices, K, root_s, *_ = sums.rows
    counted = np.broadcast_to(root_s, len(X)) > 0
    some, excess = abs(sample(X, root_s)), np.ones(len(X))
    suspect = sums.scale > WILD * some.min(axis=0, where=some > 0, initial=1)
    for j in np.flatnonzero(suspect & (sums.noise * sums.scale > SWAMPED * root_ridge)):
        sizes = abs(X[:, j].astype(float))
        if SWAMPED * root_ridge < (size := typical(sizes[counted])) < sums.scale[j] / WILD:
            excess = np.maximum(excess, sizes / size)
    if excess.max() == 1:
        return
    tame = summarise(X, indices, K, root_s / np.minimum(excess, 1e300))
    A, _ = reduce(tame)
    needs = len(M) - np.argmax(M[::-1] != 0, axis=0)  # how many of the first pivots
    for r in np.flatnonzero(np.bincount(needs) > 1):
        # What is new among these columns must stand well clear of the noise.
        if len(dependences(A, 8 * tame.noise, tame.scale * (needs <= r))) > r:
            raise np.linalg.LinAlgError(
                f"X has entries in row {np.argmax(root_s * excess)} so large that "
                "float64 loses the other rows beside them; "
                "if they are a code for missing, drop or fill that row"
            )


def typical(sizes: Array) -> float:
    """The size of a column's ordinary entries, or inf if they tail off like probabilities."""
    sizes = np.sort(sizes[sizes > 0])
    median = sizes[len(sizes) // 2]
    # A code can fill most rows. Entries this far below it are not the rounding of a zero.
    below = sizes[sizes < median * (1e-10 if median > WILD else 1e-20)]
    size = below[len(below) // 2] if below.size else median
    near, not_huge = (size / 1e3 < sizes) & (sizes < size * 1e3), sizes < size * 1e20
    return size if sizes[-1] > 1 or near.sum() > max(3, not_huge.sum() / 2) else np.inf
