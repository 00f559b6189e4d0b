"""Trends: further axes, on which a row stands where a simple forecast from all its columns puts it.

Many columns that each say a little can say much together, which no stretching of one would find.
"""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.neighbors.tuned.ridge import ridge
from algos.record import Record

MOST_TRENDS = 12
TREND_SPREAD = 0.8  # Beside that of all the other axes together, at the start.


@dataclass(frozen=True, eq=False)
class Terms(Record):
    """What a trend adds up: every axis, and then the distance from the mean on those where it may bend."""

    means: Floats  # (m,)
    bent: Ints

    @property
    def axes(self) -> Ints:
        """The axis that each term comes from."""
        return np.concatenate([np.arange(len(self.means)), self.bent])

    def apply(self, points: Floats) -> Floats:
        return np.hstack([points, np.abs(points - self.means)[:, self.bent]])


@dataclass(frozen=True, eq=False)
class Trends(Record):
    terms: Terms
    slopes: Floats  # (n_terms, n_trends)

    def append_to(self, points: Floats) -> Floats:
        # A matrix product would round a row differently according to the rows beside it.
        return np.hstack([points, np.einsum("na,at->nt", self.terms.apply(points), self.slopes)])


def learn_trends(points: Floats, answers: Floats) -> Trends:
    """The directions along which the forecast of the answers (n, c) varies most."""
    has_middle = ((points.min(axis=0) < points) & (points < points.max(axis=0))).any(axis=0)
    terms = Terms(points.mean(axis=0), np.flatnonzero(has_middle))
    centred = terms.apply(points)
    centred -= centred.mean(axis=0)
    slopes = ridge(centred, answers)
    fitted = centred @ slopes
    variances, directions = np.linalg.eigh(fitted.T @ fitted / len(points))
    largest = np.flatnonzero(variances > 1e-9)[-MOST_TRENDS:]
    scale = TREND_SPREAD * np.sqrt(points.var(axis=0).sum() / (variances.sum() if len(largest) else 1))
    return Trends(terms, scale * slopes @ directions[:, largest])
