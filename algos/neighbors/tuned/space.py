"""The space in which a tuned model measures distances, and how it is learnt.

Trends are added to a row's standard axes, and then every axis is stretched by as much as it helps to predict.
"""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.neighbors.tuned.axes import Axes
from algos.neighbors.tuned.ruler import Ruler
from algos.neighbors.tuned.stretching import learn_ruler
from algos.neighbors.tuned.trends import Trends, learn_trends
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Space(Record):
    axes: Axes
    trends: Trends
    ruler: Ruler  # of the m axes, then the trends

    @property
    def source(self) -> Ints:
        """The column that each of the trends' terms comes from. The first m terms are the axes."""
        return self.axes.source[self.trends.terms.axes]

    def apply(self, values: Floats) -> Floats:
        return self.place(self.axes.apply(values))

    def place(self, standard: Floats) -> Floats:
        return self.ruler.apply(self.trends.append_to(standard))

    def distance_parts(self, query: Floats, points: Floats) -> Floats:
        """(n, n_terms): each term's part of the distances from a query, shape (1, width), to some points.

        A distance along a trend is shared among the terms by how far each one moves along it.
        """
        m, slopes = len(self.axes.kept), self.trends.slopes
        own, along_trends = np.hsplit(np.abs(points - query), [m])
        terms = self.trends.terms.apply(self.ruler.invert(np.vstack([query, points]))[:, :m])
        differences = terms[1:] - terms[0]
        moves = differences @ slopes
        stretches = np.divide(along_trends, moves, out=np.zeros_like(moves), where=np.abs(moves) > 1e-9)
        parts = differences * (stretches @ slopes.T)
        parts[:, :m] += own
        return parts

    def importances(self, standard: Floats, n_columns: int) -> Floats:
        """Each column's share of the points' variance. That of a trend goes to the columns of its terms."""
        own, of_trends = np.split(self.place(standard).var(axis=0), [standard.shape[1]])
        makers = self.trends.terms.apply(standard).var(axis=0)[:, np.newaxis] * self.trends.slopes**2
        parts = makers / makers.sum(axis=0) @ of_trends
        parts[: len(own)] += own
        return np.bincount(self.source, parts, n_columns) / (parts.sum() or 1)


def learn_space(axes: Axes, standard: Floats, answers: Floats, rng: np.random.Generator) -> Space:
    """From some rows' places on the standard axes (n, m), and their answers (n, c)."""
    trends = learn_trends(standard, answers)
    return Space(axes, trends, learn_ruler(trends.append_to(standard), answers, rng))
