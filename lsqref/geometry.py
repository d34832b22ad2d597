"""The decision regions of a linear classifier in the plane, as exact polygons."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from ._checks.arrays import as_finite
from ._model import Model
from ._numerics import Array, tie_margin


def decision_regions(
    W_aug: Model | ArrayLike, xlim: tuple[float, float], ylim: tuple[float, float]
) -> list[Array]:
    """For each class, the corners in order of the part of a box that it wins.

    `W_aug` is a fitted model, or weights of shape (3, K). As in `predict`, outputs within
    rounding of each other are tied, and the lowest index wins. Under a large offset, pass
    the model: it keeps digits that its weights lose. A class that wins nowhere in the box
    gets no corners.
    """
    origin, W_aug = _about_origin(W_aug)
    (left, right), (bottom, top) = xlim, ylim
    box = as_finite([(left, bottom), (right, bottom), (right, top), (left, top)], "the box")
    margin = tie_margin(W_aug, box - origin).max()
    regions = [box] * W_aug.shape[1]
    for j, k in combinations(range(len(regions)), 2):
        w, slack = W_aug[:, k] - W_aug[:, j], 0.0
        # k must lead j by the margin. Where that would move no border visibly, keep the border
        # exact, and let it pass through corners within rounding of it, so as to cut no slivers.
        if margin > 1e-9 * np.ptp((box - origin) @ w[1:]):
            w[0] -= margin
        else:
            slack = margin + np.spacing(abs(box).max(axis=0)) @ abs(w[1:])
        leads = (w[0] + (regions[i] - origin) @ w[1:] for i in (j, k))
        lead_j, lead_k = (lead * (abs(lead) > slack) for lead in leads)
        regions[j] = _clip(regions[j], -lead_j)
        regions[k] = _clip(regions[k], lead_k) if lead_k.any() else box[:0]
    return [corners if len(corners) > 2 else box[:0] for corners in regions]


def _about_origin(W_aug: Model | ArrayLike) -> tuple[Array, Array]:
    """The point from which `predict` measures x, and the weights for x so measured."""
    origin = np.zeros(2)
    if isinstance(W_aug, Model):
        origin, W_aug = W_aug._origin, W_aug._W_origin
    W_aug = as_finite(W_aug, "W_aug")
    if len(W_aug) != 3:
        raise ValueError(f"regions need two features, but the weights are for {len(W_aug) - 1}")
    return origin, W_aug


def _clip(corners: Array, lead: Array) -> Array:
    """The part of a convex polygon where an affine function, given at the corners, is ≥ 0."""
    kept = []
    for i in range(len(corners)):
        if min(lead[i - 1], lead[i]) < 0 < max(lead[i - 1], lead[i]):
            near, far = sorted((i - 1, i), key=lambda n: abs(lead[n]))  # for the fewest lost digits
            step = lead[near] / (lead[near] - lead[far])
            kept.append(corners[near] + step * (corners[far] - corners[near]))
        if lead[i] >= 0:
            kept.append(corners[i])
    return np.reshape(kept, (-1, 2))
