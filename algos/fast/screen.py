"""Rough distances to a whole batch of points at once, so that only a few points need measuring.

The rough distance is the distance at q = 0, 1, 2 or ∞, whichever best stands in for p. Those need
no powers, and at q = 2 it stays squared. A batch is stored by feature, with a point in each lane.
"""

import math
from typing import NamedTuple

from algos.fast.arrays import Array
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import filled, larger, load, where
from algos.fast.measure import TINY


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


@inlined
def rough_limit(radius: float, powers: Powers) -> float:
    """The largest rough distance that a point within `radius` can have."""
    limit = radius * powers.stretch
    return (limit * limit if powers.q == 2 else limit) + TINY


@kernel(forceinline=True)
def add_gap(rough: Array, gap: Array, q: float) -> Array:
    """A rough distance, or lanes of them, with one more feature taken in."""
    if q == 2:
        return rough + gap * gap
    if q == 1:
        return rough + abs(gap)
    if q == 0:
        return where(gap != 0, rough + 1, rough)
    return larger(rough, abs(gap))


@kernel(forceinline=True)
def _screen(batch: Array, query: Array, q: float) -> Array:
    rough = filled(0.0)
    for axis in range(len(batch)):
        rough = add_gap(rough, load(batch[axis]) - query[axis], q)
    return rough


@kernel(forceinline=True)
def screen(batch: Array, query: Array, q: float) -> Array:
    """The rough distances from the points of a batch to a query."""
    # Each q gets a loop of its own, with no test inside it.
    if q == 2:
        return _screen(batch, query, 2.0)
    if q == 1:
        return _screen(batch, query, 1.0)
    return _screen(batch, query, 0.0) if q == 0 else _screen(batch, query, math.inf)
