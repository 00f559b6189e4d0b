"""What K-means asks of its arguments."""

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_points
from algos.fast.arrays import Floats, Ints
from algos.fast.cloud import Cloud
from algos.words import count


def as_cloud(points: ArrayLike, k: int, p: float = 2) -> Cloud:
    """Points of which at least k differ."""
    if p not in (1, 2):
        raise InputError(f"p must be 2 for Euclidean distance or 1 for Manhattan, but is {p!r}.")
    cloud, k = Cloud(as_points(points), manhattan=p == 1), as_count(k, "k")
    if (distinct := len(cloud.distinct_rows(k))) < k:
        raise InputError(
            f"{k:,} clusters need {k:,} distinct points, but the data has only "
            f"{count(distinct, 'distinct point')}. Ask for at most {distinct:,}."
        )
    return cloud


def as_centers(init: ArrayLike, k: int, cloud: Cloud) -> Floats:
    """A copy of k starting centres."""
    centers = as_points(init, "init", width=cloud.points.shape[1])
    if len(centers) != k:
        raise InputError(f"init must hold one centre for each of the {k} clusters, but holds {len(centers)}.")
    return centers.copy()


def check_told_apart(sizes: Ints, converged: bool) -> None:
    """With k distinct points, a run ends with an empty cluster only if their distances round to 0."""
    if converged and not sizes.all():
        raise InputError(
            f"Only {np.count_nonzero(sizes)} of {len(sizes)} clusters can be told apart, as squared "
            "distances below about 1e-300 vanish. Scale the points up."
        )
