"""Classifiers and their data, drawn with matplotlib.

Each class has one colour, marker and dash on a given axes, chosen by its place among the
sorted classes drawn there. Keywords in `style` go to matplotlib's artists, which come back.
"""

from ._data import Drawing, boundary, classifier, curves, points, regions, rug
from ._gallery import axes, guide, projection, table, targets
from ._legend import legend
from ._looks import COLOURS, DASHES, INK, MARKERS

__all__ = [
    "COLOURS",
    "DASHES",
    "INK",
    "MARKERS",
    "Drawing",
    "axes",
    "boundary",
    "classifier",
    "curves",
    "guide",
    "legend",
    "points",
    "projection",
    "regions",
    "rug",
    "table",
    "targets",
]
