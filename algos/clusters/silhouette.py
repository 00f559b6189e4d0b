"""The silhouette: how much nearer each point is to its own cluster than to the next one.

a is a point's mean distance to the rest of its cluster, and b that to the nearest other cluster.
`sums[c, i]` is the total distance from point i to the points of cluster c.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_points
from algos.fast.arrays import Floats, Ints
from algos.fast.distance_sums import distance_sums
from algos.targets import as_classes


def within_and_between(sums: Floats, own: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    """a and b for m points in the clusters `own`, from their (k, m) sums of distances to each cluster."""
    points = np.arange(len(own))
    a = sums[own, points] / np.maximum(sizes[own] - 1, 1)  # A point is not measured against itself.
    means = sums / sizes[:, None]
    means[own, points] = np.inf  # So that b is the mean distance to the nearest other cluster.
    return a, means.min(axis=0)


def score(sums: Floats, own: Ints, sizes: Ints) -> Floats:
    """(b − a) / max(a, b), or 0 for a point alone in its cluster."""
    a, b = within_and_between(sums, own, sizes)
    larger = np.maximum(a, b)
    return np.divide(b - a, larger, out=np.zeros(len(own)), where=(sizes[own] > 1) & (larger > 0))


def silhouettes(points: ArrayLike, labelings: Iterable[ArrayLike]) -> Floats:
    """(n_labelings, n) silhouettes from one pass over the distances; a row of NaN where undefined."""
    points = as_points(points)
    # Scale makes no difference to a silhouette, but the squares of tiny distances would vanish.
    _, exponent = np.frexp(np.abs(points).max())
    points = np.ldexp(points, -exponent)  # Dividing by a power of 2 rounds nothing.
    labels = [as_classes(labeling, len(points))[1] for labeling in labelings]
    sizes = [np.bincount(each) for each in labels]
    values = np.full((len(labels), len(points)), np.nan)
    defined = [number for number, counts in enumerate(sizes) if 1 < len(counts) < len(points)]
    for rows, all_sums in distance_sums(points, [labels[number] for number in defined]):
        for number, sums in zip(defined, all_sums, strict=True):
            values[number, rows] = score(sums, labels[number][rows], sizes[number])
    return values


def silhouette(points: ArrayLike, labels: ArrayLike) -> Floats:
    """(n,) values of (b − a) / max(a, b), from −1 to 1; 0 for a point alone in its cluster."""
    values = silhouettes(points, [labels])[0]
    if np.isnan(values[0]):
        case = "one cluster" if len(np.unique(np.asarray(labels))) == 1 else "one cluster per point"
        raise InputError(
            f"The silhouette is undefined for {case}. "
            f"It needs at least 2 clusters, and fewer clusters than points ({len(values):,})."
        )
    return values
