"""Exact search, by whichever way is quickest."""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.copies import FEW_QUERIES, count_copies, rows_worth_searching
from algos.fast.estimates import MOST_FEATURES
from algos.fast.ordering import BATCH
from algos.fast.partition import partition
from algos.fast.search import search
from algos.fast.wide import UNANSWERED, search_wide


def k_nearest(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points. Of tied rows the earlier wins."""
    if not _estimates_pay(points, len(queries), k, p):
        return _find_by_search(points, queries, k, p)
    indices, distances = search_wide(points, queries, k, p)
    if len(left := np.flatnonzero(indices[:, 0] == UNANSWERED)):
        indices[left], distances[left] = _find_by_search(points, queries[left], k, p)
    return indices, distances


def _estimates_pay(points: Floats, n_queries: int, k: int, p: float) -> bool:
    """They need a large table, few neighbours, and too many features for a tree to prune."""
    n, d = points.shape
    too_wide_for_tree = 11 <= d <= MOST_FEATURES and n.bit_length() <= d + 6
    # Without a matrix product they beat the scan only on long rows, or by sparing its copy of the points.
    quick = p == 2 or (p in (1, np.inf) and (d >= 56 or n_queries <= 8))
    return quick and too_wide_for_tree and points.size >= 50_000 and 8 * k <= n


def _find_by_search(points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    if len(queries) < FEW_QUERIES:
        return search(partition(points, len(points)), queries, k, p)
    rows = rows_worth_searching(count_copies(points), k)
    return find_among(np.arange(len(points)) if rows is None else rows, points, queries, k, p)


def find_among(rows: Ints, points: Floats, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Search some rows only, given in rising order, for enough queries to repay building a tree."""
    # A tree cannot prune on features that it is too shallow to split.
    tree_pays = p > 0 and points.shape[1] <= len(rows).bit_length()
    tree = partition(points.take(rows, axis=0), BATCH if tree_pays else len(rows))
    return search(tree._replace(rows=rows[tree.rows]), queries, k, p)
