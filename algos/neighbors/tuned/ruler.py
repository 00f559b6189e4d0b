"""A scale that may bend: the marks on an axis, and the place to which each one moves."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats
from algos.record import Record

STANDARD_MARKS = 33
YES_OR_NO = 1.4  # How far apart the two values of an axis start, if it has only two.


@dataclass(frozen=True, eq=False)
class Ruler(Record):
    """Values between two marks keep their proportions. Those beyond the last stop at it."""

    marks: Floats  # (m, n_marks), rising
    places: Floats  # (m, n_marks)

    def apply(self, points: Floats) -> Floats:
        axes = zip(points.T, self.marks, self.places, strict=True)
        return np.column_stack([np.interp(axis, marks, places) for axis, marks, places in axes])

    def invert(self, points: Floats) -> Floats:
        return Ruler(self.places, self.marks).apply(points)


def quantiles(points: Floats, n_marks: int) -> Floats:
    """(m, n_marks): values from each axis's lowest to its highest, with equally many points between."""
    return np.sort(points.T)[:, np.linspace(0, len(points) - 1, n_marks).round().astype(int)]


def standard_ruler(points: Floats) -> Ruler:
    """Halfway between the z-score, which keeps gaps, and the standardised rank, which tames outliers."""
    marks = quantiles(points, STANDARD_MARKS)
    # Equal marks share the mean of their ranks.
    ranks = np.sign(marks[:, :, np.newaxis] - marks[:, np.newaxis, :]).sum(axis=2)
    rises = marks - marks[:, :1]
    places = (_over(rises, points.std(axis=0)) + _over(ranks, ranks.std(axis=1))) / 2
    has_two_values = ((points == marks[:, 0]) | (points == marks[:, -1])).all(axis=0)
    return Ruler(marks, np.where(has_two_values[:, np.newaxis], YES_OR_NO * (rises > 0), places))


def _over(values: Floats, spreads: Floats) -> Floats:
    return values / np.where(spreads > 0, spreads, 1)[:, np.newaxis]
