"""One prediction worked out in full, to check homework against."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_k, as_point, as_points
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import TIE
from algos.neighbors.knn import Neighbors, average, nearest, vote, weigh
from algos.record import Record
from algos.targets import as_target


@dataclass(frozen=True, eq=False)
class Working(Record):
    indices: Ints  # (k,): the neighbours' rows, nearest first
    distances: Floats  # (k,)
    weights: Floats  # (k,): 1 each, or 1/d, or 1 for exact matches and 0 for the rest
    exact_match: bool  # exact matches took all the weight
    prediction: Any  # a label, or a number
    classes: Array  # those among the neighbours, the winner first; empty for regression
    totals: Floats  # the summed weight of each of them
    tied_classes: Array  # those that tie for the top, the winner first; empty without a tie
    tied_rows: Ints  # rows that are left out, though as near as the k-th
    tie_by_row: bool  # the tied classes' nearest members tie too, so the lower row won


def _search_past_ties(points: Floats, query: Floats, k: int, p: float) -> tuple[Neighbors, Ints]:
    """The k neighbours, and the further rows that are as near as the last of them."""
    wanted = k
    while True:
        wanted = min(8 * wanted, len(points))
        found = nearest(points, [query], wanted, p=p)
        tied = found.distances[0, k:] == found.distances[0, k - 1]
        if wanted == len(points) or not tied[-1]:
            return found.first(k), found.indices[0, k:][tied]


def _standings(labels: Array, weights: Floats) -> tuple[Ints, Array, int]:
    """Each class's nearest member and its total, from the winner down, and how many share the top."""
    _, members, codes = np.unique(labels, return_index=True, return_inverse=True)
    totals = np.bincount(codes, weights)
    top = totals >= totals.max(initial=0) * (1 - TIE)
    order = np.lexsort([members, np.where(top, -np.inf, -totals)])
    return members[order], totals[order], int(top.sum())


def show_working(
    points: ArrayLike,
    target: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    p: float = 2,
    weights: str = "uniform",
    regression: bool = False,
) -> Working:
    """How `classify` or `regress` comes to its answer for one query, of shape (d,)."""
    points = as_points(points)
    query, k = as_point(query, "query", width=points.shape[1]), as_k(k, len(points))
    target = as_target(target, len(points), regression=regression)
    found, tied_rows = _search_past_ties(points, query, k, p)
    indices, distances, weight = found.indices[0], found.distances[0], weigh(found.distances, weights)[0]
    exact_match = weights == "distance" and bool(distances[0] == 0)
    unit = distances[0] if weights == "distance" and not exact_match else 1
    prediction = average(found, target, weights).values if regression else vote(found, target, weights).labels
    voters = slice(0 if regression else k)
    members, totals, n_top = _standings(target[indices[voters]], weight[voters])
    classes = target[indices[members]]
    return Working(
        indices=indices,
        distances=distances,
        weights=weight / unit,
        exact_match=exact_match,
        prediction=prediction.item(),
        classes=classes,
        totals=totals / unit,
        tied_classes=classes[: n_top if n_top > 1 else 0],
        tied_rows=tied_rows,
        tie_by_row=n_top > 1 and bool(distances[members[0]] == distances[members[1]]),
    )
