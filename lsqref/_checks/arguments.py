"""The arguments of the equations, made ready, or refused where numpy would give a wrong number."""

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from .._numerics import Array
from .arrays import as_finite, as_matrix, as_numbers, as_ridge, as_weights

Arguments = dict[str, Any]
CUTOFF = 1e-10  # a divisor this near zero leaves a quotient five digits


def indices(indices: Any, K: int) -> Arguments:
    k = np.asarray(indices)
    if k.ndim != 1 or k.size and (k.dtype.kind not in "biu" or k.min() < 0 or k.max() >= K):
        raise ValueError(
            f"indices must be a 1-D array of integers from 0 to {K - 1}; "
            "np.unique(labels, return_inverse=True)[1] makes one"
        )
    return {"indices": k, "K": K}


def matrices(**given: Any) -> Arguments:
    return {name: as_finite(a, name) for name, a in given.items()}


def numbers(**given: Any) -> Arguments:
    """Each in float64, since small integers wrap around. Arrays of exact fractions stay exact."""
    arrays = {name: as_numbers(a, name) for name, a in given.items()}
    if any(isinstance(a, np.ndarray) and a.dtype == object for a in given.values()):
        return {name: np.asarray(a) for name, a in given.items()}
    return {name: a.astype(float, copy=False) for name, a in arrays.items()}


def outputs(Y: Any) -> Arguments:
    """Outputs that can be compared; argmax would take a NaN for the largest."""
    if np.isnan(values := as_matrix(Y, "Y")).any():
        raise ValueError(f"Y has nan in row {np.argwhere(np.isnan(values))[0, 0]}")
    return {"Y": np.asarray(Y)}


def residuals(**given: Any) -> Arguments:
    ready = numbers(**given)
    _require_shape(ready["T"], ready["X_aug"].shape[:-1] + ready["W_aug"].shape[1:])
    return ready


def problem(**given: Any) -> Arguments:
    """The inputs, and such targets, row weights and penalties as the formula takes."""
    name = "X" if "X" in given else "X_aug"
    ready = matrices(**{key: given[key] for key in (name, "T") if key in given})
    N, targets = len(ready[name]), len(ready["T" if "T" in ready else name])
    if not N == targets > 0:
        raise ValueError(f"{name} has {N} rows and T has {targets}: give both N ≥ 1")
    if name == "X":
        ready["s"] = np.ones(N) if given.get("s") is None else as_weights(given["s"], N, "s")
    if "ridge" in given:
        ready["ridge"] = as_ridge(given["ridge"])
    if "ridges" in given:
        if np.ndim(given["ridges"]) != 1:
            raise ValueError(f"ridges must be a list of penalties, not {given['ridges']!r:.60}")
        ready["ridges"] = np.array([as_ridge(ridge) for ridge in given["ridges"]])
    return ready


def left_out(**given: Any) -> Arguments:
    ready = numbers(**given)
    Y, h = as_finite(ready["Y"], "Y"), ready["h"]
    _require_shape(ready["T"], Y.shape)
    if h.shape != (len(Y),):
        raise ValueError(f"h has shape {h.shape}, but Y has {len(Y)} rows")
    if not (good := (0 <= h) & (h < 1 - CUTOFF)).all():
        raise LinAlgError(
            f"h is {h[good.argmin()]} in row {good.argmin()}: at leverage 1 the fit passes through "
            "a row whatever its label, and the formula is 0/0; use a larger ridge, or refit"
        )
    return ready


def lda(h: Any = None, **given: Any) -> Arguments:
    ready = matrices(**given)
    Y, Y_train, T = ready["Y"], ready["Y_train"], ready["T"]
    h = np.zeros(len(Y_train)) if h is None else as_numbers(h, "h")
    h = left_out(Y=Y_train, T=T, h=h)["h"]
    if Y.shape[1] != T.shape[1]:
        raise ValueError(f"Y has {Y.shape[1]} columns, but T has {T.shape[1]}")
    if not (((T == 0) | (T == 1)).all() and (T.sum(axis=1) == 1).all() and T.any(axis=0).all()):
        raise ValueError("T must hold 1-of-K targets, with a row in every class")
    if abs(T.T @ Y_train - Y_train.T @ T).max() > 1e-6 * len(T):
        raise ValueError("Y_train must be the outputs of an unweighted fit to T, row for row")
    # Without h, these eigenvalues are 1, and each direction's share of variance within the classes.
    root_pi, C = np.sqrt(T.mean(axis=0)), T.T / (1 - h) @ (T - Y_train) / len(T)
    both = np.outer(root_pi, root_pi)
    if np.linalg.eigvalsh((C + C.T) / 2 / both + both)[0] < CUTOFF:
        fault = "not positive definite" if h.any() else "singular"
        raise LinAlgError(f"the covariance within the classes is {fault}; fit with a larger ridge")
    return ready | {"h": h}


def _require_shape(T: Array, shape: tuple[int, ...]) -> None:
    """numpy would broadcast labels against the outputs."""
    if T.shape != shape:
        raise ValueError(f"T has shape {T.shape}, but the outputs have {shape}; see one_of_k")
