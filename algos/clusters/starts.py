"""Starts of K-means that an exercise gives, and how much the start matters."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_count, as_points
from algos.clusters.checks import as_cloud
from algos.clusters.kmeans import choose_starts, run
from algos.fast.arrays import Floats
from algos.fast.cloud import Cloud
from algos.fast.ties import tied


def inertia_by_seed(points: ArrayLike, k: int, init: str, seeds: Iterable[int], p: float = 2) -> Floats:
    """(n_seeds,) the inertia that a single run ends with, for each seed."""
    cloud = as_cloud(points, k, p)
    starts = [choose_starts(cloud, k, init, 1, seed)[0] for seed in seeds]
    return np.array([fit.inertia for fit in cloud.each(run, starts)])


def distinct_rows(points: ArrayLike, most: int) -> list[int]:
    """The first `most` rows that are no copy of an earlier one, or as many as there are."""
    return Cloud(as_points(points)).distinct_rows(as_count(most, "most"))


def means_of(clusters: list[Floats]) -> Floats:
    """(k, d) starting centres, from the points of each given cluster."""
    return np.array([points.mean(axis=0) for points in clusters])


def fill_up(given: Floats, points: Floats, k: int) -> Floats:
    """k centres: those given, and then, as homework has it, the first points that hold no centre yet."""
    firsts = points[distinct_rows(points, k + len(given))]
    is_taken = np.array([tied(given, point).all(axis=1).any() for point in firsts])
    return np.vstack([given, firsts[~is_taken], firsts[is_taken]])[:k]
