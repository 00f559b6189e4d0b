"""A KNN model on a data set: its split, its marks on the test, its regions and its working."""

import threading
from typing import NamedTuple

import numpy as np

import algos
from algos.checks import Array, Floats, Ints
from algos.distance import distance_shares
from algos.holdout import Holdout, Marks, hold_out, mark, predict, unshuffled
from algos.neighbors import Neighbors
from algos.plane import Window
from algos.runtime import THREADS, blocks
from algos.splits import Split, split_rows
from algos.working import Working, show_working
from data.dataset import Dataset
from data.selection import match_features
from ui.charts import scenes
from ui.charts.plane import GRID
from ui.results.cache import cached, shared, with_progress
from ui.results.datasets import Reading, table

MOST_NEIGHBORS = 50
QUERIES_AT_A_TIME = 8192
# A grid's neighbours take up to 25 MB, and more searches at once than cores are no quicker.
_shading_turns = threading.Semaphore(max(THREADS, 2))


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


def _enough_for(k: int) -> int:
    """One search serves many a k, so that moving the slider mostly costs only a vote."""
    return next((most for most in (10, 25, MOST_NEIGHBORS) if k <= most), k)


@cached()
def test_neighbors(model: Model, most: int) -> Neighbors:
    held = holdout(model)
    return search(held, held.test_points, min(most, len(held.points)), model.p)


@cached(entries=512)
def marks(model: Model, k: int) -> Marks:
    held = holdout(model)
    found = test_neighbors(model, _enough_for(k)).first(k)
    predicted = predict(found, held.target, model.weights, regression=model.regression)
    return mark(held.test_target, predicted, regression=model.regression)


@shared(entries=2)
def _grid_neighbors(model: Model, corners: Floats, most: int) -> Neighbors:
    held = holdout(model)
    grid = held.scaler.apply(Window(*corners).grid(*GRID))
    return algos.nearest(held.points, grid, min(most, len(held.points)), p=model.p)


@cached("Shading the regions", entries=512)
def regions(model: Model, k: int, corners: Floats) -> str:
    held = holdout(model)
    if k > MOST_NEIGHBORS:  # Too many to keep.
        return scenes.regions(model.data, _predict(model, held, Window(*corners).grid(*GRID), k)[0])
    with _shading_turns:
        found = _grid_neighbors(model, corners, _enough_for(k)).first(k)
        predictions = predict(found, held.target, model.weights, regression=model.regression)
    return scenes.regions(model.data, predictions)


@cached(entries=8)
def predict_file(model: Model, k: int, reading: Reading) -> tuple[Ints, Array, Floats]:
    """The complete rows of a file, the prediction for each and, for classes, its share of the vote."""
    held, (points, rows) = holdout(model), match_features(table(reading), model.features)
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
