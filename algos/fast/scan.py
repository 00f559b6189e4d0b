"""The loop that estimates distances among short rows, a batch of points at a time. See `estimates`."""

import numpy as np

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.lanes import SINGLES, as_bits, filled, larger, load, smaller, store
from algos.fast.routes import Route, needing
from algos.fast.sift import LARGEST_KEY, UNANSWERED, Lists, sift

# Room for a batch of points, and for the numbers of the queries that need it.
Room = tuple[Singles, Ints]


def scan(points: Floats, center: Floats, places: Singles, p: float, route: Route, lists: Lists) -> None:
    """Fill the lists of the queries at `places`. The route's floors are in the terms of estimates."""
    room = aligned(len(center) + 1, SINGLES, np.float32), np.empty(len(places), np.int64)
    if not _scan(points, center, -2 * places if p == 2 else places, p, np.float32(-2), route, room, lists):
        lists.counts[:] = UNANSWERED


@kernel()
def _scan(
    points: Floats,
    center: Floats,
    factors: Singles,
    p: float,
    minus_two: float,
    route: Route,
    room: Room,
    lists: Lists,
) -> bool:
    """A batch stays in the cache while it serves the queries, two at a time. False if a point is too large.

    As an argument, `minus_two` stays a multiplication, and so uses parts of the processor that would idle.
    """
    batch, near = room
    for place in range(len(route.spans)):
        (start, stop), count = route.spans[place], needing(route, place, lists.limits, near)
        for first in range(start, stop if count else start, SINGLES):
            if not _fill_batch(batch, points, first, center, p):
                return False
            for pair in range(0, count, 2):
                one, two = np.uint64(near[pair]), np.uint64(near[min(pair + 1, count - 1)])
                a, b = _estimate(batch, factors[one], factors[two], p, minus_two)
                sift(a, first, stop, lists, one)
                if two > one:
                    sift(b, first, stop, lists, two)
    return True


@inlined
def _fill_batch(batch: Singles, points: Floats, first: int, center: Floats, p: float) -> bool:
    """A row for each feature, and then Σ xᵖ. Copies of the last point fill up the last batch."""
    for lane in range(SINGLES):
        row = np.uint64(min(first + lane, len(points) - 1))
        for axis in range(len(center)):
            batch[axis, lane] = points[row, axis] - center[axis]
    sums = squares = filled(np.float32(0))
    for axis in range(len(center)):
        x = load(batch[axis])
        sums, squares = sums + x, squares + x * x
    store(batch[len(center)], squares if p == 2 else sums if p == 1 else filled(np.float32(0)))
    return not as_bits(filled(np.float32(LARGEST_KEY)) < squares)


@inlined
def _estimate(
    batch: Singles, one: Singles, two: Singles, p: float, minus_two: float
) -> tuple[Singles, Singles]:
    d = len(batch) - 1
    a = b = load(batch[d])
    if p == 2:
        for axis in range(d):
            x = load(batch[axis])
            a, b = a + x * one[axis], b + x * two[axis]
    elif p == 1:
        for axis in range(d):
            x = load(batch[axis])
            a, b = a + smaller(x, one[axis]) * minus_two, b + smaller(x, two[axis]) * minus_two
    else:
        for axis in range(d):
            x = load(batch[axis])
            a, b = larger(a, abs(x - one[axis])), larger(b, abs(x - two[axis]))
    return a, b
