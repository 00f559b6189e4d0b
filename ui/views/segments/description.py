"""The clusters in tables of plain text, which the page, the workbook and the report share."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from algos.clusters.stability import FAIR, STABLE
from algos.fast.arrays import Floats, Ints
from data.sets.dataset import Dataset
from ui.charts.segments import heat_map
from ui.charts.spec import Spec
from ui.results import clusters, segments
from ui.results.clusters import Grouping
from ui.results.segments import Outliers, Summary
from ui.text import number, percent, when
from ui.views.segments.names import names_of
from ui.widgets import show

Table = list[tuple[str, list[str]]]
MOST_HEAT_ROWS, MOST_FEATURES, MOST_COLUMNS, MOST_OUTLIERS = 20, 40, 6, 20
HEAT_TITLE = "Each cluster against all rows"


class Description(NamedTuple):
    grouping: Grouping
    start: Floats | None
    names: list[show.Tagged]
    summary: Summary
    outliers: Outliers

    @classmethod
    def of(cls, grouping: Grouping, k: int, start: Floats | None = None) -> "Description":
        names = names_of(grouping.data, clusters.sample_fit(grouping, k, start))
        summary = segments.summary(grouping, k, start)
        return cls(grouping, start, names, summary, segments.outliers(grouping.space))

    @property
    def data(self) -> Dataset:
        return self.grouping.data

    @property
    def k(self) -> int:
        return len(self.names)


def profile_table(found: Description) -> Table:
    sizes = found.summary.fit.sizes
    return [
        ("Cluster", list(found.names)),
        ("Rows", [f"{size:,}" for size in sizes]),
        ("Share", [percent(size / sizes.sum()) for size in sizes]),
        ("Stability", [_stability(value) for value in found.summary.stability]),
        ("What sets it apart", [traits(found, cluster) for cluster in range(found.k)]),
    ]


def _stability(value: float) -> str:
    if np.isnan(value):
        return "too small to tell"
    shown = round(value, 2)
    return f"{shown:.2f}, {'stable' if shown >= STABLE else 'fair' if shown >= FAIR else 'unstable'}"


def traits(found: Description, cluster: int) -> str:
    """Such as 'high income, low spending'."""
    places = found.summary.profiles.traits(cluster)
    return ", ".join(_trait(found, cluster, place) for place in places) or "near the average in every feature"


def _trait(found: Description, cluster: int, place: int) -> str:
    column, profiles = found.grouping.columns[place], found.summary.profiles
    feature = found.data.features[column]
    if found.data.levels[column]:
        kind = found.data.describe(profiles.usual[cluster, place], column)
        return f"{feature} is {kind} ({profiles.shares[cluster, place]:.0%})"
    low, high = ("early", "late") if column in found.data.dates else ("low", "high")
    return f"{high if profiles.contrasts[cluster, place] > 0 else low} {feature}"


def heat_chart(found: Description) -> Spec:
    profiles = found.summary.profiles
    places = profiles.most_telling(MOST_HEAT_ROWS)
    texts = [usual_texts(found, place) for place in places]
    features = [heading(found, place) for place in places]
    return heat_map(profiles.contrasts[:, places].T, texts, features, [*found.names, "all rows"])


def heading(found: Description, place: int) -> str:
    return when(found.summary.profiles.medians[place], "median ") + found.grouping.features[place]


def usual_texts(found: Description, place: int) -> list[str]:
    """One feature's figure for each cluster and for all rows, with enough digits to tell them apart."""
    data, column, profiles = found.data, found.grouping.columns[place], found.summary.profiles
    values, shares = profiles.usual[:, place], profiles.shares[:, place]
    span = np.nan_to_num(np.fmax.reduce(values) - np.fmin.reduce(values))
    digits = int(np.clip(2 - np.floor(np.log10(span or 1)), 0, 6))

    def text(value: float, share: float) -> str:
        if data.levels[column]:
            return f"{share:.0%} {data.describe(value, column)}"
        if column in data.dates:
            return data.describe(np.floor(value) if span > 2 else value, column)
        return number(round(value, digits), max(digits, 1))

    return [
        "" if np.isnan(value) else text(value, share) for value, share in zip(values, shares, strict=True)
    ]


def center_table(found: Description) -> Table:
    fit, grouping = found.summary.fit, found.grouping
    centers = zip(grouping.columns[:MOST_FEATURES], found.summary.centers.T, strict=False)
    cells = [(found.data.features[c], [_text(found.data, x, c) for x in values]) for c, values in centers]
    return [("Cluster", list(found.names)), ("Rows", [f"{size:,}" for size in fit.sizes]), *cells]


def typical_table(found: Description) -> Table:
    data, rows = found.data, np.concatenate(found.summary.typical)
    columns = [found.grouping.columns[place] for place in found.summary.profiles.most_telling(MOST_COLUMNS)]
    cells = [(data.features[column], [_cell(data, row, column) for row in rows]) for column in columns]
    return [*_whose(found, rows), *cells]


def outlier_table(found: Description) -> Table:
    data, rows = found.data, found.outliers.rows[:MOST_OUTLIERS]

    def far_cells(row: int, columns: list[int]) -> str:
        return "; ".join(f"{data.features[column]} = {_cell(data, row, column)}" for column in columns)

    columns = (list(compress(found.grouping.columns, marks)) for marks in found.outliers.far)
    return [*_whose(found, rows), ("Far out in", list(map(far_cells, rows, columns)))]


def _whose(found: Description, rows: Ints) -> Table:
    names: list[str] = [found.names[label] for label in found.summary.fit.labels[rows]]
    return [("Cluster", names), ("Row", [found.data.name_of(row) for row in rows])]


def _cell(data: Dataset, row: int, column: int) -> str:
    return _text(data, data.points[row, column], column)


def _text(data: Dataset, value: float, column: int) -> str:
    is_amount = not (data.levels[column] or column in data.dates or np.isnan(value))
    return number(value) if is_amount else data.describe(value, column)
