"""Rows, regions and output curves, on any axes."""

from typing import Any, NamedTuple

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from .._checks.arrays import as_finite, as_matrix, column_names
from .._checks.labels import as_labels
from .._model import Model
from .._numerics import Array
from ._legend import renew
from ._looks import INK, add, as_text
from ._view import Borders, Region, View

PLANE = "$x_1$", "$x_2$"


class Drawing(NamedTuple):
    """What `classifier` drew."""

    ax: Axes
    """The axes. `ax.figure.savefig` saves the picture."""
    points: list[Line2D]
    """The rows, one artist for each class."""
    errors: Line2D
    """The rings around the misclassified rows."""
    regions: list[Patch]
    """The regions, one for each class of the model."""
    borders: Line2D
    """The lines between the regions."""


def classifier(
    model: Any, X: ArrayLike, labels: ArrayLike, *, ax: Axes | None = None, **style: Any
) -> Drawing:
    """Draw a fitted model's regions with the rows of X, of shape (N, 2), and ring its errors.

    `model` comes from `lsqref.fit`, or is a linear classifier of scikit-learn's, such as
    `LogisticRegression`, or is weights of shape (3, K) for the sorted classes in `labels`.
    The rows need not be those that it was fitted to. Without `ax` there is a new figure.
    `style` goes to `points`.
    """
    (W_aug, classes), rows = _weights(model), _plane(X)
    names, indices = as_labels(labels, len(rows))
    if classes is None:
        if W_aug.shape != (3, len(names)):
            raise ValueError(f"weights of shape {W_aug.shape} do not fit the classes {names}")
        model, classes = Model(names, W_aug, None, np.zeros(2), W_aug, None), names.tolist()
    wrong = model.predict(X).astype(object) != names.astype(object)[indices]
    if ax is None:
        ax = plt.subplots(layout="constrained")[1]
        xlabel, ylabel = map(as_text, columns) if (columns := column_names(X)) else PLANE
        ax.set(xlabel=xlabel, ylabel=ylabel)
    dots = points(ax, rows, labels, classes=classes, **style)
    fills, borders = regions(ax, model)
    count = f"{wrong.sum()} error{'' if wrong.sum() == 1 else 's'}"
    ring: Any = {"ms": 1.3 * dots[0].get_markersize() + 2.5, "mfc": "none", "mec": INK, "mew": 0.6}
    ring["zorder"] = dots[0].get_zorder() - 0.1  # or a crowd of rings would hide the classes
    errors = ax.add_line(Line2D(*rows[wrong].T, marker="o", ls="", label=count, **ring))
    renew(ax)
    return Drawing(ax, dots, errors, fills, borders)


def points(
    ax: Axes, X: ArrayLike, labels: ArrayLike, *, classes: ArrayLike = (), **style: Any
) -> list[Line2D]:
    """Scatter the rows of X, of shape (N, 2). Returns a `Line2D` for each class, sorted.

    Classes that these rows may lack keep their colours if you name them in `classes`.
    A `label` goes before each class's name in the legend.
    """
    X = _plane(X)
    size = mpl.rcParams["lines.markersize"] * (0.55 if len(X) > 50 else 1.15)
    groups = _groups(labels, len(X), classes)
    lines = [Line2D(*X[rows].T, ls="", ms=size, mew=0.6, alpha=0.8) for rows in groups.values()]
    return _add_named(ax, lines, list(groups), ["color", "marker"], style)


def regions(ax: Axes, W_aug: Any, **style: Any) -> tuple[list[Patch], Line2D]:
    """Fill the view with the exact decision regions. Returns their patches, and the borders.

    `W_aug` is a model, as for `classifier`, or weights of shape (3, K) for the sorted
    classes. A single column is a score that is positive for the second of two classes.
    The regions follow the view, on any scale. `style` goes to each `Patch`.
    """
    W_aug, classes = _weights(W_aug)
    view = View(ax, W_aug)
    K = len(view.found)
    tint = 0.18 if K <= 5 else 0.3  # many pale colours would look alike
    fills: list[Patch] = [Region(view, k, alpha=tint, lw=0, zorder=0) for k in range(K)]
    label = style.pop("label", "")
    add(ax, fills, classes, ["facecolor"], style)
    return fills, _add_borders(view, {"linestyle": "-", "label": label})


def boundary(ax: Axes, W_aug: Any, **style: Any) -> Line2D:
    """Draw only the borders of those regions, dashed, to compare two classifiers."""
    view = View(ax, _weights(W_aug)[0])
    return _add_borders(view, {"linestyle": "--"} | normalize_kwargs(style, Line2D))


