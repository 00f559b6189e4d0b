"""One prediction worked out in full, to check homework against."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_k, as_point, as_points
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import at_least
from algos.neighbors.distance import Metric, as_metric
from algos.neighbors.knn import WEIGHTS, Neighbors, average, find, vote, weigh
from algos.record import Record
from algos.targets import as_target


@dataclass(frozen=True, eq=False)
class Working(Record):
    indices: Ints  # (k,): the neighbours' rows, nearest first
    distances: Floats  # (k,)
    weights: Floats  # (k,): 1 each, 1/d or 1/d², or 1 for exact matches and 0 for the rest
    exact_match: bool  # exact matches took all the weight
    prediction: str | float  # a label, or a number
    classes: Array  # those among the neighbours, the winner first; empty for regression
    totals: Floats  # the summed weight of each of them
    tied_classes: Array  # those that tie for the top, the winner first; empty without a tie
    tied_rows: Ints  # rows that are left out, though as near as the k-th
    tie_by_row: bool  # the tied classes' nearest members tie too, so the earlier row won

    def renumbered(self, rows: Ints) -> "Working":
        """The same, where the points were these rows of a larger table."""
        return replace(self, indices=rows[self.indices], tied_rows=rows[self.tied_rows])


def show_working(
    points: ArrayLike,
    target: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    p: float = 2,
    metric: Metric | str = "minkowski",
    weights: str = "uniform",
    regression: bool = False,
) -> Working:
    """How `classify` or `regress` comes to its answer for one query, of shape (d,)."""
    points = as_points(points)
    query, k = as_point(query, "query", width=points.shape[1]), as_k(k, len(points))
    target = as_target(target, len(points), regression=regression)
    found, tied_rows = _search_past_ties(points, query, k, as_metric(metric, p))
    indices, distances, weight = found.indices[0], found.distances[0], weigh(found.distances, weights)[0]
    prediction = average(found, target, weights).values if regression else vote(found, target, weights).labels
    voters = slice(0 if regression else k)
    members, totals, n_top = _standings(target[indices[voters]], weight[voters])
    classes = target[indices[members]]
    unit = distances[0] ** WEIGHTS[weights] or 1  # `weigh` gives the nearest a weight of 1.
    return Working(
        indices=indices,
        distances=distances,
        weights=weight / unit,
        exact_match=weights != "uniform" and bool(distances[0] == 0),
        prediction=prediction.item(),
        classes=classes,
        totals=totals / unit,
        tied_classes=classes[: n_top if n_top > 1 else 0],
        tied_rows=tied_rows,
        tie_by_row=n_top > 1 and bool(distances[members[0]] == distances[members[1]]),
    )


def _search_past_ties(points: Floats, query: Floats, k: int, metric: Metric) -> tuple[Neighbors, Ints]:
    """The k neighbours, and the further rows that are as near as the last of them."""
    found = find(points, query[np.newaxis], min(8 * k, len(points)), metric)
    if found.distances[0, -1] == found.distances[0, k - 1]:
        found = find(points, query[np.newaxis], len(points), metric)
    tied = found.distances[0, k:] == found.distances[0, k - 1]
    return found.first(k), found.indices[0, k:][tied]


def _standings(labels: Array, weights: Floats) -> tuple[Ints, Array, int]:
    """Each class's nearest member and its total, from the winner down, and how many share the top."""
    _, members, codes = np.unique(labels, return_index=True, return_inverse=True)
    totals = np.bincount(codes, weights)
    top = at_least(totals, totals.max(initial=0))
    order = np.lexsort([members, np.where(top, -np.inf, -totals)])
    return members[order], totals[order], int(top.sum())


def terms(a: Floats, b: Floats, categorical: Array, p: float) -> Floats:
    """What each feature adds to a Minkowski distance, before the root is taken."""
    return np.where(categorical, a != b, np.abs(a - b) ** p)


def dot_products(a: Floats, b: Floats) -> tuple[float, float, float]:
    """The parts of a cosine: a·b, a·a and b·b."""
    return float(a @ b), float(a @ a), float(b @ b)
