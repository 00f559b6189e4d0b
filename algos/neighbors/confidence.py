"""Whether a model's confidence can be trusted, and whether its vote misses a class."""

from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import at_least
from algos.neighbors.model import Predictions

CONFIDENCES = np.array([0, 0.5, 0.7, 0.9, 1])
SPREAD_LEVELS = 4
ALL_BUT_MISSED = 0.2  # A class's recall.
FEWEST_TO_MISS = 5  # Of a class with fewer rows, the recall is mostly luck.


class Level(NamedTuple):
    """The test rows whose confidence lies in one range."""

    low: float
    high: float
    n: int
    score: float  # the share that was right; for numbers, the root mean squared error


def confidence_levels(predictions: Predictions, truth: Ints) -> list[Level]:
    levels = _levels(predictions.confidence, CONFIDENCES, predictions.answers == truth)
    return levels[::-1]


def spread_levels(predictions: Predictions, truth: Floats) -> list[Level]:
    """Quarters of the rows, from the one whose neighbours agree most."""
    edges = np.quantile(predictions.confidence, np.linspace(0, 1, SPREAD_LEVELS + 1))
    levels = _levels(predictions.confidence, edges, (predictions.answers - truth) ** 2)
    return [level._replace(score=level.score**0.5) for level in levels]


def _levels(confidence: Floats, edges: Floats, marks: Array) -> list[Level]:
    places = at_least(confidence[:, np.newaxis], edges[1:-1]).sum(axis=1)
    return [
        Level(edges[place], edges[place + 1], int(n), float(marks[places == place].mean()))
        for place, n in zip(*np.unique(places, return_counts=True), strict=True)
    ]


def missed_classes(truth: Ints, predicted: Ints) -> dict[int, tuple[int, int]]:
    """The classes that are all but missed, each with the number of its rows found, and of all its rows."""
    sizes, found = np.bincount(truth), np.bincount(truth, truth == predicted)
    missed = np.flatnonzero((sizes >= FEWEST_TO_MISS) & (found < ALL_BUT_MISSED * sizes))
    return {int(code): (int(found[code]), int(sizes[code])) for code in missed}
