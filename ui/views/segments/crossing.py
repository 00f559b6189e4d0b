"""The clusters against the label, which K-means never saw."""

from typing import NamedTuple

import numpy as np

from algos.advice import agreement
from algos.clusters.profiles import cluster_means
from algos.counting import largest
from algos.fast.arrays import Array
from algos.words import count
from ui.charts.matrix import MOST_CLASSES
from ui.text import number, percent, when
from ui.views.segments.description import Description, Table


class Crossing(NamedTuple):
    words: str
    headings: list[str]
    figures: Array  # (len(headings), k)


def cross(found: Description) -> Crossing | None:
    """Each cluster's rows by class, or its mean of a label that is a number."""
    data, known = found.data, found.data.has_label
    if not known.any():
        return None
    labels, target = found.summary.fit.labels[known], data.target[known]
    missing = when(not known.all(), f" Left out, for want of a label: {count(int((~known).sum()), 'row')}.")
    if data.task == "regression":
        *means, overall = cluster_means(target, labels, found.k)
        words = f"K-means never saw {data.target_name}. Its mean over all rows is {number(overall, 2)}."
        return Crossing(words + missing, [f"mean {data.target_name}"], np.array([means]))
    match = agreement(target, labels)
    shown = largest(match.table.sum(axis=1), MOST_CLASSES)
    words = (
        f"K-means never saw {data.target_name or 'the classes'}. Paired one to one with classes, the "
        f"clusters place {percent(match.matched)} of the rows rightly. The adjusted Rand index is "
        f"{number(round(match.ari, 3))}: 1 means the same groups, and 0 is chance."
        + when(len(shown) < len(match.table), f" Shown: the {len(shown)} largest classes.")
    )
    counts = np.pad(match.table[shown], [(0, 0), (0, found.k - match.table.shape[1])])
    return Crossing(words + missing, [data.classes[code] for code in shown], counts)


def cross_table(found: Description, crossing: Crossing) -> Table:
    cells = [["" if np.isnan(figure) else number(figure, 2) for figure in row] for row in crossing.figures]
    return [("Cluster", list(found.names)), *zip(crossing.headings, cells, strict=True)]
