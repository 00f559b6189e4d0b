"""The sum of the distances from each point to each cluster, without a table of all distances."""

from collections.abc import Iterator

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.lanes import filled, load, root, store
from algos.fast.pool import blocks, run_all
from algos.fast.tiles import TILE, as_tiles, squares_to

ROWS_AT_ONCE, TILES_A_TASK = 5120, 4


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

    def add_up(tiles: Floats) -> Floats:
        sums = np.zeros((firsts[-1], len(tiles) * TILE))
        _add_distances(tiles, others, clusters, ends, sums)
        return sums

    for rows in blocks(len(points), ROWS_AT_ONCE):
        tiles = as_tiles(points[rows])
        tasks = [tiles[some] for some in blocks(len(tiles), TILES_A_TASK)]
        sums = np.hstack(run_all(add_up, tasks, cost=len(tiles) * TILE * points.size / 4))
        yield rows, np.split(sums[:, : rows.stop - rows.start], firsts[1:-1])


@kernel()
def _add_distances(tiles: Floats, points: Floats, clusters: Ints, ends: Array, sums: Floats) -> None:
    """Add to `sums` (n_clusters, m). The `points` come group by group, and `ends` marks the last of each."""
    for t in range(len(tiles)):
        group = filled(0.0)
        for row in range(len(points)):
            group = group + root(squares_to(tiles[t], points[row]))
            if ends[row]:
                for cluster in clusters[row]:
                    place = sums[cluster, t * TILE :]
                    store(place, load(place) + group)
                group = filled(0.0)
