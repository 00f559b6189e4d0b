"""Building a kd-tree, as flat arrays."""

from functools import partial
from typing import NamedTuple

import numpy as np

from algos.checks import Floats, Ints
from algos.runtime import blocks, kernel, run_all

# Points are screened this many at a time, which the compiler turns into a few vector instructions.
BATCH = 32


class Partition(NamedTuple):
    """The root is cell 1, and the children of cell c are 2c and 2c + 1.

    The points are reordered so that those of each cell lie in one run of positions.
    """

    rows: Ints  # (n,): the row that stands at each position
    points: Floats  # (n, d): by position
    columns: Floats  # (d, n + BATCH): the same by feature, padded so that any batch is whole
    spans: Ints  # (cells, 2): the start and stop of each cell's run
    axes: Ints  # (cells,)
    splits: Floats  # (cells,)
    boxes: Floats  # (cells, 2, d): the corners of each cell's points; no boxes in the textbook tree
    textbook: bool  # every cell holds its own pivot; otherwise only the leaves hold points


@kernel(_nrt=False)
def _select(keys: Floats, rows: Ints, start: int, stop: int, middle: int) -> None:
    """Quickselect: put at `middle` what a sort by (key, row) would, with all that is smaller before it."""
    chance = stop
    while stop - start > 1:
        chance = (chance * 48271 + 1) % 2147483647  # A scattered pivot is quick on ordered data too.
        pick, last = start + chance % (stop - start), stop - 1
        pivot, pivot_row = keys[pick], rows[pick]
        keys[pick], rows[pick] = keys[last], rows[last]
        edge = start
        for place in range(start, last):
            # Always swap, and let the comparison move the edge: there is no branch to guess wrong.
            key, row = keys[place], rows[place]
            keys[place], rows[place] = keys[edge], rows[edge]
            keys[edge], rows[edge] = key, row
            edge += (key < pivot) | ((key == pivot) & (row < pivot_row))
        keys[last], rows[last] = keys[edge], rows[edge]
        keys[edge], rows[edge] = pivot, pivot_row
        if edge >= middle:
            stop = edge
        if edge <= middle:
            start = edge + 1


@kernel(_nrt=False)
def _split(column: Floats, keys: Floats, rows: Ints, spans: Ints, splits: Floats) -> None:
    """Split each of some cells at its upper median in `column`. `keys` is scratch space."""
    for cell in range(len(spans)):
        start, stop = spans[cell, 0], spans[cell, 1]
        for place in range(start, stop):
            keys[place] = column[rows[place]]
        if start < stop:
            _select(keys, rows, start, stop, (start + stop) // 2)
            splits[cell] = keys[(start + stop) // 2]


def _level(depth: int) -> slice:
    return slice(2**depth, 2 ** (depth + 1))


def _spans(n: int, levels: int, textbook: bool) -> Ints:
    """Cells are split by position, so duplicates cannot unbalance the tree."""
    spans = np.zeros((2**levels, 2), np.int64)
    spans[1] = 0, n
    for depth in range(levels - 1):
        start, stop = spans[_level(depth)].T
        middle = (start + stop) // 2
        spans[_level(depth + 1)] = np.column_stack([start, middle, middle + textbook, stop]).reshape(-1, 2)
    return spans


def _boxes(columns: Floats, spans: Ints, levels: int) -> Floats:
    """The smallest box round each cell's points, from the leaves up."""
    boxes = np.zeros((len(spans), 2, len(columns)))
    leaves = _level(levels - 1)
    for corner, outer in enumerate([np.minimum, np.maximum]):
        boxes[leaves, corner] = outer.reduceat(columns, spans[leaves, 0], axis=1).T
        for depth in reversed(range(levels - 1)):
            children = boxes[_level(depth + 1), corner]
            boxes[_level(depth), corner] = outer(children[::2], children[1::2])
    return boxes


def partition(points: Floats, leaf_size: int, *, textbook: bool = False) -> Partition:
    """Halve the points, on each axis in turn, until no cell has more than `leaf_size`."""
    n, d = points.shape
    levels = n.bit_length() if textbook else ((n - 1) // leaf_size).bit_length() + 1
    spans = _spans(n, levels, textbook)
    rows, keys = np.arange(n, dtype=np.int64), np.empty(n)
    axes, splits = np.zeros(len(spans), np.int64), np.zeros(len(spans))

    def split(column: Floats, level: slice, cells: slice) -> None:
        _split(column, keys, rows, spans[level][cells], splits[level][cells])

    for depth in range(levels if textbook else levels - 1):
        axes[_level(depth)] = depth % d
        job = partial(split, points[:, depth % d].copy(), _level(depth))
        run_all(job, blocks(2**depth, max(2**depth // 4, 1)), cost=20 * n)
    points = points.take(rows, axis=0)
    columns = np.zeros((d, n + BATCH))
    columns[:, :n] = points.T
    boxes = np.zeros((0, 2, d)) if textbook else _boxes(columns[:, :n], spans, levels)
    return Partition(rows, points, columns, spans, axes, splits, boxes, textbook)
