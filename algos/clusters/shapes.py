"""Whether K-means is the wrong tool: groups such as moons and rings, which straight borders cut across."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from algos.clusters.kmeans import kmeans
from algos.counting import cross_table
from algos.fast.arrays import Floats, Ints
from algos.neighbors.knn import Neighbors, nearest
from algos.splits import sample_rows

FEWEST_ROWS, MOST_ROWS = 150, 1000
LINKS = 10
KEPT_SHARES = (0.95, 0.88, 0.8)  # Thinning out the loneliest points breaks chance bridges.
LEAST_SHARE = 0.1  # A smaller island is no group.
MOST_MISPLACED = 0.1


def cuts_across(points: Floats, k: int, seed: int = 0) -> bool:
    """Whether chains of near neighbours form islands that K-means, with K or more clusters, mixes up."""
    points = points[sample_rows(len(points), MOST_ROWS, seed)]
    if len(points) < FEWEST_ROWS or points.shape[1] < 2:
        return False
    found = nearest(points, points, LINKS + 1)
    return any(_is_mixed_up(points, _islands(found, share), k, seed) for share in KEPT_SHARES)


def _islands(found: Neighbors, share: float) -> Ints:
    """The island of each point, from 0, or −1 if it is thinned out or its island is small."""
    reach = found.distances[:, -1]
    n, kept = len(reach), reach <= np.quantile(reach, share)
    rows, ranks = np.nonzero(kept[:, None] & kept[found.indices])
    links = coo_array((np.ones(len(rows)), (rows, found.indices[rows, ranks])), shape=(n, n))
    parts = connected_components(links, directed=False)[1]
    large = np.bincount(parts) >= LEAST_SHARE * n
    if large[parts].sum() < (1 - MOST_MISPLACED) * kept.sum():  # Thinning has only crumbled the points.
        return np.full(n, -1)
    return np.where(large[parts], large.cumsum()[parts] - 1, -1)


def _is_mixed_up(points: Floats, islands: Ints, k: int, seed: int) -> bool:
    count, ashore = int(islands.max()) + 1, islands >= 0
    if count < 2:
        return False
    labels = kmeans(points[ashore], max(k, count), restarts=3, seed=seed).labels
    table = cross_table(islands[ashore], labels, (count, max(k, count)))
    return bool(table.max(axis=0).sum() < (1 - MOST_MISPLACED) * ashore.sum())
