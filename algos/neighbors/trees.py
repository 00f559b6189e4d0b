"""`build_kdtree`: the textbook's tree to draw and step through, and a quicker one to answer queries."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_count, as_k, as_point, as_points, as_power, as_seed, check_choice
from algos.fast.arrays import Floats
from algos.fast.nearest import LEAF_SIZE, Searcher
from algos.neighbors.kdtrace import Nodes, Trace, list_nodes, trace_search
from algos.neighbors.kdtree import Best, KDTree
from algos.neighbors.knn import Neighbors
from algos.record import Record

MEDIANS = ("upper", "lower")
AXES = ("in_turn", "widest")
# An estimate takes this many queries, or fewer once they have entered so many nodes.
SAMPLE_QUERIES, SAMPLE_NODES = 32, 3000


@dataclass(frozen=True, eq=False)
class Tree(Record):
    """Each of the two trees is built when it is first needed."""

    points: Floats  # (n, d)
    leaf_size: int
    median: str
    axes: str

    def query(self, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
        """The k nearest points to each of queries (n_queries, d)."""
        n, d = self.points.shape
        return Neighbors(
            *self._searcher.search(as_points(queries, "queries", width=d), as_k(k, n), as_power(p))
        )

    def trace(self, query: ArrayLike, k: int, *, p: float = 2) -> Trace:
        """Each step of the textbook's search for one query, of shape (d,)."""
        n, d = self.points.shape
        return trace_search(self.textbook, as_point(query, "query", width=d).copy(), as_k(k, n), as_power(p))

    def nodes(self) -> Nodes:
        """The textbook's tree, for drawing."""
        return list_nodes(self.textbook)

    @cached_property
    def textbook(self) -> KDTree:
        return KDTree(self.points.copy(), self.median, self.axes)

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher(self.points, self.leaf_size)


def build_kdtree(
    points: ArrayLike, *, leaf_size: int = LEAF_SIZE, median: str = "upper", axes: str = "in_turn"
) -> Tree:
    """A balanced tree over points (n, d). `median` and `axes` shape the textbook's tree."""
    check_choice(median, "median", MEDIANS)
    check_choice(axes, "axes", AXES)
    return Tree(as_points(points).copy(), as_count(leaf_size, "leaf_size"), median, axes)


def share_entered(n: int, dimensions: int, k: int = 1, p: float = 2, seed: int = 0) -> float:
    """The mean share of the textbook tree's nodes that a search enters, among n uniform points."""
    n, dimensions, p = as_count(n, "n"), as_count(dimensions, "dimensions"), as_power(p)
    k, random = as_k(k, n), np.random.default_rng(as_seed(seed))
    queries, tree = random.random((SAMPLE_QUERIES, dimensions)), KDTree(random.random((n, dimensions)))
    entered: list[int] = []
    for query in queries:
        if sum(entered) < SAMPLE_NODES:
            entered.append(sum(kind == "enter" for kind, _ in tree.search(tree.root, query, p, Best(k, n))))
    return float(np.mean(entered) / n)
