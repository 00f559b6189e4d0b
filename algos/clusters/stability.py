"""Whether clusters come back when the rows are drawn again."""

from collections.abc import Sequence

import numpy as np

from algos.clusters.kmeans import kmeans
from algos.clusters.starts import distinct_rows
from algos.counting import cross_table
from algos.fast.arrays import Floats, Ints
from algos.fast.progress import with_progress
from algos.neighbors.knn import nearest
from algos.splits import sample_rows

RESAMPLES = 10
MOST_ROWS = 1000
MOST_CELLS = 100_000
WIDE = 1000  # coordinates
STABLE, FAIR = 0.85, 0.6


def stability(points: Floats, labels: Ints, k: int, seed: int = 0) -> Floats:
    """(k,): how much of each cluster K-means finds again on resamples, from 0 to 1. NaN if it is unseen."""
    rows = _some_rows(points, seed)
    points, labels, rng = _narrowed(points[rows]), labels[rows], np.random.default_rng(seed)
    overlaps = []
    for _ in range(RESAMPLES):
        drawn = points[rng.integers(len(points), size=len(points))]
        fit = kmeans(drawn, len(distinct_rows(drawn, k)), restarts=3, seed=seed, max_iter=30)
        overlaps.append(best_overlaps(labels, nearest(fit.centers, points, 1).indices[:, 0], k))
    return np.where(np.bincount(labels, minlength=k) > 0, np.mean(overlaps, axis=0), np.nan)


def steadiest(points: Floats, ks: Sequence[int], seed: int = 0) -> int:
    """The K whose clusters are most stable on average."""
    points = _narrowed(points[_some_rows(points, seed)])
    means = [
        stability(points, kmeans(points, k, restarts=3, seed=seed).labels, k, seed).mean()
        for k in with_progress(ks, "Resampling the rows")
    ]
    return ks[int(np.argmax(means))]


def best_overlaps(labels: Ints, others: Ints, k: int) -> Floats:
    """(k,): each cluster's Jaccard index with its best match: the rows in both, over those in either."""
    both = cross_table(labels, others, (k, k))
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return np.asarray((both / either.clip(min=1)).max(axis=1))


def _narrowed(points: Floats) -> Floats:
    """The same distances, in fewer coordinates: n points need no more than n."""
    return np.asarray(np.linalg.qr(points.T, mode="r")).T if points.shape[1] > WIDE else points


def _some_rows(points: Floats, seed: int) -> Ints:
    return sample_rows(len(points), int(np.clip(MOST_CELLS // points.shape[1], 200, MOST_ROWS)), seed)