def curves(
    ax: Axes, x: ArrayLike, Y: ArrayLike, classes: ArrayLike, markers: bool = True, **style: Any
) -> list[Line2D]:
    """Plot each column of the outputs Y, of shape (N, K), against x, of shape (N,).

    `classes` names the columns. A `label` goes before each name in the legend.
    """
    x, Y = _one_feature(x), as_finite(Y, "Y")
    if len(x) != len(Y):
        raise ValueError(f"x has {len(x)} values but Y has {len(Y)} rows")
    if np.shape(classes) != Y.shape[1:]:
        raise ValueError(f"classes has shape {np.shape(classes)} but Y has {Y.shape[1]} columns")
    names, indices = as_labels(classes, Y.shape[1])
    order, size = np.argsort(x), 0.85 * mpl.rcParams["lines.markersize"] * markers
    lines = [Line2D(x[order], y[order], markevery=0.25, ms=size) for y in Y.T]
    return _add_named(ax, lines, names[indices].tolist(), ["color", "marker", "linestyle"], style)


def rug(
    ax: Axes, x: ArrayLike, labels: ArrayLike, *, classes: ArrayLike = (), **style: Any
) -> list[Line2D]:
    """Mark where the rows of each class lie, along the foot of a plot of curves."""
    x = _one_feature(x)
    groups, size = _groups(labels, len(x), classes), mpl.rcParams["lines.markersize"] / 2
    look = {"ls": "", "ms": size, "mew": 0, "alpha": 0.6, "transform": ax.get_xaxis_transform()}
    lines = [
        Line2D(x[rows], np.full(rows.sum(), 0.02 + 0.025 * k), **look)
        for k, rows in enumerate(groups.values())
    ]
    add(ax, lines, list(groups), ["color", "marker"], style)
    return lines


def _weights(model: Any) -> tuple[Any, list[Any] | None]:
    """What `decision_regions` takes, and the classes if the model names them."""
    if isinstance(model, Model):
        return model, model.classes.tolist()
    W_aug, classes = model, None
    if hasattr(model, "predict"):
        if not all(hasattr(model, name) for name in ("coef_", "intercept_", "classes_")):
            raise TypeError(f"{type(model).__name__} is not a fitted linear classifier")
        if hasattr(model, "support_") and len(model.classes_) > 2:
            raise TypeError(f"{type(model).__name__} votes among pairs: it has no output per class")
        W, classes = np.atleast_2d(model.coef_).T, model.classes_.tolist()
        W_aug = np.vstack([np.broadcast_to(model.intercept_, W.shape[1]), W])
    W_aug = as_matrix(W_aug, "W_aug").astype(float)
    if W_aug.shape[1] == 1 and (classes or W_aug[1:].any()):  # a lone class has no slope
        W_aug = np.c_[0 * W_aug, W_aug]
    return W_aug, classes


def _plane(X: ArrayLike) -> Array:
    X = as_finite(X)
    if X.shape[1] != 2:
        raise ValueError(f"points need two features, but X has {X.shape[1]}")
    return X


def _one_feature(x: Any) -> Array:
    x = as_finite(x if np.ndim(x) == 2 else np.reshape(x, (-1, 1)), "x")
    if 1 not in x.shape:
        raise ValueError(f"x must be one feature, but has shape {x.shape}")
    return x.ravel()


def _groups(labels: ArrayLike, N: int, classes: Any) -> dict[Any, Array]:
    """For each class, in order, which rows it has."""
    names, indices = as_labels(labels, N)
    rows = {name: indices == k for k, name in enumerate(names.tolist())}
    every = np.array([*rows, *classes], object)
    return {name: rows.get(name, indices < 0) for name in as_labels(every, len(every))[0].tolist()}


def _add_named(
    ax: Axes, lines: list[Line2D], classes: list[Any], follows: list[str], style: dict[str, Any]
) -> list[Line2D]:
    """Add a line for each class, and name in the legend those that it does not name yet."""
    prefix = f"{style.pop('label')}: " if style.get("label") else ""
    add(ax, lines, classes, follows, style)
    named = ax.get_legend_handles_labels()[1]
    for line, name in zip(lines, classes, strict=True):
        if prefix + as_text(name) not in named:
            line.set_label(prefix + as_text(name))
    if ax.get_legend_handles_labels()[1] != named:
        renew(ax)
    return lines


def _add_borders(view: View, style: dict[str, Any]) -> Line2D:
    width = 0.8 * mpl.rcParams["lines.linewidth"]
    borders = Borders(view, **{"color": INK, "linewidth": width, "zorder": 2.5} | style)
    view.ax.add_artist(borders)
    if style.get("label") and borders in view.ax.get_legend_handles_labels()[0]:
        renew(view.ax)
    return borders
