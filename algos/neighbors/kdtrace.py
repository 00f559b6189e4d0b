"""The textbook kd-tree made visible: its nodes, and the steps of one search.

A node's number is its place when the tree is read from left to right, 0 to n − 1.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.measure import measure
from algos.fast.partition import Partition, level
from algos.fast.search import CROSS, ENTER, PRUNE, logged_search
from algos.fast.shortlist import SLACK, new_shortlists, settle
from algos.record import Record

Kind = Literal["enter", "cross", "prune"]
KINDS: dict[float, Kind] = {ENTER: "enter", CROSS: "cross", PRUNE: "prune"}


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

    kind: Kind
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
        parents, children, axis = level(depth), level(depth + 1), tree.axes[2**depth]
        lower[children], upper[children] = lower[parents].repeat(2, axis=0), upper[parents].repeat(2, axis=0)
        upper[children][::2, axis] = lower[children][1::2, axis] = tree.splits[parents]
    return lower, upper


def list_nodes(tree: Partition) -> Nodes:
    numbers = _node_numbers(tree)
    cells = np.argsort(numbers)[-len(tree.rows) :]
    depth = np.log2(cells).astype(np.int64)
    start, stop = tree.spans.take(cells, axis=0).T
    lower, upper = (bounds.take(cells, axis=0) for bounds in _cell_bounds(tree))
    return Nodes(tree.rows, depth, tree.axes[cells], numbers[cells // 2], start, stop, lower, upper)


def _best_rows(seen: dict[int, float], k: int) -> tuple[int, ...]:
    """The best k of some rows with their distances, by the search's own rule for ties."""
    (keys,), (rows,) = new_shortlists(1, len(seen))
    keys[: len(seen)], rows[: len(seen)], k = list(seen.values()), list(seen), min(k, len(seen))
    settle(keys, rows, len(seen), k)
    return tuple(rows[:k].tolist())


def _read_log(tree: Partition, log: Floats, query: Floats, k: int, p: float) -> Iterator[SearchStep]:
    numbers = _node_numbers(tree).tolist() + [-1] * len(tree.spans)
    seen: dict[int, float] = {}
    best: tuple[int, ...] = ()
    before = math.inf
    for kind, logged, radius in log.tolist():
        cell = int(logged) if kind == ENTER else int(logged) // 2  # A backtrack names the far child.
        node, kept = numbers[cell], False
        distance = measure(tree.points[node], query, p)
        gap = float(query[tree.axes[cell]] - tree.splits[cell])
        if kind == ENTER and distance <= before * SLACK:
            seen[row := int(tree.rows[node])] = distance
            best = _best_rows(seen, k)
            kept = row in best
        child = numbers[2 * cell + (gap >= 0) if kind == ENTER else int(logged)]
        yield SearchStep(KINDS[kind], node, distance, gap, before, radius, best, kept, child)
        before = radius


def trace_search(tree: Partition, query: Floats, k: int, p: float) -> Trace:
    indices, distances, log = logged_search(tree, query, k, p)
    return Trace(tuple(_read_log(tree, log, query, k, p)), indices, distances)
