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
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.lanes import SINGLES, as_bits, filled, larger, load, smaller
from algos.fast.pool import blocks, run_all
from algos.fast.sift import LARGEST_KEY, UNANSWERED, DrawUp, Lists, new_lists, sift, sift_tables

# The bounds on the error hold up to this many features.
MOST_FEATURES = 500_000
ROUNDING = 2.0**-24
# Beyond this many features, a matrix product is quicker than screening.
LONG_ROWS = 64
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


def _new_lists(places: Singles, k: int, p: float) -> Lists:
    """Each step of a sum moves a key by at most 2⁻²⁴ of the sum of its terms' sizes.

    At p = 1 there are two sums, each within a key. At p = 2, (|x| + |q|)² is within nine keys.
    """
    coordinates = places[:, :-1].astype(float)
    lengths = np.linalg.norm(coordinates, p, axis=1) ** (2 if p == 2 else 1)
    own_terms = lengths if p == 2 else coordinates.sum(axis=1) if p == 1 else 0
    steps = (9 if p == 2 else 2) * (coordinates.shape[1] + 2) if p <= 2 else 8
    return new_lists(own_terms + lengths + 1 / LARGEST_KEY, steps * ROUNDING, k)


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
        lists = _new_lists(places[block], k, 2)
        sift_tables(partial(estimate, block), len(points), lists)
        return lists

    return draw_up


def _by_screen(points: Floats, center: Floats, places: Singles, k: int, p: float) -> Lists:
    lists, batch = _new_lists(places, k, p), aligned(len(center), SINGLES, np.float32)
    factors = -2 * places if p == 2 else places
    if not _screen_all(points, center, factors, p, np.float32(-2), batch, lists):
        lists.counts[:] = UNANSWERED
    return lists


@kernel()
def _screen_all(
    points: Floats, center: Floats, factors: Singles, p: float, minus_two: float, batch: Singles, lists: Lists
) -> bool:
    """A batch stays in the cache while it serves every query, two at a time. False if a point is too large.

    As an argument, `minus_two` stays a multiplication, and so uses parts of the processor that would idle.
    """
    for first in range(0, len(points), SINGLES):
        sums, squares = _fill_batch(batch, points, first, center)
        if as_bits(filled(np.float32(LARGEST_KEY)) < squares):
            return False
        for one in range(0, len(factors), 2):
            two = min(one + 1, len(factors) - 1)
            a, b = _estimate(batch, squares if p == 2 else sums, factors[one], factors[two], p, minus_two)
            sift(a, first, len(points), lists, one)
            if two > one:
                sift(b, first, len(points), lists, two)
    return True


@inlined
def _fill_batch(batch: Singles, points: Floats, first: int, center: Floats) -> tuple[Singles, Singles]:
    """Gives Σ x and Σ x² for each point. Copies of the last point fill up the last batch."""
    for lane in range(SINGLES):
        row = np.uint64(min(first + lane, len(points) - 1))
        for axis in range(len(center)):
            batch[axis, lane] = points[row, axis] - center[axis]
    sums = squares = filled(np.float32(0))
    for axis in range(len(center)):
        x = load(batch[axis])
        sums, squares = sums + x, squares + x * x
    return sums, squares


@inlined
def _estimate(
    batch: Singles, own_terms: Singles, one: Singles, two: Singles, p: float, minus_two: float
) -> tuple[Singles, Singles]:
    a = b = own_terms if p <= 2 else filled(np.float32(0))
    if p == 2:
        for axis in range(len(batch)):
            x = load(batch[axis])
            a, b = a + x * one[axis], b + x * two[axis]
    elif p == 1:
        for axis in range(len(batch)):
            x = load(batch[axis])
            a, b = a + smaller(x, one[axis]) * minus_two, b + smaller(x, two[axis]) * minus_two
    else:
        for axis in range(len(batch)):
            x = load(batch[axis])
            a, b = larger(a, abs(x - one[axis])), larger(b, abs(x - two[axis]))
    return a, b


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
