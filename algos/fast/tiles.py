"""Points in small tiles, stored by feature, with a point in each lane."""

import math

import numpy as np

from algos.fast.arrays import Floats
from algos.fast.kernels import aligned, kernel
from algos.fast.lanes import DOUBLES, filled, load

TILE = DOUBLES


def as_tiles(points: Floats) -> Floats:
    """(n, d) points as (n_tiles, d, TILE). Copies of the last point fill up the last tile."""
    n, d = points.shape
    whole, count = n // TILE, math.ceil(n / TILE)
    tiles = aligned(count * d, TILE).reshape(count, d, TILE)
    tiles[:whole] = points[: whole * TILE].reshape(whole, TILE, d).transpose(0, 2, 1)
    tiles[whole:] = points.take(np.arange(whole * TILE, (whole + 1) * TILE), axis=0, mode="clip").T
    return tiles


@kernel(forceinline=True)
def squares_to(tile: Floats, point: Floats) -> Floats:
    """The squared distances from the points of a tile to one more.

    Differences come first: the quicker |x|² − 2x·c + |c|² loses its digits far from the origin.
    """
    squares = filled(0.0)
    for feature in range(len(tile)):
        gaps = load(tile[feature]) - point[feature]
        squares = squares + gaps * gaps
    return squares
