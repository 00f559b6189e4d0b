"""Rough distances to a whole batch of points at once, so that only a few points need measuring.

The rough distance is the distance at q = 0, 1, 2 or ∞, whichever best stands in for p. Those need
no powers, and at q = 2 it stays squared. A batch is stored by feature, so that one instruction
serves several of its points.
"""

import math
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.fast.kernels import aligned, inlined, kernel, rewrite
from algos.fast.measure import TINY
from algos.fast.pool import blocks, run_all


class Powers(NamedTuple):
    p: float
    q: float
    stretch: float  # the distance at q is at most this many times the distance at p


def choose_powers(p: float, dimensions: int) -> Powers:
    if p <= 1:
        return Powers(p, p, 1.0)
    # Below p = 2, the Euclidean distance falls ever further short as features are added.
    q = 1.0 if dimensions ** (1 / p - 1 / 2) > 1.15 else 2.0 if p <= 4 else math.inf
    return Powers(p, q, dimensions ** max(1 / q - 1 / p, 0.0))


def by_feature(points: Array, width: int) -> Array:
    """Points (n, d) as (n_batches, features, width).

    Zeros make the features up to a multiple of four, and copies of the last point fill the last batch.
    """
    (n, d), whole = points.shape, len(points) // width
    count, height = math.ceil(n / width), 4 * math.ceil(d / 4)
    batches = aligned(count * height, width, points.dtype.type).reshape(count, height, width)
    turned = points[: whole * width].reshape(whole, width, d).transpose(0, 2, 1)
    runs = blocks(whole, 2**18 // (width * d) + 1)
    run_all(lambda run: np.copyto(batches[run, :d], turned[run]), runs, cost=2 * points.size)
    batches[whole:, :d] = points[np.minimum(whole * width + np.arange(width), n - 1)].T
    batches[:, d:] = 0
    return batches


@inlined
def rough_limit(radius: float, powers: Powers) -> float:
    """The largest rough distance that a point within `radius` can have."""
    limit = radius * powers.stretch
    return (limit * limit if powers.q == 2 else limit) + TINY


@kernel(forceinline=True, fastmath={"contract"})
def add_gap(rough: float, gap: float, q: float) -> float:
    """A rough distance with one more feature taken in."""
    if q == 2:
        return rough + gap * gap
    if q == 1:
        return rough + abs(gap)
    if q == 0:
        return rough + (gap != 0)
    return rewrite(max(rough, abs(gap)))


@kernel(forceinline=True)
def _screen(batch: Array, query: Array, q: float, rough: Array) -> None:
    zero = rough.dtype.type(0)
    for step in range(len(batch) // 4):  # Four features at a time save most of the trips to `rough`.
        axis = np.uint64(4 * step)
        one, two, three = np.uint64(4 * step + 1), np.uint64(4 * step + 2), np.uint64(4 * step + 3)
        a, b, c, d = query[axis], query[one], query[two], query[three]
        for i in range(len(rough)):
            total = add_gap(add_gap(rough[i] if step else zero, batch[axis, i] - a, q), batch[one, i] - b, q)
            rough[i] = add_gap(add_gap(total, batch[two, i] - c, q), batch[three, i] - d, q)


@kernel(forceinline=True)
def screen(batch: Array, query: Array, q: float, rough: Array) -> None:
    """Fill `rough` with the rough distances from a batch to a query, which is padded as the batch is."""
    # Each q gets a loop of its own, with no test inside it.
    if q == 2:
        _screen(batch, query, 2.0, rough)
    elif q == 1:
        _screen(batch, query, 1.0, rough)
    elif q == 0:
        _screen(batch, query, 0.0, rough)
    else:
        _screen(batch, query, math.inf, rough)


@inlined
def within(values: Array, limit: float) -> int:
    """Bit i of the result is set if value i, of fewer than 64, is within the limit."""
    bits = 0
    for i in range(len(values)):
        bits |= int(values[i] <= limit) << i
    return bits


def padded(queries: Array) -> Array:
    """Queries (n, d), with the zeros that `by_feature` adds."""
    n, d = queries.shape
    wider = np.zeros((n, 4 * math.ceil(d / 4)), queries.dtype)
    wider[:, :d] = queries
    return wider


@inlined
def box_distance(boxes: Floats, cell: int, query: Floats, q: float) -> float:
    """The rough distance from a query to the box round a cell's points."""
    rough, box = 0.0, boxes[np.uint64(cell)]
    for axis in range(box.shape[1]):
        below, above = box[0, axis] - query[axis], query[axis] - box[1, axis]
        rough = add_gap(rough, max(below, above, 0.0), q)
    return rough
