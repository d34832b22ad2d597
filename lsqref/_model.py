"""`fit`, and the model that it returns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._checks.arrays import as_matrix, as_ridge, as_weights, column_names, require_finite
from ._checks.labels import as_labels
from ._decide import outputs, winners
from ._numerics import Array, blocks
from ._solver import slopes
from ._solver.step1_sum import summarise

FAR = 1e9  # the targets are 0 and 1, so a larger output is no use of the fit, but a mistake


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted classifier, as `fit` returns it. It is immutable."""

    classes: Array
    """The K distinct labels, sorted."""
    weights: Array
    """W̃, of shape (D + 1, K), with the bias row first and a column for each class."""
    rank: int | None
    """The rank of X̃, which is D + 1 unless columns are dependent. With a ridge it is None."""
    _origin: Array  # a point near the mean
    _W_origin: Array  # W̃ for x measured from there
    _columns: list[Any] | None

    def __post_init__(self) -> None:
        self.classes.flags.writeable = self.weights.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, tuple(vars(self).values())  # so that a copy is read-only too

    def __repr__(self) -> str:
        return f"Model(features={len(self._origin)}, classes={len(self.classes)}, rank={self.rank})"

    def outputs(self, X: ArrayLike) -> Array:
        """y(x) for each row of X, shape (N, K). Rows sum to one, but are not probabilities.

        Like `predict`, it refuses a row with an output above about 1e9.
        """
        X = self._checked(X)
        Y = np.empty((len(X), len(self.classes)))
        with np.errstate(all="ignore"):
            for part in blocks(len(X), max(self.weights.shape)):
                Y[part] = outputs(self._W_origin, np.asarray(X[part], float) - self._origin)
                self._require_near(Y[part].max(), X, part)
        return Y

    def predict(self, X: ArrayLike) -> Array:
        """The label with the largest output for each row of X, shape (N,).

        Outputs within rounding of each other are tied, and the lowest class wins a tie.
        """
        X = self._checked(X)
        labels = np.empty(len(X), self.classes.dtype)
        with np.errstate(all="ignore"):
            for part, k, top in winners(self._W_origin, self._origin, X):
                self._require_near(top, X, part)
                self.classes.take(k, out=labels[part], mode="clip")  # this mode does not buffer
        return labels

    def _require_near(self, top: float, X: Array, part: slice) -> None:
        if not top <= FAR:
            require_finite(X)
            Z, w = X[part] - self._origin, abs(self.weights[1:]).max(axis=1)
            n = outputs(self._W_origin, Z).max(axis=1).argmax()
            d = np.argmax(abs(Z[n]) * w)
            raise ValueError(
                f"X has {X[part][n, d]:.3g} in row {part.start + n}, column {d}, whose weight is "
                f"{w[d]:.0e}, so an output passes {FAR:.0e}. If the training rows held only "
                "rounding there, drop that column or use a ridge; otherwise check this row"
            )

    def _checked(self, X: Any) -> Array:
        columns, X = column_names(X), as_matrix(X)
        if X.shape[1] != len(self._origin):
            raise ValueError(f"X has {X.shape[1]} features but the fit had {len(self._origin)}")
        if columns and self._columns and columns != self._columns:
            raise ValueError(f"X has columns {columns}, but the fit had {self._columns}")
        return X


def fit(
    X: ArrayLike, labels: ArrayLike, *, sample_weight: ArrayLike | None = None, ridge: float = 0.0
) -> Model:
    """Fit one linear discriminant per class to 1-of-K targets, by least squares.

    Minimises ½ Σₙ sₙ ‖y(xₙ) − tₙ‖² + ½ λ ‖W‖², where W leaves out the bias row. Among
    several minimisers it returns the one of least ‖W‖, whose outputs always sum to one.
    If float64 cannot hold that answer to three digits, it raises `numpy.linalg.LinAlgError`.

    Parameters
    ----------
    X : shape (N, D)
        Finite real numbers, with no column of ones: `fit` adds the bias.
    labels : shape (N,)
        Strings, bools or whole numbers.
    sample_weight : shape (N,), optional
        The weights sₙ ≥ 0. Weight 2 is two copies of the row; weight 0 is no row.
    ridge : float
        The penalty λ ≥ 0, in the units of X.
    """
    columns, X, ridge = column_names(X), as_matrix(X), as_ridge(ridge)
    if not len(X):
        raise ValueError("X has no rows")
    classes, indices = as_labels(labels, len(X))
    root_s = np.ones(1) if sample_weight is None else np.sqrt(as_weights(sample_weight, len(X)))

    with np.errstate(all="ignore"):  # overflow is looked for, not warned of
        sums = summarise(X, indices, len(classes), root_s, ridge)
        _require_range(sums.scale, X)
        W, rank = slopes(sums, ridge)
        origin, y_origin = sums.rows.shift, sums.pi - sums.rest * sums.rows.unit @ W
        W_aug = np.vstack([y_origin - origin @ W, W])
        _require_range(W_aug, X)
    present = sums.pi > 0  # a class without weight is no class
    W_origin = np.vstack([y_origin, W])[:, present]
    known_rank = None if ridge else rank + 1
    return Model(classes[present], W_aug[:, present], known_rank, origin, W_origin, columns)


def _require_range(result: ArrayLike, X: Array) -> None:
    """NaN and inf in X reach every result, which is a cheaper place to look for them."""
    if not np.isfinite(result).all():
        require_finite(X)
        raise ValueError("X is too near the limits of float64 for its weights; rescale it")
