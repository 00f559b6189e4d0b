"""Searching the index. A full scan is the same search in an index of one leaf."""

import math

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.index import Index, find_leaves, near_child
from algos.fast.kernels import aligned, inlined, kernel, lowest_bit
from algos.fast.measure import TINY, measure
from algos.fast.ordering import BATCH
from algos.fast.pool import blocks, run_all
from algos.fast.screen import (
    Powers,
    add_gap,
    box_distance,
    choose_powers,
    padded,
    rough_limit,
    screen,
    within,
)
from algos.fast.shortlist import SLACK, drop_outnumbered, new_shortlists, settle, trim

# Room for a batch of rough distances, and the keys and rows of a shortlist.
Scratch = tuple[Floats, Floats, Ints]


def search(index: Index, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points."""
    (n, d), leaves = queries.shape, find_leaves(index, queries)
    found, powers = (np.empty((n, k), np.int64), np.empty((n, k))), choose_powers(p, d)
    # Leaf by leaf, each query finds its points in the cache, and a good bound from the one before.
    order = np.argsort(leaves.astype(np.min_scalar_type(len(index.axes))), kind="stable")

    def answer(block: slice) -> None:
        turns, ((keys,), (rows,)) = order[block], new_shortlists(1, len(index.rows))
        scratch = aligned(1, BATCH)[0], keys, rows
        _search(index, padded(queries.take(turns, axis=0)), leaves[turns], powers, scratch, turns, *found)

    size = min(2**15 // max(k, d * d // 2), n // 8) + 16  # Short tasks share out well, and stop soon.
    run_all(answer, blocks(n, size), cost=n * index.batches.size)
    return found


@kernel()
def _search(
    index: Index,
    queries: Floats,
    leaves: Ints,
    powers: Powers,
    scratch: Scratch,
    turns: Ints,
    indices: Ints,
    distances: Floats,
) -> None:
    """Search for each query from its leaf, and fill the row of `indices` and `distances` that is its turn."""
    (_, keys, rows), k = scratch, indices.shape[1]
    sure, usual = math.inf, math.inf
    for i in range(len(queries)):
        if i:  # The last query's neighbours are no farther from this one than by way of that one.
            sure = (keys[k - 1] + measure(queries[i], queries[i - 1], powers.p)) * SLACK + TINY
        if i and leaves[i] > 1:  # In a tree, the last few queries were close by.
            usual = keys[k - 1] if i == 1 else 0.75 * usual + 0.25 * keys[k - 1]
        # A guess at the k-th distance is seldom too short, and saves a quarter of the time.
        for bound in (min(sure, usual * (1 + 0.5 / math.sqrt(k))), sure):
            count = _walk(index, leaves[i], queries[i], k, bound, powers, scratch)
            if count >= k:
                settle(keys, rows, count, k)
                if keys[k - 1] <= bound:
                    break
        turn = np.uint64(turns[i])
        for place in range(k):
            indices[turn, place], distances[turn, place] = rows[place], keys[place]


@inlined
def _walk(
    index: Index, leaf: int, query: Floats, k: int, kth: float, powers: Powers, scratch: Scratch
) -> int:
    """Shortlist the points within the distance `kth`, which shrinks on the way. Gives their count."""
    rough, keys, rows = scratch
    count = k - k  # Given a plain 0, Numba would compile `trim` twice.
    due, latest = 2 * k, len(index.points)
    limit = rough_limit(kth * SLACK, powers)
    while leaf:
        start, stop = index.spans[np.uint64(leaf), 0], index.spans[np.uint64(leaf), 1]
        for first in range(start, stop, BATCH):
            screen(index.batches[np.uint64(first // BATCH)], query, powers.q, rough)
            near = within(rough, limit) & ((1 << min(stop - first, BATCH)) - 1)
            while near:
                i, near = lowest_bit(near), near & (near - 1)
                row = index.rows[np.uint64(first + i)]
                key = _true_distance(rough[np.uint64(i)], index.points, row, query, powers)
                keys[np.uint64(count)], rows[np.uint64(count)] = key, row
                count += (key < kth) | (row < latest)  # Any other would lose a tie.
            if count >= due:  # Sorting is dear, so it waits until the shortlist has doubled.
                count, latest = drop_outnumbered(keys, rows, trim(keys, rows, count, k, SLACK), k)
                kth, due = keys[k - 1], 2 * count
                limit = rough_limit(kth * SLACK, powers)
        leaf = _next_leaf(index, leaf, query, powers.q, limit)
    return count


@inlined
def _true_distance(rough: float, points: Floats, row: int, query: Floats, powers: Powers) -> float:
    if powers.p != powers.q or rough <= TINY:
        return measure(points[row], query, powers.p)
    return math.sqrt(rough) if powers.q == 2 else rough


@inlined
def _next_leaf(index: Index, cell: int, query: Floats, q: float, limit: float) -> int:
    """Climb from a finished cell to a far side that is within the limit, and go down to a leaf. 0 if none."""
    while cell > 1:
        parent, sibling = np.uint64(cell >> 1), cell ^ 1
        gap = query[np.uint64(index.axes[parent])] - index.splits[parent]
        to_do = (cell & 1) == (gap > 0)  # This was the near side.
        if to_do and add_gap(0.0, gap, q) <= limit and box_distance(index.boxes, sibling, query, q) <= limit:
            while index.axes[np.uint64(sibling)] >= 0:
                sibling = near_child(index, sibling, query)
            return sibling
        cell >>= 1
    return 0
