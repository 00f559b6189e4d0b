"""Predictions for many values of k, from one search for the largest. The ks are in rising order."""

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.pool import blocks
from algos.fast.tally import tally_by_k
from algos.neighbors.holdout import Recipe
from algos.neighbors.knn import Neighbors, elect, find, weigh

# On a busy server many visitors predict at once, so each takes little memory. More points need longer
# parts, to repay their index.
QUERIES_AT_ONCE = 6000


def means_by_k(found: Neighbors, targets: Floats, weights: Floats, ks: Ints) -> Floats:
    """The weighted mean of the first k neighbours' targets, shape (n_queries, n_ks)."""
    sums = np.cumsum(weights * targets[found.indices], axis=1)
    return sums[:, ks - 1] / np.cumsum(weights, axis=1)[:, ks - 1]


def winners_by_k(classes: Ints, totals: Floats) -> Ints:
    """From what `tally_by_k` gives, the class that wins at each k, shape (n_queries, n_ks)."""
    return np.take_along_axis(classes, elect(totals)[0], axis=1)


def predictions_by_k(points: Floats, target: Array, queries: Floats, ks: Ints, recipe: Recipe) -> Array:
    """Numbers, or the codes of classes, shape (n_queries, n_ks)."""

    def predict(part: slice) -> Array:
        found = find(points, queries[part], int(ks[-1]), recipe.metric)
        weights = weigh(found.distances, recipe.weights)
        if recipe.regression:
            return means_by_k(found, target, weights, ks)
        return winners_by_k(*tally_by_k(found.indices, target, weights, ks))

    return np.vstack([predict(part) for part in blocks(len(queries), max(QUERIES_AT_ONCE, len(points)))])
