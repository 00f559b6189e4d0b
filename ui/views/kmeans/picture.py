"""The plane of a K-means run: the points, the centres with their trails, and each centre's cell."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from algos.clusters.by_hand import nearest_centers
from algos.fast.arrays import Floats, Ints
from algos.neighbors.scaling import SCALINGS as LINEAR
from algos.plane import Window, cells, window_on
from data.sets.dataset import Dataset
from data.sets.typed import MOST_ROWS
from ui.charts.base import GREY, look, xy
from ui.charts.plane import GRID, WIDE, dot_size, paths, plane, shading
from ui.charts.spec import Rows, Spec
from ui.results import clusters
from ui.results.cache import cached
from ui.results.clusters import Grouping, Overview
from ui.text import percent, when

MOST_NUMBERED = 30
NONE_YET = -1


def in_own_units(grouping: Grouping) -> bool:
    """Whether the axes can be two features as they are. Straight borders must stay straight."""
    data, columns = grouping.data, list(grouping.columns)
    return len(columns) == 2 and grouping.scaling in LINEAR and not data.categorical[columns].any()


@cached()
def picture(
    grouping: Grouping,
    start: Floats,
    shown: int | None = None,
    groups: Sequence[list[int]] = (),
    *,
    pick: bool = False,
) -> tuple[Spec, Floats]:
    """The plane after the first `shown` steps, or all of them, and its corners."""
    view, done, k = clusters.overview(grouping), clusters.steps(grouping, start)[:shown], len(start)
    flatten, to_chart = view.projection.apply, view.encoder.invert if in_own_units(grouping) else np.asarray
    is_named = len(view.rows) <= (MOST_ROWS if len(grouping.data.row_names) else MOST_NUMBERED)
    window = window_on(flatten(view.points), WIDE, flatten(start), margin=0.11 if is_named else 0.06)
    corners, places = to_chart(window.corners), to_chart(flatten(view.points))
    history = flatten(np.vstack([start, *(step.centers for step in done if step.kind == "update")]))
    labels = done[-1].labels if done else _given_labels(view.rows, groups)
    spec = plane(
        corners,
        _axis_titles(grouping, view),
        pick=pick,
        # In a projection the nearest centre on the screen need not be the nearest one.
        **(_cells(history[-k:], window, to_chart, grouping.p) if start.shape[1] <= 2 else {}),
        points=xy(places) | _look(labels) | {"size": dot_size(len(places))},
        trails=paths(to_chart(history), np.arange(len(history)) % k),
        starts=xy(to_chart(history[:k])),
        centers=xy(to_chart(history[-k:])) | look(np.arange(k)) | {"size": 300},
        **(_names(grouping.data, places) if is_named else {}),
    )
    return spec, corners


def _given_labels(rows: Ints, groups: Sequence[list[int]]) -> Ints:
    label_of = {row: label for label, group in enumerate(groups) for row in group}
    return np.array([label_of.get(row, NONE_YET) for row in rows])


def _look(labels: Ints) -> Rows:
    style = look(np.maximum(labels, 0))
    return style | {"color": np.where(labels == NONE_YET, GREY, style["color"])}


def _cells(centers: Floats, window: Window, to_chart: Callable[[Floats], Floats], p: float) -> dict[str, Any]:
    if p == 1:  # Manhattan borders bend, so each pixel is measured.
        return {"ground": shading(nearest_centers(window.grid(*GRID), centers, p), opacity=44)}
    borders, owners = cells(centers, window)
    return {"cells": paths(to_chart(borders), owners) | {"color": look(owners)["color"]}}


def _names(data: Dataset, places: Floats) -> dict[str, Any]:
    return {"names": xy(places) | {"text": np.array(row_names(data, range(len(places))))}}


def row_names(data: Dataset, rows: Iterable[int]) -> list[str]:
    """Names, or else bare row numbers."""
    return [data.name_of(row) if len(data.row_names) else str(data.rows[row] + 1) for row in rows]


def _axis_titles(grouping: Grouping, view: Overview) -> list[str]:
    if view.projection.shares.any():
        shares = enumerate(view.projection.shares, 1)
        return [f"principal component {n} ({percent(share)} of variance)" for n, share in shares]
    is_scaled = grouping.scaling != "none" and not in_own_units(grouping)
    titles = [
        name + (" (scaled)" if is_scaled else when(column in grouping.data.dates, " (days since 1970)"))
        for column, name in zip(grouping.columns, grouping.features, strict=True)
    ]
    return [*titles, " "][:2]
