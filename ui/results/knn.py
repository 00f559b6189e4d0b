"""A KNN model on a data set: its split, its marks on the test, its regions and its working."""

from typing import NamedTuple

import numpy as np

import algos
from algos.fast.arrays import Array, Floats, Ints, Pixels
from algos.fast.pool import blocks
from algos.neighbors.distance import distance_shares
from algos.neighbors.holdout import Holdout, Marks, hold_out, mark, predict, unshuffled
from algos.neighbors.knn import Neighbors
from algos.neighbors.voting import predictions_by_k
from algos.plane import Window
from algos.splits import Split, split_rows
from algos.working import Working, show_working
from data.sets.dataset import Dataset
from data.tables.new_rows import match_rows
from ui.charts import scenes
from ui.charts.plane import GRID
from ui.results.cache import cached, with_progress
from ui.results.datasets import Reading, table

MOST_NEIGHBORS = 50
QUERIES_AT_A_TIME = 8192
TIERS = range(1, 11), range(11, 26), range(26, MOST_NEIGHBORS + 1)


class Model(NamedTuple):
    """Everything about a model but k."""

    data: Dataset
    columns: tuple[int, ...]
    scaling: str
    p: float = 2.0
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

    def values(self, rows: Ints | int) -> Floats:
        """Rows of the data set, in its own units."""
        return self.data.points[rows].take(self.columns, axis=-1)


@cached()
def split(data: Dataset, test_share: float, seed: int, shuffle: bool = True) -> Split:
    parts = split_rows(len(data.points), test_share, seed, data.target if data.task == "classes" else None)
    return parts if shuffle else unshuffled(parts)


@cached()
def holdout(model: Model) -> Holdout:
    parts = split(model.data, model.test_share, model.seed, model.shuffle)
    return hold_out(model.data.points[:, model.columns], model.data.target, parts, model.scaling)


def search(held: Holdout, queries: Floats, k: int, p: float) -> Neighbors:
    """The nearest training rows to scaled queries, with a progress bar if they are many."""
    runs = with_progress(blocks(len(queries), QUERIES_AT_A_TIME), "Finding neighbours")
    parts = [algos.nearest(held.points, queries[run], k, p=p) for run in runs]
    return Neighbors(
        np.vstack([part.indices for part in parts]), np.vstack([part.distances for part in parts])
    )


def _searched_with(k: int) -> range:
    """One search serves many a k, so that moving the slider mostly costs none."""
    return next((ks for ks in TIERS if k in ks), range(k, k + 1))


@cached()
def test_neighbors(model: Model, most: int) -> Neighbors:
    held = holdout(model)
    return search(held, held.test_points, min(most, len(held.points)), model.p)


@cached(entries=512)
def marks(model: Model, k: int) -> Marks:
    held = holdout(model)
    found = test_neighbors(model, _searched_with(k)[-1]).first(k)
    predicted = predict(found, held.target, model.weights, regression=model.regression)
    return mark(held.test_target, predicted, regression=model.regression)


@cached(entries=48)
def _shades(model: Model, corners: Floats, ks: tuple[int, ...]) -> Pixels:
    """Each pixel's colour number for each k, shape (pixels, n_ks): a sixteenth of its neighbours' size."""
    held = holdout(model)
    grid = held.scaler.apply(Window(*corners).grid(*GRID))
    runs = predictions_by_k(
        held.points,
        held.target,
        grid,
        np.array(ks),
        algos.Metric(p=model.p),
        model.weights,
        regression=model.regression,
    )
    return np.vstack([scenes.shades(model.data, predictions) for _, predictions in runs])


@cached("Shading the regions", entries=512)
def regions(model: Model, k: int, corners: Floats) -> str:
    n_train = len(holdout(model).points)
    ks = tuple(each for each in _searched_with(k) if each <= n_train)
    return scenes.regions(model.data, _shades(model, corners, ks)[:, ks.index(k)])


@cached(entries=8)
def predict_file(model: Model, k: int, reading: Reading) -> tuple[Ints, Array, Floats]:
    """The complete rows of a file, the prediction for each and, for classes, its share of the vote."""
    assert reading.like
    held = holdout(model)
    points = match_rows(table(reading), table(reading.like), model.data, model.columns).values
    rows = np.flatnonzero(~np.isnan(points).any(axis=1))
    points = points[rows]
    runs = with_progress(blocks(len(points), QUERIES_AT_A_TIME), "Predicting")
    parts = [_predict(model, held, points[run], k) for run in runs]
    values, shares = (np.concatenate(column) for column in zip(*parts, strict=True))
    return rows, values, shares


def _predict(model: Model, held: Holdout, points: Floats, k: int) -> tuple[Array, Floats]:
    """For points in the data's own units, the predictions and their shares of the vote, if there is one."""
    question = (held.points, held.target, held.scaler.apply(points), k)
    if model.regression:
        return algos.regress(*question, p=model.p, weights=model.weights).values, np.empty(0)
    votes = algos.classify(*question, p=model.p, weights=model.weights)
    return votes.labels, votes.shares


@cached()
def shares(model: Model) -> Floats:
    return distance_shares(holdout(model).points)


@cached()
def working(model: Model, query: Floats, k: int) -> Working:
    """For one query in the data's own units."""
    held = holdout(model)
    return show_working(
        held.points,
        held.target,
        held.scaler.apply(query),
        k,
        p=model.p,
        weights=model.weights,
        regression=model.regression,
    )
