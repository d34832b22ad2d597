"""Run a formula that solves, and refuse its answer if rounding has spoilt it.

The right training outputs are a projection of T, on a span that neither units nor offsets
change. So we find that span with both taken out, where rounding does little harm.
"""

from collections.abc import Callable

import numpy as np
from numpy.linalg import LinAlgError, matrix_rank, norm, qr, solve, svd

from .._numerics import EPS, Array, blocks

Formula = Callable[[], Array]
OUTPUTS, WEIGHTS = 1e-6, 1e-3  # a tenth of the promise, since the check is rounded too
LEAST_RIDGE = 1e-9  # as a share of Tr ZᵀZ: the path's error is about eps over this share
SPOILT = "a large offset, extreme units or a near dependence is the likely cause"
REMEDY = "lsqref.fit centres and scales the features, and is made for such data"


def only_minimiser(formula: Formula, X_aug: Array, T: Array) -> Array:
    Q = _span(X_aug)
    _require(Q.shape[1] == X_aug.shape[1], "X̃ᵀX̃ is singular, as X̃ has dependent columns")
    W_aug = _run(formula, X_aug)
    _require_outputs(X_aug @ W_aug, Q @ (Q.T @ T), T)
    return W_aug


def shortest_minimiser(formula: Formula, X_aug: Array, T: Array) -> Array:
    W_aug, Q = _run(formula, X_aug), _span(X_aug)
    _require_outputs(X_aug @ W_aug, Q @ (Q.T @ T), T)
    _require_weights(W_aug, X_aug, X_aug.T @ Q, Q.T @ T, 0)
    return W_aug


def centred_fit(formula: Formula, X: Array, T: Array, s: Array, ridge: float = 0.0) -> Array:
    W_aug = _run(formula, np.sqrt(s.sum()) * X[s > 0])
    if not _ridge_swamps_rounding(X, s, ridge):
        X, T, s = X[s > 0], T[s > 0], s[s > 0]
        (Q, P, rows), pi, root_s = _hat(X, s, ridge), s @ T / s.sum(), np.sqrt(s)[:, None]
        C = root_s * (T - pi)
        _require_outputs(W_aug[0] + X @ W_aug[1:], pi + (Q @ (Q.T @ C) - P @ (P.T @ C)) / root_s, T)
        _require_weights(W_aug[1:], X - X[0], rows, Q.T @ C, ridge)
    return W_aug


def leverages(formula: Formula, X: Array, s: Array, ridge: float = 0.0) -> Array:
    h = _run(formula, np.sqrt(s.sum()) * X[s > 0])
    if not _ridge_swamps_rounding(X, s, ridge):
        Q, P, _ = _hat(X[s > 0], s[s > 0], ridge)
        error = (h - s / s.sum())[s > 0] - np.sum(Q**2 - P**2, axis=1)
        _require(abs(error) <= OUTPUTS * (1 - h[s > 0]) + 1e-11)  # 1 − h will be a divisor
    return h


def path(formula: Formula, X: Array, T: Array, ridges: Array, s: Array) -> Array:
    """Nothing corrects the rounding of a Gram matrix here, so the ridge must swamp it."""
    _require(s.max() < (1 - 1e-10) * s.sum(), "one row has all the weight", "give more rows")
    x_bar = s @ X / s.sum()
    squares = np.concatenate([norm(X[part] - x_bar, axis=1) ** 2 for part in blocks(*X.shape)])
    uneven = max(1, np.sqrt(s.max() / s[s > 0].min()) / 100)  # errors show larger at light rows
    least = LEAST_RIDGE * uneven * max(s @ squares, s.max() * squares.max())
    cause = f"a ridge up to {least:.1e} is lost in the rounding of the Gram matrix"
    _require(ridges > least, cause, "use larger ones, or standardise X")
    L = formula()
    _require(np.isfinite(L))
    return L


def _span(X: Array) -> Array:
    """An orthonormal basis for the columns of X, without what rounding could have made."""
    is_bias = (X == X[0]).all(axis=0) & (X[0] != 0)
    Z = X - np.median(X, axis=0) * ~is_bias * is_bias.any()
    _require(np.isfinite(Z))
    spread = abs(Z).max(axis=0)
    spread[spread == 0] = np.inf
    U, sigma, Vt = svd(Z / spread, full_matrices=False)
    stored = np.sqrt(len(X)) * norm(Vt * abs(X).max(axis=0) / spread, axis=1)
    real = sigma > EPS * (stored + 4 * np.sqrt(max(X.shape)) * sigma[:1])
    if real.sum() < min(X.shape):  # scaling a row changes no rank, unless a huge row hid the others
        tame = X / np.nanmedian(np.where(X, abs(X), np.where(X.any(axis=0), np.nan, 1)), axis=0)
        tame /= np.maximum(abs(tame).max(axis=1, keepdims=True), 1)
        _require(np.isfinite(tame).all() and matrix_rank(tame, 1e-9) <= real.sum())
    return U[:, real]


def _hat(X: Array, s: Array, ridge: float) -> tuple[Array, Array, Array]:
    """Q and P, where QQᵀ − PPᵀ is the hat matrix of the weighted Z; and the span of Z's rows."""
    Q, Z, root_s = _span(np.insert(X, 0, 1, axis=1)), X - X[s.argmax()], np.sqrt(s)[:, None]
    Q = svd(root_s * (Q - s @ Q / s.sum()), full_matrices=False)[0][:, : Q.shape[1] - 1]
    rows = (root_s * (Z - s @ Z / s.sum())).T @ Q
    return Q, Q @ _qr_with_ridge(rows, ridge)[0][len(rows) :], rows


def _qr_with_ridge(rows: Array, ridge: float) -> tuple[Array, Array]:
    """The QR factors of [rows; √λ I]. The longest rows go first, or they would swamp the others."""
    A = np.vstack([rows, np.sqrt(ridge) * np.eye(rows.shape[1])])
    order = np.argsort(-norm(A, axis=1))
    V, R = qr(A[order])
    return V[np.argsort(order)], R


def _ridge_swamps_rounding(X: Array, s: Array, ridge: float) -> bool:
    """Moving the weighted rows by δ moves their hat matrix by at most δ/√λ."""
    return ridge * s[s > 0].min() / s.max() > LEAST_RIDGE * norm(np.sqrt(s)[:, None] * X) ** 2


def _run(formula: Formula, X: Array) -> Array:
    _require(np.isfinite(norm(X)))  # LAPACK can loop for ever on an overflow
    try:
        return formula()
    except LinAlgError:
        _require(False)
        raise


def _require_outputs(Y: Array, projection: Array, T: Array) -> None:
    """Row by row, since the caller may have weighted the rows."""
    size = np.maximum(abs(T), abs(projection)).max(axis=1, keepdims=True, initial=0)
    _require(abs(Y - projection) <= OUTPUTS * (size + OUTPUTS * size.max()))


def _require_weights(W: Array, X: Array, rows: Array, C: Array, ridge: float) -> None:
    """Right outputs can hide wrong weights. In the axes Q, X is `rows`.T and T is C."""
    V, R = _qr_with_ridge(rows, ridge)
    error = abs(W - V[: len(W)] @ solve(R.T, C))
    matters = error * norm(X, axis=0)[:, None] > 1e-9  # at any row, however light
    _require(error[matters] <= WEIGHTS * abs(W).max(initial=0))


def _require(right: Array | np.bool_ | bool, cause: str = SPOILT, remedy: str = REMEDY) -> None:
    if not np.all(right):
        raise LinAlgError(f"the formula's answer failed its check: {cause}; {remedy}")
