"""Manhattan distances from some points to all, and their gradient.

Points come as `axes`, shape (m, n), in 32 bits: both only steer a descent, which needs few digits.
"""

import numpy as np

from algos.fast.arrays import Ints, Singles
from algos.fast.kernels import kernel


@kernel()
def _measure(axes: Singles, rows: Ints, distances: Singles) -> None:
    for i in range(len(rows)):
        for axis in range(len(axes)):
            own = axes[axis, rows[i]]
            for j in range(axes.shape[1]):
                distances[i, j] += abs(axes[axis, j] - own)


@kernel(fastmath={"reassoc", "nsz"})  # Free to add in any order, the compiler uses vectors.
def _differentiate(axes: Singles, rows: Ints, factors: Singles, gradient: Singles) -> None:
    zero = np.float32(0)
    for axis in range(len(axes)):
        for i in range(len(rows)):
            own, total = axes[axis, rows[i]], zero
            for j in range(axes.shape[1]):
                other, factor = axes[axis, j], factors[i, j]
                signed = (factor if other > own else zero) - (factor if other < own else zero)
                gradient[axis, j] += signed
                total += signed
            gradient[axis, rows[i]] -= total


def distances_from(axes: Singles, rows: Ints) -> Singles:
    """(len(rows), n): the distance from each of `rows` to every point."""
    distances = np.zeros((len(rows), axes.shape[1]), np.float32)
    _measure(np.ascontiguousarray(axes), rows, distances)
    return distances


def distance_gradient(axes: Singles, rows: Ints, factors: Singles) -> Singles:
    """(m, n): how the sum of `factors * distances_from(axes, rows)` changes with each coordinate."""
    gradient = np.zeros(axes.shape, np.float32)
    _differentiate(np.ascontiguousarray(axes), rows, factors, gradient)
    return gradient
