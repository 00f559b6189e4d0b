"""Euclidean search among many features, where a tree can prune next to nothing.

|x − q|² = |x|² − 2x·q + |q|², so one matrix product in 32-bit floats estimates every distance. The
estimates only draw up a shortlist, with room for their worst error. Those on it are then measured.

The key of an estimate is |x − q|² + |q|². Rounding moves it by at most (3d + 6)·2⁻²⁴·(|x|² + |q|²),
and |x|² + |q|² is at most three keys, so the error is a fixed share of the key.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from algos.checks import Floats, Ints
from algos.distance import measure
from algos.lean import inlined, lean
from algos.ordering import ROOM
from algos.runtime import THREADS, blocks, kernel, run_all
from algos.shortlist import new_shortlists, settle, trim

Singles = NDArray[np.float32]

# 32-bit floats hold squared lengths safely from the inverse of this up to it.
LARGEST_SQUARE = 1e30
# The bound on the error holds up to this many features.
MOST_FEATURES = 500_000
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
    limits: Floats  # the largest product that is still worth listing
    shifts: Floats  # what turns a product into a key
    k: int
    slack: float


@inlined
def _sift(products: Singles, first: int, lists: Lists, query: int) -> None:
    """List the promising ones of a query's |x|² − 2x·q for the points from row `first` on."""
    keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
    for start in range(0, len(products), RUN):
        run, limit, hit = products[start : start + RUN], np.float32(lists.limits[query]), False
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
def _finish(points: Floats, place: Floats, lists: Lists, query: int) -> None:
    """Put true distances in place of a query's estimates, and settle its list."""
    keys, rows, count = lists.keys[query], lists.rows[query], lists.counts[query]
    if count == UNANSWERED:
        rows[0] = UNANSWERED
    else:
        count = trim(keys, rows, count, lists.k, lists.slack)
        for i in range(count):
            keys[i] = measure(points[rows[i]], place, 2.0)
        settle(keys, rows, count, lists.k)


@lean
def _take_tile(products: Singles, first: int, lists: Lists, points: Floats, queries: Floats) -> None:
    """Sift the products, (n_queries, points from row `first`), and finish after the last point."""
    for query in range(len(queries)):
        _sift(products[query], first, lists, query)
        if first + products.shape[1] == len(points):
            _finish(points, queries[query], lists, query)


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


@kernel(_nrt=False, fastmath={"reassoc"})
def _center(points: Floats, center: Floats, table: Singles) -> None:
    for row in range(len(points)):
        square = np.float32(0)
        for axis in range(len(center)):
            gap = table[row, axis] = np.float32(points[row, axis] - center[axis])
            square += gap * gap
        table[row, -1] = square


def _centered(points: Floats, center: Floats, *, pool: bool) -> Singles:
    """Shape (n, d + 1): each point, less the centre, and then its squared length."""
    table = np.empty((len(points), len(center) + 1), np.float32)
    runs = blocks(len(points), 2**19 // len(center))
    run_all(lambda run: _center(points[run], center, table[run]), runs, cost=points.size if pool else 0)
    return table


def _new_lists(squares: Floats, k: int, dimensions: int) -> Lists:
    n, error = len(squares), 9 * (dimensions + 2) * 2.0**-24
    counts, due, limits = np.zeros(n, np.int64), np.full(n, 2 * k, np.int64), np.full(n, math.inf)
    shifts = 2 * squares + 1 / LARGEST_SQUARE
    return Lists(*new_shortlists(n, 4 * k + 352), counts, due, limits, shifts, k, 1 + 3 * error)


def search_wide(points: Floats, queries: Floats, k: int) -> tuple[Ints, Floats]:
    """Rows and distances, each (n_queries, k). A query's first row may be UNANSWERED."""
    (n, d), cost = points.shape, len(queries) * points.size
    indices, distances = np.full((len(queries), k), UNANSWERED, np.int64), np.empty((len(queries), k))
    # Errors grow with the distance from the centre. A median, unlike a mean, ignores outliers.
    sample = np.sort(points[:: n // 32 + 1], axis=0)
    center = sample[len(sample) // 2]
    # Narrow tiles of products stay in the cache. With many features, larger ones save copying.
    height, tiles = min(max(d, 128), 512, -(-len(queries) // THREADS)), blocks(n, 1024)
    table = _centered(points, center, pool=True)

    def answer(block: slice) -> None:
        factors = _centered(queries[block], center, pool=False)
        if factors[:, -1].max() > LARGEST_SQUARE:
            return
        lists = _new_lists(factors[:, -1].astype(float), k, d)
        factors *= -2
        factors[:, -1] = 1
        for tile in tiles:
            _take_tile(factors @ table[tile].T, tile.start, lists, points, queries[block])
        indices[block], distances[block] = lists.rows[:, :k], lists.keys[:, :k]

    if table[:, -1].max() <= LARGEST_SQUARE:
        with _one_blas_thread():
            run_all(answer, blocks(len(queries), height), cost=cost)
    return indices, distances
