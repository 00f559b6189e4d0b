"""One run of K-means, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_count, as_points
from algos.clusters.checks import as_cloud
from algos.clusters.kmeans import MAX_ITER, Step, choose_starts, lloyd
from algos.fast.arrays import Floats, Ints
from algos.fast.cloud import Cloud
from algos.record import Record


@dataclass(frozen=True, eq=False)
class MeasuredStep(Record):
    """A `Step` that is safe to keep, with its inertia."""

    kind: Literal["assign", "update"]
    iteration: int
    centers: Floats
    labels: Ints
    inertia: float
    changed: int
    relocated: tuple[int, ...]


def kmeans_steps(
    points: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    seed: int = 0,
    max_iter: int = MAX_ITER,
    p: float = 2,
) -> Iterator[MeasuredStep]:
    """The steps of one run: assign, update, assign and so on, ending with an assign.

    With `init=fit.start`, they end at that fit. With a seed, they are the first of its restarts.
    """
    # A copy, since the caller may change theirs between two steps.
    cloud, max_iter = as_cloud(as_points(points).copy(), k, p), as_count(max_iter, "max_iter")
    [start] = choose_starts(cloud, k, init, 1, seed)
    return (_measured(cloud, step) for step in lloyd(cloud, start, max_iter))


def _measured(cloud: Cloud, step: Step) -> MeasuredStep:
    kind, iteration, centers, labels, changed, relocated = step
    inertia = float(cloud.squared_errors(centers, labels).sum())
    return MeasuredStep(kind, iteration, centers, labels.astype(np.int64), inertia, changed, relocated)
