"""The textbook kd-tree of a data set, and its searches."""

from typing import NamedTuple

import algos
from algos.fast.arrays import Floats, Ints
from algos.neighbors.kdtrace import Nodes, Trace
from algos.neighbors.kdtree import share_entered
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from ui.results.cache import cached

DIMENSIONS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
SIZES = (10, 30, 100, 300, 1000, 3000)


class Tree(NamedTuple):
    rows: Ints  # of each point in its source
    points: Floats  # (n, 2)
    nodes: Nodes

    @property
    def places(self) -> Floats:
        """The point of each node."""
        return self.points[self.nodes.row]

    @property
    def levels(self) -> int:
        return int(self.nodes.depth.max()) + 1


class Search(NamedTuple):
    query: Floats
    p: float
    trace: Trace
    agrees: bool  # a full scan gives the same rows


@cached()
def tree(data: Dataset, columns: tuple[int, int], n: int) -> Tree:
    rows = sample_rows(len(data.points), n)
    points = data.points[rows][:, columns]
    return Tree(data.rows[rows], points, algos.build_kdtree(points, leaf_size=1).nodes())


@cached()
def search(points: Floats, query: Floats, k: int, p: float) -> Search:
    trace = algos.build_kdtree(points, leaf_size=1).trace(query, k, p=p)
    return Search(
        query, p, trace, trace.indices.tolist() == algos.nearest(points, [query], k, p=p).indices[0].tolist()
    )


@cached("Searching random trees")
def shares_entered(sizes: tuple[int, ...], dimensions: tuple[int, ...], k: int, p: float) -> list[float]:
    return [share_entered(n, d, min(k, n), p) for n in sizes for d in dimensions]
