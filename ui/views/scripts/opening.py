"""How every script begins: it loads its rows, and says how they become points."""

import inspect
from collections.abc import Callable

import numpy as np

from algos import Metric
from algos.fast.arrays import Array
from data.export.results import plain_sheet, to_csv
from data.sets.dataset import Dataset
from data.sets.registry import SOURCES, TYPED
from ui.text import when
from ui.views.scripts import parts
from ui.widgets import picker

ROWS_FILE = "nearmeans_rows.csv"
SCALERS = {"minmax": "MinMaxScaler", "zscore": "StandardScaler"}


def printed(*functions: Callable[..., object]) -> str:
    return "".join(f"\n\n{inspect.getsource(function)}" for function in functions)


def rows_file(data: Dataset) -> bytes:
    """The rows as plain numbers, so that a script needs none of the reader's skills."""
    columns: dict[str, Array] = {f"feature {n}": column for n, column in enumerate(data.points.T)}
    return to_csv(
        plain_sheet(columns | {"target": data.target if len(data.target) else np.zeros(len(data.points))})
    )


def load(name: str, data: Dataset, columns: tuple[int, ...], modules: str) -> str:
    """The imports, and the features as X and the labels as y."""
    if name in SOURCES:
        source = SOURCES[name]
        arguments = ", ".join(map(str, source.arguments(picker.data_seed())))
        rows = f"{printed(source.make)}\n\nX, y = {source.make.__name__}({arguments})"
    elif name == TYPED:
        rows = f"\nX = np.array({data.points.tolist()})\ny = np.array({data.target.tolist()})"
    else:
        rows = (
            "\n# The rows of your table, which the page offers beside this script. Categories are numbered.\n"
            f'table = np.genfromtxt("{ROWS_FILE}", delimiter=",", skip_header=1, ndmin=2, encoding="utf-8")\n'
            f"X, y = table[:, :-1], table[:, -1]{when(data.task == 'classes', '.astype(int)')}"
        )
    choice = f"X = X[:, {list(columns)}]  # {data.names(columns)!a}\n"
    choice = when(columns != tuple(range(len(data.features))), choice)
    return f"import numpy as np\nfrom sklearn import {modules}\n{rows}\n{choice}"


def to_points(data: Dataset, columns: tuple[int, ...], scaling: str, metric: Metric) -> str:
    """A function of that name, with only the steps that this table needs."""
    categories, compares = np.flatnonzero(data.categorical.take(columns)).tolist(), metric.name == "hamming"
    helpers: list[Callable[..., object]] = []
    steps = ['"""Fitted to the known rows alone."""']
    if data.gaps.take(columns).any():
        helpers.append(parts.filled)
        steps.append(f"rows, known = filled(rows, known, {categories}), filled(known, known, {categories})")
    if scaling == "none" or compares:
        steps.append("points = rows")
    else:
        steps.append(f"points = preprocessing.{SCALERS[scaling]}().fit(known).transform(rows)")
        steps.append("points[:, np.ptp(known, axis=0) == 0] = 0  # A constant feature says nothing.")
    if categories and not compares:
        helpers.append(parts.spread_out)
        steps.append("columns = list(points.T)")
        steps.append(f"for column in {categories}:  # At this height, two categories are 1 apart.")
        steps.append(
            f"    columns[column] = {0.5 ** (1 / metric.p)!r} * spread_out(rows[:, column], known[:, column])"
        )
        steps.append("points = np.column_stack(columns)")
    body = "".join(f"    {step}\n" for step in [*steps, "return points"])
    return f"{printed(*helpers)}\n\ndef to_points(rows, known):\n{body}"
