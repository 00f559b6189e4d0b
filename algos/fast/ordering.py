"""Selecting and sorting (key, row) pairs: by key, and the earlier row first among equal keys.

Both compare more often than the usual methods, but hardly ever branch on the outcome. A processor
loses more on one branch that it guesses wrong than on dozens of comparisons.
"""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import inlined, kernel

# A loop over this many values compiles to a few vector instructions.
BATCH = 32
# `sort` works in this much room at the end of its arrays.
ROOM = 3 * BATCH


@inlined
def _before(key: float, row: int, other_key: float, other_row: int) -> bool:
    return row < other_row if key == other_key else key < other_key


@kernel()
def select(keys: Floats, rows: Ints, middle: int) -> None:
    """Quickselect: put at `middle` the pair that a sort would, with all smaller ones before it."""
    start, stop, chance = 0, len(keys), len(keys)
    while start <= middle < stop and stop - start > 1:
        chance = (chance * 48271 + 1) % 2**31  # A scattered pivot is quick on ordered data too.
        pick, last = start + (chance * (stop - start) >> 31), stop - 1
        pivot, pivot_row = keys[pick], rows[pick]
        keys[pick], rows[pick] = keys[last], rows[last]
        edge = np.uint64(start)
        for place in range(edge, np.uint64(last)):
            # Always swap. The edge moves past the pair only if that belongs before the pivot.
            key, row = keys[place], rows[place]
            keys[place], rows[place] = keys[edge], rows[edge]
            keys[edge], rows[edge] = key, row
            edge += np.uint64(_before(key, row, pivot, pivot_row))
        keys[last], rows[last] = keys[edge], rows[edge]
        keys[edge], rows[edge] = pivot, pivot_row
        landed = int(np.int64(edge))
        start, stop = (start, landed) if middle < landed else (landed + 1, stop)


@inlined
def _sort_batch(keys: Floats, rows: Ints, size: int) -> None:
    """Sort the first `size` pairs, at most BATCH: a pair's place is the number that come before it."""
    old_keys, old_rows, places = keys[-BATCH:], rows[-BATCH:], rows[-2 * BATCH :]
    for i in range(len(old_keys)):
        old_keys[i], old_rows[i], places[i] = keys[i], rows[i], 0
    for j in range(size):
        key, row = keys[j], rows[j]
        for i in range(BATCH):
            places[i] += _before(key, row, old_keys[i], old_rows[i])
    for i in range(size):
        place = np.uint64(places[i])
        keys[place], rows[place] = old_keys[i], old_rows[i]


@kernel()
def sort(keys: Floats, rows: Ints, count: int) -> None:
    """Sort the first `count` pairs: halve them into batches by selection, then sort each batch."""
    size = BATCH
    while size < count:
        size *= 2
    while size > BATCH:
        for start in range(0, count, size):
            stop = min(start + size, count)
            select(keys[start:stop], rows[start:stop], size // 2)
        size //= 2
    for start in range(0, count, BATCH):
        _sort_batch(keys[start:], rows[start:], min(BATCH, count - start))
