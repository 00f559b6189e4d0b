"""How many groups there are: the largest K at which a valley parts every cluster from its neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_points, as_seed
from algos.clusters.kmeans import Clustering, kmeans
from algos.clusters.smoothing import smooth_sample
from algos.clusters.starts import distinct_rows
from algos.clusters.valleys import FEWEST_POINTS, Valley, groups, valleys
from algos.fast.arrays import Floats
from algos.record import Record

MOST_GROUPS = 40
ITERATIONS = 20  # Real groups settle in a few. Only arbitrary cuts drift on.
# The depth that a valley needs, in standard errors. An elbow in the inertia is evidence too, and
# lowers the bar by the logarithm of its sharpness.
CLEAR = 3.0
SHARPEST = 5
SHARPEST_AT_TWO = 2  # Any long cloud has an elbow at K = 2.
SHALLOW = CLEAR - float(np.log(SHARPEST))
MOST_STRAYS = 0.05  # The share of the points that may lie in clusters too small to be groups.


@dataclass(frozen=True, eq=False)
class Choice(Record):
    k: int  # 1 for no groups
    others: tuple[int, ...]  # smaller K at which valleys part the clusters too: groups of groups
    valleys: tuple[Valley, ...]  # the evidence: one for each pair of neighbouring groups
    rows: int  # how many points it rests on


def choose_clusters(points: ArrayLike, *, seed: int = 0) -> Choice:
    """The number of groups among points (n, d), which are taken as scaled already."""
    sample = smooth_sample(as_points(points), as_seed(seed))
    fits = list(_ever_fewer(sample, seed))[::-1]
    bars = CLEAR - np.log(_elbows(np.array([fit.inertia for fit in fits])))
    parted = [fit for fit, bar in zip(fits, bars, strict=True) if _is_parted(sample, fit, bar)]
    # Of fits with as many groups, the last to be listed has the fewest strays, and stays.
    by_groups = {len(groups(fit.labels)): fit for fit in reversed(parted)} or {1: fits[0]}
    *others, k = sorted(by_groups)
    evidence = valleys(sample, by_groups[k].labels)
    return Choice(k, tuple(others), tuple(evidence), len(sample))


def _ever_fewer(points: Floats, seed: int) -> Iterator[Clustering]:
    """K-means for each K down to 1. Merging from many clusters finds small groups that fresh starts miss."""
    most = len(distinct_rows(points, min(MOST_GROUPS, len(points) // FEWEST_POINTS + 1)))
    fit = kmeans(points, most, restarts=1, seed=seed, max_iter=ITERATIONS)
    yield fit
    for k in range(most - 1, 0, -1):
        fit = kmeans(points, k, init=_merge_two(fit), max_iter=ITERATIONS)
        yield fit


def _merge_two(fit: Clustering) -> Floats:
    """The centres after merging the two clusters whose union adds least inertia, by Ward's rule."""
    centers, sizes = fit.centers, fit.sizes.clip(min=1)
    a, b = np.triu_indices(len(centers), 1)
    costs = sizes[a] * sizes[b] / (sizes[a] + sizes[b]) * ((centers[a] - centers[b]) ** 2).sum(axis=1)
    pair = [a[costs.argmin()], b[costs.argmin()]]
    merged = np.average(centers[pair], axis=0, weights=sizes[pair])
    return np.vstack([np.delete(centers, pair, axis=0), merged])


def _elbows(inertia: Floats) -> Floats:
    """For each K from 1: how many times more inertia its last cluster saved than the next one would."""
    saved = -np.diff(inertia)
    sharpness = np.ones(len(inertia))
    np.divide(saved[:-1], saved[1:], out=sharpness[1:-1], where=saved[1:] > 0)
    sharpness[1:2] = sharpness[1:2].clip(max=SHARPEST_AT_TWO)
    return sharpness.clip(1, SHARPEST)


def _is_parted(points: Floats, fit: Clustering, bar: float) -> bool:
    kept = groups(fit.labels)
    if len(kept) < 2 or fit.sizes[kept].sum() < (1 - MOST_STRAYS) * len(points):
        return False
    return all(valley.depth > bar for valley in valleys(points, fit.labels))
