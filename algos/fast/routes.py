"""The way that a block of queries takes through the points, and what each query may skip on it."""

from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.index import Index
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import filled, larger, load, smaller, store
from algos.fast.screen import add_gap
from algos.fast.tiles import TILE, as_tiles


class Route(NamedTuple):
    spans: Ints  # (stops, 2): a run of points for each stop
    floors: Floats  # (stops, n_queries): no point there is nearer than this. Squared at p = 2.


def past_all(n_points: int, n_queries: int) -> Route:
    return Route(np.array([[0, n_points]]), np.zeros((1, n_queries)))


def through_leaves(index: Index, queries: Floats, p: float) -> Route:
    """The nearest leaves come first, since what they hold rules out most of the others."""
    starts, stops = index.spans.T
    leaves, tiles = np.flatnonzero((index.axes < 0) & (starts < stops)), as_tiles(queries)
    floors = np.empty((len(leaves), len(tiles) * TILE))
    _measure_boxes(index.boxes[leaves], tiles, p, floors)
    order = np.argsort(floors.sum(axis=1))
    return Route(index.spans[leaves[order]], np.ascontiguousarray(floors[order, : len(queries)]))


@inlined
def needing(route: Route, stop: int, limits: Singles, near: Ints) -> int:
    """Put in `near` the queries whose limits reach a stop. Gives their count."""
    count = 0
    for query in range(len(limits)):
        near[count], count = query, count + (route.floors[stop, query] <= limits[query])
    return count


@kernel()
def _measure_boxes(boxes: Floats, tiles: Floats, p: float, floors: Floats) -> None:
    for box in range(len(boxes)):
        for tile in range(len(tiles)):
            rough = filled(0.0)
            for axis in range(boxes.shape[2]):
                x = load(tiles[tile, axis])
                inside = smaller(larger(x, boxes[box, 0, axis]), boxes[box, 1, axis])
                rough = add_gap(rough, x - inside, p)
            store(floors[box, tile * TILE :], rough)
