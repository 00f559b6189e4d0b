"""Search among many features, where a tree can prune next to nothing: every distance is estimated.

Points and queries are first moved near the origin. Rounding errors then grow only with the distance
and with the query's own length, so the two together make an estimate's key.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

import numpy as np
from threadpoolctl import ThreadpoolController

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.kernels import aligned, kernel
from algos.fast.pool import THREADS, blocks, run_all
from algos.fast.screen import by_feature, padded
from algos.fast.sift import RUN, UNANSWERED, Lists, finish, new_lists, sift_batches, sift_table

# 32-bit floats hold squared lengths safely from the inverse of this up to it.
LARGEST_SQUARE = 1e30
# The bounds on the error hold up to this many features.
MOST_FEATURES = 500_000
ROUNDING = 2.0**-24
# Beyond this many features, a matrix product is quicker than screening.
LONG_ROWS = 32
# The most queries in a block, and the estimates in one product, which then stay in the cache.
BLOCK, PRODUCT = 512, 2**17

_limiting = threading.Lock()
_thread_pools = cache(ThreadpoolController)  # Finding the libraries takes milliseconds.


def search_wide(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Rows and distances, each (n_queries, k), at p = 1, 2 or ∞. A query's first row may be UNANSWERED."""
    rows, distances = np.full((len(queries), k), UNANSWERED), np.empty((len(queries), k))
    sample = np.sort(points[:: len(points) // 16 + 1], axis=0)
    center = sample[len(sample) // 2]  # A median, unlike a mean, ignores outliers.
    table, places = _centered(points, center), _centered(queries, center)
    if max(table[:, -1].max(), places[:, -1].max()) > LARGEST_SQUARE:
        return rows, distances
    draw_up = (
        partial(_by_product, table)
        if p == 2 and points.shape[1] > LONG_ROWS
        else partial(_by_screen, by_feature(table[:, :-1], RUN), len(table), p)
    )

    def answer(block: slice) -> None:
        lists = draw_up(places[block], k)
        finish(points, queries[block], p, lists)
        rows[block], distances[block] = lists.rows[:, :k], lists.keys[:, :k]

    n_blocks = THREADS * math.ceil(len(queries) / (THREADS * BLOCK))
    with _one_blas_thread():
        run_all(
            answer, blocks(len(queries), math.ceil(len(queries) / n_blocks)), cost=len(queries) * points.size
        )
    return rows, distances


def _by_product(table: Singles, places: Singles, k: int) -> Lists:
    """Euclidean: |x − q|² = |x|² − 2x·q + |q|², so a matrix product estimates them all.

    The key is |x − q|² + |q|². Rounding moves it by at most (3d + 6)·2⁻²⁴·(|x|² + |q|²), and
    |x|² + |q|² is at most three keys.
    """
    shifts = 2 * places[:, -1].astype(float) + 1 / LARGEST_SQUARE
    lists = new_lists(shifts, 9 * (table.shape[1] + 1) * ROUNDING, k)
    factors = -2 * places
    factors[:, -1] = 1
    for tile in blocks(len(table), PRODUCT // len(places) // RUN * RUN):
        sift_table(factors @ table[tile].T, tile.start, lists)
        if lists.counts.max() == UNANSWERED:
            break
    return lists


def _by_screen(batches: Singles, n: int, p: float, places: Singles, k: int) -> Lists:
    """The key is |x − q| + |q|, each squared at p = 2. Rounding moves it by (d + 8)·2⁻²⁴ of itself."""
    lengths = np.linalg.norm(places[:, :-1].astype(float), p, axis=1) ** (2 if p == 2 else 1)
    lists = new_lists(lengths + 1 / LARGEST_SQUARE, (places.shape[1] + 7) * ROUNDING, k)
    sift_batches(batches, n, padded(places[:, :-1]), p, aligned(1, RUN, np.float32)[0], lists)
    return lists


def _centered(points: Floats, center: Floats) -> Singles:
    """Shape (n, d + 1): each point, less the centre, and then its squared length."""
    table = np.empty((len(points), len(center) + 1), np.float32)
    runs = blocks(len(points), 2**19 // len(center))
    run_all(lambda run: _center(points[run], center, table[run]), runs, cost=points.size)
    return table


@kernel(fastmath={"reassoc"})
def _center(points: Floats, center: Floats, table: Singles) -> None:
    for row in range(len(points)):
        square = np.float32(0)
        for axis in range(len(center)):
            gap = table[row, axis] = np.float32(points[row, axis] - center[axis])
            square += gap * gap
        table[row, -1] = square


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
