"""The nearest points seen so far in a search, and the rule for ties.

A shortlist is the first `count` entries of two arrays, `keys` (distances) and `rows`. It keeps the
best k, and every point that might tie with the k-th. Ties are settled only at the end, so the order
in which the points were seen cannot change the result.
"""

import numpy as np

from algos.checks import Floats, Ints
from algos.distance import TIE
from algos.lean import inlined, lean
from algos.ordering import ROOM, sort

# How far past the k-th distance a search looks: a tie, and as much again for rounding on the way.
SLACK = 1 + 2 * TIE


def new_shortlists(how_many: int, length: int) -> tuple[Floats, Ints]:
    """The keys and rows of some empty shortlists, one in each row."""
    return np.empty((how_many, length + ROOM)), np.empty((how_many, length + ROOM), np.int64)


@inlined
def trim(keys: Floats, rows: Ints, count: int, k: int, slack: float) -> int:
    """Sort k or more entries, and count those within `slack` times the k-th key."""
    sort(keys, rows, count)
    kept = k
    while kept < count and keys[kept] <= keys[k - 1] * slack:
        kept += 1
    return kept


@inlined
def drop_outnumbered(keys: Floats, rows: Ints, count: int, k: int) -> int:
    """Of sorted entries at the very same distance, only the first k can win. Gives the new count."""
    kept = k
    for place in range(k, count):
        keys[kept], rows[kept] = keys[place], rows[place]
        kept += keys[kept] != keys[kept - k]
    return kept


@lean
def settle(keys: Floats, rows: Ints, count: int, k: int) -> None:
    """Put the first k entries in their final order.

    The nearest point not yet ranked ties with all that are within TIE of it. They take its
    distance, and so go in order of row.
    """
    count = trim(keys, rows, count, k, SLACK)
    leader, changed = keys[0], False
    for place in range(count):
        if keys[place] != leader and keys[place] <= leader * (1 + TIE):
            keys[place], changed = leader, True
        leader = keys[place]
    if changed:
        sort(keys, rows, count)
