"""K-means for each of several K, with the two curves that help to choose one."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_points
from algos.clusters.kmeans import Clustering, kmeans
from algos.clusters.silhouette import silhouettes
from algos.fast.arrays import Floats, Ints
from algos.fast.progress import with_progress
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Sweep(Record):
    """One entry for each K."""

    ks: Ints
    fits: tuple[Clustering, ...]
    inertia: Floats
    silhouette: Floats  # the mean over all points; NaN where it is undefined


def sweep_kmeans(
    points: ArrayLike,
    ks: Iterable[int],
    *,
    restarts: int = 10,
    seed: int = 0,
    init: str = "k-means++",
    p: float = 2,
) -> Sweep:
    """`kmeans` for each K of `ks`, with the inertia and the exact mean silhouette."""
    points, counts = as_points(points), as_ks(ks)
    fits = tuple(
        kmeans(points, k, init=init, restarts=restarts, seed=seed, p=p)
        for k in with_progress(counts, "Running K-means for each K")
    )
    means = silhouettes(points, [fit.labels for fit in fits]).mean(axis=1)
    return Sweep(np.array(counts), fits, np.array([fit.inertia for fit in fits]), means)


def as_ks(ks: Iterable[int]) -> list[int]:
    counts = [as_count(k, "Each K") for k in ks] if np.iterable(ks) else []
    if not counts:
        raise InputError(f"ks must list at least one K, such as range(1, 11), but is {ks!r}.")
    return counts
