"""Distances from some queries to a tile of points, in 32-bit floats, with a bound on their error.

|x − q|² = |x|² − 2x·q + |q|², so one matrix product estimates every Euclidean distance. The key of
such an estimate is |x − q|² + |q|². Rounding moves it by at most (3d + 6)·2⁻²⁴·(|x|² + |q|²), and
|x|² + |q|² is at most three keys, so the error is a fixed share of the key.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algos.fast.arrays import Floats
from algos.fast.kernels import kernel
from algos.fast.measure import measure
from algos.fast.pool import blocks, run_all

Singles = NDArray[np.float32]

# 32-bit floats hold squared lengths safely from the inverse of this up to it.
LARGEST_SQUARE = 1e30
# The bound on a product's error holds up to this many features.
MOST_FEATURES = 500_000
ROUNDING = 2.0**-24


class Estimates(NamedTuple):
    of_tile: Callable[[slice], Singles]  # (n_queries, points in the tile)
    shifts: Floats  # (n_queries,): what turns an estimate into a key
    error: float  # as a share of the key


@kernel()
def _measure_all(points: Floats, queries: Floats, p: float, distances: Singles) -> None:
    for row in range(len(points)):
        for query in range(len(queries)):
            distances[query, row] = measure(points[row], queries[query], p)


def measured(points: Floats, p: float, queries: Floats) -> Estimates:
    """The distances themselves. Each point is read once for all the queries, and none is copied."""

    def of_tile(tile: slice) -> Singles:
        distances = np.empty((len(queries), tile.stop - tile.start), np.float32)
        _measure_all(points[tile], queries, p, distances)
        return distances

    return Estimates(of_tile, np.zeros(len(queries)), 2 * ROUNDING)


@kernel(fastmath={"reassoc"})
def _center(points: Floats, center: Floats, table: Singles) -> None:
    for row in range(len(points)):
        square = np.float32(0)
        for axis in range(len(center)):
            gap = table[row, axis] = np.float32(points[row, axis] - center[axis])
            square += gap * gap
        table[row, -1] = square


def _centered(points: Floats, center: Floats, *, pool: bool) -> Singles:
    """Shape (n, d + 1): each point, less the centre, and then its squared length."""
    table = np.empty((len(points), len(center) + 1), np.float32)
    runs = blocks(len(points), 2**19 // len(center))
    run_all(lambda run: _center(points[run], center, table[run]), runs, cost=points.size if pool else 0)
    return table


def by_product(points: Floats) -> Callable[[Floats], Estimates]:
    """Prepare the points, and give the function that estimates their distances from some queries."""
    n, d = points.shape
    # Errors grow with the distance from the centre. A median, unlike a mean, ignores outliers.
    sample = np.sort(points[:: n // 32 + 1], axis=0)
    center = sample[len(sample) // 2]
    table = _centered(points, center, pool=True)
    largest = table[:, -1].max()

    def estimates(queries: Floats) -> Estimates:
        factors = _centered(queries, center, pool=False)
        squares = factors[:, -1].astype(float)
        if max(largest, squares.max()) > LARGEST_SQUARE:
            return measured(points, 2.0, queries)
        factors *= -2
        factors[:, -1] = 1
        return Estimates(lambda tile: factors @ table[tile].T, 2 * squares, 9 * (d + 2) * ROUNDING)

    return estimates
