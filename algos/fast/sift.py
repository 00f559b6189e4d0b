"""Shortlists drawn up from estimates, with room for their worst error, and then measured.

An estimate and its query's shift add up to a key, whose error is at most a known share of it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.kernels import inlined, kernel, lowest_bit
from algos.fast.measure import measure
from algos.fast.ordering import BATCH, ROOM
from algos.fast.pool import blocks
from algos.fast.screen import screen, within
from algos.fast.shortlist import new_shortlists, settle, trim

# Estimates are tested this many at a time, since most runs hold nothing near.
RUN = 256
# In place of a count or a row: the estimates cannot tell this query's neighbours apart.
UNANSWERED = -1


class Lists(NamedTuple):
    """A shortlist for each of a block of queries."""

    keys: Floats  # (n_queries, room)
    rows: Ints  # (n_queries, room)
    counts: Ints
    due: Ints  # the count at which a list is next trimmed
    limits: Singles  # the largest estimate that is still worth listing
    shifts: Floats
    k: int
    slack: float


DrawUp = Callable[[slice], Lists]  # Gives the lists of a block of the queries.


def new_lists(shifts: Floats, error: float, k: int) -> Lists:
    n = len(shifts)
    counts, due, limits = np.zeros(n, np.int64), np.full(n, 2 * k), np.full(n, math.inf, np.float32)
    return Lists(*new_shortlists(n, 16 * k + 320), counts, due, limits, shifts, k, 1 + 3 * error)


@inlined
def _sift(estimates: Singles, first: int, lists: Lists, query: int) -> None:
    """List the promising ones of a run of one query's estimates, for the points from row `first` on."""
    limit, hit = lists.limits[query], False
    for i in range(len(estimates)):
        hit |= estimates[i] <= limit
    if not hit:
        return
    keys, rows, count, shift = lists.keys[query], lists.rows[query], lists.counts[query], lists.shifts[query]
    for start in range(0, len(estimates), BATCH):
        near = within(estimates[start : start + BATCH], lists.limits[query])
        while near:
            i, near = start + lowest_bit(near), near & (near - 1)
            keys[np.uint64(count)], rows[np.uint64(count)] = estimates[np.uint64(i)] + shift, first + i
            count += 1
        if count >= lists.due[query]:
            count = trim(keys, rows, count, lists.k, lists.slack)
            lists.due[query], lists.limits[query] = 2 * count, keys[lists.k - 1] * lists.slack - shift
            if 2 * count + BATCH + ROOM > len(keys):
                count, lists.limits[query] = UNANSWERED, -math.inf
    lists.counts[query] = count


def sift_tiles(estimate: Callable[[slice], Singles], n: int, lists: Lists) -> None:
    """Sift the estimates for n points, taking so few at a time that they stay in the cache."""
    for tile in blocks(n, 2**17 // len(lists.counts) // RUN * RUN):
        if lists.counts.max() > UNANSWERED:
            _sift_tile(estimate(tile), tile.start, lists)


@kernel()
def _sift_tile(estimates: Singles, first: int, lists: Lists) -> None:
    """Sift estimates (n_queries, some points), for the points from row `first` on."""
    for query in range(len(estimates)):
        for start in range(0, estimates.shape[1], RUN):
            _sift(estimates[query][start : start + RUN], first + start, lists, query)


@kernel()
def sift_batches(batches: Singles, n: int, queries: Singles, p: float, rough: Singles, lists: Lists) -> None:
    """Sift the rough distances to n points. A batch stays in the cache while it serves every query."""
    for number in range(len(batches)):
        first = number * RUN
        for query in range(len(queries)):
            if lists.counts[query] != UNANSWERED:
                screen(batches[number], queries[query], p, rough)
                _sift(rough[: n - first], first, lists, query)


@kernel()
def finish(points: Floats, queries: Floats, p: float, lists: Lists) -> None:
    """Put true distances in place of the estimates, and settle each list."""
    for query in range(len(queries)):
        keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
        if count == UNANSWERED:
            rows[0] = UNANSWERED
            continue
        count = trim(keys, rows, count, lists.k, lists.slack)
        for i in range(count):
            keys[i] = measure(points[rows[i]], queries[query], p)
        settle(keys, rows, count, lists.k)
