"""Tables of just two values, such as bitmaps and ticked boxes, searched 64 features at a time.

At any finite p, the nearer of two such rows is the one that differs in fewer features.
"""

import math

import numpy as np

from algos.fast.arrays import Array, Floats, Singles
from algos.fast.kernels import kernel
from algos.fast.lanes import count_bits
from algos.fast.pool import blocks, run_all
from algos.fast.sift import DrawUp, Lists, new_lists, sift_tables

WORD = 64


def by_bits(points: Floats, queries: Floats, k: int, p: float) -> DrawUp | None:
    """None unless the rows are long, and all hold the same two values."""
    values = np.unique(points[:: len(points) // 8 + 1])
    if p == math.inf or points.shape[1] < WORD or len(values) != 2:
        return None
    table, places = _packed(points, *values), _packed(queries, *values)
    if table is None or places is None:
        return None

    def draw_up(block: slice) -> Lists:
        lists = new_lists(np.zeros(len(places[block])), 0.0, k)
        sift_tables(lambda rows, out: _count_differences(table[rows], places[block], out), len(table), lists)
        return lists

    return draw_up


def _packed(points: Floats, low: float, high: float) -> Array | None:
    """Each row as 64-bit words, or None if any holds another value."""
    n, d = points.shape
    packed = np.zeros((n, math.ceil(d / WORD)), np.uint64)

    def pack(run: slice) -> bool:
        is_high = points[run] == high
        packed.view(np.uint8)[run, : math.ceil(d / 8)] = np.packbits(is_high, axis=1)
        return bool((is_high | (points[run] == low)).all())

    return packed if all(run_all(pack, blocks(n, 2**16 // d + 1), cost=points.size)) else None


@kernel()
def _count_differences(table: Array, places: Array, counts: Singles) -> None:
    for query in range(len(places)):
        for row in range(len(table)):
            count = 0
            for word in range(table.shape[1]):
                count += count_bits(table[row, word] ^ places[query, word])
            counts[query, row] = count
