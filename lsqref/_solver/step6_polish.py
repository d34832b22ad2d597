"""Step 6: one step of Newton's method, with a gradient that has more digits than usual."""

import numpy as np
from numpy.linalg import LinAlgError

from .._numerics import EPS, Array
from .step1_sum import Rows, Sums, power_of_two, targets

WORST = 1e-3  # an output that may be further off than this is no answer


def polish(W: Array, H: Array, gain: Array, sums: Sums, root_ridge: float) -> Array:
    """W − HHᵀ∇, since HHᵀ inverts the Hessian in the span of the rows."""
    unit, counted = power_of_two(sums.scale), np.sign(sums.rows.root_s)
    rows = sums.rows._replace(root_s=counted, unit=unit)  # √s would round them
    gradient = _gradient(W, rows, sums)
    step = H @ (H.T * unit @ gradient + (root_ridge * H.T) @ (root_ridge * W))

    # What remains: the rounding of W, and a share eps·κ of the step.
    kappa = gain.max()
    size, moved = abs(unit[:, None] * W), unit[:, None] * step * kappa
    doubts = [(abs(Z) @ size + abs(Z @ moved)).max() for Z, _, _ in rows.read()]
    if not EPS * np.max(doubts) < WORST:
        raise LinAlgError(_too_dependent(gain, sums))
    return W - step


def _too_dependent(gain: Array, sums: Sums) -> str:
    """With a ridge λ no gain exceeds scale/√λ, so we can name one that works."""
    kappa, worst = gain.max(), np.flatnonzero(gain > gain.max() / 10).tolist()
    longest = sums.scale.max(where=gain > min(1e6, kappa / 10), initial=0)
    power = np.ceil(2 * np.log10(1e-5 * longest * sums.rows.heaviest / sums.lightest))
    which = f"columns {worst}" if len(worst) < 6 else f"{len(worst)} columns"
    return (
        f"use ridge=1e{power:.0f} or more: X has {which} so nearly dependent "
        f"(κ = {kappa:.0e}) that float64 cannot hold the outputs to three digits"
    )


def _gradient(W: Array, rows: Rows, sums: Sums) -> Array:
    """Zᵀ(s∘R), in the unit of `rows`. Near the minimum its terms cancel."""
    rest, W = sums.rest * sums.rows.unit / rows.unit, rows.unit[:, None] * W
    W_aug = np.vstack([sums.pi - rest @ W, W])
    total = np.zeros(W_aug.shape)
    s = np.broadcast_to(sums.rows.root_s**2, len(rows.X))  # of the rows still to come
    for Z, indices, _ in rows.read():
        Z_aug = np.insert(Z, 0, 1, axis=1)
        R = product(Z_aug, W_aug) - targets(indices, rows.K)
        total += product(Z_aug.T, s[: len(Z), None] * R)
        s = s[len(Z) :]
    return total[1:] - np.outer(rest, total[0])


def product(A: Array, B: Array) -> Array:
    """AB with five more digits: the product of the leading parts has no rounding at all."""
    A_high, B_high = _leading(A.T).T, _leading(B)
    return A_high @ B_high + ((A - A_high) @ B_high + A @ (B - B_high))


def _leading(B: Array) -> Array:
    """Each column, rounded to 18 bits of its largest entry: 2¹⁷ products of those add exactly."""
    step = power_of_two(abs(B).max(axis=0)) / 2**18
    return np.round(B / step) * step
