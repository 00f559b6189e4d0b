"""Points in small tiles, stored by feature, so that one instruction measures several of them."""

import math

import numpy as np

from algos.fast.arrays import Floats
from algos.fast.kernels import aligned, kernel

# Not a power of two: the rows of a wide tile would crowd into the same few places in the cache.
TILE = 160


def as_tiles(points: Floats) -> Floats:
    """(n, d) points as (n_tiles, d, TILE). Copies of the last point fill up the last tile."""
    n, d = points.shape
    whole, count = n // TILE, math.ceil(n / TILE)
    tiles = new_tile(count * d).reshape(count, d, TILE)
    tiles[:whole] = points[: whole * TILE].reshape(whole, TILE, d).transpose(0, 2, 1)
    tiles[whole:] = points.take(np.arange(whole * TILE, (whole + 1) * TILE), axis=0, mode="clip").T
    return tiles


def new_tile(rows: int) -> Floats:
    """An unfilled (rows, TILE) array."""
    return aligned(rows, TILE)


@kernel(fastmath={"contract"})
def measure_tile(tile: Floats, others: Floats, row: int, squares: Floats) -> None:
    """Fill `squares` (TILE,) with the squared distances from `others[row]` to a (d, TILE) tile.

    Differences come first: the quicker |x|² − 2x·c + |c|² loses its digits far from the origin.
    """
    odd = len(tile) % 2
    for i in range(TILE):
        gap = tile[0, i] - others[row, 0]
        squares[i] = gap * gap if odd else 0.0
    for feature in range(odd, len(tile), 2):  # Two at a time, which halves the trips to `squares`.
        one, two, x, y = tile[feature], tile[feature + 1], others[row, feature], others[row, feature + 1]
        for i in range(TILE):
            first, second = one[i] - x, two[i] - y
            squares[i] = squares[i] + first * first + second * second
