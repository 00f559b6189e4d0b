"""K-means on a data set: its fits, their steps, and the curves that help to choose K.

Pictures and estimates use a seeded sample of a large table. `fit` uses every row.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import algos
from algos.advice import knee, peaks
from algos.clusters.by_hand import center_distances, nearest_ties
from algos.clusters.kmeans import MAX_ITER, Clustering
from algos.clusters.silhouette import silhouettes
from algos.clusters.space import Space, fit_space
from algos.clusters.starts import distinct_rows, inertia_by_seed
from algos.clusters.steps import MeasuredStep
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.progress import report, with_progress
from algos.projection import Projection, project
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from ui.charts.plane import MOST_DOTS
from ui.results.cache import cached

MOST_CLUSTERS = 20
MOST_SILHOUETTE_ROWS = 20_000
# A sample has about this many coordinates, so that its time does not depend on the table's shape.
SAMPLE_CELLS, FEWEST_SAMPLED = 100_000, 500
MOST_CELLS = 50_000_000  # Only categories, with a coordinate for each kind, can take a table past this.
SEEDS = range(30)


class Grouping(NamedTuple):
    """Everything about a clustering but K."""

    data: Dataset
    columns: tuple[int, ...]
    scaling: str
    init: str = "k-means++"
    seed: int = 0
    p: float = 2  # 1 for Manhattan assignment
    tame: bool = False  # for files: far outliers are pulled in, and categories weighed against numbers

    @property
    def features(self) -> list[str]:
        return self.data.names(self.columns)

    @property
    def values(self) -> Floats:
        """Every row of the features, in their own units. All features need no copy."""
        points = self.data.points
        return points if self.columns == tuple(range(points.shape[1])) else points.take(self.columns, axis=1)

    @property
    def space(self) -> "Grouping":
        """Without what makes no difference to the points, so that they are cached once."""
        return Grouping(self.data, self.columns, self.scaling, p=self.p, tame=self.tame)


class Sample(NamedTuple):
    rows: Ints  # in the data set
    points: Floats  # scaled


class Overview(NamedTuple):
    encoder: Space
    projection: Projection
    sampled: int  # how many rows the sample has
    places: Ints  # where the rows that charts show stand in the sample
    rows: Ints  # and in the data set
    points: Floats  # those rows, scaled
    distinct: int  # counted up to MOST_CLUSTERS


class Curves(NamedTuple):
    ks: Ints
    inertia: Floats
    silhouette: Floats
    knee: int | None
    peaks: list[int]


@cached()
def _encoder(space: Grouping) -> Space:
    """The one step from a data set's columns to the points that are clustered."""
    categorical = space.data.categorical.take(space.columns)
    return fit_space(space.values, categorical, space.scaling, tame=space.tame, p=space.p)


def scaled(grouping: Grouping, rows: Ints | None = None) -> tuple[Space, Floats]:
    """Not cached: a copy of every row would cost as much as scaling them again."""
    values = (
        grouping.values if rows is None else grouping.data.points[np.ix_(rows, np.array(grouping.columns))]
    )
    return _encoder(grouping.space), encode(grouping, values)


def encode(grouping: Grouping, values: Floats) -> Floats:
    """Any rows of the grouping's features, as points."""
    encoder = _encoder(grouping.space)
    if len(values) * len(encoder.source) > MOST_CELLS:
        raise algos.InputError(
            f"With a coordinate for each category, each of {len(values):,} rows would have "
            f"{len(encoder.source):,}, which is too many to cluster. Choose fewer features with categories."
        )
    return encoder.apply(values)


def sample(grouping: Grouping) -> Sample:
    """Every row of an ordinary table, and a seeded sample of a large one."""
    return _sample(grouping.space)


