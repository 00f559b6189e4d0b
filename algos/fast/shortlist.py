"""The nearest points seen so far in a search, and the rule for ties.

A shortlist is the first `count` entries of two arrays, `keys` (distances) and `rows`. It keeps the
best k, and every point that might tie with the k-th. Ties are settled only at the end, so the order
in which the points were seen cannot change the result.
"""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import aligned, inlined, kernel
from algos.fast.ordering import BATCH, ROOM, select, sort
from algos.fast.ties import TIE

# How far past the k-th distance a search looks: a tie, and as much again for rounding on the way.
SLACK = 1 + 2 * TIE


def new_shortlists(how_many: int, length: int) -> tuple[Floats, Ints]:
    """The keys and rows of some empty shortlists. Each starts on a 64-byte line, which suits vectors."""
    width = (length + ROOM + 7) // 8 * 8
    keys, rows = aligned(2 * how_many, width).reshape(2, how_many, width)
    return keys, rows.view(np.int64)


@inlined
def _sort_and_cut(keys: Floats, rows: Ints, count: int, k: int, slack: float) -> int:
    sort(keys, rows, count)
    kept = k
    while kept < count and keys[kept] <= keys[k - 1] * slack:
        kept += 1
    return kept


@kernel()
def trim(keys: Floats, rows: Ints, count: int, k: int, slack: float) -> int:
    """Keep the best k, with the k-th in its place, and any within `slack` times its key. Gives the count."""
    if count <= BATCH:
        return _sort_and_cut(keys, rows, count, k, slack)
    select(keys[:count], rows[:count], k - 1)
    kept = k
    for place in range(k, count):
        if keys[place] <= keys[k - 1] * slack:
            keys[kept], rows[kept] = keys[place], rows[place]
            kept += 1
    return kept


@inlined
def drop_outnumbered(keys: Floats, rows: Ints, count: int, k: int) -> tuple[int, int]:
    """After `trim`, an entry past the k-th can win only if it is earlier than one that it ties with.

    Gives the count, and the latest row among those of the first k that may be in such a tie.
    """
    latest, kept = 0, k
    for place in range(k):
        if keys[place] * SLACK >= keys[k - 1]:
            latest = max(latest, rows[place])
    for place in range(k, count):
        keys[kept], rows[kept] = keys[place], rows[place]
        kept += rows[place] < latest
    return kept, latest


@kernel()
def settle(keys: Floats, rows: Ints, count: int, k: int) -> None:
    """Put the first k entries in their final order.

    The nearest point not yet ranked ties with all that are within TIE of it. They take its
    distance, and so go in order of row.
    """
    count = _sort_and_cut(keys, rows, count, k, SLACK)
    leader, changed = keys[0], False
    for place in range(count):
        if keys[place] != leader and keys[place] <= leader * (1 + TIE):
            keys[place], changed = leader, True
        leader = keys[place]
    if changed:
        sort(keys, rows, count)


def smallest(values: Floats, k: int) -> tuple[Ints, Floats]:
    """The places of the k smallest values, and those values, in order. Of tied ones the earlier wins."""
    sample = values[:: len(values) // (1024 * k) + 1]  # Its k-th smallest is quicker to find, and no smaller.
    places = np.flatnonzero(values <= np.partition(sample, k - 1)[k - 1] * SLACK)
    (keys,), (rows,) = new_shortlists(1, len(places))
    keys[: len(places)], rows[: len(places)] = values[places], places
    settle(keys, rows, trim(keys, rows, len(places), k, SLACK), k)
    return rows[:k], keys[:k]
