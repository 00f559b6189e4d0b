"""The numbers that a student works out by hand: distances to the centres, ties, and one silhouette."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_points
from algos.clusters.checks import as_cloud
from algos.clusters.silhouette import score, within_and_between
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import at_most
from algos.record import Record


@dataclass(frozen=True, eq=False)
class OneSilhouette(Record):
    distances: Floats  # (n,) from the point to each point
    others: Ints  # (k,) how many other points each cluster has
    means: Floats  # (k,) the mean distance to those; NaN if there are none
    own: int  # the cluster that gives a
    nearest: int  # the cluster that gives b
    value: float


def center_distances(points: ArrayLike, centers: ArrayLike, p: float = 2) -> Floats:
    """(n, k) distances from each point to each centre."""
    cloud = as_cloud(points, 1, p)
    return cloud.distances(as_points(centers, "centers", width=cloud.points.shape[1]))


def nearest_centers(points: Floats, centers: Floats, p: float = 2) -> Ints:
    """(n,) the cluster that each point would join."""
    return as_cloud(points, 1, p).nearest_center(as_points(centers, "centers").copy()).astype(np.int64)


def nearest_ties(distances: Floats) -> Array:
    """(n, k) whether a centre is one of several that are nearest to a point."""
    nearest = at_most(distances, distances.min(axis=1, keepdims=True))
    return nearest & (nearest.sum(axis=1, keepdims=True) > 1)


def silhouette_of(points: Floats, labels: Ints, row: int, p: float = 2) -> OneSilhouette:
    """The silhouette of `points[row]`, among two or more clusters that are numbered from 0."""
    distances, own = center_distances(points, points[[row]], p)[:, 0], labels[[row]]
    sizes, sums = np.bincount(labels), np.bincount(labels, distances).astype(float)
    others = sizes - (np.arange(len(sizes)) == own)
    means = np.divide(sums, others, out=np.full(len(sizes), np.nan), where=others > 0)
    b = within_and_between(sums[:, None], own, sizes)[1]
    nearest = np.argmax(at_most(means, b) & (others == sizes))
    return OneSilhouette(
        distances, others, means, own.item(), int(nearest), score(sums[:, None], own, sizes).item()
    )
