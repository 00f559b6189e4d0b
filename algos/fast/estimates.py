"""Estimating distances in 32-bit floats, with a bound on the error.

Points and queries are first moved near the origin. Rounding errors then grow only with the distance
and with the query's own length, so the two together make an estimate's key.
"""

from functools import partial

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
FEW_QUERIES = 64


def by_floats(points: Floats, queries: Floats, k: int, p: float) -> DrawUp | None:
    """None if the numbers are too large."""
    sample = np.sort(points[:: len(points) // 16 + 1], axis=0)
    center = sample[len(sample) // 2]  # A median, unlike a mean, ignores outliers.
    if (places := _centered(queries, center)) is None:
        return None
    if p == 2 and len(center) > LONG_ROWS:
        return _by_product(points, center, places, k)
    return lambda block: _by_screen(points, center, places[block], k, p)


def _by_product(points: Floats, center: Floats, places: Singles, k: int) -> DrawUp | None:
    """Euclidean: |x − q|² = |x|² − 2x·q + |q|², so a matrix product estimates them all.

    The key is |x − q|² + |q|². Rounding moves it by at most (3d + 6)·2⁻²⁴·(|x|² + |q|²), and
    |x|² + |q|² is at most three keys.
    """
    factors = np.column_stack([-2 * places[:, :-1], np.ones(len(places), np.float32)])
    few = len(places) <= FEW_QUERIES  # Then each run of points is multiplied at once, while in the cache.
    if (table := _centered(points, center, factors if few else None)) is None:
        return None

    def estimate(block: slice, rows: slice, out: Singles) -> None:
        if few:
            out[:, : rows.stop - rows.start] = table[rows, block].T
        else:
            np.matmul(factors[block], table[rows].T, out=out[:, : rows.stop - rows.start])

    def draw_up(block: slice) -> Lists:
        shifts = 2 * places[block, -1].astype(float) + 1 / LARGEST_KEY
        lists = new_lists(shifts, 9 * (len(center) + 2) * ROUNDING, k)
        sift_tables(partial(estimate, block), len(points), lists)
        return lists

    return draw_up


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
        for lane in range(SINGLES):  # Copies of the last point fill up the last batch.
            row = np.uint64(min(first + lane, len(points) - 1))
            for axis in range(len(center)):
                batch[axis, lane] = points[row, axis] - center[axis]
        for query in range(len(places)):
            sift(screen(batch, places[query], p), first, len(points), lists, query)


def _centered(points: Floats, center: Floats, factors: Singles | None = None) -> Singles | None:
    """Each point, less the centre, and then its squared length; or the products of those with `factors`.

    None if a length is too large.
    """
    table = np.empty((len(points), len(center) + 1 if factors is None else len(factors)), np.float32)

    def fill(run: slice) -> bool:
        part = table[run] if factors is None else np.empty((len(table[run]), len(center) + 1), np.float32)
        _center(points[run], center, part)
        if (fits := part[:, -1].max() <= LARGEST_KEY) and factors is not None:
            np.matmul(part, factors.T, out=table[run])
        return fits

    runs = blocks(len(points), 2**17 // len(center) + 1)
    return table if all(run_all(fill, runs, cost=points.size)) else None


@kernel(fastmath={"reassoc"})
def _center(points: Floats, center: Floats, table: Singles) -> None:
    for row in range(len(points)):
        square = np.float32(0)
        for axis in range(len(center)):
            gap = table[row, axis] = np.float32(points[row, axis] - center[axis])
            square += gap * gap
        table[row, -1] = square
