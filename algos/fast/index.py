"""The index: a kd-tree in flat arrays, whose leaves hold whole batches of points."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import inlined, kernel
from algos.fast.ordering import select
from algos.fast.pool import THREADS, blocks, run_all
from algos.fast.tiles import TILE

# The axis along which a cell is widest is judged by this many pairs of its points.
PAIRS = TILE // 2


class Index(NamedTuple):
    """The root is cell 1, and the children of cell c are 2c and 2c + 1."""

    rows: Ints  # (n,): the rows that are indexed, ordered so that those of each cell lie in one span
    points: Floats  # (n, d): in that order
    spans: Ints  # (cells, 2): the start and stop of each cell's span, which may be empty
    axes: Ints  # (cells,): the feature by which the cell is split, or −1 in a leaf
    splits: Floats  # (cells,): the value that parts its children
    boxes: Floats  # (cells, 2, d): the lower and upper corner of the cell's points
    depth: int


def build_index(points: Floats, rows: Ints, leaf_size: int, batch: int = TILE) -> Index:
    """Halve some rows again and again, until no cell has more than `leaf_size`, or one batch."""
    leaf_size, rows = max(leaf_size // batch, 1) * batch, rows.copy()
    depth = ((len(rows) - 1) // leaf_size).bit_length()
    cells = 2 ** (depth + 1)
    spans, axes, splits = np.zeros((cells, 2), np.int64), np.full(cells, -1), np.zeros(cells)
    spans[1] = 0, len(rows)
    split = partial(_split, points, rows, np.empty(len(rows)), spans, axes, splits, leaf_size, batch)
    for level in range(depth):
        shares = np.array_split(np.arange(2**level, 2 ** (level + 1)), min(2**level, THREADS))
        run_all(split, shares, cost=20 * len(rows))
    ordered, boxes = points.take(rows, axis=0), np.empty((cells, 2, points.shape[1]))
    index = Index(rows, ordered, spans, axes, splits, boxes, depth)
    _fit_boxes(index)
    return index


def find_leaves(index: Index, queries: Floats) -> Ints:
    """The leaf in which each query lies."""
    n, cells = len(queries), np.ones(len(queries), np.int64)
    run_all(lambda run: _descend(index, queries[run], cells[run]), blocks(n, 8192), cost=10 * n)
    return cells


@inlined
def near_child(index: Index, cell: int, query: Floats) -> int:
    return 2 * cell + (query[np.uint64(index.axes[np.uint64(cell)])] > index.splits[np.uint64(cell)])


@kernel()
def _descend(index: Index, queries: Floats, cells: Ints) -> None:
    """Level by level, so that no query waits for another's step."""
    for _ in range(index.depth):
        for i in range(len(cells)):
            if index.axes[np.uint64(cells[i])] >= 0:
                cells[i] = near_child(index, cells[i], queries[i])


@inlined
def _widest_axis(points: Floats, rows: Ints) -> int:
    widest, most = 0, 0.0
    step = len(rows) // (2 * PAIRS)
    for axis in range(points.shape[1]):
        spread = 0.0
        for pair in range(PAIRS):
            spread += abs(points[rows[pair * step], axis] - points[rows[(pair + PAIRS) * step], axis])
        if spread > most:
            widest, most = axis, spread
    return widest


@kernel()
def _split(
    points: Floats,
    rows: Ints,
    keys: Floats,
    spans: Ints,
    axes: Ints,
    splits: Floats,
    leaf_size: int,
    batch: int,
    cells: Ints,
) -> None:
    """Split some cells near their medians, between two batches. `keys` is room to work in."""
    for cell in cells:
        start, stop = spans[cell]
        if stop - start > leaf_size:
            axis = axes[cell] = _widest_axis(points, rows[start:stop])
            for place in range(np.uint64(start), np.uint64(stop)):
                keys[place] = points[np.uint64(rows[place]), axis]
            middle = start + math.ceil((stop - start) / batch) // 2 * batch
            select(keys[start:stop], rows[start:stop], middle - start)
            splits[cell] = keys[middle]
            spans[2 * cell, 0], spans[2 * cell, 1] = start, middle
            spans[2 * cell + 1, 0], spans[2 * cell + 1, 1] = middle, stop


@kernel()
def _fit_boxes(index: Index) -> None:
    """From the leaves up. The root needs none, as every search enters it."""
    boxes = index.boxes
    for cell in range(len(boxes) - 1, 1, -1):
        start, stop = index.spans[cell]
        for axis in range(boxes.shape[2]):
            low, high = np.inf, -np.inf
            if index.axes[cell] >= 0:
                low = min(boxes[2 * cell, 0, axis], boxes[2 * cell + 1, 0, axis])
                high = max(boxes[2 * cell, 1, axis], boxes[2 * cell + 1, 1, axis])
            else:
                for row in range(np.uint64(start), np.uint64(stop)):
                    low, high = min(low, index.points[row, axis]), max(high, index.points[row, axis])
            boxes[cell, 0, axis], boxes[cell, 1, axis] = low, high
