"""The textbook kd-tree made visible: its nodes as arrays, and what each step of its build and search saw.

A node's number is its place when the tree is read from left to right, 0 to n − 1.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.ties import at_least, at_most
from algos.neighbors.kdtree import Best, KDTree, Node
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Nodes(Record):
    """Arrays indexed by node number."""

    row: Ints  # the row of the node's point
    depth: Ints
    axis: Ints
    parent: Ints  # −1 at the root
    start: Ints  # the subtree is the nodes from start to stop − 1
    stop: Ints
    lower: Floats  # (n, d): the bounds of the node's cell, infinite where it is open
    upper: Floats


class BuildStep(NamedTuple):
    """One cell is sorted along an axis, and cut at its median."""

    depth: int
    axis: int
    cell: list[int]  # its rows, sorted
    middle: int  # the median's place among them
    tied: list[int]  # the places of other rows that have the median's coordinate
    points: Floats  # all of the tree's

    @property
    def spreads(self) -> Floats:
        """In the cell, each feature's largest value less its smallest."""
        return np.ptp(self.points[self.cell], axis=0)

    @property
    def axes_tie(self) -> bool:
        return at_least(self.spreads, self.spreads.max()).sum() > 1


@dataclass(frozen=True)
class SearchStep:
    """Going down, the search enters a node. Coming back it measures it, then crosses its cut or prunes."""

    kind: str  # "enter", "measure", "cross" or "prune"
    node: int
    distance: float  # from the query to the node's point; infinite until that is measured
    gap: float  # from the node's plane to the query, signed
    radius_before: float
    radius: float  # the k-th best distance after the step; infinite until there are k
    best: tuple[int, ...]  # the rows held after the step, nearest first
    kept: bool  # the step put the node's point among the best
    child: int  # the near child on entering, otherwise the far one; −1 if there is none


@dataclass(frozen=True, eq=False)
class Trace(Record):
    steps: tuple[SearchStep, ...]
    indices: Ints  # (k,)
    distances: Floats  # (k,)
    n_tied: int  # the points that were left out, though as near as the k-th

    @property
    def entered(self) -> tuple[int, ...]:
        return tuple(step.node for step in self.steps if step.kind == "enter")

    @property
    def n_distances(self) -> int:
        return sum(step.kind == "measure" for step in self.steps)


def left_to_right(node: Node | None) -> Iterator[Node]:
    if node:
        yield from left_to_right(node.left)
        yield node
        yield from left_to_right(node.right)


def list_nodes(tree: KDTree) -> Nodes:
    (n, d), nodes = tree.points.shape, list(left_to_right(tree.root))
    rows, axes, sizes = np.array([(node.row, node.axis, len(node.cell)) for node in nodes]).T
    numbers, depth, parent = rows.argsort(), np.zeros(n, np.int64), np.full(n, -1)
    lower, upper = np.full((n, d), -math.inf), np.full((n, d), math.inf)
    for number in np.argsort(-sizes):  # Parents come before their children.
        node = nodes[number]
        for child, cut_side in ((node.left, upper), (node.right, lower)):
            if child:
                below = numbers[child.row]
                depth[below], parent[below] = depth[number] + 1, number
                lower[below], upper[below] = lower[number], upper[number]
                cut_side[below, node.axis] = tree.points[node.row, node.axis]
    start = np.arange(n) - np.array([node.cell.index(node.row) for node in nodes])
    return Nodes(rows, depth, axes, parent, start, start + sizes, lower, upper)


def trace_build(tree: KDTree) -> list[BuildStep]:
    """Level by level, and from left to right."""
    steps, level = [], [tree.root] if tree.root else []
    for depth in range(len(tree.points).bit_length()):
        for node in level:
            values, middle = tree.points[node.cell, node.axis], node.cell.index(node.row)
            tied = [place for place in np.flatnonzero(values == values[middle]).tolist() if place != middle]
            steps.append(BuildStep(depth, node.axis, node.cell, middle, tied, tree.points))
        level = [child for node in level for child in (node.left, node.right) if child]
    return steps


def trace_search(tree: KDTree, query: Floats, k: int, p: float) -> Trace:
    numbers = {node.row: number for number, node in enumerate(left_to_right(tree.root))}
    best, before, steps = Best(k, len(numbers)), math.inf, []
    held: tuple[int, ...] = ()
    for kind, node in tree.search(tree.root, query, p, best):
        distance = float(best.distances[node.row])
        if kind == "measure" and at_most(distance, before):
            held = tuple(best.nearest()[0].tolist())
        gap = float(query[node.axis] - tree.points[node.row, node.axis])
        child = node.left if (gap < 0) == (kind == "enter") else node.right
        kept, below = kind == "measure" and node.row in held, numbers[child.row] if child else -1
        steps.append(
            SearchStep(kind, numbers[node.row], distance, gap, before, best.radius, held, kept, below)
        )
        before = best.radius
    rows, distances = best.nearest()
    return Trace(tuple(steps), rows, distances, int(at_most(best.distances, distances[-1]).sum()) - k)
