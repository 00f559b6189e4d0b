"""Estimating distances in 32-bit floats, with a bound on the error.

At p = 1 and 2, a distance is a sum that takes the fewest steps when it is written out:

    Σ |x − q|  = Σ x  − 2 Σ min(x, q) + Σ q
    Σ (x − q)² = Σ x² − 2 Σ x q       + Σ q²

An estimate leaves out the last term, which is the same for every point. Points and queries are first moved
near the origin. Rounding errors then grow only with the distance and with the query's own length |q|, so
the two together, each squared at p = 2, make an estimate's key.
"""

from functools import partial

import numpy as np

from algos.fast.arrays import Floats, Singles
from algos.fast.index import Index
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all
from algos.fast.routes import past_all, through_leaves
from algos.fast.scan import scan
from algos.fast.sift import LARGEST_KEY, DrawUp, Lists, new_lists, sift_tables

# The bounds on the error hold up to this many features.
MOST_FEATURES = 500_000
ROUNDING = 2.0**-24
# Beyond this many features, a matrix product is quicker than a scan.
LONG_ROWS = 64
FEW_QUERIES = 64


def by_floats(points: Floats, queries: Floats, k: int, p: float, index: Index | None) -> DrawUp | None:
    """None if the numbers are too large. With an `index` of the points, a query skips its far leaves."""
    sample = np.sort(points[:: len(points) // 16 + 1], axis=0)
    center = sample[len(sample) // 2]  # A median, unlike a mean, ignores outliers.
    if (places := _centered(queries, center)) is None:
        return None
    if p == 2 and len(center) > LONG_ROWS:
        return _by_product(points, center, places, k)
    return lambda block: _by_scan(points, index, center, queries[block], places[block], k, p)


def _own_terms(places: Singles, p: float) -> Floats:
    """What an estimate leaves out, for each query."""
    coordinates = places[:, :-1].astype(float)
    return (coordinates**p).sum(axis=1) if p <= 2 else np.zeros(len(places))


def _new_lists(places: Singles, own: Floats, k: int, p: float) -> Lists:
    """Each step of a sum moves a key by at most 2⁻²⁴ of the sum of its terms' sizes.

    At p = 1 there are two sums, each within a key. At p = 2, (|x| + |q|)² is within nine keys.
    """
    coordinates = places[:, :-1].astype(float)
    lengths = np.linalg.norm(coordinates, p, axis=1) ** (2 if p == 2 else 1)
    steps = (9 if p == 2 else 2) * (coordinates.shape[1] + 2) if p <= 2 else 8
    return new_lists(own + lengths + 1 / LARGEST_KEY, steps * ROUNDING, k)


def _by_product(points: Floats, center: Floats, places: Singles, k: int) -> DrawUp | None:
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
        lists = _new_lists(places[block], _own_terms(places[block], 2), k, 2)
        sift_tables(partial(estimate, block), len(points), lists)
        return lists

    return draw_up


def _by_scan(
    points: Floats, index: Index | None, center: Floats, queries: Floats, places: Singles, k: int, p: float
) -> Lists:
    own = _own_terms(places, p)
    lists = _new_lists(places, own, k, p)
    route = through_leaves(index, queries, p) if index else past_all(len(points), len(queries))
    route.floors[:] -= own
    scan(index.points if index else points, center, places, p, route, lists)
    if index:
        listed = lists.rows[:, : max(lists.counts.max(), 0)]
        listed[:] = index.rows.take(listed, mode="clip")  # Past its count, a list holds anything.
    return lists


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
