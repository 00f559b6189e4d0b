"""Building a kd-tree, as flat arrays."""

from functools import partial
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.ordering import BATCH, select
from algos.fast.pool import THREADS, blocks, run_all


class Partition(NamedTuple):
    """The root is cell 1, and the children of cell c are 2c and 2c + 1.

    The points are reordered so that those of each cell lie in one run of positions.
    """

    rows: Ints  # (n,): the row that stands at each position
    points: Floats  # (n, d): by position
    columns: Floats  # (d, n + BATCH): the same by feature, padded so that any batch is whole
    spans: Ints  # (cells, 2): the start and stop of each cell's run
    held: Ints  # (cells, 2): the part of that run which is not passed on to its children
    axes: Ints  # (cells,)
    splits: Floats  # (cells,)
    boxes: Floats  # (cells, 2, d): the corners of each cell's points; none in a textbook tree or a scan
    textbook: bool  # every cell holds its own pivot; otherwise only the leaves hold points


@kernel()
def _split(column: Floats, keys: Floats, rows: Ints, spans: Ints, splits: Floats) -> None:
    """Split each of some cells at its upper median in `column`. `keys` is scratch space."""
    for cell in range(len(spans)):
        start, stop = spans[cell, 0], spans[cell, 1]
        for place in range(np.uint64(start), np.uint64(stop)):
            keys[place] = column[np.uint64(rows[place])]
        if start < stop:
            select(keys[start:stop], rows[start:stop], (stop - start) // 2)
            splits[cell] = keys[(start + stop) // 2]


def level(depth: int) -> slice:
    """The cells at one depth."""
    return slice(2**depth, 2 ** (depth + 1))


def _spans(n: int, levels: int, textbook: bool) -> Ints:
    """Cells are split by position, so duplicates cannot unbalance the tree."""
    spans = np.zeros((2**levels, 2), np.int64)
    spans[1] = 0, n
    for depth in range(levels - 1):
        start, stop = spans[level(depth)].T
        middle = (start + stop) // 2
        spans[level(depth + 1)] = np.column_stack([start, middle, middle + textbook, stop]).reshape(-1, 2)
    return spans


def _boxes(columns: Floats, spans: Ints, levels: int) -> Floats:
    """The smallest box round each cell's points, from the leaves up."""
    boxes = np.zeros((len(spans), 2, len(columns)))
    leaves = level(levels - 1)
    for corner, outer in enumerate([np.minimum, np.maximum]):
        boxes[leaves, corner] = outer.reduceat(columns, spans[leaves, 0], axis=1).T
        for depth in reversed(range(levels - 1)):
            children = boxes[level(depth + 1), corner]
            boxes[level(depth), corner] = outer(children[::2], children[1::2])
    return boxes


def _held(spans: Ints, textbook: bool) -> Ints:
    start, stop = spans.T
    if textbook:
        middle = (start + stop) // 2
        return np.column_stack([middle, middle + (start < stop)])
    is_leaf = np.arange(len(spans)) >= len(spans) // 2
    return np.column_stack([start, np.where(is_leaf, stop, start)])


def _arrange(points: Floats, spans: Ints, levels: int) -> tuple[Ints, Ints, Floats]:
    """Split the cells of the first `levels`, on each axis in turn. Gives the rows, axes and splits."""
    n, d = points.shape
    rows, keys = np.arange(n, dtype=np.int64), np.empty(n)
    axes, splits = np.zeros(len(spans), np.int64), np.zeros(len(spans))
    columns = points[:, :levels].T.copy()

    def split(depth: int, cells: slice) -> None:
        _split(columns[depth % d], keys, rows, spans[level(depth)][cells], splits[level(depth)][cells])

    for depth in range(levels):
        axes[level(depth)] = depth % d
        run_all(partial(split, depth), blocks(2**depth, -(-(2**depth) // THREADS)), cost=20 * n)
    return rows, axes, splits


def _by_feature(points: Floats) -> Floats:
    """Copied a block at a time, since a block stays in the cache while each of its columns is read."""
    n, d = points.shape
    columns = np.empty((d, n + BATCH))
    columns[:, n:] = 0
    runs = blocks(n, 2**16 // d + BATCH)
    run_all(lambda run: np.copyto(columns[:, run], points[run].T), runs, cost=2 * points.size)
    return columns


def partition(points: Floats, leaf_size: int, *, textbook: bool = False) -> Partition:
    """Halve the points again and again, until no cell has more than `leaf_size`."""
    n, d = points.shape
    levels = n.bit_length() if textbook else ((n - 1) // leaf_size).bit_length() + 1
    spans = _spans(n, levels, textbook)
    rows, axes, splits = _arrange(points, spans, levels if textbook else levels - 1)
    points = points.take(rows, axis=0) if levels > 1 else points
    columns = _by_feature(points)
    boxes = np.zeros((0, 2, d)) if textbook or levels == 1 else _boxes(columns[:, :n], spans, levels)
    return Partition(rows, points, columns, spans, _held(spans, textbook), axes, splits, boxes, textbook)
