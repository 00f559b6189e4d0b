"""The nearest points seen so far in a search, and the rule for ties.

A shortlist is the first `count` entries of two arrays, `keys` (distances) and `items` (which
points), nearest first. It holds the best k, and also every point that might tie with the k-th.
Ties are settled only at the end, so the order in which points are seen cannot change the result.
"""

import math

from algos.checks import Floats, Ints
from algos.distance import TIE
from algos.runtime import kernel

# How far past the k-th distance a search looks: a tie, and as much again for rounding on the way.
SLACK = 1 + 2 * TIE
# Up to this length, putting each newcomer in its place is quicker than sorting now and then.
SHORT = 256


@kernel(_nrt=False)
def reach(keys: Floats, count: int, k: int, slack: float) -> float:
    """No point that is farther than this can be among the k nearest."""
    return keys[k - 1] * slack if count >= k else math.inf


@kernel(_nrt=False)
def _insert(keys: Floats, items: Ints, start: int, place: int, stride: int) -> None:
    """Move the entry at `place` back past larger keys, in strides, no further than `start`."""
    key, item = keys[place], items[place]
    while place - stride >= start and keys[place - stride] > key:
        keys[place], items[place] = keys[place - stride], items[place - stride]
        place -= stride
    keys[place], items[place] = key, item


@kernel(_nrt=False)
def sort(keys: Floats, items: Ints, start: int, stop: int) -> None:
    """Shell sort: insertion sort in ever shorter strides."""
    stride = stop - start
    while stride > 1:
        stride = stride // 3 | 1
        for place in range(start + stride, stop):
            _insert(keys, items, start, place, stride)


@kernel(_nrt=False)
def admit(keys: Floats, items: Ints, count: int, k: int, slack: float, key: float, item: int) -> int:
    """Add a point, drop those that it puts out of reach, and give the new count."""
    keys[count], items[count] = key, item
    count += 1
    if count <= SHORT:
        _insert(keys, items, count - count, count - 1, count // count)
    elif count % k == 0 and (count // k) & (count // k - 1) == 0:  # k, 2k, 4k, 8k and so on
        sort(keys, items, count - count, count)
    else:
        return count
    while keys[count - 1] > reach(keys, count, k, slack):
        count -= 1
    return count


@kernel(_nrt=False)
def settle(keys: Floats, items: Ints, count: int, k: int, rows: Ints) -> None:
    """Put the first k entries in their final order. `rows[item]` is the row of an item.

    The nearest point not yet ranked ties with all that are within TIE of it. They share its
    distance, and go in order of row.
    """
    start = count - count
    if count > SHORT:
        sort(keys, items, start, count)
    while start < k:
        distance, stop = keys[start], start + 1
        while stop < count and keys[stop] <= distance * (1 + TIE):
            stop += 1
        if stop - start > 1:
            for place in range(start, stop):
                keys[place] = rows[items[place]]
            sort(keys, items, start, stop)
            for place in range(start, stop):
                keys[place] = distance
        start = stop
