"""A KNN model of a table, tuned or set by hand, that predicts rows and keeps the reasons.

`values` have shape (n, d), with NaN for a gap and a code from 0 for a category.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.pool import blocks, run_all
from algos.fast.progress import with_progress
from algos.fast.tally import tally
from algos.neighbors.distance import Metric, distance_shares
from algos.neighbors.encoding import Encoder
from algos.neighbors.holdout import Recipe
from algos.neighbors.knn import Neighbors, elect, find, weigh
from algos.neighbors.tuned.space import Space
from algos.record import Record

CELLS_AT_A_TIME, CELLS_PLACED = 2**21, 2**17


@dataclass(frozen=True, eq=False)
class Predictions(Record):
    answers: Array  # (n,): class codes, or numbers
    confidence: Floats  # the predicted class's share of the plain vote; for numbers, the neighbours' spread
    tied: Array  # whether another class had as much
    neighbors: Array  # (n, k): training rows, nearest first


@dataclass(frozen=True, eq=False)
class Model(Record):
    step: Encoder | Space  # from values to points
    points: Floats  # the training rows, after the step
    target: Array  # their class codes from 0, or their numbers
    importances: Floats  # (d,): each column's share of the points' variance
    k: int
    metric: Metric
    weights: str | float  # a name in `knn.WEIGHTS`, or the τ of exp(−distance / τ)
    boosts: Floats | None = None  # (n_classes,): what a vote for each class counts; None for numbers
    slopes: Floats | None = None  # (m,): how a number changes along each coordinate, if that is allowed for

    def predict(self, values: Floats) -> Predictions:
        return Predictions.join([self.decide(queries, found) for queries, found in self.search(values)])

    def class_shares(self, values: Floats) -> Floats:
        """(n, n_classes): each class's share of the boosted vote."""
        return np.vstack([self._shares(found) for _, found in self.search(values)])

    def place(self, values: Floats) -> Floats:
        """The rows as points."""
        runs = blocks(len(values), CELLS_PLACED // values.shape[1] + 1)
        return np.vstack(run_all(lambda run: self.step.apply(values[run]), runs, cost=50 * values.size))

    def search(self, values: Floats) -> Iterator[tuple[Floats, Neighbors]]:
        """One run of rows after another, as points, with their neighbours."""
        for run in with_progress(self._runs(values), "Predicting"):
            queries = self.place(values[run])
            yield queries, find(self.points, queries, self.k, self.metric)

    def decide(self, queries: Floats, found: Neighbors) -> Predictions:
        rows = found.indices.astype(np.int32)
        if self.boosts is None:
            offers, shares = self.offers(queries, found), vote_shares(found.distances, self.weights)
            means = np.average(offers, axis=1, weights=shares)
            spreads = np.sqrt(np.average((offers - means[:, np.newaxis]) ** 2, axis=1, weights=shares))
            return Predictions(means, spreads, np.zeros(len(means), bool), rows)
        (classes, totals), each = self._tally(found), np.arange(len(queries))
        winners, tied = elect(totals * self.boosts[classes])
        return Predictions(classes[each, winners], totals[each, winners].clip(max=1), tied, rows)

    def offers(self, queries: Floats, found: Neighbors) -> Floats:
        """(n, k): the neighbours' numbers, adjusted for how each differs from its query.

        A valuer does the same with comparable sales. No offer leaves the range of the training rows.
        """
        numbers = self.target[found.indices]
        if self.slopes is None:
            return numbers
        changes = (queries @ self.slopes)[:, np.newaxis] - (self.points @ self.slopes)[found.indices]
        return np.clip(numbers + changes, self.target.min(), self.target.max())

    def balanced(self) -> "Model":
        """The same model, aimed at finding every class and not at most rows right."""
        return replace(self, boosts=rarity(self.target))

    def _runs(self, values: Floats) -> list[slice]:
        """Rows are taken in runs, so that memory does not grow with their number."""
        return blocks(len(values), CELLS_AT_A_TIME // (self.points.shape[1] + 2 * self.k) + 1)

    def _shares(self, found: Neighbors) -> Floats:
        assert self.boosts is not None
        (classes, totals), shares = self._tally(found), np.zeros((len(found.indices), len(self.boosts)))
        np.add.at(shares, (np.arange(len(shares))[:, np.newaxis], classes), totals * self.boosts[classes])
        return shares / shares.sum(axis=1, keepdims=True)

    def _tally(self, found: Neighbors) -> tuple[Ints, Floats]:
        return tally(found.indices, self.target, vote_shares(found.distances, self.weights))


def textbook_model(values: Floats, target: Array, recipe: Recipe, k: int) -> Model:
    """A model set by hand, in which every class's vote counts the same."""
    encoder = recipe.encoder(values)
    points = encoder.apply(values)
    importances = np.bincount(encoder.source, distance_shares(points)).astype(float)
    boosts = None if recipe.regression else np.ones(target.max() + 1)
    return Model(encoder, points, target, importances, k, recipe.metric, recipe.weights, boosts)


def nearest_others(points: Floats, k: int, metric: Metric) -> Neighbors:
    """Each point's k nearest, without itself."""
    found = find(points, points, k + 1, metric)
    is_itself = found.indices == np.arange(len(points))[:, np.newaxis]
    is_itself[~is_itself.any(axis=1), -1] = True  # Earlier copies have crowded it out.
    return Neighbors(found.indices[~is_itself].reshape(-1, k), found.distances[~is_itself].reshape(-1, k))


def vote_shares(distances: Floats, weights: str | float) -> Floats:
    """Each neighbour's share of the vote, shape (n, k)."""
    if isinstance(weights, str):
        votes = weigh(distances, weights)
    else:
        votes = np.exp((distances[:, :1] - distances) / weights)
    return votes / votes.sum(axis=1, keepdims=True)


def rarity(codes: Ints) -> Floats:
    """For each class, how many times as common the commonest is."""
    sizes = np.bincount(codes)
    return sizes.max() / np.maximum(sizes, 1)
