"""The Minkowski distance, and what it makes of each feature."""

import math

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_numbers, as_points, as_power
from algos.fast.arrays import Floats
from algos.fast.kernels import kernel
from algos.fast.ties import TIE

# Squares smaller than this may have lost digits to underflow.
TINY = 1e-290


@kernel(fastmath={"reassoc"})  # Free to add in any order, the compiler uses vectors.
def measure(a: Floats, b: Floats, p: float) -> float:
    """The distance between two points of shape (d,)."""
    total = 0.0
    if p == 1 or p == 2:
        for axis in range(len(a)):
            gap = abs(a[axis] - b[axis])
            total += gap * gap if p == 2 else gap
        if p == 1 or total > TINY:
            return math.sqrt(total) if p == 2 else total
    bits = np.int64(0)  # Gaps are in the order of their bits, and a maximum of integers can use vectors.
    for axis in range(len(a)):
        bits = max(bits, np.float64(abs(a[axis] - b[axis])).view(np.int64))
    largest = float(np.int64(bits).view(np.float64))
    if p == math.inf or largest == 0:
        return largest
    # As shares of the largest gap, the powers can neither overflow nor all vanish.
    total = 0.0
    for axis in range(len(a)):
        share = abs(a[axis] - b[axis]) / largest
        if share == 1 or p == 3:  # A general power costs as much as fifty multiplications.
            total += share * share * share
        else:
            total += share**p
    return largest * total ** (1 / p)


def as_point(values: ArrayLike, name: str, *, width: int | None = None) -> Floats:
    """One point, of shape (d,)."""
    point = as_numbers(values, name)
    if point.ndim != 1:
        raise InputError(f"{name} must be one point, a flat list of numbers, but the shape is {point.shape}.")
    return as_points(point[np.newaxis], name, width=width)[0]


def minkowski(a: ArrayLike, b: ArrayLike, p: float = 2) -> float:
    """(Σ |aᵢ − bᵢ|ᵖ)^(1/p): Manhattan at p = 1, Euclidean at 2, Chebyshev at math.inf."""
    a = as_point(a, "a")
    return measure(a, as_point(b, "b", width=len(a)), as_power(p))


def crossover(origin: ArrayLike, a: ArrayLike, b: ArrayLike) -> float | None:
    """The first p at which the nearer of a and b to the origin changes, or None if it never does."""
    origin = as_point(origin, "origin")
    a, b = as_point(a, "a", width=len(origin)), as_point(b, "b", width=len(origin))

    def lead(p: float) -> float:
        return measure(origin, a, p) - measure(origin, b, p)

    powers = [p for p in np.geomspace(1, 1e9, 400) if abs(lead(p)) > TIE * measure(origin, a, p)]
    changes = np.flatnonzero(np.diff([lead(p) > 0 for p in powers]))
    if not len(changes):
        return None
    from scipy.optimize import brentq

    return float(brentq(lead, powers[changes[0]], powers[changes[0] + 1]))


def distance_shares(points: ArrayLike) -> Floats:
    """Each feature's share, shape (d,), of the squared Euclidean distance over all pairs of rows.

    The mean squared gap between two rows is twice the variance. All zeros if no feature varies.
    """
    points = as_points(points)
    gaps = points - points[0]
    if not gaps.any():
        return np.zeros(points.shape[1])
    variances = (gaps / np.abs(gaps).max()).var(axis=0)
    return variances / variances.sum()
