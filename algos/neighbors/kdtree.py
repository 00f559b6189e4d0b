"""The kd-tree: build it once, then query it, draw it or follow one search through it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_count, as_k, as_point, as_points, as_power, as_seed
from algos.fast.arrays import Floats, Ints
from algos.fast.copies import FEW_QUERIES, count_copies, rows_worth_searching
from algos.fast.nearest import find_among
from algos.fast.ordering import BATCH
from algos.fast.partition import Partition, partition
from algos.fast.search import ENTER, logged_search, search
from algos.neighbors.kdtrace import Nodes, SearchStep, Trace, list_nodes, trace_search
from algos.neighbors.knn import Neighbors
from algos.record import Record

__all__ = ["KDTree", "Nodes", "SearchStep", "Trace", "build_kdtree", "share_entered"]

SAMPLE_QUERIES = 32


@dataclass(frozen=True, eq=False)
class KDTree(Record):
    points: Floats  # (n, d)
    leaf_size: int
    _cells: Partition

    def query(self, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
        """The k nearest points to each of queries (n_queries, d)."""
        n, d = self.points.shape
        queries, k, p = as_points(queries, "queries", width=d), as_k(k, n), as_power(p)
        if len(queries) >= FEW_QUERIES and (rows := rows_worth_searching(self._copies, k)) is not None:
            return Neighbors(*find_among(rows, self.points, queries, k, p))
        return Neighbors(*search(self._cells, queries, k, p))

    def trace(self, query: ArrayLike, k: int, *, p: float = 2) -> Trace:
        """Each step of the search for one query, of shape (d,)."""
        n, d = self.points.shape
        return trace_search(self._textbook(), as_point(query, "query", width=d), as_k(k, n), as_power(p))

    def nodes(self) -> Nodes:
        """The tree, for drawing."""
        return list_nodes(self._textbook())

    @cached_property
    def _copies(self) -> Ints:
        return count_copies(self.points)

    def _textbook(self) -> Partition:
        """Steps and drawings are those of the tree with a point in every node."""
        return self._cells if self.leaf_size == 1 else partition(self.points, 1, textbook=True)


def build_kdtree(points: ArrayLike, *, leaf_size: int = BATCH) -> KDTree:
    """A balanced tree over points (n, d): the axes in turn, and the upper median as pivot.

    `leaf_size=1` is the textbook tree, with a point in every node. Larger leaves are quicker.
    """
    points, leaf_size = as_points(points).copy(), as_count(leaf_size, "leaf_size")
    return KDTree(points, leaf_size, partition(points, leaf_size, textbook=leaf_size == 1))


def share_entered(n: int, dimensions: int, k: int = 1, p: float = 2, seed: int = 0) -> float:
    """The mean share of the textbook tree's nodes that a search enters, among n uniform points."""
    n, dimensions, p = as_count(n, "n"), as_count(dimensions, "dimensions"), as_power(p)
    k, random = as_k(k, n), np.random.default_rng(as_seed(seed))
    queries = random.random((SAMPLE_QUERIES, dimensions))
    tree = partition(random.random((n, dimensions)), 1, textbook=True)
    logs = (logged_search(tree, query, k, p)[2] for query in queries)
    return float(np.mean([np.count_nonzero(log[:, 0] == ENTER) for log in logs]) / n)
