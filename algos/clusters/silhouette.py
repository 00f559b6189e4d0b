"""The silhouette: how much nearer each point is to its own cluster than to the next one."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_points
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.pool import run_all
from algos.fast.tiles import TILE, as_tiles, measure_tile, new_tile
from algos.targets import as_classes


def silhouette(points: ArrayLike, labels: ArrayLike) -> Floats:
    """(n,) values of (b − a) / max(a, b), from −1 to 1; 0 for a point alone in its cluster.

    a is the mean distance to the rest of the point's cluster, b that to the nearest other cluster.
    """
    values = silhouettes(points, [labels])[0]
    if np.isnan(values[0]):
        case = "one cluster" if len(np.unique(np.asarray(labels))) == 1 else "one cluster per point"
        raise InputError(
            f"The silhouette is undefined for {case}. "
            f"It needs at least 2 clusters, and fewer clusters than points ({len(values):,})."
        )
    return values


def silhouettes(points: ArrayLike, labelings: Iterable[ArrayLike]) -> Floats:
    """(n_labelings, n) silhouettes from one pass over the distances; a row of NaN where undefined."""
    table = as_points(points)
    n = len(table)
    codes = [as_classes(labels, n)[1] for labels in labelings]
    defined = [number for number, labels in enumerate(codes) if 0 < labels.max() < n - 1]
    values = np.full((len(codes), n), np.nan)
    if defined:
        values[defined] = _silhouettes(table, np.array([codes[number] for number in defined]))
    return values


def _silhouettes(points: Floats, codes: Ints) -> Floats:
    """(n_labelings, n) silhouettes, a tile of points at a time, so that memory grows only with n."""
    # Scale makes no difference to a silhouette, but the squares of tiny distances would vanish.
    points = np.ldexp(points, -np.frexp(np.abs(points).max())[1])
    # Number the clusters of all labellings in one series: labelling m has firsts[m] to firsts[m + 1].
    firsts = np.concatenate([[0], np.cumsum(codes.max(axis=1) + 1)])
    clusters = np.ascontiguousarray(codes.T + firsts[:-1])
    sizes = np.bincount(clusters.ravel())
    tiles = as_tiles(points)
    # Points that share a cluster in every labelling are a group, whose distances are added up only once.
    order = np.lexsort(codes)
    others, theirs = points[order], clusters[order]
    ends = np.diff(theirs, axis=0, append=-1).any(axis=1)

    def score(number: int) -> Floats:
        sums = new_tile(len(sizes))
        sums.fill(0)
        _add_distances(tiles[number], others, theirs, ends, new_tile(2), sums)
        return _score(sums, sizes, firsts, clusters[number * TILE : (number + 1) * TILE].T)

    return np.hstack(run_all(score, range(len(tiles)), cost=len(points) * points.size / 4))


def _score(sums: Floats, sizes: Ints, firsts: Ints, own: Ints) -> Floats:
    """(n_labelings, m) silhouettes of m points, from their `own` clusters and sums of distances."""
    columns = np.arange(own.shape[1])
    within = sums[own, columns] / np.maximum(sizes[own] - 1, 1)
    means = sums[:, : len(columns)] / sizes[:, None]
    means[own, columns] = np.inf
    between = np.minimum.reduceat(means, firsts[:-1])
    larger = np.maximum(within, between)
    return np.divide(between - within, larger, out=np.zeros(own.shape), where=(sizes[own] > 1) & (larger > 0))


@kernel()
def _add_distances(
    tile: Floats, points: Floats, clusters: Ints, ends: Array, work: Floats, sums: Floats
) -> None:
    """Add to `sums` (n_clusters, TILE) the distances from a tile's points to each cluster's members.

    The `points` come group by group, and `ends` marks the last of each.
    """
    squares, group = work[0], work[1]
    group[:] = 0
    for row in range(len(points)):
        measure_tile(tile, points, row, squares)
        for i in range(TILE):
            group[i] += math.sqrt(squares[i])
        if ends[row]:
            for cluster in clusters[row]:
                for i in range(TILE):
                    sums[cluster, i] += group[i]
            group[:] = 0
