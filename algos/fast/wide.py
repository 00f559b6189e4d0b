"""Search among many features, where walking a tree does not pay: distances are estimated in bulk."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

import numpy as np
from threadpoolctl import ThreadpoolController

from algos.fast.arrays import Floats, Ints
from algos.fast.bits import by_bits
from algos.fast.estimates import LONG_ROWS, by_floats
from algos.fast.grid import by_grid
from algos.fast.index import Index, build_index, find_leaves
from algos.fast.lanes import SHORTS
from algos.fast.pool import THREADS, blocks, run_all
from algos.fast.sift import UNANSWERED, DrawUp, finish

BLOCK = 512  # The most queries that go through the points together.
QUERIES_FOR_LEAVES = 5000  # Fewer would not repay an index.
LEAF_SIZE, MOST_LEAVES = 512, 4096

_limiting = threading.Lock()
_thread_pools = cache(ThreadpoolController)  # Finding the libraries takes milliseconds.


def search_wide(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Rows and distances, each (n_queries, k), at p = 1, 2 or ∞. A query's first row may be UNANSWERED."""
    if len(queries) < QUERIES_FOR_LEAVES or points.shape[1] >= LONG_ROWS:
        return _search(points, queries, k, p, None)
    leaf_size = max(LEAF_SIZE, len(points) // MOST_LEAVES)
    index = build_index(points, np.arange(len(points)), leaf_size, SHORTS)
    order = np.argsort(find_leaves(index, queries))  # Queries that lie together skip the same leaves.
    rows, distances = _search(points, queries[order], k, p, index)
    back = np.argsort(order)
    return rows[back], distances[back]


def _search(points: Floats, queries: Floats, k: int, p: float, index: Index | None) -> tuple[Ints, Floats]:
    n = len(queries)
    rows, distances = np.full((n, k), UNANSWERED), np.empty((n, k))

    def answer(draw_up: DrawUp, block: slice) -> None:
        lists = draw_up(block)
        finish(points, queries[block], p, lists)
        rows[block], distances[block] = lists.rows[:, :k], lists.keys[:, :k]

    n_blocks = THREADS * math.ceil(n / (THREADS * BLOCK))
    with _one_blas_thread():
        on_grid = by_grid(index, queries, k) if index and p == 1 else None
        if draw_up := on_grid or by_bits(points, queries, k, p) or by_floats(points, queries, k, p, index):
            run_all(partial(answer, draw_up), blocks(n, math.ceil(n / n_blocks)), cost=n * points.size)
    return rows, distances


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
