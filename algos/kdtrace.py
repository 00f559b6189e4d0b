"""The textbook kd-tree made visible: its nodes, and the steps of one search.

A node's number is its place when the tree is read from left to right, 0 to n − 1.
"""

import math
from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from algos.checks import Floats, Ints
from algos.distance import measure
from algos.partition import Partition
from algos.record import Record
from algos.search import CROSS, ENTER, logged_search
from algos.shortlist import SLACK, settle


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


@dataclass(frozen=True)
class SearchStep:
    """The search enters a node, or comes back to it and crosses to its far side or prunes that."""

    kind: Literal["enter", "cross", "prune"]
    node: int
    distance: float  # from the query to the node's point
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

    @property
    def entered(self) -> tuple[int, ...]:
        return tuple(step.node for step in self.steps if step.kind == "enter")

    @property
    def n_distances(self) -> int:
        return len(self.entered)


def _node_numbers(tree: Partition) -> Ints:
    """The node in each cell, or −1 if the cell is empty."""
    start, stop = tree.spans.T
    return np.where(start < stop, (start + stop) // 2, -1)


def _cell_bounds(tree: Partition) -> tuple[Floats, Floats]:
    """Each child takes its parent's bounds, with one side moved to the parent's plane."""
    lower = np.full((len(tree.spans), tree.points.shape[1]), -math.inf)
    upper = -lower
    for depth in range(len(tree.spans).bit_length() - 2):
        first = 2**depth
        parents, children = slice(first, 2 * first), slice(2 * first, 4 * first)
        lower[children], upper[children] = lower[parents].repeat(2, axis=0), upper[parents].repeat(2, axis=0)
        upper[children][::2, tree.axes[first]] = lower[children][1::2, tree.axes[first]] = tree.splits[
            parents
        ]
    return lower, upper


def list_nodes(tree: Partition) -> Nodes:
    numbers = _node_numbers(tree)
    cells = np.argsort(numbers)[-len(tree.rows) :]
    depth = np.log2(cells).astype(np.int64)
    start, stop = tree.spans.take(cells, axis=0).T
    lower, upper = (bounds.take(cells, axis=0) for bounds in _cell_bounds(tree))
    return Nodes(tree.rows, depth, tree.axes[cells], numbers[cells // 2], start, stop, lower, upper)


def _best_rows(tree: Partition, seen: list[tuple[float, int]], k: int) -> tuple[int, ...]:
    """The best k of some sorted (distance, node) pairs, by the search's own rule for ties."""
    keys, items = (np.array(column) for column in zip(*seen, strict=True))
    settle(keys, items, len(seen), min(k, len(seen)), tree.rows)
    return tuple(tree.rows[items[:k]].tolist())


def _read_log(tree: Partition, log: Floats, query: Floats, k: int, p: float) -> Iterator[SearchStep]:
    numbers = _node_numbers(tree).tolist() + [-1] * len(tree.spans)
    seen: list[tuple[float, int]] = []
    best: tuple[int, ...] = ()
    before = math.inf
    for kind, logged_cell, radius in log.tolist():
        # A backtrack is logged under the far child.
        cell = int(logged_cell) if kind == ENTER else int(logged_cell) // 2
        node, kept = numbers[cell], False
        distance = measure(tree.points[node], query, p)
        gap = float(query[tree.axes[cell]] - tree.splits[cell])
        if kind == ENTER and distance <= before * SLACK:
            insort(seen, (distance, node))
            best = _best_rows(tree, seen, k)
            kept = int(tree.rows[node]) in best
        child = numbers[2 * cell + (gap >= 0) if kind == ENTER else int(logged_cell)]
        name: Literal["enter", "cross", "prune"]
        name = "enter" if kind == ENTER else "cross" if kind == CROSS else "prune"
        yield SearchStep(name, node, distance, gap, before, radius, best, kept, child)
        before = radius


def trace_search(tree: Partition, query: Floats, k: int, p: float) -> Trace:
    indices, distances, log = logged_search(tree, query, k, p)
    return Trace(tuple(_read_log(tree, log, query, k, p)), indices, distances)
