"""The space in which a tuned model measures distances, and how it is learnt.

Trends are added to a row's standard axes, and then every axis is stretched by as much as it helps to predict.
"""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.neighbors.tuned.axes import Axes
from algos.neighbors.tuned.linear import learn_trends
from algos.neighbors.tuned.ruler import Ruler
from algos.neighbors.tuned.stretching import learn_ruler
from algos.record import Record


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
        return self.place(self.axes.apply(values))

    def place(self, standard: Floats) -> Floats:
        return self.ruler.apply(_with_trends(standard, self.trends))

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

    def importances(self, standard: Floats, n_columns: int) -> Floats:
        """(d,): each column's share of the points' variance. That of the trends goes to their makers."""
        variances = self.place(standard).var(axis=0)
        own, of_trends = np.split(variances, [standard.shape[1]])
        parts = standard.var(axis=0)[:, np.newaxis] * self.trends**2
        shares = np.bincount(self.source, own + parts / parts.sum(axis=0) @ of_trends, n_columns)
        return shares / (shares.sum() or 1)


def learn_space(axes: Axes, standard: Floats, answers: Floats, rng: np.random.Generator) -> Space:
    """From some rows' places on the standard axes (n, m), and their answers (n, c)."""
    trends = learn_trends(standard, answers)
    return Space(axes, trends, learn_ruler(_with_trends(standard, trends), answers, rng))


def _with_trends(standard: Floats, trends: Floats) -> Floats:
    # A matrix product would round a row differently according to the rows beside it.
    return np.hstack([standard, np.einsum("na,at->nt", standard, trends)])
