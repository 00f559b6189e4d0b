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
ROOM = 4 * BATCH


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
            edge += np.uint64(row < pivot_row if key == pivot else key < pivot)
        keys[last], rows[last] = keys[edge], rows[edge]
        keys[edge], rows[edge] = pivot, pivot_row
        landed = int(np.int64(edge))
        start, stop = (start, landed) if middle < landed else (landed + 1, stop)


@inlined
def _sort_batch(keys: Floats, rows: Ints, size: int) -> None:
    """Sort the first `size` pairs, at most BATCH: a key's place is the number of smaller keys."""
    old_keys, old_rows = keys[-BATCH:], rows[-BATCH:]
    places, free = rows[-2 * BATCH :], rows[-3 * BATCH :]
    for i in range(len(old_keys)):
        old_keys[i], old_rows[i], places[i], free[i] = keys[i] if i < size else np.inf, rows[i], 0, i
    for j in range(0, size, 4):  # Four at a time save most of the trips to `places`.
        a, b, c, d = old_keys[j], old_keys[j + 1], old_keys[j + 2], old_keys[j + 3]
        for i in range(len(old_keys)):
            key = old_keys[i]
            places[i] += int(a < key) + int(b < key) + int(c < key) + int(d < key)
    for i in range(size):
        first = np.uint64(places[i])
        place = free[first]  # Equal keys take the next free places, in order of row.
        free[first], keys[np.uint64(place)] = place + 1, old_keys[i]
        while place > places[i] and rows[np.uint64(place - 1)] > old_rows[i]:
            rows[np.uint64(place)] = rows[np.uint64(place - 1)]
            place -= 1
        rows[np.uint64(place)] = old_rows[i]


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
