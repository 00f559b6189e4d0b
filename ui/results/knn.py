"""A textbook KNN model on a data set: its split, its marks on the test, and its working."""

from typing import Any, NamedTuple

import numpy as np

from algos import Metric
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.progress import report
from algos.neighbors import scores
from algos.neighbors.budget import rows_against
from algos.neighbors.distance import distance_shares
from algos.neighbors.encoding import MOST_CATEGORIES, Encoder
from algos.neighbors.holdout import Recipe
from algos.neighbors.knn import Neighbors, average, find, vote
from algos.neighbors.scores import Confusion, Marks
from algos.splits import Split, sample_rows, split_rows, unshuffled
from algos.working import Working, show_working
from data.sets.dataset import Dataset
from ui.results.cache import cached

MOST_NEIGHBORS = 50
MOST_SCORED = 10_000
MOST_CELLS = 3_000_000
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
    def options(self) -> dict[str, Any]:
        """As `classify` and `regress` take them."""
        return {"metric": self.metric, "weights": self.weights}

    @property
    def split(self) -> Split:
        return _split(self.data, self.test_share, self.seed, self.shuffle)

    @property
    def scored(self) -> Ints:
        """The test rows or, where they would take long to score, a sample of them."""
        split = self.split
        most = min(MOST_SCORED, rows_against(len(split.train), self.width, self.metric))
        return split.test[sample_rows(len(split.test), most)]

    @property
    def encoder(self) -> Encoder:
        return _encoder(self._replace(weights="uniform"))

    def values(self, rows: Ints | int) -> Floats:
        """Rows of the data set, in its own units."""
        if self.columns == tuple(range(len(self.data.features))):  # This is the quicker copy.
            return self.data.points.take(rows, axis=0)
        return self.data.points[np.expand_dims(rows, -1), self.columns]

    def points(self, rows: Ints) -> Floats:
        """Rows as the search sees them. Not cached: a copy would cost as much as scaling them again."""
        return self.encoder.apply(self.values(rows))

    def scaled(self, values: Floats) -> Floats:
        """With gaps filled and numbers scaled. Categories keep their codes."""
        encoder = self.encoder
        return np.where(self.categorical, values, encoder.scaler.apply(encoder.fill(values)))


@cached()
def _split(data: Dataset, test_share: float, seed: int, shuffle: bool) -> Split:
    parts = split_rows(len(data.points), test_share, seed, data.target if data.task == "classes" else None)
    return parts if shuffle else unshuffled(parts)


@cached()
def _encoder(model: Model) -> Encoder:
    return model.recipe.encoder(model.values(model.split.train))


def searched_with(k: int) -> range:
    """One search serves many a k, so that moving the slider mostly costs none."""
    return next((ks for ks in TIERS if k in ks), range(k, k + 1))


@cached()
def _test_neighbors(model: Model, most: int) -> Neighbors:
    report(0, "Scoring the test rows")
    points = model.points(model.split.train)
    return find(points, model.points(model.scored), min(most, len(points)), model.metric)


@cached(entries=512)
def marks(model: Model, k: int) -> Marks:
    target = model.data.target[model.split.train]
    found = _test_neighbors(model, searched_with(k)[-1]).first(k)
    if model.regression:
        predicted = average(found, target, model.weights).values
    else:
        predicted = vote(found, target, model.weights).labels
    return scores.mark(model.data.target[model.scored], predicted, regression=model.regression)


@cached()
def baseline(model: Model) -> Marks:
    target = model.data.target
    return scores.baseline(target[model.split.train], target[model.scored], regression=model.regression)


@cached(entries=512)
def confusion(truth: Ints, predicted: Ints, n_classes: int) -> Confusion:
    return Confusion(scores.confusion(truth, predicted, n_classes))


def rows_for_shares(model: Model) -> Ints:
    train = model.split.train
    return train[sample_rows(len(train), MOST_CELLS // model.width + 1)]


@cached()
def shares(model: Model) -> Floats:
    """Each feature's share of the squared distance. The coordinates of its categories count together."""
    by_coordinate = distance_shares(model.points(rows_for_shares(model)))
    return np.asarray(np.bincount(model.encoder.source, by_coordinate), float)


@cached()
def working(model: Model, query: Floats, k: int, without: int | None = None) -> Working:
    """For a query in the data's own units, with the data set's rows in place of the training rows'.

    A query that is itself a row can be asked about `without` that row.
    """
    rows = model.split.train
    rows = rows if without is None else rows[rows != without]
    question = model.points(rows), model.data.target[rows], model.encoder.apply(query), k
    return show_working(*question, **model.options, regression=model.regression).renumbered(rows)
