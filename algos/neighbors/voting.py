"""Predictions for many values of k, from one search for the largest. The ks are in rising order."""

from collections.abc import Iterator

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.tally import tally_by_k
from algos.neighbors.distance import Metric
from algos.neighbors.knn import Neighbors, elect, find_in_blocks, weigh
from algos.targets import as_classes


def means_by_k(found: Neighbors, targets: Floats, weights: Floats, ks: Ints) -> Floats:
    """The weighted mean of the first k neighbours' targets, shape (n_queries, n_ks)."""
    sums = np.cumsum(weights * targets[found.indices], axis=1)
    return sums[:, ks - 1] / np.cumsum(weights, axis=1)[:, ks - 1]


def predictions_by_k(
    points: Floats,
    target: Array,
    queries: Floats,
    ks: Ints,
    metric: Metric,
    weights: str,
    *,
    regression: bool,
) -> Iterator[tuple[slice, Array]]:
    """Each block of queries with its predictions, shape (block, n_ks)."""
    classes, codes = as_classes(target)
    room = len(ks) * (1 if regression else len(classes))
    for block, found in find_in_blocks(points, queries, int(ks[-1]), metric, room):
        weight = weigh(found.distances, weights)
        if regression:
            yield block, means_by_k(found, target, weight, ks)
        else:
            winners, _, _ = elect(*tally_by_k(found.indices, codes, weight, ks))
            yield block, classes[winners]
