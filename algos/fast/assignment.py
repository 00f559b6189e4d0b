"""The assign step of K-means: each point takes the label of its nearest centre."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import inlined, kernel, rewrite
from algos.fast.ties import TIE
from algos.fast.tiles import TILE, measure_tile, new_tile

# One squared distance is less than another only if it is under this share of it.
NEARER = 1 - 2 * TIE
# Above this many features, points are measured one by one.
WIDE = 300


def assigner(
    points: Floats, labels: Ints, margins: Floats, centers: Floats, moves: Floats
) -> Callable[[], int]:
    """The assign step on these arrays, with its own room to work in."""
    n, d = points.shape
    doubtful, work = np.empty(n, np.uint32), new_tile(4 + min(d, WIDE))
    return partial(_assign, points, labels, margins, centers, moves, doubtful, work)


@kernel()
def _assign(
    points: Floats,
    labels: Ints,
    margins: Floats,
    centers: Floats,
    moves: Floats,
    doubtful: Array,
    work: Floats,
) -> int:
    """Bring `labels` (n,) up to date after the centres moved by `moves` (k,), and count the changes.

    A point's margin is how much farther its second centre is than its first. Only the points
    whose margin may be used up are measured again, a tile at a time. `work` has four rows for
    labels and distances, and then the tile.
    """
    doubtful = doubtful[: _spend_margins(labels, margins, moves, doubtful)]
    nearest, first, second = work[0], work[1], work[2]
    changed = 0
    for done in range(0, len(doubtful), TILE):
        rows = doubtful[done : done + TILE]
        for i in range(TILE):
            nearest[i], first[i], second[i] = 0, np.inf, np.inf
        if points.shape[1] > WIDE:
            _measure_by_row(points, rows, centers, work)
        else:
            _measure_by_tile(points, rows, centers, work)
        for i in range(TILE):
            first[i], second[i] = math.sqrt(first[i]), math.sqrt(second[i])
        for i in range(len(rows)):
            row = rows[i]
            changed += labels[row] != nearest[i]
            labels[row] = nearest[i]
            # A little short, so that a point which comes close to a tie is measured again.
            margins[row] = second[i] * (1 - 10 * TIE) - first[i]
    return changed


@kernel()
def _spend_margins(labels: Ints, margins: Floats, moves: Floats, doubtful: Array) -> int:
    """List and count the rows with no margin left, were their centre to move away and another closer."""
    largest = 0.0
    for center in range(len(moves)):
        largest = max(largest, moves[center])
    for row in range(len(labels)):
        margins[row] -= moves[labels[row]] + largest
    # In one loop with the above, each row would wait for the last one's count.
    count = 0
    for row in range(len(labels)):
        doubtful[np.uint64(count)] = row
        count += margins[row] <= 0
    return count


@inlined
def _consider(center: int, square: float, i: int, nearest: Floats, first: Floats, second: Floats) -> None:
    """Keep point i's `nearest` centre, and its squared distances to the `first` and `second` nearest."""
    nearer = square < first[i] * NEARER
    second[i] = rewrite(min(second[i], max(first[i], square)))
    nearest[i] = rewrite(max(nearest[i], center if nearer else 0.0))  # Centres come in rising order.
    first[i] = rewrite(square if nearer else first[i])


@kernel()
def _measure_by_tile(points: Floats, rows: Array, centers: Floats, work: Floats) -> None:
    """With few features, one instruction measures several points."""
    nearest, first, second, squares, tile = work[0], work[1], work[2], work[3], work[4:]
    for i in range(TILE):
        row = rows[min(i, len(rows) - 1)]
        for feature in range(points.shape[1]):
            tile[feature, i] = points[row, feature]
    for center in range(len(centers)):
        measure_tile(tile, centers, center, squares)
        for i in range(TILE):
            _consider(center, squares[i], i, nearest, first, second)


@kernel(fastmath={"reassoc", "contract"})
def _measure_by_row(points: Floats, rows: Array, centers: Floats, work: Floats) -> None:
    """With many, a tile would not fit the cache, and one instruction takes several features."""
    for i, row in enumerate(rows):
        for center in range(len(centers)):
            square = 0.0
            for feature in range(points.shape[1]):
                gap = points[row, feature] - centers[center, feature]
                square += gap * gap
            _consider(center, square, i, work[0], work[1], work[2])
