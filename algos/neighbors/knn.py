"""k-nearest neighbours: find the k points nearest to a query, and let them vote.

`points` is a table (n, d) and `queries` a table (n_queries, d). The `as_…` calls only check
arguments and turn them into arrays, and a `Record` only makes its arrays read-only.
Values that agree to about 10 digits tie, as they do by hand: `at_least` is ≥ by that rule.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_k, as_points, check_choice
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.nearest import k_nearest
from algos.fast.pool import blocks
from algos.fast.tally import tally
from algos.fast.ties import at_least
from algos.neighbors.distance import Metric, as_metric, cosine_from_chord, direction
from algos.record import Record
from algos.targets import as_classes, as_labels, as_targets

# A neighbour at distance d weighs 1 / d to this power.
WEIGHTS = {"uniform": 0, "distance": 1, "distance_squared": 2}
# The most neighbours, over all queries, that are held in memory at once.
MOST_NEIGHBORS = 2**21


@dataclass(frozen=True, eq=False)
class Neighbors(Record):
    """Nearest first. Points that tie have the very same distance here, and the earlier row comes first."""

    indices: Ints  # (n_queries, k): rows of the points
    distances: Floats  # (n_queries, k)

    def first(self, k: int) -> "Neighbors":
        """What a search for fewer neighbours would give."""
        k = as_k(k, self.indices.shape[1], "neighbours found")
        return Neighbors(self.indices[:, :k], self.distances[:, :k])


@dataclass(frozen=True, eq=False)
class Classification(Record):
    labels: Array  # (n_queries,): the class that won
    shares: Floats  # its share of the vote
    tied: Array  # whether another class had as much


@dataclass(frozen=True, eq=False)
class Regression(Record):
    values: Floats  # (n_queries,)


def find(points: Floats, queries: Floats, k: int, metric: Metric) -> Neighbors:
    """The first k points, were all sorted by distance and then by row. `k_nearest` does that quickly."""
    if metric.name == "minkowski":  # (Σ |x − q|ᵖ) ** (1 / p)
        return Neighbors(*k_nearest(points, queries, k, p=float(metric.p)))
    if metric.name == "hamming":  # At p = 0, each feature that differs adds 1.
        return Neighbors(*k_nearest(points, queries, k, p=0.0))
    # Cosine: `direction` scales rows to length 1. The smaller the angle, the shorter the chord between two.
    rows, chords = k_nearest(direction(points), direction(queries), k, p=2.0)
    return Neighbors(rows, cosine_from_chord(chords))


def weigh(distances: Floats, weights: str) -> Floats:
    """Each neighbour's weight, scaled so that the nearest has 1. Exact matches take all the weight."""
    check_choice(weights, "weights", WEIGHTS)
    if weights == "uniform":
        return np.broadcast_to(1.0, distances.shape)  # All ones.
    # The nearest distance over each distance, or 1 where that would be 0 / 0.
    nearness = np.divide(distances[:, :1], distances, out=np.ones(distances.shape), where=distances > 0)
    return nearness ** WEIGHTS[weights]


def vote(found: Neighbors, labels: Array, weights: str = "uniform") -> Classification:
    """Each neighbour gives its weight to its class."""
    names, codes = as_classes(labels)  # The distinct labels, and each row's number among them.
    # A row for each query. Neighbours of classes 7, 4, 7 give the classes [7, 4] and the totals [2, 1].
    classes, totals = tally(found.indices, codes, weigh(found.distances, weights))
    columns, tied = elect(totals)
    winners = classes[np.arange(len(classes)), columns]
    return Classification(names[winners], totals.max(axis=1) / totals.sum(axis=1), tied)


def elect(totals: Floats) -> tuple[Ints, Array]:
    """In each row, the column with the most weight, and whether another has as much.

    Of tied classes the first wins, which is that with the nearest member.
    """
    leaders = at_least(totals, totals.max(axis=-1, keepdims=True))
    return leaders.argmax(axis=-1), leaders.sum(axis=-1) > 1


def average(found: Neighbors, targets: Floats, weights: str = "uniform") -> Regression:
    """The weighted mean of the neighbours' targets."""
    return Regression(np.average(targets[found.indices], axis=1, weights=weigh(found.distances, weights)))


def nearest(
    points: ArrayLike, queries: ArrayLike, k: int, *, p: float = 2, metric: Metric | str = "minkowski"
) -> Neighbors:
    """The k nearest points to each query."""
    return find(*as_search(points, queries, k), as_metric(metric, p))


def classify(
    points: ArrayLike,
    labels: ArrayLike,
    queries: ArrayLike,
    k: int,
    *,
    p: float = 2,
    metric: Metric | str = "minkowski",
    weights: str = "uniform",
) -> Classification:
    """The vote of each query's k nearest points."""
    points, queries, k = as_search(points, queries, k)
    labels, metric = as_labels(labels, len(points)), as_metric(metric, p)
    votes = [vote(find(points, queries[at], k, metric), labels, weights) for at in in_parts(queries, k)]
    return Classification.join(votes)


def regress(
    points: ArrayLike,
    targets: ArrayLike,
    queries: ArrayLike,
    k: int,
    *,
    p: float = 2,
    metric: Metric | str = "minkowski",
    weights: str = "uniform",
) -> Regression:
    """The mean target of each query's k nearest points."""
    points, queries, k = as_search(points, queries, k)
    targets, metric = as_targets(targets, len(points)), as_metric(metric, p)
    means = [average(find(points, queries[at], k, metric), targets, weights) for at in in_parts(queries, k)]
    return Regression.join(means)


def in_parts(queries: Floats, numbers_each: int) -> list[slice]:
    """Slices of the queries, so that memory holds one's neighbours at a time. `join` stacks their answers."""
    return blocks(len(queries), MOST_NEIGHBORS // numbers_each + 1)


def as_search(points: ArrayLike, queries: ArrayLike, k: int) -> tuple[Floats, Floats, int]:
    points = as_points(points)
    return points, as_points(queries, "queries", width=points.shape[1]), as_k(k, len(points))
