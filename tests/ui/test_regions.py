"""The shaded ground of the KNN plane is the model's answer at every pixel."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

import algos
from algos.plane import Window
from ui.charts import scenes
from ui.charts.plane import GRID
from ui.results import datasets, knn
from ui.results.regions import corners_of, regions


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("name", "n", "k"),
    [("iris", None, k) for k in (1, 10, 11, 25, 26, 50, 77)] + [("moons", 20, 14), ("diabetes", None, 30)],
)
def test_every_pixel_shows_its_prediction(name, n, k, weights):
    model = knn.Model(datasets.bundled(name, 1, n), (0, 1), "zscore", weights=weights)
    train = model.split.train
    corners = corners_of(model)
    question = (
        model.points(train),
        model.data.target[train],
        model.encoder.apply(Window(*corners).grid(*GRID)),
        k,
    )
    if model.regression:
        expected = scenes.shades(model.data, algos.regress(*question, weights=weights).values)
    else:
        expected = algos.classify(*question, weights=weights).labels
    png = base64.b64decode(regions(model, k, corners).partition(",")[2])
    np.testing.assert_array_equal(np.array(Image.open(io.BytesIO(png))).ravel(), expected)
