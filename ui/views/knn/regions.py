"""The picture of a KNN model on two features, and its score, for the pages that show them."""

import numpy as np

from algos.fast.arrays import Floats
from algos.neighbors.holdout import Holdout, Marks
from algos.plane import ball, window_on
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from ui.charts import scenes
from ui.charts.base import xy
from ui.charts.plane import MOST_DOTS, WIDE, paths, plane
from ui.charts.spec import Rows, Spec
from ui.results import knn
from ui.results.cache import cached
from ui.results.knn import Model
from ui.text import number, percent
from ui.widgets import show


@cached("Shading the regions")
def picture(model: Model, k: int, query: Floats, *, pick: bool = False) -> tuple[Spec, Floats]:
    """The regions, the rows, and the query with its neighbours and their ball; and the corners."""
    held, work = knn.holdout(model), knn.working(model, query, k)
    corners, neighbors = corners_of(held, query), model.values(held.split.train[work.indices])
    outline = held.scaler.invert(ball(held.scaler.apply(query), work.distances[-1], model.p))
    training, test = row_dots(model, held)
    spec = plane(
        corners,
        model.features,
        pick=pick,
        ground=knn.regions(model, k, corners),
        spokes=scenes.spokes(query, neighbors),
        points=training,
        hollow=test,
        rings=scenes.rings(neighbors, len(model.data.points)),
        ball=paths(outline),
        query=xy(query),
    )
    return spec, corners


def corners_of(held: Holdout, query: Floats | None = None) -> Floats:
    """The view, in the data's own units. Its axes share one scale once the features are scaled."""
    also = None if query is None else held.scaler.apply(query)
    window = window_on(np.vstack([held.points, held.test_points]), WIDE, also)
    return held.scaler.invert(window.corners)


def row_dots(model: Model, held: Holdout, size: int | None = None) -> list[Rows]:
    """The dots of the training rows and of the test rows, of a sample if there are many."""
    shown = sample_rows(len(model.data.points), MOST_DOTS)
    is_test = np.isin(shown, held.split.test)
    return [
        scenes.dots(model.data, rows, model.values(rows), size) for rows in (shown[~is_test], shown[is_test])
    ]


def legend(data: Dataset, *notes: str) -> None:
    notes = (*notes, show.sample_note(len(data.points), MOST_DOTS))
    if data.task == "regression":
        show.ramp_legend(data.target_name, data.target.min(), data.target.max(), *notes)
    else:
        show.legend(show.tagged(data.classes), *notes)


def score_name(model: Model) -> str:
    return "error (RMSE)" if model.regression else "accuracy"


def score_text(model: Model, score: float) -> str:
    return number(score, 3) if model.regression else percent(score)


def score_help(model: Model, marks: Marks) -> str:
    if model.regression:
        return f"The root of the mean squared miss on {len(marks.truth):,} test rows, in the target's units."
    return f"{marks.n_right:,} of {len(marks.truth):,} test rows get their true class."


def answer(data: Dataset, value: float) -> str:
    """A label or a number, as the data set writes it."""
    return number(value) if data.task == "regression" else show.Tagged(data.classes[int(value)], int(value))
