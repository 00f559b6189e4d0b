"""From neighbours to a prediction: a vote for classes, a mean for numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, check_choice
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all
from algos.fast.ties import TIE
from algos.neighbors.knn import Neighbors, as_search, find
from algos.record import Record
from algos.targets import as_classes, as_targets

WEIGHTS = ("uniform", "distance")
# The most neighbours, over all queries, that are held in memory at once.
MOST_NEIGHBORS = 2**21


@dataclass(frozen=True, eq=False)
class Classification(Record):
    labels: Array  # (n_queries,)
    shares: Floats  # (n_queries,): the winner's share of the vote


@dataclass(frozen=True, eq=False)
class Regression(Record):
    values: Floats  # (n_queries,)


def weigh(distances: Floats, weights: str) -> Floats:
    """Each neighbour's weight, with the nearest at 1: (n_queries, k), or (1, k) if all are alike.

    Distance weights go as 1/d. Beside an exact match, every other neighbour weighs nothing.
    """
    check_choice(weights, "weights", WEIGHTS)
    if weights == "uniform":
        return np.ones((1, distances.shape[1]))
    return np.divide(distances[:, :1], distances, out=np.ones(distances.shape), where=distances > 0)


@kernel()
def _tally(
    indices: Ints, codes: Ints, weights: Floats, ks: Ints, totals: Floats, winners: Ints, shares: Floats
) -> None:
    """Fill `winners` and `shares`, each (n_queries, n_ks). `totals` is a zero for each class."""
    for query in range(len(indices)):
        rows, weight = indices[query], weights[min(query, len(weights) - 1)]
        counted, top, cast = 0, 0.0, 0.0
        for column in range(len(ks)):
            for rank in range(np.uint64(counted), np.uint64(ks[column])):
                code = np.uint64(codes[np.uint64(rows[rank])])
                totals[code] += weight[rank]
                top = totals[code] if totals[code] > top else top
                cast += weight[rank]
            counted = ks[column]
            # The winner is the class of the nearest neighbour whose class ties for the top.
            first = 0
            while totals[codes[rows[first]]] < top * (1 - TIE):
                first += 1
            winners[query, column], shares[query, column] = codes[rows[first]], top / cast
        for rank in range(counted):
            totals[np.uint64(codes[np.uint64(rows[rank])])] = 0.0


def votes_by_k(neighbors: Neighbors, codes: Ints, ks: Ints, weights: str) -> tuple[Ints, Floats]:
    """The winning class code and its share, each (n_queries, n_ks), for ks in rising order."""
    n, n_classes = len(neighbors.indices), codes.max() + 1
    winners, shares = np.empty((n, len(ks)), np.int64), np.empty((n, len(ks)))

    def count(block: slice) -> None:
        indices = np.ascontiguousarray(neighbors.indices[block], np.int64)
        indices.flags.writeable = False  # One array type, however the record was made.
        weight = weigh(neighbors.distances[block], weights)
        _tally(indices, codes, weight, ks, np.zeros(n_classes), winners[block], shares[block])

    run_all(count, blocks(n, 8192), cost=4 * neighbors.indices.size)
    return winners, shares


def means_by_k(neighbors: Neighbors, targets: Floats, ks: Ints, weights: str) -> Floats:
    """The weighted mean of the first k neighbours' targets, shape (n_queries, n_ks)."""
    weight = weigh(neighbors.distances, weights)
    sums = np.cumsum(weight * targets[neighbors.indices], axis=1)
    return sums[:, ks - 1] / np.cumsum(weight, axis=1)[:, ks - 1]


def _every_neighbor(neighbors: Neighbors, n_rows: int) -> Ints:
    """The ks that take in all the neighbours, once each is known to have a label or target."""
    if (last := neighbors.indices.max()) >= n_rows:
        raise InputError(
            f"Row {last} is a neighbour, but only {n_rows} rows have a value. Give one for each."
        )
    return np.array([neighbors.indices.shape[1]], np.int64)


def vote(neighbors: Neighbors, labels: ArrayLike, weights: str = "uniform") -> Classification:
    """The class with the most weight. Of tied classes, the one with the nearest member wins."""
    classes, codes = as_classes(labels)
    winners, shares = votes_by_k(neighbors, codes, _every_neighbor(neighbors, len(codes)), weights)
    return Classification(classes[winners[:, 0]], shares[:, 0])


def average(neighbors: Neighbors, targets: ArrayLike, weights: str = "uniform") -> Regression:
    """The weighted mean of the neighbours' targets."""
    targets = as_targets(targets)
    return Regression(means_by_k(neighbors, targets, _every_neighbor(neighbors, len(targets)), weights)[:, 0])


def _neighbors_in_blocks(
    points: Floats, queries: Floats, k: int, p: float, n_ks: int = 1
) -> Iterator[tuple[slice, Neighbors]]:
    """The neighbours of one run of queries after another, so that memory does not grow with k."""
    # An answer for one k takes about as much room as four neighbours.
    for block in blocks(len(queries), MOST_NEIGHBORS // (k + 4 * n_ks) + 1):
        yield block, find(points, queries[block], k, p)


def predictions_by_k(
    points: Floats, target: Array, queries: Floats, ks: Ints, p: float, weights: str, *, regression: bool
) -> Iterator[tuple[slice, Array]]:
    """Each run of queries with its predictions, shape (run, n_ks), for ks in rising order."""
    classes, codes = as_classes(target)
    for block, found in _neighbors_in_blocks(points, queries, int(ks[-1]), p, len(ks)):
        if regression:
            yield block, means_by_k(found, target, ks, weights)
        else:
            yield block, classes[votes_by_k(found, codes, ks, weights)[0]]


def classify(
    points: ArrayLike,
    labels: ArrayLike,
    queries: ArrayLike,
    k: int,
    *,
    p: float = 2,
    weights: str = "uniform",
) -> Classification:
    """The vote of each query's k nearest points."""
    points, queries, k, p = as_search(points, queries, k, p)
    classes, codes = as_classes(labels, len(points))
    check_choice(weights, "weights", WEIGHTS)
    ks = np.array([k], np.int64)
    parts = [
        votes_by_k(found, codes, ks, weights) for _, found in _neighbors_in_blocks(points, queries, k, p)
    ]
    winners, shares = (np.concatenate(part)[:, 0] for part in zip(*parts, strict=True))
    return Classification(classes[winners], shares)


def regress(
    points: ArrayLike,
    targets: ArrayLike,
    queries: ArrayLike,
    k: int,
    *,
    p: float = 2,
    weights: str = "uniform",
) -> Regression:
    """The mean target of each query's k nearest points."""
    points, queries, k, p = as_search(points, queries, k, p)
    targets = as_targets(targets, len(points))
    check_choice(weights, "weights", WEIGHTS)
    parts = [
        average(found, targets, weights).values for _, found in _neighbors_in_blocks(points, queries, k, p)
    ]
    return Regression(np.concatenate(parts))
