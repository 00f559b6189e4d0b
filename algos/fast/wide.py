"""Search among many features, where a tree can prune next to nothing.

Every distance is estimated, a tile of points at a time. The estimates only draw up a shortlist, with
room for their worst error. Those on it are then measured.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from algos.fast.arrays import Floats, Ints
from algos.fast.estimates import LARGEST_SQUARE, Estimates, Singles, by_product, measured
from algos.fast.kernels import inlined, kernel
from algos.fast.measure import measure
from algos.fast.ordering import ROOM
from algos.fast.pool import THREADS, blocks, run_all
from algos.fast.shortlist import new_shortlists, settle, trim

# Estimates are tested this many at a time, since most runs hold nothing near.
RUN = 64
# In place of a count or a row: the estimates cannot tell this query's neighbours apart.
UNANSWERED = -1

_limiting = threading.Lock()
_thread_pools = cache(ThreadpoolController)  # Finding the libraries takes milliseconds.


class Lists(NamedTuple):
    """A shortlist for each of a block of queries."""

    keys: Floats  # (n_queries, room)
    rows: Ints  # (n_queries, room)
    counts: Ints
    due: Ints  # the count at which a list is next trimmed
    limits: Floats  # the largest estimate that is still worth listing
    shifts: Floats  # what turns an estimate into a key
    k: int
    slack: float


@inlined
def _sift(estimates: Singles, first: int, lists: Lists, query: int) -> None:
    """List the promising ones of a query's estimates for the points from row `first` on."""
    keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
    for start in range(0, len(estimates), RUN):
        run, limit, hit = estimates[start : start + RUN], np.float32(lists.limits[query]), False
        for i in range(len(run)):
            hit |= run[i] <= limit
        if not hit or count == UNANSWERED:
            continue
        shift = lists.shifts[query]
        for i in range(len(run)):
            rows[np.uint64(count)], keys[np.uint64(count)] = first + start + i, run[i] + shift
            count += run[i] <= limit
        if count >= lists.due[query]:
            count = trim(keys, rows, count, lists.k, lists.slack)
            lists.due[query], lists.limits[query] = 2 * count, keys[lists.k - 1] * lists.slack - shift
            count = count if 2 * count + RUN + ROOM <= len(keys) else UNANSWERED
    lists.counts[query] = count


@inlined
def _finish(points: Floats, place: Floats, p: float, lists: Lists, query: int) -> None:
    """Put true distances in place of a query's estimates, and settle its list."""
    keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
    if count == UNANSWERED:
        rows[0] = UNANSWERED
    else:
        count = trim(keys, rows, count, lists.k, lists.slack)
        for i in range(count):
            keys[i] = measure(points[rows[i]], place, p)
        settle(keys, rows, count, lists.k)


@kernel()
def _take_tile(tile: Singles, first: int, lists: Lists, points: Floats, queries: Floats, p: float) -> None:
    """Sift the estimates, (n_queries, points from row `first`), and finish after the last point."""
    for query in range(len(queries)):
        _sift(tile[query], first, lists, query)
        if first + tile.shape[1] == len(points):
            _finish(points, queries[query], p, lists, query)


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """Our threads share out the products, and NumPy's own threads would fight them for the cores.

    The setting belongs to the process. Were two callers to set it, the second would restore it wrongly.
    """
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _thread_pools().limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()


def _new_lists(estimates: Estimates, k: int) -> Lists:
    n = len(estimates.shifts)
    counts, due, limits = np.zeros(n, np.int64), np.full(n, 2 * k, np.int64), np.full(n, math.inf)
    shifts = estimates.shifts + 1 / LARGEST_SQUARE
    return Lists(*new_shortlists(n, 4 * k + 352), counts, due, limits, shifts, k, 1 + 3 * estimates.error)


def search_wide(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Rows and distances, each (n_queries, k). A query's first row may be UNANSWERED."""
    (n, d), cost = points.shape, len(queries) * points.size
    indices, distances = np.full((len(queries), k), UNANSWERED, np.int64), np.empty((len(queries), k))
    # A few queries cannot repay preparing the points for a product.
    multiply = p == 2 and len(queries) > min(d // 8, 16)
    estimate = by_product(points) if multiply else partial(measured, points, p)
    # Narrow tiles stay in the cache. With many features, a taller product saves copying.
    height = min(min(max(d, 128), 512) if multiply else 32, -(-len(queries) // THREADS))

    def answer(block: slice) -> None:
        estimates = estimate(queries[block])
        lists = _new_lists(estimates, k)
        for tile in blocks(n, 1024):
            _take_tile(estimates.of_tile(tile), tile.start, lists, points, queries[block], p)
            if lists.counts.max() == UNANSWERED:
                return
        indices[block], distances[block] = lists.rows[:, :k], lists.keys[:, :k]

    with _one_blas_thread():
        run_all(answer, blocks(len(queries), height), cost=cost)
    return indices, distances
