"""Searching the index. A full scan is the same search in an index of one leaf."""

import math
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.index import Index, build_index, find_leaves, near_child
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import as_bits, lowest_bit, store
from algos.fast.measure import TINY, measure
from algos.fast.pool import blocks, run_all
from algos.fast.screen import Powers, add_gap, choose_powers, rough_limit, screen
from algos.fast.shortlist import SLACK, drop_outnumbered, new_shortlists, settle, trim
from algos.fast.tiles import TILE, as_tiles

NO_LATEST = 2**62  # Later than any row.

# Room for a batch of rough distances, and the keys and rows of a shortlist.
Scratch = tuple[Floats, Floats, Ints]


class Tiled(NamedTuple):
    """An index, and its points as `screen` takes them."""

    cells: Index
    batches: Floats


def tiled_index(points: Floats, rows: Ints, leaf_size: int) -> Tiled:
    index = build_index(points, rows, leaf_size)
    return Tiled(index, as_tiles(index.points))


def search(tiled: Tiled, queries: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """The rows and distances, each (n_queries, k), of the nearest points."""
    index = tiled.cells
    (n, d), leaves = queries.shape, find_leaves(index, queries)
    (indices, distances), powers = _room_for(n, k), choose_powers(p, d)

    def in_given_order(block: slice) -> None:
        found = indices[block], distances[block]
        _search(tiled, queries[block], leaves[block], powers, _scratch(index), *found)

    def in_turn(turns: Ints) -> None:
        found = _room_for(len(turns), k)
        _search(tiled, queries.take(turns, axis=0), leaves[turns], powers, _scratch(index), *found)
        _put(*found, turns, indices, distances)

    # Short tasks share out well, and stop soon.
    tasks, cost = blocks(n, min(2**15 // max(k, d * d // 2), n // 8) + 16), n * tiled.batches.size
    # Leaf by leaf, each query finds its points in the cache, and a good bound from the one before.
    if np.count_nonzero(np.diff(leaves)) < n / 4:  # They come like that, as pixels do.
        run_all(in_given_order, tasks, cost=cost)
    else:
        order = np.argsort(leaves.astype(np.min_scalar_type(len(index.axes))), kind="stable")
        run_all(in_turn, [order[block] for block in tasks], cost=cost)
    return indices, distances


def _scratch(index: Index) -> Scratch:
    (keys,), (rows,) = new_shortlists(1, len(index.rows))
    return np.empty(TILE), keys, rows


def _room_for(n: int, k: int) -> tuple[Ints, Floats]:
    return np.empty((n, k), np.int64), np.empty((n, k))


@kernel()
def _put(rows: Ints, keys: Floats, turns: Ints, indices: Ints, distances: Floats) -> None:
    """Copy answers to their queries' rows. In the search, each of these scattered writes would stall it."""
    for i in range(len(turns)):
        turn = np.uint64(turns[i])
        for place in range(rows.shape[1]):
            indices[turn, place], distances[turn, place] = rows[i, place], keys[i, place]


@kernel()
def _search(
    tiled: Tiled,
    queries: Floats,
    leaves: Ints,
    powers: Powers,
    scratch: Scratch,
    indices: Ints,
    distances: Floats,
) -> None:
    """Search for each query from its leaf, and fill `indices` and `distances`."""
    (_, keys, rows), k = scratch, indices.shape[1]
    sure, usual = math.inf, math.inf
    for i in range(len(queries)):
        if i:  # The last query's neighbours are no farther from this one than by way of that one.
            sure = (keys[k - 1] + measure(queries[i], queries[i - 1], powers.p)) * SLACK + TINY
        if i and leaves[i] > 1:  # In a tree, the last few queries were close by.
            usual = keys[k - 1] if i == 1 else 0.75 * usual + 0.25 * keys[k - 1]
        # A guess at the k-th distance is seldom too short, and saves a quarter of the time.
        for bound in (min(sure, usual * (1 + 0.5 / math.sqrt(k))), sure):
            count = _walk(tiled, leaves[i], queries[i], k, bound, powers, scratch)
            if count >= k:
                settle(keys, rows, count, k)
                if keys[k - 1] <= bound:
                    break
        for place in range(k):
            indices[i, place], distances[i, place] = rows[place], keys[place]


@inlined
def _walk(
    tiled: Tiled, leaf: int, query: Floats, k: int, kth: float, powers: Powers, scratch: Scratch
) -> int:
    """Shortlist the points within the distance `kth`, which shrinks on the way. Gives their count."""
    (index, batches), (rough, keys, rows) = tiled, scratch
    count = k - k  # Given a plain 0, Numba would compile `trim` twice.
    due, latest = 2 * k, NO_LATEST
    limit = rough_limit(kth * SLACK, powers)
    while leaf:
        start, stop = index.spans[np.uint64(leaf), 0], index.spans[np.uint64(leaf), 1]
        for first in range(start, stop, TILE):
            lanes = screen(batches[np.uint64(first // TILE)], query, powers.q)
            store(rough, lanes)
            near = as_bits(lanes <= limit) & ((1 << min(stop - first, TILE)) - 1)
            while near:
                i, near = lowest_bit(near), near & (near - 1)
                row = index.rows[np.uint64(first + i)]
                key = _true_distance(rough[np.uint64(i)], index.points, first + i, query, powers)
                keys[np.uint64(count)], rows[np.uint64(count)] = key, row
                count += (key < kth) | (row < latest)  # Any other would lose a tie.
            if count >= due:  # Sorting is dear, so it waits until the shortlist has doubled.
                count, latest = drop_outnumbered(keys, rows, trim(keys, rows, count, k, SLACK), k)
                kth, due = keys[k - 1], 2 * count
                limit = rough_limit(kth * SLACK, powers)
        leaf = _next_leaf(index, leaf, query, powers.q, limit)
    return count


@inlined
def _true_distance(rough: float, points: Floats, place: int, query: Floats, powers: Powers) -> float:
    if powers.p != powers.q or rough <= TINY:
        return measure(points[np.uint64(place)], query, powers.p)
    return math.sqrt(rough) if powers.q == 2 else rough


@inlined
def _next_leaf(index: Index, cell: int, query: Floats, q: float, limit: float) -> int:
    """Climb from a finished cell to a far side that is within the limit, and go down to a leaf. 0 if none."""
    while cell > 1:
        parent, sibling = np.uint64(cell >> 1), cell ^ 1
        gap = query[np.uint64(index.axes[parent])] - index.splits[parent]
        to_do = (cell & 1) == (gap > 0)  # This was the near side.
        if to_do and add_gap(0.0, gap, q) <= limit and _box_distance(index.boxes, sibling, query, q) <= limit:
            while index.axes[np.uint64(sibling)] >= 0:
                sibling = near_child(index, sibling, query)
            return sibling
        cell >>= 1
    return 0


@inlined
def _box_distance(boxes: Floats, cell: int, query: Floats, q: float) -> float:
    """The rough distance from a query to the box round a cell's points."""
    rough, box = 0.0, boxes[np.uint64(cell)]
    for axis in range(box.shape[1]):
        below, above = box[0, axis] - query[axis], query[axis] - box[1, axis]
        rough = add_gap(rough, max(below, above, 0.0), q)
    return rough
