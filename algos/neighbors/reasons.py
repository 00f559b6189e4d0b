"""Why a model predicts what it does for one row."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.neighbors.model import Model, Predictions, vote_shares
from algos.neighbors.tuned.space import Space
from algos.record import Record
from algos.splits import sample_rows

ROWS_COMPARED = 500


@dataclass(frozen=True, eq=False)
class Reasons(Record):
    prediction: Predictions  # of this one row
    distances: Floats  # (k,)
    shares: Floats  # (k,): each neighbour's share of the plain vote
    offers: Floats  # (k,): what each one answers: its class code, or its adjusted number
    sources: Ints  # the columns that distances are measured on, those that made the neighbours near first
    near: Floats  # for each of those, its part in the mean distance to the neighbours
    usual: Floats  # and in that to any training row

    @property
    def chief_columns(self) -> Ints:
        """Up to three of the table's columns that did most to make the neighbours near."""
        gains = self.usual - self.near
        return self.sources[gains > max(gains[0], 0) / 3][:3]

    def votes(self, n_classes: int) -> Floats:
        """Each class's share of the plain vote."""
        return np.bincount(self.offers.astype(int), self.shares, n_classes).astype(float)


def explain(model: Model, values: Floats) -> Reasons:
    """For one row of values, shape (d,)."""
    [(queries, found)] = model.search(values[np.newaxis])
    shares, offers = vote_shares(found.distances, model.weights)[0], model.offers(queries, found)[0]
    anyone = sample_rows(len(model.points), ROWS_COMPARED)
    near = _by_column(model, queries, found.indices[0]) @ shares
    usual = _by_column(model, queries, anyone).mean(axis=1)
    order = np.argsort(near - usual, kind="stable")
    prediction, sources = model.decide(queries, found), np.unique(model.step.source)[order]
    return Reasons(prediction, found.distances[0], shares, offers, sources, near[order], usual[order])


def _by_column(model: Model, query: Floats, rows: Ints) -> Floats:
    """(n_columns, len(rows)): each column's part in the distances. A column may have several coordinates."""
    step, points = model.step, model.points[rows]
    owns = [step.source == column for column in np.unique(step.source)]
    if isinstance(step, Space):
        parts = step.distance_parts(query, points)
        return np.array([parts[:, own].sum(axis=1) for own in owns])
    gaps = np.abs(points - query)
    if model.metric.name == "hamming":
        return (gaps.T > 0).astype(float)
    # A change of category moves a point along two coordinates, and counts as 1.
    return np.array([gaps[:, own].max(axis=1) / (step.height if own.sum() > 1 else 1) for own in owns])
