"""The kd-tree, as textbooks give it: cut the points at medians, so that a search can skip whole cells.

To search: make `best = Best(k, n)`, run `list(tree.search(tree.root, query, p, best))`, and read
`best.nearest()`. `at_most` and `at_least` are ≤ and ≥, with values that agree to about 10 digits equal.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.measure import measure
from algos.fast.shortlist import smallest
from algos.fast.ties import at_least, at_most


class Node(NamedTuple):
    """One point, and the cut through it. The earlier rows of `cell` go left, and the later ones right."""

    row: int
    axis: int
    cell: list[int]  # the rows of this node and of all below it, sorted along the axis
    left: "Node | None"
    right: "Node | None"


class Best:
    """The k nearest of the points that have been measured so far, among n."""

    def __init__(self, k: int, n: int) -> None:
        self.k = k
        self.distances = np.full(n, math.inf)  # A row is infinitely far until it is measured.
        self.radius = math.inf  # The k-th smallest of them.

    def offer(self, row: int, distance: float) -> None:
        self.distances[row] = distance
        if distance < self.radius:
            self.radius = float(np.partition(self.distances, self.k - 1)[self.k - 1])

    def nearest(self) -> tuple[Ints, Floats]:
        """Their rows and distances, nearest first. Of equally near rows, the earlier wins."""
        n_measured = int(np.isfinite(self.distances).sum())
        return smallest(self.distances, min(self.k, n_measured))


class KDTree:
    """A balanced tree over points (n, d), with one point in each node.

    Textbooks differ: `median` is "upper" or "lower", and `axes` is "in_turn" or "widest".
    """

    def __init__(self, points: Floats, median: str = "upper", axes: str = "in_turn") -> None:
        self.points, self.median, self.axes = points, median, axes
        self.root = self.build(list(range(len(points))), depth=0)

    def build(self, rows: list[int], depth: int) -> Node | None:
        """Sort the rows along an axis, keep the median, and build a tree of each side."""
        if not rows:
            return None
        axis = self.choose_axis(rows, depth)
        # Of equal coordinates the earlier row comes first, so copies keep the tree balanced.
        rows = sorted(rows, key=lambda row: (self.points[row, axis], row))
        middle = len(rows) // 2 if self.median == "upper" else (len(rows) - 1) // 2
        left = self.build(rows[:middle], depth + 1)
        right = self.build(rows[middle + 1 :], depth + 1)
        return Node(rows[middle], axis, rows, left, right)

    def choose_axis(self, rows: list[int], depth: int) -> int:
        """The axes in turn, or the first of those along which the rows spread the widest."""
        if self.axes == "in_turn":
            return depth % self.points.shape[1]
        spreads = np.ptp(self.points[rows], axis=0)  # The largest value less the smallest.
        widest = np.flatnonzero(at_least(spreads, spreads.max()))
        return int(widest[0])

    def search(self, node: Node | None, query: Floats, p: float, best: Best) -> Iterator[tuple[str, Node]]:
        """Go down to the query's leaf, then back up, offering each point to `best`. Yields each step."""
        if node is None:
            return
        point = self.points[node.row]
        gap = query[node.axis] - point[node.axis]
        near, far = (node.left, node.right) if gap < 0 else (node.right, node.left)
        yield "enter", node
        yield from self.search(near, query, p, best)

        best.offer(node.row, measure(point, query, p))  # Minkowski's distance.
        yield "measure", node
        if far is None:
            return
        # Every point beyond the cut is at least the gap away.
        if at_most(abs(gap), best.radius):
            yield "cross", node
            yield from self.search(far, query, p, best)
        else:
            yield "prune", node
