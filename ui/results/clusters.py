"""K-means on a data set: its fits, their steps, and the curves that help to choose K."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import algos
from algos.advice import Advice, advise
from algos.clusters.kmeans import Clustering
from algos.clusters.silhouette import silhouettes
from algos.clusters.starts import distinct_rows, inertia_by_seed
from algos.clusters.steps import MeasuredStep
from algos.fast.arrays import Floats, Ints
from algos.neighbors.scaling import Scaler
from algos.projection import Projection, project
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from ui.charts.plane import MOST_DOTS
from ui.results.cache import cached, with_progress

MOST_CLUSTERS = 20
MOST_SILHOUETTE_ROWS = 20_000
SEEDS = range(30)


class Grouping(NamedTuple):
    """Everything about a clustering but K."""

    data: Dataset
    columns: tuple[int, ...]
    scaling: str
    init: str = "k-means++"
    seed: int = 0

    @property
    def features(self) -> list[str]:
        return self.data.names(self.columns)


class Overview(NamedTuple):
    scaler: Scaler
    projection: Projection
    rows: Ints  # those that charts show
    points: Floats  # those rows, scaled
    distinct: int  # counted up to MOST_CLUSTERS


class Curves(NamedTuple):
    ks: Ints
    inertia: Floats
    silhouette: Floats
    advice: Advice


def scaled(grouping: Grouping) -> tuple[Scaler, Floats]:
    """Not cached: a copy of every row would cost as much as scaling them again."""
    points = grouping.data.points[:, grouping.columns]
    scaler = algos.fit_scaler(points, grouping.scaling)
    return scaler, scaler.apply(points)


@cached()
def overview(data: Dataset, columns: tuple[int, ...], scaling: str) -> Overview:
    scaler, points = scaled(Grouping(data, columns, scaling))
    rows = sample_rows(len(points), MOST_DOTS)
    return Overview(scaler, project(points), rows, points[rows], len(distinct_rows(points, MOST_CLUSTERS)))


@cached("Running K-means", entries=512)
def fit(grouping: Grouping, k: int, start: Floats | None = None) -> Clustering:
    """The best of ten runs, or the one run from a scaled `start`."""
    return algos.kmeans(
        scaled(grouping)[1], k, init=grouping.init if start is None else start, seed=grouping.seed
    )


@cached("Replaying the run")
def steps(grouping: Grouping, start: Floats, rows: Ints) -> list[MeasuredStep]:
    """Each step of the run on every row, but with the labels of `rows` alone."""
    run = algos.kmeans_steps(scaled(grouping)[1], len(start), init=start)
    return [replace(step, labels=step.labels[rows].astype(np.int8)) for step in run]


def _scored(grouping: Grouping, fits: list[Clustering]) -> tuple[Ints, Floats]:
    rows = sample_rows(len(grouping.data.points), MOST_SILHOUETTE_ROWS)
    return rows, silhouettes(scaled(grouping)[1][rows], [each.labels[rows] for each in fits])


@cached("Measuring silhouettes")
def silhouette(grouping: Grouping, k: int, start: Floats | None = None) -> tuple[Ints, Floats]:
    """The labels and silhouettes of every row, or of a sample. NaN where they are undefined."""
    result = fit(grouping, k, start)
    rows, [values] = _scored(grouping, [result])
    return result.labels[rows], values


@cached("Trying every K")
def curves(grouping: Grouping, largest: int) -> Curves:
    ks = np.arange(1, largest + 1)
    fits = [fit(grouping, k, None) for k in with_progress(ks.tolist(), "Running K-means for each K")]
    inertia, means = np.array([each.inertia for each in fits]), _scored(grouping, fits)[1].mean(axis=1)
    return Curves(ks, inertia, means, advise(scaled(grouping)[1], ks, inertia, means, seed=grouping.seed))


@cached("Trying other starts")
def luck(grouping: Grouping, k: int) -> dict[str, Floats]:
    """The final inertia of single runs, seed by seed, for each kind of start."""
    points = scaled(grouping)[1]
    jobs = [(init, SEEDS[first : first + 6]) for init in ("random", "k-means++") for first in SEEDS[::6]]
    parts = [inertia_by_seed(points, k, *job) for job in with_progress(jobs, "Trying other starts")]
    return dict(zip(("random", "k-means++"), np.concatenate(parts).reshape(2, -1), strict=True))
