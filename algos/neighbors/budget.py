"""How many rows a picture or an estimate can use, and still be quick on a large table."""

import math

from algos.neighbors.distance import Metric

EFFORT = 2.5e9  # Gaps between coordinates that a Euclidean search gets through in a fraction of a second.
LEAST_ROWS = 200


def rows_against(n_others: int, width: int, metric: Metric) -> int:
    """How many rows can be measured against so many others, all of `width` coordinates."""
    if metric.name != "hamming":  # In few dimensions, a kd-tree skips most of the others.
        n_others = min(n_others, 50 * 2**width)
    return max(LEAST_ROWS, int(EFFORT / (n_others * _effort_a_pair(width, metric))))


def rows_among_themselves(width: int, metric: Metric, most: int) -> int:
    """How many rows can be measured against one another."""
    return min(most, max(LEAST_ROWS, math.isqrt(int(EFFORT / 5 / _effort_a_pair(width, metric)))))


def _effort_a_pair(width: int, metric: Metric) -> int:
    """A matrix product serves p = 2. Unusual powers are slow to take, and many ties are slow to sort."""
    return width * (40 if metric.name == "hamming" else {2: 1, 1: 3, math.inf: 3, 3: 20}.get(metric.p, 100))
