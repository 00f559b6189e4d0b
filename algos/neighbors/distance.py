"""How far apart two points are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_point, as_points, as_power, check_choice
from algos.fast.arrays import Floats
from algos.fast.ties import tied

METRICS = ("minkowski", "cosine", "hamming")


class Metric(NamedTuple):
    """A way to measure the distance from a to b.

    Metric(p=1):        Minkowski's, the `length` of a − b.
    Metric("cosine"):   1 − cos θ, where θ is the angle between their two `direction`s.
    Metric("hamming"):  the number of features in which they differ.
    """

    name: str = "minkowski"
    p: float = 2.0  # Only Minkowski's distance has a p.


def length(gaps: Floats, p: float) -> Floats:
    """(Σ |gap|ᵖ)^(1/p), over the features. At p = ∞ that is the largest gap."""
    largest = np.abs(gaps).max(axis=-1)
    if p == math.inf:
        return largest
    # As shares of the largest gap, the powers can neither overflow nor all vanish.
    return largest * np.sum(np.abs(_shares_of_largest(gaps)) ** p, axis=-1) ** (1 / p)


def direction(points: Floats) -> Floats:
    """Each point, moved along its ray to a length of 1.

    A point of zeros has no ray. It gets an axis of its own, at right angles to all other points.
    """
    rays = _shares_of_largest(points).round(13)  # So that (0.1, 0.3) and (1, 3) come out the very same.
    rays = np.concatenate([rays, ~points.any(axis=-1, keepdims=True)], axis=-1)
    return rays / np.linalg.norm(rays, axis=-1, keepdims=True)


def cosine_from_chord(chord: Floats) -> Floats:
    """1 − cos θ, from the straight line between two directions."""
    return chord**2 / 2


def _shares_of_largest(values: Floats) -> Floats:
    largest = np.abs(values).max(axis=-1, keepdims=True)
    return values / np.where(largest > 0, largest, 1)


def as_metric(metric: Metric | str, p: float = 2) -> Metric:
    """A checked Metric, from a Metric or from a name and p."""
    name, p = metric if isinstance(metric, Metric) else (metric, p)
    check_choice(name, "metric", METRICS)
    return Metric(name, as_power(p)) if name == "minkowski" else Metric(name)


def minkowski(a: ArrayLike, b: ArrayLike, p: float = 2) -> float:
    """(Σ |aᵢ − bᵢ|ᵖ)^(1/p): Manhattan at p = 1, Euclidean at 2, Chebyshev at math.inf."""
    a = as_point(a, "a")
    return float(length(a - as_point(b, "b", width=len(a)), as_power(p)))


def crossover(origin: ArrayLike, a: ArrayLike, b: ArrayLike) -> float | None:
    """The first p at which the nearer of a and b to the origin changes, or None if it never does."""
    origin = as_point(origin, "origin")
    gaps = np.array([as_point(a, "a", width=len(origin)), as_point(b, "b", width=len(origin))]) - origin

    def lead(p: float) -> float:
        return float(np.subtract(*length(gaps, p)))

    powers = [p for p in np.geomspace(1, 1e9, 400) if not tied(*length(gaps, p))]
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
