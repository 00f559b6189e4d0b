"""Exact search, by whichever of three ways is quickest. Here p = 0 stands for Hamming's distance."""

import math
from functools import cached_property

import numpy as np

from algos.fast.arrays import Floats, Ints, writeable
from algos.fast.copies import count_copies, rows_worth_searching
from algos.fast.estimates import MOST_FEATURES
from algos.fast.kernels import kernel
from algos.fast.measure import measure
from algos.fast.pool import blocks, run_all
from algos.fast.search import Tiled, search, tiled_index
from algos.fast.shortlist import smallest
from algos.fast.sift import UNANSWERED
from algos.fast.tiles import TILE
from algos.fast.wide import QUERIES_FOR_LEAVES, search_wide

LEAF_SIZE = 32
# Up to so many queries repay no preparing of the points, and fewer than so many repay no tree.
FEW_QUERIES, MANY_QUERIES = 2, 64


def k_nearest(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points. Of tied rows the earlier wins."""
    points, queries = writeable(points), writeable(queries)
    if len(queries) <= FEW_QUERIES:
        return _by_table(points, queries, k, p)
    if not _estimates_pay(points, len(queries), k, p):
        return _by_index(points, queries, k, p)
    rows, distances = search_wide(points, queries, k, p)
    if len(left := np.flatnonzero(rows[:, 0] == UNANSWERED)):
        rows[left], distances[left] = _by_index(points, queries[left], k, p)
    return rows, distances


def _by_table(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Measure every distance, and take the smallest."""
    table = np.empty((len(queries), len(points)))
    runs = blocks(len(points), 2**18 // points.shape[1] + 1)
    cost = len(queries) * points.size
    run_all(lambda run: _measure_all(points[run], queries, p, table, run.start), runs, cost=cost)
    rows, distances = zip(*(smallest(line, k) for line in table), strict=True)
    return np.array(rows), np.array(distances)


@kernel()
def _measure_all(points: Floats, queries: Floats, p: float, table: Floats, first: int) -> None:
    for row in range(len(points)):
        for query in range(len(queries)):
            table[query, np.uint64(first + row)] = measure(points[row], queries[query], p)


def _estimates_pay(points: Floats, n_queries: int, k: int, p: float) -> bool:
    """They need a large table, few neighbours, and a search that walking a tree would not shorten."""
    n, d = points.shape
    if n_queries >= QUERIES_FOR_LEAVES:
        no_tree = d >= 8 and n.bit_length() <= 2 * d + 2
    else:
        no_tree = n_queries < MANY_QUERIES or (d >= 10 and n.bit_length() <= d + 8)
    return p in (1, 2, math.inf) and no_tree and d <= MOST_FEATURES and points.size >= 50_000 and 8 * k <= n


def _by_index(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    # A tree cannot prune on features that it is too shallow to split. With one leaf, it is a scan.
    tree_pays = len(queries) >= MANY_QUERIES and points.shape[1] <= 2 * len(points).bit_length()
    return Searcher(points, LEAF_SIZE if tree_pays else len(points) + TILE).search(queries, k, p)


class Searcher:
    """An index over some points, for any number of searches."""

    def __init__(self, points: Floats, leaf_size: int) -> None:
        self.points, self.leaf_size = writeable(points), leaf_size

    def search(self, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
        """As `k_nearest`."""
        queries = writeable(queries)
        if len(queries) >= MANY_QUERIES and (rows := rows_worth_searching(self._copies, k)) is not None:
            return search(tiled_index(self.points, rows, self.leaf_size), queries, k, p)
        return search(self._index, queries, k, p)

    @cached_property
    def _copies(self) -> Ints:
        return count_copies(self.points)

    @cached_property
    def _index(self) -> Tiled:
        return tiled_index(self.points, np.arange(len(self.points)), self.leaf_size)
