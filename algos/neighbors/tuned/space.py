"""The space in which a tuned model measures distances, and how it is learnt.

A row's values become standard axes: one for a number, one for each category, one for a gap. Trends
are added to these, and then every axis is stretched by as much as it helps to predict.
"""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.encoding import MOST_CATEGORIES, Encoder, fit_encoder
from algos.neighbors.tuned.linear import learn_trends
from algos.neighbors.tuned.ruler import Ruler, quantiles, standard_ruler
from algos.neighbors.tuned.stretching import learn_ruler
from algos.record import Record

MOST_AXES = 300
FEWEST_ROWS = 5  # An axis that sets fewer rows apart would be learnt by heart. Tiny tables may have fewer.


@dataclass(frozen=True, eq=False)
class Axes(Record):
    """From a table's values (n, d) to axes on a common scale."""

    columns: Ints  # those in use
    encoder: Encoder  # of those columns
    kept: Ints  # among the encoder's coordinates, followed by a yes-or-no for a gap in each column
    ruler: Ruler

    @property
    def source(self) -> Ints:
        return np.concatenate([self.columns[self.encoder.source], self.columns])[self.kept]

    def apply(self, values: Floats) -> Floats:
        return self.ruler.apply(_encode(self.encoder, values[:, self.columns])[:, self.kept])


@dataclass(frozen=True, eq=False)
class Space(Record):
    axes: Axes
    trends: Floats  # (m, n_trends): each is a weighted sum of the m standard axes
    ruler: Ruler  # of the axes, then the trends

    @property
    def source(self) -> Ints:
        """The column that each axis comes from. The trends come from all."""
        return self.axes.source

    def apply(self, values: Floats) -> Floats:
        return self.ruler.apply(_with_trends(self.axes.apply(values), self.trends))

    def distance_parts(self, query: Floats, points: Floats) -> Floats:
        """(n, m): each axis's part of the distances from one point (1, m + n_trends) to others.

        A distance along a trend is shared among the axes by how far each one moves along it.
        """
        m = len(self.trends)
        own, along_trends = np.hsplit(np.abs(points - query), [m])
        differences = (self.ruler.invert(points) - self.ruler.invert(query))[:, :m]
        moves = differences @ self.trends
        stretches = np.divide(along_trends, moves, out=np.zeros_like(moves), where=np.abs(moves) > 1e-9)
        return own + differences * (stretches @ self.trends.T)

    def importances(self, values: Floats) -> Floats:
        """(d,): each column's share of the points' variance. That of the trends goes to their makers."""
        standard = self.axes.apply(values)
        variances = self.ruler.apply(_with_trends(standard, self.trends)).var(axis=0)
        own, of_trends = np.split(variances, [standard.shape[1]])
        parts = standard.var(axis=0)[:, np.newaxis] * self.trends**2
        shares = np.bincount(self.source, own + parts / parts.sum(axis=0) @ of_trends, values.shape[1])
        return shares / (shares.sum() or 1)


def learn_space(values: Floats, categorical: Array, answers: Floats, rng: np.random.Generator) -> Space:
    axes = _standard_axes(values, categorical, _columns_that_fit(values, categorical, answers))
    standard = axes.apply(values)
    trends = learn_trends(standard, answers)
    return Space(axes, trends, learn_ruler(_with_trends(standard, trends), answers, rng))


def _with_trends(standard: Floats, trends: Floats) -> Floats:
    # A matrix product would round a row differently according to the rows beside it.
    return np.hstack([standard, np.einsum("na,at->nt", standard, trends)])


def _encode(encoder: Encoder, values: Floats) -> Floats:
    return np.hstack([encoder.apply(values), np.isnan(values)])


def _standard_axes(values: Floats, categorical: Array, columns: Ints) -> Axes:
    encoder = fit_encoder(values[:, columns], categorical[columns], "minmax")
    points = _encode(encoder, values[:, columns])
    n_apart = (points != quantiles(points, 3)[:, 1]).sum(axis=0)
    for column, codes in encoder.kinds.items():
        n_apart[column - len(columns)] = 0  # Among categories, a gap has its axis already.
        if len(codes) == 2:  # The second of two categories only repeats the first.
            n_apart[np.searchsorted(encoder.source, column) + 1] = 0
    kept = np.flatnonzero(n_apart >= min(FEWEST_ROWS, len(values) // 20 + 1, n_apart.max()))
    return Axes(columns, encoder, kept, standard_ruler(points[:, kept]))


def _columns_that_fit(values: Floats, categorical: Array, answers: Floats) -> Ints:
    """All columns, or of a very wide table those that say most about the answers, each on its own."""
    widths = np.ones(values.shape[1], int)
    for column in np.flatnonzero(categorical):
        widths[column] = min(len(np.unique(values[:, column])), MOST_CATEGORIES)
    if widths.sum() <= MOST_AXES:
        return np.arange(len(widths))
    merits = [
        _merit(column, is_category, answers)
        for column, is_category in zip(values.T, categorical, strict=True)
    ]
    best_first = np.argsort(-np.array(merits), kind="stable")
    return np.sort(best_first[widths[best_first].cumsum() <= MOST_AXES])


def _merit(column: Floats, is_category: bool, answers: Floats) -> float:
    """The variance of the answers that a column's categories or quarters explain, beyond chance."""
    groups = column if is_category else np.searchsorted(quantiles(column[:, np.newaxis], 5)[0, 1:-1], column)
    _, sizes = np.unique(groups, return_counts=True)
    sums = np.add.reduceat(answers[np.argsort(groups)], sizes.cumsum() - sizes)
    return float((sums**2).sum(axis=1) @ (1 / sizes)) - (len(sizes) - 1)
