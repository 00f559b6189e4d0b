"""The k nearest points to each query, exactly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_points, as_power
from algos.fast.arrays import Floats, Ints
from algos.fast.copies import FEW_QUERIES, count_copies, rows_worth_searching
from algos.fast.estimates import MOST_FEATURES
from algos.fast.ordering import BATCH
from algos.fast.partition import partition
from algos.fast.search import search
from algos.fast.wide import UNANSWERED, search_wide
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Neighbors(Record):
    """Nearest first. Points that tie have the very same distance here, and the lower row comes first."""

    indices: Ints  # (n_queries, k): rows of the points
    distances: Floats  # (n_queries, k)

    def first(self, k: int) -> "Neighbors":
        """What a search for fewer neighbours would give."""
        k = as_k(k, self.indices.shape[1], "neighbours found")
        return Neighbors(self.indices[:, :k], self.distances[:, :k])


def as_k(k: object, most: int, of: str = "training rows") -> int:
    count = as_count(k, "k")
    if count > most:
        raise InputError(f"k must be at most {most}, the number of {of}, but is {count}. Choose a smaller k.")
    return count


def as_search(points: ArrayLike, queries: ArrayLike, k: int, p: float) -> tuple[Floats, Floats, int, float]:
    """The checked arguments of a search."""
    points = as_points(points)
    return points, as_points(queries, "queries", width=points.shape[1]), as_k(k, len(points)), as_power(p)


def scan(points: ArrayLike, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
    """The k nearest of points (n, d) to each of queries (n_queries, d), by looking at every point."""
    points, queries, k, p = as_search(points, queries, k, p)
    return Neighbors(*search(partition(points, len(points)), queries, k, p))


def nearest(points: ArrayLike, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
    """What `scan` gives, by whichever way is quickest."""
    return find(*as_search(points, queries, k, p))


def find(points: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    """`nearest`, for arguments that have been checked."""
    if not _estimates_pay(points, len(queries), k, p):
        return _find_by_search(points, queries, k, p)
    indices, distances = search_wide(points, queries, k, p)
    if len(left := np.flatnonzero(indices[:, 0] == UNANSWERED)):
        rest = _find_by_search(points, queries[left], k, p)
        indices[left], distances[left] = rest.indices, rest.distances
    return Neighbors(indices, distances)


def _estimates_pay(points: Floats, n_queries: int, k: int, p: float) -> bool:
    """They need a large table, few neighbours, and too many features for a tree to prune."""
    n, d = points.shape
    too_wide_for_tree = 11 <= d <= MOST_FEATURES and n.bit_length() <= d + 6
    # Without a matrix product they beat the scan only on long rows, or by sparing its copy of the points.
    quick = p == 2 or (p in (1, np.inf) and (d >= 56 or n_queries <= 8))
    return quick and too_wide_for_tree and points.size >= 50_000 and 8 * k <= n


def _find_by_search(points: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    if len(queries) < FEW_QUERIES:
        return Neighbors(*search(partition(points, len(points)), queries, k, p))
    rows = rows_worth_searching(count_copies(points), k)
    return find_among(np.arange(len(points)) if rows is None else rows, points, queries, k, p)


def find_among(rows: Ints, points: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    """Search some rows only, given in rising order, for enough queries to repay building a tree."""
    # A tree cannot prune on features that it is too shallow to split.
    tree_pays = points.shape[1] <= len(rows).bit_length()
    tree = partition(points.take(rows, axis=0), BATCH if tree_pays else len(rows))
    return Neighbors(*search(tree._replace(rows=rows[tree.rows]), queries, k, p))
