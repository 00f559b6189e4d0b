"""The two long loops of k-means++."""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import inlined, kernel, rewrite
from algos.fast.tiles import TILE, measure_tile


@kernel(fastmath={"reassoc"})
def draw_rows(chances: Floats, draws: Floats, totals: Floats, rows: Ints) -> None:
    """Fill `rows`: first a tile, by the `totals` of their chances, and then a row in it."""
    for t in range(len(totals)):
        totals[t] = _total(_part(chances, t))
    for trial in range(len(draws)):
        t, rest = _draw(totals, draws[trial])
        rows[trial] = t * TILE + _draw(_part(chances, t), rest)[0]


@kernel(fastmath={"reassoc"})
def _total(values: Floats) -> float:
    total = 0.0
    for i in range(len(values)):
        total += values[i]
    return total


@kernel()
def _draw(chances: Floats, draw: float) -> tuple[int, float]:
    """Lay the chances end to end from 0 to 1: which one `draw` falls in, and how far into it."""
    left, last = _total(chances) * draw, 0
    for i in range(len(chances)):
        if left < chances[i]:
            return i, left / chances[i]
        left -= chances[i]
        last = i if chances[i] > 0 else last
    return last, 0.0  # Rounding took the draw just past the end.


@kernel(fastmath={"reassoc", "contract"})
def add_best_center(
    points: Floats, tiles: Floats, weights: Floats, rows: Ints, errors: Floats, work: Floats
) -> int:
    """Lower `errors` by the best of at most TILE `rows`, and give it. `work` is (2, TILE)."""
    squares, inertias = work[0], work[1]
    inertias[:] = 0
    for t in range(len(tiles) if len(rows) > 1 else 0):
        error, weight = _part(errors, t), _part(weights, t)
        for trial in range(len(rows)):
            measure_tile(tiles[t], points, rows[trial], squares)
            inertia = 0.0
            for i in range(len(error)):
                inertia += min(error[i], weight[i] * squares[i])
            inertias[trial] += inertia
    best, least = rows[0], np.inf
    for trial in range(len(rows)):
        if inertias[trial] <= least:
            best, least = rows[trial], inertias[trial]
    for t in range(len(tiles)):
        measure_tile(tiles[t], points, best, squares)
        error, weight = _part(errors, t), _part(weights, t)
        for i in range(len(error)):
            error[i] = rewrite(min(error[i], weight[i] * squares[i]))
    return best


@inlined
def _part(values: Floats, t: int) -> Floats:
    """Those of tile t."""
    return values[t * TILE : (t + 1) * TILE]
