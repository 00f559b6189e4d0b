"""A textbook KNN model on a data set: its split, its marks on the test, and its working."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algos import Metric
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.pool import blocks
from algos.fast.progress import with_progress
from algos.neighbors import scores
from algos.neighbors.budget import rows_against
from algos.neighbors.distance import distance_shares
from algos.neighbors.encoding import MOST_CATEGORIES
from algos.neighbors.holdout import Holdout, Recipe, hold_out
from algos.neighbors.knn import Neighbors, average, find, vote
from algos.neighbors.scores import Confusion, Marks
from algos.splits import Split, sample_rows, split_rows, unshuffled
from algos.working import Working, show_working
from data.sets.dataset import Dataset
from data.tables.new_rows import match_rows
from ui.results.cache import cached
from ui.results.datasets import Reading, table

MOST_NEIGHBORS = 50
QUERIES_AT_A_TIME = 8192
TIERS = range(1, 11), range(11, 26), range(26, MOST_NEIGHBORS + 1)


class Model(NamedTuple):
    """Everything about a model but k."""

    data: Dataset
    columns: tuple[int, ...]
    scaling: str
    metric: Metric = Metric()
    weights: str = "uniform"
    test_share: float = 0.3
    seed: int = 0
    shuffle: bool = True

    @property
    def regression(self) -> bool:
        return self.data.task == "regression"

    @property
    def features(self) -> list[str]:
        return self.data.names(self.columns)

    @property
    def categorical(self) -> Array:
        return self.data.categorical.take(self.columns)

    @property
    def width(self) -> int:
        """About how many coordinates a point has, with its categories spread out."""
        return sum(min(len(self.data.levels[column]), MOST_CATEGORIES) + 1 for column in self.columns)

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.scaling, self.metric, self.weights, self.regression, self.categorical)

    @property
    def split(self) -> Split:
        return _split(self.data, self.test_share, self.seed, self.shuffle)

    def values(self, rows: Ints | int | slice = slice(None)) -> Floats:
        """Rows of the data set, in its own units."""
        values = self.data.points[rows]
        return (
            values if self.columns == tuple(range(values.shape[-1])) else values.take(self.columns, axis=-1)
        )

    def scaled(self, values: Floats) -> Floats:
        """With gaps filled and numbers scaled. Categories keep their codes."""
        encoder = holdout(self).encoder
        return np.where(self.categorical, values, encoder.scaler.apply(encoder.fill(values)))


@cached()
def _split(data: Dataset, test_share: float, seed: int, shuffle: bool) -> Split:
    parts = split_rows(len(data.points), test_share, seed, data.target if data.task == "classes" else None)
    return parts if shuffle else unshuffled(parts)


@cached()
def holdout(model: Model) -> Holdout:
    """Every training row, and the test rows or, where they would take long to score, a sample of them."""
    split = model.split
    scored = sample_rows(len(split.test), rows_against(len(split.train), model.width, model.metric))
    return hold_out(model.values(), model.data.target, replace(split, test=split.test[scored]), model.recipe)


def searched_with(k: int) -> range:
    """One search serves many a k, so that moving the slider mostly costs none."""
    return next((ks for ks in TIERS if k in ks), range(k, k + 1))


@cached()
def test_neighbors(model: Model, most: int) -> Neighbors:
    held = holdout(model)
    runs = with_progress(blocks(len(held.test_points), QUERIES_AT_A_TIME), "Finding neighbours")
    parts = [
        find(held.points, held.test_points[run], min(most, len(held.points)), model.metric) for run in runs
    ]
    return Neighbors(
        np.vstack([part.indices for part in parts]), np.vstack([part.distances for part in parts])
    )


@cached(entries=512)
def marks(model: Model, k: int) -> Marks:
    held, found = holdout(model), test_neighbors(model, searched_with(k)[-1]).first(k)
    if model.regression:
        predicted = average(found, held.target, model.weights).values
    else:
        predicted = vote(found, held.target, model.weights).labels
    return scores.mark(held.test_target, predicted, regression=model.regression)


@cached()
def baseline(model: Model) -> Marks:
    held = holdout(model)
    return scores.baseline(held.target, held.test_target, regression=model.regression)


@cached(entries=512)
def confusion(truth: Ints, predicted: Ints, n_classes: int) -> Confusion:
    return Confusion(scores.confusion(truth, predicted, n_classes))


@cached()
def shares(model: Model) -> Floats:
    """Each feature's share of the squared distance. The coordinates of its categories count together."""
    held = holdout(model)
    return np.bincount(held.encoder.source, distance_shares(held.points))


@cached()
def working(model: Model, query: Floats, k: int, without: int | None = None) -> Working:
    """For a query in the data's own units, with the data set's rows in place of the training rows'.

    A query that is itself a row can be asked about `without` that row.
    """
    held = holdout(model)
    others = slice(None) if without is None else held.split.train != without
    question = held.points[others], held.target[others], held.encoder.apply(query), k
    work = show_working(*question, metric=model.metric, weights=model.weights, regression=model.regression)
    return work.renumbered(held.split.train[others])


@cached(entries=8)
def predict_file(model: Model, k: int, reading: Reading) -> tuple[Ints, Array, Floats]:
    """The rows of a file, the prediction for each and, for classes, its share of the vote."""
    assert reading.like
    held, values = (
        holdout(model),
        match_rows(table(reading), table(reading.like), model.data, model.columns).values,
    )
    found, rows = find(held.points, held.encoder.apply(values), k, model.metric), np.arange(len(values))
    if model.regression:
        return rows, average(found, held.target, model.weights).values, np.empty(0)
    votes = vote(found, held.target, model.weights)
    return rows, votes.labels, votes.shares
