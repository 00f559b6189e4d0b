"""Estimating distances in 32-bit floats, with a bound on the error.

Points and queries are first moved near the origin. Rounding errors then grow only with the distance
and with the query's own length, so the two together make an estimate's key.
"""

import numpy as np

from algos.fast.arrays import Floats, Singles
from algos.fast.kernels import aligned, kernel
from algos.fast.lanes import SINGLES
from algos.fast.pool import blocks, run_all
from algos.fast.screen import screen
from algos.fast.sift import LARGEST_KEY, DrawUp, Lists, new_lists, sift, sift_tables

# The bounds on the error hold up to this many features.
MOST_FEATURES = 500_000
ROUNDING = 2.0**-24
# Beyond this many features, a matrix product is quicker than screening.
LONG_ROWS = 32


def by_floats(points: Floats, queries: Floats, k: int, p: float) -> DrawUp | None:
    """None if the numbers are too large."""
    sample = np.sort(points[:: len(points) // 16 + 1], axis=0)
    center = sample[len(sample) // 2]  # A median, unlike a mean, ignores outliers.
    if (places := _centered(queries, center)) is None:
        return None
    if p == 2 and len(center) > LONG_ROWS and len(queries) > 16:
        table = _centered(points, center)
        return None if table is None else lambda block: _by_product(table, places[block], k)
    return lambda block: _by_screen(points, center, places[block], k, p)


def _by_product(table: Singles, places: Singles, k: int) -> Lists:
    """Euclidean: |x − q|² = |x|² − 2x·q + |q|², so a matrix product estimates them all.

    The key is |x − q|² + |q|². Rounding moves it by at most (3d + 6)·2⁻²⁴·(|x|² + |q|²), and
    |x|² + |q|² is at most three keys.
    """
    d, squares = table.shape[1] - 1, places[:, -1].astype(float)
    lists = new_lists(2 * squares + 1 / LARGEST_KEY, 9 * (d + 2) * ROUNDING, k)
    factors = -2 * places
    factors[:, -1] = 1

    def multiply(rows: slice, out: Singles) -> None:
        np.matmul(factors, table[rows].T, out=out[:, : rows.stop - rows.start])

    sift_tables(multiply, len(table), lists)
    return lists


def _by_screen(points: Floats, center: Floats, places: Singles, k: int, p: float) -> Lists:
    """The key is |x − q| + |q|, each squared at p = 2. Rounding moves it by (d + 8)·2⁻²⁴ of itself."""
    lengths = np.linalg.norm(places[:, :-1].astype(float), p, axis=1) ** (2 if p == 2 else 1)
    lists = new_lists(lengths + 1 / LARGEST_KEY, (len(center) + 8) * ROUNDING, k)
    _screen_all(points, center, places, p, aligned(len(center), SINGLES, np.float32), lists)
    return lists


@kernel()
def _screen_all(
    points: Floats, center: Floats, places: Singles, p: float, batch: Singles, lists: Lists
) -> None:
    """A batch stays in the cache while it serves every query."""
    for first in range(0, len(points), SINGLES):
        for lane in range(SINGLES):
            row = np.uint64(min(first + lane, len(points) - 1))
            for axis in range(len(center)):
                batch[axis, lane] = points[row, axis] - center[axis]
        for query in range(len(places)):
            sift(screen(batch, places[query], p), first, len(points), lists, query)


def _centered(points: Floats, center: Floats) -> Singles | None:
    """Shape (n, d + 1): each point, less the centre, and then its squared length. None if too large."""
    table = np.empty((len(points), len(center) + 1), np.float32)
    runs = blocks(len(points), 2**19 // len(center))
    run_all(lambda run: _center(points[run], center, table[run]), runs, cost=points.size)
    return table if table[:, -1].max() <= LARGEST_KEY else None


@kernel(fastmath={"reassoc"})
def _center(points: Floats, center: Floats, table: Singles) -> None:
    for row in range(len(points)):
        square = np.float32(0)
        for axis in range(len(center)):
            gap = table[row, axis] = np.float32(points[row, axis] - center[axis])
            square += gap * gap
        table[row, -1] = square
