"""The two long loops of k-means++."""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import filled, load, smaller, store
from algos.fast.ties import TIE
from algos.fast.tiles import TILE, squares_to

PART = 160  # Chances that are added up together, so that a draw can skip them.


@kernel()
def draw_rows(chances: Floats, draws: Floats, totals: Floats, rows: Ints) -> None:
    """Fill `rows`: first a part, by the `totals` of their chances, and then a row in it."""
    for part in range(len(totals)):
        totals[part] = _total(chances[part * PART : (part + 1) * PART])
    for trial in range(len(draws)):
        part, rest = _draw(totals, draws[trial])
        rows[trial] = part * PART + _draw(chances[part * PART : (part + 1) * PART], rest)[0]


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


@kernel()
def add_best_center(
    points: Floats, tiles: Floats, weights: Floats, rows: Ints, errors: Floats, room: Floats
) -> int:
    """Lower `errors` by the best of `rows`, and give it. `room` is zeros, (2, a tile more than `tiles`)."""
    padded_errors, padded_weights, sums = room[0], room[1], room[0, -TILE:]
    for row in range(len(points)):  # The lanes beyond the last point weigh nothing.
        padded_errors[row], padded_weights[row] = errors[row], weights[row]
    best, least = rows[0], np.inf
    for row in rows[: len(rows) if len(rows) > 1 else 0]:
        lanes = filled(0.0)
        for t in range(len(tiles)):
            lanes = lanes + _lowered(padded_errors, padded_weights, tiles, t, points[row])
        store(sums, lanes)
        if _total(sums) <= least * (1 + TIE):  # Or rounding, which differs by processor, would decide a tie.
            best, least = row, _total(sums)
    for t in range(len(tiles)):
        store(padded_errors[t * TILE :], _lowered(padded_errors, padded_weights, tiles, t, points[best]))
    for row in range(len(points)):
        errors[row] = padded_errors[row]
    return best


@inlined
def _lowered(errors: Floats, weights: Floats, tiles: Floats, t: int, center: Floats) -> Floats:
    return smaller(load(errors[t * TILE :]), load(weights[t * TILE :]) * squares_to(tiles[t], center))
