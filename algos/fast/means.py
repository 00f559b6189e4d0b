"""The update step of K-means. Late in a run few points change cluster, so only those are added again."""

import numpy as np

from algos.fast.arrays import Floats, Labels
from algos.fast.assignment import squared_distance
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import lowest_bit

RUN = 32  # Labels that are compared at a stroke, giving a bit for each change.


class RunningSums:
    """Each cluster's sum of every feature, and then its weight, under the labels last seen."""

    def __init__(self, points: Floats, weights: Floats, k: int) -> None:
        self._points, self._weights, self._shape = points, weights, (k, points.shape[1])
        self._labels, self._totals = np.full(len(points), -1, np.int32), np.zeros((k, 2, points.shape[1] + 1))

    def means(self, labels: Labels) -> tuple[Floats, tuple[int, ...]]:
        """(k, d) means, and the empty clusters, whose rows hold 0."""
        before, self._labels, centers = self._labels, labels, np.zeros(self._shape)
        if _update(self._points, self._weights, before, labels, self._totals, centers):
            return centers, ()
        return centers, tuple(np.flatnonzero(self._totals[:, 0, -1] == 0).tolist())


@kernel(fastmath=False)
def _update(
    points: Floats, weights: Floats, before: Labels, after: Labels, totals: Floats, centers: Floats
) -> bool:
    for first in range(0, len(points), RUN):
        old, new, changes = before[first : first + RUN], after[first : first + RUN], 0
        for i in range(len(old)):
            changes |= (old[i] != new[i]) << i
        while changes:
            row, changes = first + lowest_bit(changes), changes & (changes - 1)
            if before[row] >= 0:
                _add(totals, before[row], points, row, -weights[row])
            _add(totals, after[row], points, row, weights[row])
    return _divide(totals, centers)


@inlined
def _add(totals: Floats, cluster: int, points: Floats, row: int, weight: float) -> None:
    """Add a point to a cluster's sums, and what rounding loses to the second row (Knuth's two-sum).

    Without that, one huge value passing through a cluster would wipe out the digits of the rest.
    """
    for feature in range(points.shape[1]):
        old, term = totals[cluster, 0, feature], weight * points[row, feature]
        new = totals[cluster, 0, feature] = old + term
        added = new - old
        totals[cluster, 1, feature] += (old - (new - added)) + (term - added)
    totals[cluster, 0, points.shape[1]] += weight


@kernel(fastmath={"contract"})
def _divide(totals: Floats, centers: Floats) -> bool:
    """Fill `centers` with the means. False if a cluster has none."""
    filled = True
    for cluster in range(len(centers)):
        size = totals[cluster, 0, -1]
        filled &= size > 0
        for feature in range(centers.shape[1] if size else 0):
            total, lost = totals[cluster, 0, feature], totals[cluster, 1, feature]
            mean = total / size
            # The correction gives copies of 0.1 the mean 0.1.
            centers[cluster, feature] = mean + (total - mean * size + lost) / size
    return filled


@kernel(fastmath={"reassoc", "contract"})
def measure_errors(points: Floats, centers: Floats, labels: Labels, errors: Floats) -> None:
    """Fill `errors` (n,) with the squared distance from each point to its own centre."""
    for row in range(len(points)):
        errors[row] = squared_distance(points[row], centers[labels[row]])
