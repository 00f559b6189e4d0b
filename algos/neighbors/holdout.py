"""Training rows and test rows, scaled by the training rows alone, and a model's marks on the test."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.knn import Neighbors, average, vote
from algos.neighbors.scaling import Scaler, fit_scaler
from algos.neighbors.scores import accuracy, rmse
from algos.record import Record
from algos.splits import Split


@dataclass(frozen=True, eq=False)
class Holdout(Record):
    split: Split
    scaler: Scaler
    points: Floats  # the training rows, scaled
    target: Array
    test_points: Floats
    test_target: Array


@dataclass(frozen=True, eq=False)
class Marks(Record):
    truth: Array
    predicted: Array
    score: float  # accuracy, or RMSE
    wrong: Ints  # the positions at which the two differ

    @property
    def n_right(self) -> int:
        return len(self.truth) - len(self.wrong)

    @property
    def error_rate(self) -> float:
        return len(self.wrong) / len(self.truth)


def unshuffled(split: Split) -> Split:
    """Parts of the same sizes, with the first rows as the test, as textbooks often have it."""
    rows = np.arange(len(split.train) + len(split.test))
    return Split(rows[len(split.test) :], rows[: len(split.test)], False)


def hold_out(points: Floats, target: Array, split: Split, scaling: str) -> Holdout:
    scaler = fit_scaler(points[split.train], scaling)
    scaled = scaler.apply(points)
    train, test = split.train, split.test
    return Holdout(split, scaler, scaled[train], target[train], scaled[test], target[test])


def predict(neighbors: Neighbors, target: Array, weights: str, *, regression: bool) -> Array:
    return (
        average(neighbors, target, weights).values if regression else vote(neighbors, target, weights).labels
    )


def mark(truth: Array, predicted: Array, *, regression: bool) -> Marks:
    score = rmse(truth, predicted) if regression else accuracy(truth, predicted)
    return Marks(truth, predicted, score, np.flatnonzero(truth != predicted))