@cached()
def _sample(space: Grouping) -> Sample:
    n, most = len(space.data.points), max(SAMPLE_CELLS // len(_encoder(space).source), FEWEST_SAMPLED)
    rows = sample_rows(n, min(n if n <= 2 * most else most, MOST_SILHOUETTE_ROWS))  # Or it saves little.
    if len(distinct_rows(scaled(space, rows)[1], MOST_CLUSTERS)) < MOST_CLUSTERS:
        # The sample may have missed a rare point, and would then allow fewer clusters than the table does.
        rows = np.union1d(rows, distinct_rows(scaled(space)[1], MOST_CLUSTERS))
    return Sample(rows, scaled(space, rows)[1])


def overview(grouping: Grouping) -> Overview:
    return _overview(grouping.space)


@cached()
def _overview(space: Grouping) -> Overview:
    rows, points = sample(space)
    shown, distinct = sample_rows(len(rows), MOST_DOTS), len(distinct_rows(points, MOST_CLUSTERS))
    return Overview(_encoder(space), project(points), len(rows), shown, rows[shown], points[shown], distinct)


@cached("Running K-means", entries=512)
def sample_fit(grouping: Grouping, k: int, start: Floats | None = None) -> Clustering:
    """The best of ten runs on the sample, or the one run from a scaled `start`."""
    init = grouping.init if start is None else start
    return algos.kmeans(sample(grouping).points, k, init=init, seed=grouping.seed, p=grouping.p)


@cached("Clustering every row")
def fit(grouping: Grouping, k: int, start: Floats | None = None) -> Clustering:
    """That of every row. It goes on from where the sample's ended, so the clusters keep their numbers."""
    found = sample_fit(grouping, k, start)
    if len(found.labels) == len(grouping.data.points):
        return found
    return algos.kmeans(scaled(grouping)[1], k, init=found.centers if start is None else start, p=grouping.p)


@cached("Replaying the run")
def steps(grouping: Grouping, start: Floats) -> list[MeasuredStep]:
    """Each step of the run on the sample, with the labels of the rows that charts show."""
    places, kept = overview(grouping).places, []
    for step in algos.kmeans_steps(sample(grouping).points, len(start), init=start, p=grouping.p):
        report(step.iteration / (MAX_ITER + 1), "Replaying the run")
        kept.append(replace(step, labels=step.labels[places].astype(np.int8)))
    return kept


def ties(grouping: Grouping, centers: Floats) -> tuple[Ints, Array]:
    """The m rows of the sample with several nearest centres, and (m, k) which centres those are."""
    rows, points = sample(grouping)
    tied = nearest_ties(center_distances(points, centers, grouping.p))
    return rows[tied.any(axis=1)], tied[tied.any(axis=1)]


@cached("Measuring silhouettes")
def silhouette(grouping: Grouping, k: int, start: Floats | None = None) -> tuple[Ints, Floats]:
    """The labels and silhouettes of the sample. NaN where they are undefined."""
    labels = sample_fit(grouping, k, start).labels
    return labels, silhouettes(sample(grouping).points, [labels])[0]


@cached("Trying every K")
def curves(grouping: Grouping, largest: int) -> Curves:
    points = sample(grouping).points
    sweep = algos.sweep_kmeans(
        points, range(1, largest + 1), seed=grouping.seed, init=grouping.init, p=grouping.p
    )
    ks, inertia, means = sweep.ks, sweep.inertia, sweep.silhouette
    return Curves(ks, inertia, means, knee(ks, inertia), peaks(ks, means))


@cached("Trying other starts")
def luck(space: Grouping, k: int) -> dict[str, Floats]:
    """The final inertia of single runs on the sample, seed by seed, for each kind of start."""
    points, inits = sample(space).points, with_progress(("random", "k-means++"), "Trying other starts")
    return {init: inertia_by_seed(points, k, init, SEEDS, space.p) for init in inits}


@cached()
def start_of_run(grouping: Grouping, k: int, seed: int) -> Floats:
    """Where one of the runs of `luck` began."""
    points = sample(grouping).points
    return algos.kmeans(points, k, init=grouping.init, restarts=1, seed=seed, max_iter=1).start
