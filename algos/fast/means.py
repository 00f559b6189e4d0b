"""The update step of K-means: each centre moves to the mean of its points."""

import math

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.assignment import NEARER
from algos.fast.kernels import kernel


@kernel(fastmath={"contract"})
def update(
    points: Floats,
    weights: Floats,
    labels: Ints,
    counted: Ints,
    totals: Floats,
    centers: Floats,
    moves: Floats,
) -> bool:
    """Move `centers` (k, d) to their means and note the `moves` (k,). True if a cluster is empty.

    `totals` (k, 2, d + 1) holds each cluster's sum of every feature, then its weight, under the
    labels in `counted`. So only the points that changed cluster need adding and taking away.
    """
    for row in range(len(points)):
        if labels[row] != counted[row]:
            if counted[row] >= 0:
                _add(totals, counted[row], points, row, -weights[row])
            _add(totals, labels[row], points, row, weights[row])
            counted[row] = labels[row]
    empty = False
    for cluster in range(len(centers)):
        size, square = totals[cluster, 0, -1], 0.0
        empty |= size == 0
        for feature in range(centers.shape[1] if size else 0):
            total, lost = totals[cluster, 0, feature], totals[cluster, 1, feature]
            mean = total / size
            mean += (total - mean * size + lost) / size  # So that copies of 0.1 have the mean 0.1.
            gap = mean - centers[cluster, feature]
            square += gap * gap
            centers[cluster, feature] = mean
        moves[cluster] = math.sqrt(square)
    return empty


@kernel(fastmath=False)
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


def relocate(points: Floats, labels: Ints, centers: Floats, empty: tuple[int, ...]) -> None:
    """Move each empty cluster to the point farthest from its centre. The lower row wins a tie."""
    errors = squared_errors(points, centers, labels)
    for cluster in empty:
        centers[cluster] = points[np.argmax(errors >= errors.max() * NEARER)]
        # That point and its copies now have a centre, so the next empty cluster goes elsewhere.
        errors = np.minimum(errors, squared_errors(points, centers, np.full_like(labels, cluster)))


def squared_errors(points: Floats, centers: Floats, labels: Ints) -> Floats:
    """(n,) squared distances from each point to its own centre. Their sum is the inertia."""
    errors = np.empty(len(points))
    _measure_errors(points, centers, labels, errors)
    return errors


@kernel()
def _measure_errors(points: Floats, centers: Floats, labels: Ints, errors: Floats) -> None:
    """Fill `errors` (n,) for `squared_errors`."""
    for row in range(len(points)):
        square = 0.0
        for feature in range(points.shape[1]):
            gap = points[row, feature] - centers[labels[row], feature]
            square += gap * gap
        errors[row] = square
