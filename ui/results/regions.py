"""What a KNN model on two features predicts all over the plane."""

import numpy as np

from algos.fast.arrays import Floats, Ints, Pixels
from algos.neighbors.budget import rows_against
from algos.neighbors.knn import find
from algos.neighbors.voting import predictions_by_k
from algos.plane import Window, window_on
from algos.splits import sample_rows
from ui.charts import scenes
from ui.charts.cells import bordered
from ui.charts.plane import GRID, WIDE
from ui.results.cache import cached
from ui.results.knn import Model, searched_with

MOST_VOTERS = 40_000  # Already more than the picture has pixels.
FEW_CLASSES = 6  # With more, the votes of other ks would cost more than the search that they spare.
FINE_GRID = 3 * GRID[0], 3 * GRID[1]  # For the thin borders of cells.


@cached()
def extent(model: Model) -> Floats:
    """The lowest and the highest value of each feature, with gaps filled: shape (2, d)."""
    values = model.encoder.fill(model.values(np.arange(len(model.data.points))))
    return np.array([values.min(axis=0), values.max(axis=0)])


def corners_of(model: Model, query: Floats | None = None) -> Floats:
    """The view, in the data's own units. Two axes of numbers share one scale, once they are scaled."""
    ends = extent(model)
    if model.categorical.any():
        low, high = np.sort(ends if query is None else np.vstack([ends, query]), axis=0)[[0, -1]]
        room = np.where(model.categorical | (low == high), 0.5, 0.06 * (high - low))
        return np.array([low - room, high + room])
    scaler = model.encoder.scaler
    margin = 0.14 if len(model.data.points) <= 30 else 0.06  # A few points need room for names and clicks.
    also = None if query is None else scaler.apply(query)
    return scaler.invert(window_on(scaler.apply(ends), WIDE, also, margin).corners)


def voters(model: Model) -> Ints:
    """The training rows that shade the plane: all, unless that would take long."""
    train = model.split.train
    most = min(MOST_VOTERS, rows_against(GRID[0] * GRID[1], model.width, model.metric))
    return train[sample_rows(len(train), most)]


def _pixels(model: Model, corners: Floats, size: tuple[int, int]) -> tuple[Floats, Ints | slice]:
    """The pixels' distinct points, and which of them each pixel is."""
    values = Window(*corners).grid(*size)
    if not model.categorical.any():
        return model.encoder.apply(values), slice(None)
    # Along an axis of categories, a pixel belongs to the nearest one.
    distinct, places = np.unique(
        np.where(model.categorical, values.round(), values), axis=0, return_inverse=True
    )
    return model.encoder.apply(distinct), places.ravel()


@cached(entries=48)
def _shades(model: Model, corners: Floats, ks: Ints) -> Pixels:
    """Each pixel's colour number for each k, shape (pixels, n_ks): a sixteenth of its neighbours' size."""
    rows, (queries, places) = voters(model), _pixels(model, corners, GRID)
    predictions = predictions_by_k(model.points(rows), model.data.target[rows], queries, ks, model.recipe)
    return scenes.shades(model.data, predictions)[places]


@cached("Shading the regions", entries=512)
def regions(model: Model, k: int, corners: Floats) -> str:
    ks = np.array(searched_with(k) if len(model.data.classes) <= FEW_CLASSES else [k])
    return scenes.regions(model.data, _shades(model, corners, ks[ks <= len(voters(model))])[:, k - ks[0]])


@cached("Shading the regions")
def cells(model: Model, corners: Floats) -> str:
    """The regions at k = 1, with a line round each point's own cell."""
    rows, (queries, places) = model.split.train, _pixels(model, corners, FINE_GRID)
    owners = find(model.points(rows), queries, 1, model.metric).indices[places]
    return bordered(model.data, model.data.target[rows], owners.reshape(FINE_GRID[::-1]))
