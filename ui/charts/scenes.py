"""Rows for the layers of a plane: a data set's points, a model's regions, a query's neighbours."""

import numpy as np

from algos.fast.arrays import Array, Floats, Pixels
from data.sets.dataset import Dataset
from ui.charts.base import COLORS, hex_codes, look, ramp, xy
from ui.charts.plane import dot_size, shading
from ui.charts.spec import Rows

LEVELS = 48
_RAMP = ramp(LEVELS)
_RAMP_CODES = np.array(hex_codes(_RAMP))


def dots(data: Dataset, rows: Array, places: Floats, size: int | None = None) -> Rows:
    """The `rows` of a data set at `places`, coloured by class or by value."""
    target = data.target[rows]
    if data.task == "regression":
        style = {"color": _RAMP_CODES[_levels(data, target)], "shape": np.array("circle")}
    else:
        style = look(target)
    return xy(places) | style | {"size": size or dot_size(len(data.points))}


def shades(data: Dataset, predictions: Array) -> Pixels:
    """The colour number of each prediction."""
    codes = _levels(data, predictions) if data.task == "regression" else predictions % len(COLORS)
    return codes.astype(np.uint8)


def regions(data: Dataset, shades: Pixels) -> str:
    """The ground of a plane, from a colour number for each pixel."""
    return shading(shades, _RAMP, opacity=95) if data.task == "regression" else shading(shades)


def spokes(hub: Floats, ends: Floats) -> Rows:
    return xy(ends) | xy(hub, "2")


def rings(places: Floats, n_points: int) -> Rows:
    return xy(places) | {"size": 70 + 2.2 * dot_size(n_points)}


def _levels(data: Dataset, values: Array) -> Array:
    return np.interp(values, [data.target.min(), data.target.max()], [0, LEVELS - 1]).round().astype(int)
