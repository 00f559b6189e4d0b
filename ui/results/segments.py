"""How many groups a data set has, and what its clusters are like."""

from typing import NamedTuple

import numpy as np

import algos
from algos.clusters.choosing import Choice
from algos.clusters.kmeans import Clustering
from algos.clusters.profiles import Profiles, profile, typical_rows
from algos.clusters.shapes import cuts_across
from algos.clusters.smoothing import smooth, smooth_sample, telling_rows, whole_rows
from algos.clusters.stability import stability, steadiest
from algos.clusters.tails import fit_tails
from algos.clusters.valleys import Valley, valleys
from algos.fast.arrays import Array, Floats, Ints
from data.sets.dataset import Dataset
from data.tables.new_rows import match_rows
from ui.results import clusters, datasets
from ui.results.cache import cached
from ui.results.clusters import Grouping
from ui.results.datasets import Reading

MOST_CUTS = 8  # Where there are no groups, more clusters than this are no convenience.


class Answer(NamedTuple):
    choice: Choice
    sampled: bool  # it rests on fewer rows than the table has
    wrong_tool: bool  # the groups have shapes that K-means cuts across
    k: int  # the number of groups, or where there are none the most stable cut


class Summary(NamedTuple):
    fit: Clustering  # of every row
    centers: Floats  # in the features' own units
    profiles: Profiles
    typical: list[Ints]  # each cluster's most typical rows
    stability: Floats


class Outliers(NamedTuple):
    rows: Ints
    far: Array  # (len(rows), d): which of their cells are far


class Assigned(NamedTuple):
    labels: Ints
    sizes: Ints
    outliers: Outliers
    gaps: int  # how many rows have one
    unseen: dict[str, list[str]]


@cached()
def has_long_tail(data: Dataset, columns: tuple[int, ...]) -> bool:
    amounts = ~data.categorical.take(columns)
    return bool(fit_tails(Grouping(data, columns, "none").values, amounts, log=True).bends.any())


def answer(grouping: Grouping) -> Answer:
    """The same whatever the start, its seed and the K on show."""
    return _answer(grouping.space)


@cached("Looking for groups", entries=512)
def _answer(space: Grouping) -> Answer:
    lined, cuts = _lined_up(space)[1], range(2, min(MOST_CUTS + 1, clusters.overview(space).distinct))
    choice = algos.choose_clusters(lined)
    k = steadiest(clusters.sample(space).points, cuts) if choice.k == 1 and cuts else choice.k
    wrong_tool = cuts_across(smooth_sample(lined, 0), choice.k)
    return Answer(choice, choice.rows < len(space.data.points), wrong_tool, k)


def _lined_up(grouping: Grouping) -> tuple[Ints, Floats]:
    """The places in the sample of the rows in which valleys are sought, and their points."""
    (rows, points), data, columns = clusters.sample(grouping), grouping.data, list(grouping.columns)
    places = whole_rows(np.isnan(data.points[rows][:, columns]) & ~data.categorical[columns])
    return places, clusters.overview(grouping).encoder.lined_up(points[places])


@cached()
def evidence(grouping: Grouping, k: int, start: Floats | None) -> list[Valley]:
    """The valleys between the clusters on show, the shallowest first."""
    (places, points), labels = _lined_up(grouping), clusters.sample_fit(grouping, k, start).labels
    rows = telling_rows(points, 0)
    return sorted(valleys(smooth(points[rows], 0), labels[places[rows]]), key=lambda valley: valley.depth)


@cached("Describing the clusters")
def summary(grouping: Grouping, k: int, start: Floats | None) -> Summary:
    fit, values = clusters.fit(grouping, k, start), grouping.values
    space, points = clusters.scaled(grouping)
    flawed = np.asarray((np.isnan(values) | space.tails.far(values)).any(axis=1))
    return Summary(
        fit,
        space.invert(fit.centers),
        profile(values, grouping.data.categorical[list(grouping.columns)], space.tails, fit.labels, k),
        typical_rows(points, fit.centers, fit.labels, flawed),
        stability(points, fit.labels, k, grouping.seed),
    )


@cached()
def outliers(space: Grouping) -> Outliers:
    return _outliers(space, space.values)


@cached("Assigning the new rows")
def assign(grouping: Grouping, centers: Floats, new: Reading) -> Assigned:
    """The nearest centre for each row of a second file, on the first file's scales."""
    assert new.like
    rows = match_rows(datasets.table(new), datasets.table(new.like), grouping.data, grouping.columns)
    labels = algos.nearest(centers, clusters.encode(grouping, rows.values), 1).indices[:, 0]
    sizes = np.bincount(labels, minlength=len(centers))
    gaps = int(np.isnan(rows.values).any(axis=1).sum())
    return Assigned(labels, sizes, _outliers(grouping, rows.values), gaps, rows.unseen)


def _outliers(grouping: Grouping, values: Floats) -> Outliers:
    far = clusters.overview(grouping).encoder.tails.far(values)
    rows = np.flatnonzero(far.any(axis=1))
    return Outliers(rows, far[rows])
