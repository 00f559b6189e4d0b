"""Ruling out points and cells by a rough distance, so that only a few need measuring.

The rough distance is the Minkowski distance at q = 1, 2 or ∞, whichever best stands in for p. Those
need no powers, and at q = 2 it stays squared.
"""

import math
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import inlined, rewrite
from algos.fast.measure import TINY, measure
from algos.fast.ordering import BATCH
from algos.fast.partition import Partition


class Metric(NamedTuple):
    p: float
    q: float
    stretch: float  # the distance at q is at most this many times the distance at p


def choose_metric(p: float, dimensions: int) -> Metric:
    if p == 0:
        return Metric(0.0, 0.0, 1.0)
    # Below p = 2, the Euclidean distance falls ever further short as features are added.
    q = 1.0 if p == 1 or dimensions ** (1 / p - 1 / 2) > 1.15 else 2.0 if p <= 4 else math.inf
    return Metric(p, q, dimensions ** max(1 / q - 1 / p, 0.0))


@inlined
def _rough_limit(radius: float, metric: Metric) -> float:
    """The largest rough distance that a point within `radius` can have."""
    limit = radius * metric.stretch
    return (limit * limit if metric.q == 2 else limit) + TINY


@inlined
def _add_gap(rough: float, gap: float, q: float) -> float:
    """A rough distance with one more axis taken in."""
    if q == 2:
        return rough + gap * gap
    if q == 0:
        return rough + (gap != 0)
    if q == 1:
        return rough + abs(gap)
    return rewrite(max(rough, abs(gap)))


@inlined
def box_in_reach(boxes: Floats, cell: int, query: Floats, radius: float, metric: Metric) -> bool:
    """Whether the box round a cell's points might come within `radius` of the query."""
    rough = 0.0
    for axis in range(len(query)):
        below, above = boxes[cell, 0, axis] - query[axis], query[axis] - boxes[cell, 1, axis]
        gap = below if below > above else above
        rough = _add_gap(rough, gap if gap > 0 else 0.0, metric.q)
    return rough <= _rough_limit(radius, metric)


@inlined
def _screen(columns: Floats, first: int, query: Floats, q: float, limit: float, rough: Floats) -> int:
    """Fill `rough` for a batch of points. Bit i of the result is set if point i is within the limit."""
    # Given BATCH for len(rough), the compiler would unroll these loops instead of using vectors.
    for axis in range(len(query)):
        value = query[axis]
        for i in range(len(rough)):
            rough[i] = _add_gap(rough[i] if axis else 0.0, columns[axis, np.uint64(first + i)] - value, q)
    near = 0
    for i in range(len(rough)):
        near |= (rough[i] <= limit) << i
    return near


@inlined
def collect(
    tree: Partition,
    first: int,
    stop: int,
    query: Floats,
    radius: float,
    metric: Metric,
    rough: Floats,
    keys: Floats,
    rows: Ints,
    count: int,
) -> int:
    """Shortlist those of one batch that may be within `radius`, and give the new count."""
    near = _screen(tree.columns, first, query, metric.q, _rough_limit(radius, metric), rough)
    near &= (1 << min(stop - first, BATCH)) - 1
    while near:
        i = np.uint64(trailing_zeros(near))  # type: ignore[call-arg]
        near &= near - 1
        position, place = np.uint64(first) + i, np.uint64(count)
        if metric.p == metric.q and rough[i] > TINY:  # The rough distance is the true one.
            keys[place] = math.sqrt(rough[i]) if metric.q == 2 else rough[i]
        else:
            keys[place] = measure(tree.points[position], query, metric.p)
        rows[place] = tree.rows[position]
        count += 1
    return count
