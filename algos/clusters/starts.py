"""Where the centres of K-means start: k-means++, or random points."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import kernel, rewrite
from algos.fast.tiles import TILE, as_tiles, measure_tile, new_tile

# A call that gives (k, d) centres. Its random numbers are already drawn, so any thread may make it.
Start: TypeAlias = Callable[[], Floats]


def distinct_rows(points: Floats, order: Ints, most: int) -> list[int]:
    """The first `most` rows of `order` that are no copy of an earlier one, or as many as there are."""
    found: dict[bytes, int] = {}
    done = 0
    while len(found) < most and done < len(order):
        rows = order[done : done + max(most, min(done, 1024))]
        values = points[rows] + 0.0  # Adding 0 turns −0 into 0.
        keys = values.view(f"V{values[0].nbytes}").ravel().tolist()
        for key, row in zip(keys, rows.tolist(), strict=True):
            found.setdefault(key, row)
        done += len(rows)
    return list(found.values())[:most]


def random_starts(points: Floats, k: int, seeds: list[int], runs: int) -> list[Start]:
    """For each run of each seed, k distinct points."""
    generators = map(np.random.default_rng, seeds)
    orders = (rng.permutation(len(points)) for rng in generators for _ in range(runs))
    return [points[distinct_rows(points, order, k)].copy for order in orders]


def spread_starts(
    points: Floats, k: int, seeds: list[int], runs: int, *, weights: Floats | float = 1, candidates: int = 0
) -> list[Start]:
    """For each run of each seed, k points by greedy k-means++, from 2 + ln k candidates each by default."""
    tiles = as_tiles(points)
    tiled_weights = new_tile(len(tiles))
    tiled_weights[-1] = 0
    tiled_weights.reshape(-1)[: len(points)] = weights

    def start(draws: Floats) -> Floats:
        rows, work = np.empty(k, np.int64), new_tile(2 * len(tiles) + 1)
        _spread(points, tiles, tiled_weights, draws, rows, work, np.empty(len(tiles)))
        return points.take(rows, axis=0)

    shape = (runs, k, candidates or 2 + int(math.log(k)))
    return [partial(start, draws) for seed in seeds for draws in np.random.default_rng(seed).random(shape)]


@kernel(fastmath={"reassoc", "contract"})
def _spread(
    points: Floats,
    tiles: Floats,
    weights: Floats,
    draws: Floats,
    rows: Ints,
    work: Floats,
    tile_chances: Floats,
) -> None:
    """Fill `rows` (k,) one by one, from `draws` (k, n_candidates) between 0 and 1.

    A point's chance to be a candidate is its share of the inertia so far: its weight times its
    squared distance to the nearest centre. The first centre is drawn by weight alone. `work` and
    `tile_chances` are scratch space.
    """
    nearest, chances, squares = work[: len(tiles)], work[len(tiles) : -1], work[-1]
    for center in range(len(rows)):
        for t in range(len(tiles)):
            if center:
                measure_tile(tiles[t], points, rows[center - 1], squares)
            total = 0.0
            for i in range(TILE):
                nearest[t, i] = rewrite(min(squares[i], nearest[t, i])) if center else np.inf
                chances[t, i] = weights[t, i] * (nearest[t, i] if center else 1.0)
                total += chances[t, i]
            tile_chances[t] = total
        least = np.inf
        for trial in range(draws.shape[1] if center else 1):
            # First a tile, then a point in it: far quicker than walking past every point.
            t, rest = _draw(tile_chances, draws[center, trial])
            row = t * TILE + _draw(chances[t], rest)[0]
            inertia = _inertia_with(points, row, tiles, weights, nearest, squares)
            if inertia <= least:
                least, rows[center] = inertia, row


@kernel(fastmath={"reassoc", "contract"})
def _inertia_with(
    points: Floats, row: int, tiles: Floats, weights: Floats, nearest: Floats, squares: Floats
) -> float:
    """The inertia if `points[row]` joined the centres. The candidate that leaves least is chosen."""
    inertia = 0.0
    for t in range(len(tiles)):
        measure_tile(tiles[t], points, row, squares)
        for i in range(TILE):
            inertia += weights[t, i] * min(squares[i], nearest[t, i])
    return inertia


@kernel(fastmath={"reassoc"})
def _draw(chances: Floats, draw: float) -> tuple[int, float]:
    """Lay the chances end to end from 0 to 1: which one `draw` falls in, and how far into it."""
    total = 0.0
    for i in range(len(chances)):
        total += chances[i]
    left, last = total * draw, 0
    for i in range(len(chances)):
        if left < chances[i]:
            return i, left / chances[i]
        left -= chances[i]
        last = i if chances[i] > 0 else last
    return last, 0.0  # Rounding took the draw just past the end.


INITS: dict[str, Callable[[Floats, int, list[int], int], list[Start]]] = {
    "k-means++": spread_starts,
    "random": random_starts,
}
