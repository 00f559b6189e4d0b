"""Manhattan search on a grid of 16-bit whole numbers, which fit twice as many to a vector as floats do.

A value moves to the nearest line of the grid, or to its edge if it lies outside. That lengthens no gap by
more than one step. So a point that is too far on the grid is truly too far, and only the others are measured.
"""

from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.fast.index import Index
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.lanes import SHORTS, as_bits, filled, load, lowest_bit, smaller
from algos.fast.measure import measure
from algos.fast.pool import blocks
from algos.fast.routes import Route, needing, through_leaves
from algos.fast.sift import LARGEST_KEY, DrawUp, Lists, new_lists, trim_if_due

STEPS = 32_000  # Along all the axes together, so that any distance fits.
SAMPLE = 256  # So many points set the grid's edges. Rare outliers would only make it coarse.
FINE = 20  # Near points must be so many steps apart on each axis, or the grid rules out too few.


class Grid(NamedTuple):
    low: Floats
    high: Floats
    step: float

    def snap(self, points: Floats) -> Array:
        """Each point in whole steps, and then their sum."""
        steps = np.empty(points.shape, np.int16)
        for run in blocks(len(points), 2048):  # So many stay in the cache.
            steps[run] = np.rint((points[run].clip(self.low, self.high) - self.low) / self.step)
        return np.column_stack([steps, steps.sum(axis=1, dtype=np.int16)])


def by_grid(index: Index, queries: Floats, k: int) -> DrawUp | None:
    """None if the grid would be too coarse. Leaves must hold whole batches of SHORTS. Keys are in steps."""
    n, d = index.points.shape
    rows = np.arange(0, n, n // SAMPLE + 1)
    sample = index.points[rows]
    low, high = sample.min(axis=0), sample.max(axis=0)
    grid = Grid(low, high, float((high - low).sum()) / STEPS + 1 / LARGEST_KEY)
    gaps = np.abs(sample - index.points[rows - 1]).sum(axis=1)  # Each between two points of a leaf.
    if np.quantile(gaps, 0.1) < FINE * d * grid.step:
        return None
    by_batch = np.resize(grid.snap(index.points), (n // SHORTS + 1, SHORTS, d + 1))
    batches = aligned(len(by_batch) * (d + 1), SHORTS, np.int16).reshape(-1, d + 1, SHORTS)
    batches[:] = by_batch.transpose(0, 2, 1)

    def draw_up(block: slice) -> Lists:
        route, places = through_leaves(index, queries[block], 1.0), grid.snap(queries[block])
        route.floors[:] /= grid.step
        lists, near = new_lists(np.ones(len(places)), 2.0**-23, k), np.empty(len(places), np.int64)
        _screen_leaves(index, batches, grid.step, queries[block], places, route, near, lists)
        return lists

    return draw_up


@kernel()
def _screen_leaves(
    index: Index,
    batches: Array,
    step: float,
    queries: Floats,
    places: Array,
    route: Route,
    near: Array,
    lists: Lists,
) -> None:
    d = queries.shape[1]
    for leaf in range(len(route.spans)):
        (start, stop), count = route.spans[leaf], needing(route, leaf, lists.limits, near)
        for first in range(start, stop, SHORTS):
            batch = batches[np.uint64(first // SHORTS)]
            for pair in range(0, count, 2):
                one, two = np.uint64(near[pair]), np.uint64(near[min(pair + 1, count - 1)])
                a, b = _distances(batch, places[one], places[two])
                near_one = as_bits(a <= _reach(lists.limits[one], d))
                near_two = as_bits(b <= _reach(lists.limits[two], d))
                if near_one:
                    _measure_near(near_one, first, index, step, queries[one], lists, one)
                if near_two and two > one:
                    _measure_near(near_two, first, index, step, queries[two], lists, two)


@inlined
def _reach(limit: float, d: int) -> int:
    """The most steps that a point within the limit can seem away. A list that is given up has NaN."""
    return int(min(limit, STEPS)) + d if limit >= 0 else -1


@inlined
def _distances(batch: Array, one: Array, two: Array) -> tuple[Array, Array]:
    """To two queries: Σ |x − q| = Σ x + Σ q − 2 Σ min(x, q)."""
    d = len(batch) - 1
    a = b = filled(np.int16(0))
    for axis in range(d):
        x = load(batch[axis])
        a, b = a + smaller(x, one[axis]), b + smaller(x, two[axis])
    sums = load(batch[d])
    return sums - a - a + one[d], sums - b - b + two[d]


@kernel()
def _measure_near(
    lanes: int, first: int, index: Index, step: float, point: Floats, lists: Lists, query: int
) -> None:
    keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
    while lanes:
        lane = lowest_bit(lanes)
        lanes ^= 1 << lane
        if first + lane < len(index.rows):
            keys[count] = measure(index.points[first + lane], point, 1.0) / step + lists.shifts[query]
            rows[count], count = index.rows[first + lane], count + 1
    trim_if_due(lists, query, count)
