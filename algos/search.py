"""The search of a kd-tree. A full scan is the same search in a tree of one leaf.

A distance at any p costs powers and a root. So cells and points are first screened by a rough
distance, at q = 1, 2 or ∞, and only those that it cannot rule out are measured.
"""

import math

import numpy as np

from algos.checks import Floats, Ints
from algos.distance import TINY, measure
from algos.partition import BATCH, Partition
from algos.runtime import blocks, kernel, run_all
from algos.shortlist import SLACK, admit, reach, settle, sort

# The kinds of step in a log. Each line of it is (kind, cell, k-th distance after the step).
ENTER, CROSS, PRUNE = 0, 1, 2
NO_LOG = np.empty((0, 3))
QUERIES_PER_TASK = 2048


@kernel(_nrt=False)
def _add_gap(rough: float, gap: float, q: float) -> float:
    """A rough distance with one more axis taken in. At q = 2 it stays squared."""
    if q == 2:
        return rough + gap * gap
    if q == 1:
        return rough + abs(gap)
    return abs(gap) if abs(gap) > rough else rough


@kernel(_nrt=False)
def _rough_limit(radius: float, q: float, stretch: float) -> float:
    """The largest rough distance that a point within `radius` can have."""
    radius *= stretch
    return radius * radius + TINY if q == 2 else radius


@kernel(_nrt=False)
def _rough_to_box(boxes: Floats, cell: int, query: Floats, q: float) -> float:
    rough = 0.0
    for axis in range(len(query)):
        below, above = boxes[cell, 0, axis] - query[axis], query[axis] - boxes[cell, 1, axis]
        gap = below if below > above else above
        rough = _add_gap(rough, gap if gap > 0 else 0.0, q)
    return rough


@kernel(_nrt=False)
def _rough_to_batch(columns: Floats, first: int, query: Floats, q: float, rough: Floats) -> None:
    """Fill `rough` for the BATCH points from position `first`."""
    for i in range(BATCH):
        rough[i] = 0.0
    for axis in range(len(query)):
        value = query[axis]
        for i in range(BATCH):
            rough[i] = _add_gap(rough[i], columns[axis, np.uint64(first + i)] - value, q)


@kernel(_nrt=False)
def _note(log: Floats, steps: int, kind: int, cell: int, radius: float) -> int:
    log[steps, 0], log[steps, 1], log[steps, 2] = kind, cell, radius
    return steps + 1


@kernel(_nrt=False)
def _search(tree, queries, order, k, p, q, stretch, scratch, indices, distances, log):
    keys, items, seen, rough, waiting, gaps = scratch
    steps = k - k
    for turn in range(len(order)):
        query, count = queries[order[turn]], k - k
        if turn:
            for place in range(k):
                item = items[place]
                seen[item] = turn
                count = admit(keys, items, count, k, SLACK, measure(tree.points[item], query, p), item)
        radius = reach(keys, count, k, SLACK)
        limit = _rough_limit(radius, q, stretch)
        waiting[0], gaps[0], top = 1, 0.0, 1
        while top:
            top -= 1
            cell = waiting[top]
            skip = gaps[top] > radius or (
                not tree.textbook and _rough_to_box(tree.boxes, cell, query, q) > limit
            )
            if len(log) and cell > 1:
                steps = _note(log, steps, CROSS + skip, cell, reach(keys, count, k, 1.0))
            while not skip:
                start, stop = tree.spans[cell, 0], tree.spans[cell, 1]
                leaf = 2 * cell >= len(tree.spans)
                if tree.textbook:
                    if start >= stop:
                        break
                    start = (start + stop) // 2
                    stop = start + 1
                if leaf or tree.textbook:
                    for first in range(start, stop, BATCH):
                        _rough_to_batch(tree.columns, first, query, q, rough)
                        for item in range(first, min(first + BATCH, stop)):
                            if rough[item - first] <= limit and seen[item] != turn:
                                distance = measure(tree.points[item], query, p)
                                if distance <= radius:
                                    count = admit(keys, items, count, k, SLACK, distance, item)
                                    if len(log):
                                        sort(keys, items, k - k, count)
                                    radius = reach(keys, count, k, SLACK)
                                    limit = _rough_limit(radius, q, stretch)
                if len(log):
                    steps = _note(log, steps, ENTER + skip, cell, reach(keys, count, k, 1.0))
                if leaf:
                    break
                gap = query[tree.axes[cell]] - tree.splits[cell]
                cell = 2 * cell + (gap >= 0)
                waiting[top], gaps[top] = cell ^ 1, abs(gap)
                top += tree.spans[cell ^ 1, 0] < tree.spans[cell ^ 1, 1]
        settle(keys, items, count, k, tree.rows)
        for place in range(k):
            indices[order[turn], place], distances[order[turn], place] = tree.rows[items[place]], keys[place]
    return steps


@kernel(_nrt=False)
def _descend(cells: Ints, values: Floats, axis: int, splits: Floats) -> None:
    for i in range(len(cells)):
        cells[i] = 2 * cells[i] + (values[i, axis] >= splits[cells[i]])


def _run(tree, queries, order, k, p, indices, distances, log):
    n, d = tree.points.shape
    q = 1.0 if p < 4 / 3 else 2.0 if p <= 4 else math.inf
    stretch = d ** max(1 / q - 1 / p, 0.0)
    scratch = (
        np.empty(n),
        np.empty(n, np.int64),
        np.full(n, -1, np.int16),
        np.empty(BATCH),
        np.empty(64, np.int64),
        np.empty(64),
    )
    return _search(tree, queries, order, k, p, q, stretch, scratch, indices, distances, log)


def search(tree: Partition, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points."""
    indices, distances = np.empty((len(queries), k), np.int64), np.empty((len(queries), k))
    cells = np.ones(len(queries), np.int64)
    for depth in range(len(tree.spans).bit_length() - 2):
        _descend(cells, queries, depth % queries.shape[1], tree.splits)
    order = np.argsort(cells.astype(np.min_scalar_type(len(tree.spans))), kind="stable")
    size = min(QUERIES_PER_TASK, len(queries) // 8 + 1)
    run_all(
        lambda block: _run(tree, queries, order[block], k, p, indices, distances, NO_LOG),
        blocks(len(queries), size),
        cost=len(queries) * tree.points.size,
    )
    return indices, distances


def logged_search(tree: Partition, query: Floats, k: int, p: float) -> tuple[Ints, Floats, Floats]:
    """The rows and distances, each (k,), for one query, and the log of its search."""
    indices, distances, log = np.empty((1, k), np.int64), np.empty((1, k)), np.empty((2 * len(tree.rows), 3))
    steps = _run(tree, query[np.newaxis], np.zeros(1, np.int64), k, p, indices, distances, log)
    return indices[0], distances[0], log[:steps]
