"""The sheets of the clusters' workbook. Each is written later, outside the session."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from algos.fast.arrays import Array, Ints
from data.export.results import plain_sheet
from data.export.sheet import Sheet
from ui.results import clusters
from ui.views.segments.crossing import cross
from ui.views.segments.description import Description, heading, traits, usual_texts
from ui.views.segments.method import method
from ui.widgets import downloads

Columns = list[tuple[str, ArrayLike]]


def sheets(name: str, found: Description) -> dict[str, Callable[[], Sheet]]:
    """`name` is that of the data set in a link."""
    grouping, fit, topics = found.grouping, found.summary.fit, method(found)
    add_to_rows, view = downloads.rows_of(name, found.data), clusters.overview(grouping)

    def rows() -> Sheet:
        results: dict[str, Array] = {"cluster": fit.labels + 1}
        if view.sampled == len(fit.labels):
            results["silhouette"] = clusters.silhouette(grouping, found.k, found.start)[1]
        return add_to_rows(results | remarks(found, fit.labels, found.outliers.rows))

    return {
        "rows": rows,
        "centres": lambda: _centers(found),
        "profiles": lambda: _profiles(found),
        "method": lambda: plain_sheet({"topic": list(topics), "method": list(topics.values())}),
    }


def remarks(found: Description, labels: Ints, outliers: Ints) -> dict[str, Array]:
    """For each row its cluster's name, if she gave any, and a mark on far outliers, if there are any."""
    columns = _given_names(found, labels)
    if len(outliers):
        columns["far outlier"] = np.where(np.isin(np.arange(len(labels)), outliers), "yes", "no")
    return columns


def _given_names(found: Description, labels: Ints) -> dict[str, Array]:
    is_named = found.names != [f"cluster {n}" for n in range(1, found.k + 1)]
    return {"cluster name": np.array(list(map(str, found.names)))[labels]} if is_named else {}


def _centers(found: Description) -> Sheet:
    data, numbers = found.data, np.arange(found.k)
    columns: Columns = [("cluster", numbers + 1), ("rows", found.summary.fit.sizes)]
    for column, values in zip(found.grouping.columns, found.summary.centers.T, strict=True):
        is_text = data.levels[column] or column in data.dates
        columns.append(
            (data.features[column], [data.describe(x, column) for x in values] if is_text else values)
        )
    return plain_sheet([*columns, *_given_names(found, numbers).items()])


def _profiles(found: Description) -> Sheet:
    """A row for each cluster, and one for all rows."""
    data, summary, sizes = found.data, found.summary, found.summary.fit.sizes
    typical = [", ".join(map(data.name_of, rows)) for rows in summary.typical]
    columns: Columns = [
        ("cluster", [*range(1, found.k + 1), np.nan]),
        ("name", [*found.names, "all rows"]),
        ("rows", [*sizes, sizes.sum()]),
        ("share", [*sizes / sizes.sum(), 1]),
        ("stability", [*summary.stability.round(2), np.nan]),
        ("what sets it apart", [*(traits(found, cluster) for cluster in range(found.k)), ""]),
        ("most typical rows", [*typical, ""]),
        *(_usual(found, place) for place in range(len(found.grouping.columns))),
    ]
    if crossing := cross(found):
        lead = "" if data.task == "regression" else f"rows with {data.target_name or 'class'} = "
        for title, figures in zip(crossing.headings, crossing.figures, strict=True):
            columns.append((lead + title, [*figures, figures.sum() if lead else np.nan]))
    return plain_sheet(columns)


def _usual(found: Description, place: int) -> tuple[str, ArrayLike]:
    column, profiles = found.grouping.columns[place], found.summary.profiles
    if found.data.levels[column] or column in found.data.dates:
        return heading(found, place), usual_texts(found, place)
    return ("" if profiles.medians[place] else "mean ") + heading(found, place), profiles.usual[:, place]
