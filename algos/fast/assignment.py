"""The assign step of K-means. Late in a run the centres move little, so few points need measuring again."""

import math
from functools import partial

import numpy as np

from algos.fast.arrays import Array, Floats, Labels
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.lanes import filled, larger, root, smaller, store, where
from algos.fast.ties import TIE
from algos.fast.tiles import TILE, squares_to

# One squared distance is less than another only if it is under this share of it.
NEARER = 1 - 2 * TIE
# Bounds are kept this much short, so that a point which comes close to a tie is measured again.
SHORT = 1 - 10 * TIE
# Covers what rounding takes from a sum, even from a tiny move added to a huge one.
ROUNDED_UP = 1 + 2.0**-50
# From this many features, a distance costs far more than a bound on it.
WIDE = 96


class Assigner:
    """Labels some rows, and remembers how sure each label is."""

    def __init__(self, points: Floats, k: int) -> None:
        n, d = points.shape
        self._points, self._centers, self._moves = points, np.zeros((k, d)), np.zeros(k)
        if d >= WIDE and k <= 4 * d:  # More bounds would take far more room than the points.
            self._assign = partial(_assign_by_bounds, np.zeros((n, k + 1)))
        else:
            work = np.empty(n, np.uint32), aligned(2 + d, TILE)
            self._assign = partial(_assign_by_margins, np.zeros(n), np.zeros(k), *work)

    def assign(self, centers: Floats, labels: Labels) -> None:
        """Bring `labels`, as the last call left them or else all 0, up to date."""
        self._assign(self._points, self._centers, centers, self._moves, labels)


@kernel(fastmath={"reassoc", "contract"})
def squared_distance(a: Floats, b: Floats) -> float:
    square = 0.0
    for feature in range(len(a)):
        gap = a[feature] - b[feature]
        square += gap * gap
    return square


@kernel()
def _follow(last: Floats, centers: Floats, moves: Floats) -> float:
    """Bring the `last` centres to `centers`, note their `moves` (k,), and give the largest."""
    largest = 0.0
    for center in range(len(moves)):
        moves[center] = math.sqrt(squared_distance(last[center], centers[center]))
        largest = max(largest, moves[center])
        for feature in range(centers.shape[1]):
            last[center, feature] = centers[center, feature]
    return largest


@kernel()
def _assign_by_bounds(
    bounds: Floats, points: Floats, last: Floats, centers: Floats, moves: Floats, labels: Labels
) -> None:
    """Elkan's way: a point keeps the least distance to each centre, and then the most to its own."""
    _follow(last, centers, moves)
    k = len(centers)
    for row in range(len(points)):
        bound, own, rivals = bounds[row], labels[row], 0
        reach = bound[k] = bound[k] + moves[own]
        for center in range(k):
            bound[center] -= moves[center]
            rivals += (bound[center] <= reach) & (center != own)
        if rivals:
            own_square, least = squared_distance(points[row], centers[own]), np.inf
            reach = math.sqrt(own_square)
            for center in range(k):
                if center == own or bound[center] <= reach:
                    square = own_square if center == own else squared_distance(points[row], centers[center])
                    bound[center] = math.sqrt(square) * SHORT
                    if square < least * NEARER:
                        least, labels[row] = square, center
            bound[k] = math.sqrt(least)


@kernel()
def _assign_by_margins(
    margins: Floats,
    spent: Floats,
    doubtful: Array,
    work: Floats,
    points: Floats,
    last: Floats,
    centers: Floats,
    moves: Floats,
    labels: Labels,
) -> None:
    """Hamerly's way: a point keeps one margin, how much farther its second centre is than its first.

    At worst its centre moves away and another closer, and `spent` (k,) adds up those moves. Only the
    points whose margin is spent are measured again. `work` has two rows, and then a tile.
    """
    largest, count = _follow(last, centers, moves), 0
    for center in range(len(centers)):
        spent[center] = (spent[center] + moves[center] + largest) * ROUNDED_UP
    for row in range(len(labels)):
        doubtful[row] = margins[row] <= spent[np.uint32(labels[row])]
    for row in range(len(labels)):  # In one loop with the above, each row would wait for the last's count.
        doubtful[np.uint64(count)], count = row, count + doubtful[row]
    nearest, gaps, tile = work[0], work[1], work[2:]
    for done in range(0, count, TILE):
        rows = doubtful[done : min(done + TILE, count)]
        for i in range(TILE):
            row = rows[min(i, len(rows) - 1)]
            for feature in range(points.shape[1]):
                tile[feature, i] = points[row, feature]
        _measure(tile, centers, nearest, gaps)
        for i in range(len(rows)):
            own = np.uint32(nearest[i])
            labels[rows[i]], margins[rows[i]] = own, spent[own] + gaps[i]


@inlined
def _measure(tile: Floats, centers: Floats, nearest: Floats, gaps: Floats) -> None:
    """Give each point of a tile its `nearest` centre, and the gap from that to its second."""
    best, first, second = filled(0.0), filled(np.inf), filled(np.inf)
    for center in range(len(centers)):
        squares = squares_to(tile, centers[center])
        nearer, second = squares < first * NEARER, smaller(second, larger(first, squares))
        best, first = where(nearer, center, best), where(nearer, squares, first)
    store(nearest, best)
    store(gaps, root(second) * SHORT - root(first))
