"""A flat view of points with any number of features."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Projection(Record):
    mean: Floats  # (d,)
    axes: Floats  # (d, 2)
    shares: Floats  # (2,): of the variance, along each axis

    def apply(self, points: Floats) -> Floats:
        return (points - self.mean) @ self.axes


def project(points: Floats) -> Projection:
    """The first two principal components. One or two features stay as they are."""
    n, d = points.shape
    if d <= 2 or n < 2 or not np.ptp(points, axis=0).any():
        return Projection(np.zeros(d), np.eye(d, 2), np.zeros(2))
    from sklearn.decomposition import PCA

    mean = points.mean(axis=0)
    pca = PCA(2, random_state=0).fit(points - mean)
    return Projection(mean, pca.components_.T, pca.explained_variance_ratio_)


def project_apart(points: Floats, own_centers: Floats) -> Projection:
    """The view that shows clusters farthest apart: the spread within them counts for little."""
    return project(own_centers + 0.1 * (points - own_centers))
