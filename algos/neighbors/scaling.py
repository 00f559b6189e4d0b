"""Putting features on one scale, so that none rules the distance through its units alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algos.checks import as_numbers, as_points, check_choice, check_table
from algos.fast.arrays import Floats
from algos.record import Record

SCALINGS = ("none", "minmax", "zscore")
# Values this close, as a share of their size, differ only by rounding, as 0.1 + 0.2 and 0.3 do.
ROUNDING = 2 * np.finfo(float).eps
PART = 100_000  # A table of more values is worked on in parts, so that it is not copied whole.


@dataclass(frozen=True, eq=False)
class Scaler(Record):
    """Scales x to (x − offset) / spread. A constant feature scales to 0, unless the method is "none"."""

    method: str
    offset: Floats  # (d,)
    spread: Floats  # (d,): 1 for a constant feature
    constant: NDArray[np.bool_]  # (d,)

    def apply(self, points: ArrayLike) -> Floats:
        """Rows (n, d), or one row (d,), on the common scale."""
        scaled = self._as_rows(points) - self.offset
        scaled /= self.spread
        if self.method != "none":
            scaled[..., self.constant] = 0
        return scaled

    def invert(self, points: ArrayLike) -> Floats:
        """Scaled rows (n, d), or one row (d,), back in their own units."""
        return self._as_rows(points) * self.spread + self.offset

    def _as_rows(self, points: ArrayLike) -> Floats:
        numbers = as_numbers(points, "points")
        check_table(numbers[np.newaxis] if numbers.ndim == 1 else numbers, "points", len(self.offset))
        return numbers


def fit_scaler(points: ArrayLike, method: str) -> Scaler:
    """Learn each feature's offset and spread from points (n, d), which should be training rows only."""
    points = as_points(points)
    check_choice(method, "scaling", SCALINGS)
    low, high = points.min(axis=0), points.max(axis=0)
    constant = high - low <= ROUNDING * np.abs(high)
    if method == "none":
        return Scaler(method, np.zeros_like(low), np.ones_like(low), constant)
    extent = np.where(constant, 1, high - low)
    if method == "minmax":
        return Scaler(method, low, extent, constant)
    mean = points.mean(axis=0)
    deviation = standard_deviation(points, mean, extent)
    return Scaler(method, np.where(constant, low, mean), np.where(constant, 1, deviation), constant)


def standard_deviation(points: Floats, mean: Floats, extent: Floats) -> Floats:
    """√(Σ (x − mean)² / n) for each feature.

    It is worked out in units of the extent, so that the squares of tiny numbers cannot vanish.
    """
    parts = np.array_split(points, points.size // PART + 1)
    squares = sum((((part - mean) / extent) ** 2).sum(axis=0) for part in parts)
    return np.sqrt(squares / len(points)) * extent
