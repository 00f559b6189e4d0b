"""The search of a kd-tree. A full scan is the same search in a tree of one leaf."""

import math

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.measure import TINY, measure
from algos.fast.ordering import BATCH
from algos.fast.partition import Partition
from algos.fast.pool import blocks, run_all
from algos.fast.screen import Metric, box_in_reach, choose_metric, collect
from algos.fast.shortlist import SLACK, drop_outnumbered, new_shortlists, settle, trim

# The kinds of step. A line of a log is (kind, the cell entered or skipped, the k-th distance).
ENTER, CROSS, PRUNE = 0.0, 1.0, 2.0
QUERIES_PER_TASK = 16_384
NEIGHBORS_PER_TASK = 32_768  # Their rows and distances fit the cache.

# Room for a batch of rough distances, and the keys and rows of a shortlist.
Scratch = tuple[Floats, Floats, Ints]


@inlined
def _gap(tree: Partition, cell: int, query: Floats) -> float:
    """The signed distance from a cell's plane to the query. From 0 up, the near child is the right one."""
    return query[np.uint64(tree.axes[np.uint64(cell)])] - tree.splits[np.uint64(cell)]


@inlined
def _note(log: Floats, steps: int, kind: float, cell: int, kth: float) -> int:
    """Write down a step, unless the log has no room at all, and give the new number of steps."""
    if len(log):
        log[steps, 0], log[steps, 1], log[steps, 2] = kind, cell, kth
    return steps + 1


@inlined
def _backtrack(
    tree: Partition, cell: int, query: Floats, kth: float, metric: Metric, log: Floats, steps: int
) -> tuple[int, int]:
    """Climb from a finished cell to the next far child that is within reach, or to 0 if none is."""
    while cell > 1:
        gap, sibling = _gap(tree, cell >> 1, query), cell ^ 1
        if (cell & 1) == (gap >= 0):  # This was the near child, so its sibling is still to do.
            radius = kth * SLACK
            if abs(gap) <= radius and (
                tree.textbook or box_in_reach(tree.boxes, sibling, query, radius, metric)
            ):
                return sibling, _note(log, steps, CROSS, sibling, kth)
            steps = _note(log, steps, PRUNE, sibling, kth)
        cell >>= 1
    return 0, steps


@inlined
def _walk(
    tree: Partition,
    cell: int,
    query: Floats,
    k: int,
    kth: float,
    metric: Metric,
    scratch: Scratch,
    log: Floats,
) -> tuple[int, int]:
    """Search from `cell`, no farther than the distance `kth`. Gives the shortlist's count and the steps."""
    rough, keys, rows = scratch
    count = steps = k - k  # Given a plain 0, Numba would compile a second copy of each callee.
    # Sorting is dear, so it waits until the shortlist has doubled, unless someone is watching.
    due = k if len(log) else 2 * k
    while cell:
        start, stop = tree.held[np.uint64(cell), 0], tree.held[np.uint64(cell), 1]
        for first in range(start, stop, BATCH):
            count = collect(tree, first, stop, query, kth * SLACK, metric, rough, keys, rows, count)
            if count >= due:
                count = drop_outnumbered(keys, rows, trim(keys, rows, count, k, SLACK), k)
                kth, due = keys[k - 1], count + 1 if len(log) else 2 * count
        steps = _note(log, steps, ENTER, cell, kth)
        if 2 * cell < len(tree.held):
            cell = 2 * cell + (_gap(tree, cell, query) >= 0)
        else:
            cell, steps = _backtrack(tree, cell, query, kth, metric, log, steps)
    return count, steps


