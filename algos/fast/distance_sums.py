"""The sum of the distances from each point to each cluster, without a table of all distances."""

import math
from collections.abc import Iterator

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all
from algos.fast.tiles import TILE, as_tiles, measure_tile, new_tile

TILES_AT_ONCE = 32


def distance_sums(points: Floats, labelings: list[Ints]) -> Iterator[tuple[slice, list[Floats]]]:
    """Blocks of m rows, with each labelling's (k, m) sums of distances from them to each cluster."""
    if not labelings:
        return
    codes = np.array(labelings)
    # Number the clusters of all labellings in one series: labelling m has firsts[m] to firsts[m + 1].
    firsts = np.concatenate([[0], np.cumsum(codes.max(axis=1) + 1)])
    # Points that share a cluster in every labelling are a group, whose distances are added up only once.
    order = np.lexsort(codes)
    others, clusters = points[order], np.ascontiguousarray(codes.T[order] + firsts[:-1])
    ends = np.diff(clusters, axis=0, append=-1).any(axis=1)

    def of_tile(tile: Floats) -> Floats:
        sums = new_tile(firsts[-1])
        _add_distances(tile, others, clusters, ends, new_tile(2), sums)
        return sums

    for rows in blocks(len(points), TILES_AT_ONCE * TILE):
        block = points[rows]
        sums = np.hstack(run_all(of_tile, as_tiles(block), cost=len(block) * points.size / 4))
        yield rows, np.split(sums[:, : len(block)], firsts[1:-1])


@kernel()
def _add_distances(
    tile: Floats, points: Floats, clusters: Ints, ends: Array, work: Floats, sums: Floats
) -> None:
    """Fill `sums` (n_clusters, TILE). The `points` come group by group, and `ends` marks the last of each."""
    squares, group = work[0], work[1]
    sums[:], group[:] = 0, 0
    for row in range(len(points)):
        measure_tile(tile, points, row, squares)
        for i in range(TILE):
            group[i] += math.sqrt(squares[i])
        if ends[row]:
            for cluster in clusters[row]:
                for i in range(TILE):
                    sums[cluster, i] += group[i]
            group[:] = 0
