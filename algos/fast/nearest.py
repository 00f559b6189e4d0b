"""Exact search, by whichever of three ways is quickest. Here p = 0 stands for Hamming's distance."""

import math
from functools import cached_property

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.copies import count_copies, rows_worth_searching
from algos.fast.index import Index, build_index
from algos.fast.kernels import kernel
from algos.fast.measure import measure
from algos.fast.ordering import BATCH
from algos.fast.pool import blocks, run_all
from algos.fast.search import search
from algos.fast.shortlist import smallest
from algos.fast.sift import UNANSWERED
from algos.fast.wide import MOST_FEATURES, search_wide

LEAF_SIZE = BATCH
# Up to so many queries repay no preparing of the points, and fewer than so many repay no tree.
FEW_QUERIES, MANY_QUERIES = 8, 64


def k_nearest(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points. Of tied rows the earlier wins."""
    points, queries = np.require(points, float, "CW"), np.require(queries, float, "CW")
    if len(queries) <= FEW_QUERIES:
        return _by_table(points, queries, k, p)
    if not _estimates_pay(points, k, p):
        return _by_index(points, queries, k, p)
    rows, distances = search_wide(points, queries, k, p)
    if len(left := np.flatnonzero(rows[:, 0] == UNANSWERED)):
        rows[left], distances[left] = _by_index(points, queries[left], k, p)
    return rows, distances


def _by_table(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Measure every distance, and take the smallest."""
    table = np.empty((len(queries), len(points)))
    runs = blocks(len(points), 2**18 // points.shape[1] + 1)
    run_all(
        lambda run: _measure_all(points[run], queries, p, table, run.start),
        runs,
        cost=table.size * points.shape[1],
    )
    rows, distances = zip(*(smallest(line, k) for line in table), strict=True)
    return np.array(rows), np.array(distances)


@kernel()
def _measure_all(points: Floats, queries: Floats, p: float, table: Floats, first: int) -> None:
    for query in range(len(queries)):
        line = table[query, first:]
        for row in range(len(points)):
            line[row] = measure(points[row], queries[query], p)


def _estimates_pay(points: Floats, k: int, p: float) -> bool:
    """They need a large table, few neighbours, and too many features for a tree to prune."""
    n, d = points.shape
    too_wide_for_tree = 10 <= d <= MOST_FEATURES and n.bit_length() <= d + 8
    return p in (1, 2, math.inf) and too_wide_for_tree and points.size >= 50_000 and 8 * k <= n


def _by_index(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    # A tree cannot prune on features that it is too shallow to split. With one leaf, it is a scan.
    tree_pays = len(queries) >= MANY_QUERIES and points.shape[1] <= 2 * len(points).bit_length()
    return Searcher(points, LEAF_SIZE if tree_pays else len(points) + BATCH).search(queries, k, p)


class Searcher:
    """An index over some points, for any number of searches."""

    def __init__(self, points: Floats, leaf_size: int) -> None:
        self.points, self.leaf_size = points, leaf_size

    def search(self, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
        """As `k_nearest`."""
        if len(queries) >= MANY_QUERIES and (rows := rows_worth_searching(self._copies, k)) is not None:
            return search(build_index(self.points, rows, self.leaf_size), queries, k, p)
        return search(self._index, queries, k, p)

    @cached_property
    def _copies(self) -> Ints:
        return count_copies(self.points)

    @cached_property
    def _index(self) -> Index:
        return build_index(self.points, np.arange(len(self.points)), self.leaf_size)
