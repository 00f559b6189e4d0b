"""Shortlists drawn up from estimates, with room for their worst error, and then measured.

An estimate and its query's shift add up to a key, whose error is at most a known share of it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.lanes import MOST, SINGLES, as_bits, load, lowest_bit, store
from algos.fast.measure import measure
from algos.fast.ordering import ROOM
from algos.fast.pool import blocks
from algos.fast.shortlist import new_shortlists, settle, trim

# 32-bit floats hold keys safely from the inverse of this up to it.
LARGEST_KEY = 1e30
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
    latest: Singles  # room for the estimates that are being listed
    k: int
    slack: float


DrawUp = Callable[[slice], Lists]  # Gives the lists of a block of the queries.


def new_lists(shifts: Floats, error: float, k: int) -> Lists:
    n = len(shifts)
    counts, due, limits = np.zeros(n, np.int64), np.full(n, 2 * k), np.full(n, math.inf, np.float32)
    latest = np.empty(SINGLES, np.float32)
    return Lists(*new_shortlists(n, 16 * k + 352), counts, due, limits, shifts, latest, k, 1 + 3 * error)


@inlined
def sift(estimates: Singles, first: int, n: int, lists: Lists, query: int) -> None:
    """List the promising ones in lanes of one query's estimates, for the rows from `first` on, below n."""
    near = as_bits(estimates <= lists.limits[query])
    if near:
        store(lists.latest, estimates)
        _list(near, first, n, lists, query)


@kernel()
def _list(near: int, first: int, n: int, lists: Lists, query: int) -> None:
    keys, rows, count, shift = lists.keys[query], lists.rows[query], lists.counts[query], lists.shifts[query]
    while near:
        lane = lowest_bit(near)
        near ^= 1 << lane
        keys[np.uint64(count)], rows[np.uint64(count)] = lists.latest[np.uint64(lane)] + shift, first + lane
        count += first + lane < n
    trim_if_due(lists, query, count)


@inlined
def trim_if_due(lists: Lists, query: int, count: int) -> None:
    """Note a list's new count. One that trimming leaves too long is given up."""
    keys, rows, shift = lists.keys[query], lists.rows[query], lists.shifts[query]
    if count >= lists.due[query]:
        count = trim(keys, rows, count, lists.k, lists.slack)
        lists.due[query], lists.limits[query] = 2 * count, keys[lists.k - 1] * lists.slack - shift
        if 2 * count + MOST + ROOM > len(keys):
            count, lists.limits[query] = UNANSWERED, math.nan
    lists.counts[query] = count


def sift_tables(estimate: Callable[[slice, Singles], object], n: int, lists: Lists) -> None:
    """`estimate(rows, out)` fills the first columns of a table with a row for each query.

    That is so small that it stays in the cache.
    """
    width = min(2**17 // len(lists.counts) // SINGLES, math.ceil(n / SINGLES)) * SINGLES
    table = aligned(len(lists.counts), width, np.float32)
    for rows in blocks(n, width):
        if lists.counts.max() > UNANSWERED:
            estimate(rows, table)
            _sift_table(table, rows.start, rows.stop, lists)


@kernel()
def _sift_table(table: Singles, start: int, stop: int, lists: Lists) -> None:
    for query in range(len(table)):
        for first in range(start, stop, SINGLES):
            sift(load(table[query, first - start :]), first, stop, lists, query)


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