@kernel()
def _search(
    tree: Partition,
    queries: Floats,
    cells: Ints,
    metric: Metric,
    scratch: Scratch,
    indices: Ints,
    distances: Floats,
    log: Floats,
) -> int:
    """Search for each query from its cell, and fill `indices` and `distances`. Gives the last one's steps."""
    (_, keys, rows), k = scratch, indices.shape[1]
    steps, sure, usual = 0, math.inf, math.inf
    for i in range(len(queries)):
        if i:  # The last query's neighbours are no farther from this one than by way of that one.
            sure = (keys[k - 1] + measure(queries[i], queries[i - 1], metric.p)) * SLACK + TINY
        if i and cells[i] > 1:  # In a tree, the last few queries were close by.
            usual = keys[k - 1] if i == 1 else 0.75 * usual + 0.25 * keys[k - 1]
        # A guess at the k-th distance prunes far more than the sure bound, and is seldom too short.
        for bound in (min(sure, usual * (1 + 0.5 / math.sqrt(k))), sure):
            count, steps = _walk(tree, cells[i], queries[i], k, bound, metric, scratch, log)
            if count >= k:
                settle(keys, rows, count, k)
                if keys[k - 1] <= bound:
                    break
        for place in range(k):
            indices[i, place], distances[i, place] = rows[place], keys[place]
    return steps


@kernel()
def _descend(tree: Partition, queries: Floats, cells: Ints) -> None:
    """Move each query's cell down to its leaf. Level by level, no query waits for another's step."""
    while 2 * cells[0] < len(tree.held):
        for i in range(len(cells)):
            cells[i] = 2 * cells[i] + (_gap(tree, cells[i], queries[i]) >= 0)


@kernel()
def _put(rows: Ints, keys: Floats, turns: Ints, indices: Ints, distances: Floats) -> None:
    """Copy answers to their queries' rows. In the search, each of these scattered writes would stall it."""
    for i in range(len(turns)):
        turn = np.uint64(turns[i])
        for place in range(rows.shape[1]):
            indices[turn, place], distances[turn, place] = rows[i, place], keys[i, place]


def _start_cells(tree: Partition, queries: Floats) -> Ints:
    """Each query's leaf, or the root if the cells on the way down hold points too."""
    cells = np.ones(len(queries), np.int64)
    if not tree.textbook:
        runs = blocks(len(queries), QUERIES_PER_TASK)
        run_all(lambda run: _descend(tree, queries[run], cells[run]), runs, cost=10 * len(queries))
    return cells


def _room_for(n: int, k: int) -> tuple[Ints, Floats]:
    return np.empty((n, k), np.int64), np.empty((n, k))


def _scratch(tree: Partition) -> Scratch:
    (keys,), (rows,) = new_shortlists(1, len(tree.rows))
    return aligned(1, BATCH)[0], keys, rows


def search(tree: Partition, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points."""
    n, metric, no_log = len(queries), choose_metric(p, queries.shape[1]), np.empty((0, 3))
    indices, distances = _room_for(n, k)
    cells = _start_cells(tree, queries)
    # Leaf by leaf, each query finds its points in the cache, and a good bound from the one before.
    small_cells = cells.astype(np.min_scalar_type(len(tree.held)))  # Small integers sort in linear time.
    order = np.argsort(small_cells, kind="stable")

    def answer(block: slice) -> None:
        turns = order[block]
        found = _room_for(len(turns), k)
        _search(tree, queries.take(turns, axis=0), cells[turns], metric, _scratch(tree), *found, no_log)
        _put(*found, turns, indices, distances)

    run_all(answer, blocks(n, min(NEIGHBORS_PER_TASK // k, n // 8) + 16), cost=n * tree.points.size)
    return indices, distances


def logged_search(tree: Partition, query: Floats, k: int, p: float) -> tuple[Ints, Floats, Floats]:
    """The rows and distances, each (k,), for one query in a textbook tree, and the log of the search."""
    indices, distances, log = *_room_for(1, k), np.empty((2 * len(tree.held), 3))
    root, metric = np.ones(1, np.int64), choose_metric(p, len(query))
    steps = _search(tree, query[np.newaxis], root, metric, _scratch(tree), indices, distances, log)
    start, stop = tree.spans[log[:steps, 1].astype(np.int64)].T
    return indices[0], distances[0], log[:steps][start < stop]  # The last level has empty cells.
