"""Turn what the caller brings into arrays, or say what is wrong with it.

No table library is imported. Asked for a whole table as one array, some turn dates into ticks
and nulls into values, so a table is read a column at a time, each like any other array.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .._numerics import Array, blocks

LIGHTEST = 1e-14  # a row weight below this share of the largest is rounding
# Objects that numpy would wrap as one entry, by the method that gives their data.
UNREADY = {"toarray": "sparse", "collect": "a lazy query", "read_all": "a stream"}
KINDS = {"c": "complex numbers", "M": "dates", "m": "durations", "V": "records"}


def as_array(a: Any, name: str, dtype: Any = None) -> Array:
    """np.asarray, which alone would use whatever is stored under a mask or a null."""
    for method, what in UNREADY.items():
        if hasattr(type(a), method):
            raise TypeError(f"{name} is {what}; pass {name}.{method}()")
    if (hidden := _hidden(a)).any():
        row = np.argwhere(np.atleast_1d(hidden))[0, 0]
        raise ValueError(f"{name} has a masked or null entry in row {row}; drop or fill that row")
    try:
        array = np.asarray(a, dtype)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths") from error
    added_to_numpy = array.dtype.isbuiltin == 2  # bfloat16 and its like
    return array.astype(float) if added_to_numpy and np.can_cast(array.dtype, float) else array


def unboxed(value: Any) -> Any:
    """The number in a 0-d array or tensor; any other value as it is."""
    return value.item() if getattr(value, "shape", None) == () else value


def _hidden(a: Any) -> Array:
    """Which entries of an array, or which rows of a list, are masked or null."""

    def can_hide(cls: type) -> bool:
        return issubclass(cls, np.ma.MaskedArray) or hasattr(cls, "is_null")

    if can_hide(type(a)):
        return np.asarray(a.is_null() if hasattr(a, "is_null") else np.ma.getmask(a), bool)
    has_such_rows = isinstance(a, Sequence) and any(map(can_hide, set(map(type, a))))
    return np.array([_hidden(row).any() for row in a] if has_such_rows else False)


def column_names(X: Any) -> list[str] | None:
    """The names of a table's columns, or None if X is no table.

    As text, because NaN ≠ NaN, and because only pandas has names of other types.
    """
    if not (hasattr(type(X), "columns") and hasattr(type(X), "__len__")):
        return None
    return list(map(str, X.column_names if hasattr(type(X), "column_names") else X.columns))


def columns(table: Any) -> Iterable[Any]:
    """A table's columns, by position where their names can repeat."""
    if hasattr(type(table), "items"):
        return (column for _, column in table.items())
    return (table[c] if isinstance(c, str) else c for c in table.columns)


def as_numbers(a: Any, name: str) -> Array:
    """An array of a real dtype, with the values that `a` stores. A table gives a matrix."""
    if (names := column_names(a)) is not None:
        return _from_table(a, names, name)
    array = as_array(a, name)
    if array.dtype == object:
        if others := {cls for cls in set(map(type, array.flat)) if not _is_number(cls)}:
            entries = np.ndenumerate(np.atleast_1d(array))
            row, value = next((at[0], v) for at, v in entries if type(v) in others)
            raise ValueError(f"{name} has {value!r:.60} in row {row}: missing or no number")
        return array.astype(float)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} holds {KINDS.get(array.dtype.kind, 'text')}; pass real numbers")
    return array


def _from_table(table: Any, names: list[str], name: str) -> Array:
    dtypes = set(getattr(table, "dtypes", ()))
    if dtypes and all(isinstance(d, np.dtype) and d.kind in "biuf" for d in dtypes):
        return table.to_numpy(np.result_type(*dtypes))  # numpy already, so perhaps not copied
    matrix = np.empty((len(table), len(names)), order="F")
    for d, column in enumerate(columns(table)):
        matrix[:, d] = _feature(column, f"{name} column {names[d]!r}")
    return matrix


def _feature(column: Any, name: str) -> Array:
    stored_as = column.dtype if hasattr(column, "dtype") else column.type
    if str(stored_as).lower().startswith(("categor", "dictionary", "enum")):
        raise TypeError(f"{name} is categorical; pass dummy columns, or cast it to numbers")
    values = as_numbers(column, name)
    if values.ndim != 1:
        raise TypeError(f"{name} holds several values in each row; give each its own column")
    return values


def _is_number(cls: type) -> bool:
    return cls is not np.timedelta64 and issubclass(cls, Real | Decimal | np.bool_)


def as_matrix(X: Any, name: str = "X") -> Array:
    """X as a 2-D array of a real dtype: X itself, if it is one."""
    X = as_numbers(X, name)
    if X.ndim != 2:
        remedy = "reshape(-1, 1) for one feature, or reshape(1, -1) for one point"
        if X.ndim > 2:
            remedy = f"reshape({len(X)}, -1) to flatten each point"
        raise ValueError(
            f"{name} must be 2-D, one row per point, but has shape {X.shape}; use {remedy}"
        )
    return X


def as_finite(X: Any, name: str = "X") -> Array:
    """X as a finite matrix, in float64."""
    X = as_matrix(X, name).astype(float, copy=False)
    require_finite(X, name)
    return X


def require_finite(X: Array, name: str = "X") -> None:
    for rows in blocks(*X.shape):
        if not (finite := np.isfinite(X[rows])).all():
            n, d = np.argwhere(~finite)[0] + (rows.start, 0)
            raise ValueError(f"{name} has {X[n, d]} in row {n}, column {d}; drop or fill that row")


def as_weights(s: Any, N: int, name: str = "sample_weight") -> Array:
    s = as_numbers(s, name).astype(float, copy=False)
    if s.shape != (N,):
        raise ValueError(f"{name} has shape {s.shape} but X has {N} rows")
    if not (good := (s >= 0) & (s < np.inf)).all():
        n = good.argmin()
        raise ValueError(f"{name} has {s[n]} in row {n}; it must be finite and ≥ 0")
    if not s.any():
        raise ValueError(f"{name} is all zero, which leaves no row to fit")
    return np.where(s / s.max() < LIGHTEST, 0, s)


def as_ridge(ridge: Any) -> float:
    ridge = unboxed(ridge)
    if isinstance(ridge, bool) or not isinstance(ridge, Real) or not 0 <= float(ridge) < np.inf:
        raise ValueError(f"ridge must be a finite number ≥ 0, not {ridge!r}")
    return float(ridge)
