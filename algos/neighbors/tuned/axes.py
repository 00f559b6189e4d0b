"""From a table's columns to standard axes, which are all on about one scale.

A number gets an axis, and another for its gaps. A few categories get one each. Many categories are
first rated, and so become numbers.
"""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.encoding import Encoder, fit_encoder
from algos.neighbors.tuned.ratings import Ratings, chief_answers, rate, rated_by_others
from algos.neighbors.tuned.ruler import Ruler, quantiles, standard_ruler
from algos.record import Record

MOST_AXES = 300
FEWEST_ROWS = 5  # An axis that sets fewer rows apart would be learnt by heart. Tiny tables may have fewer.
MOST_RATINGS = 3


@dataclass(frozen=True, eq=False)
class Axes(Record):
    columns: Ints  # those in use: first the plain ones, and then one for each of the ratings
    ratings: list[Ratings]
    encoder: Encoder  # of those columns
    kept: Ints  # among the encoder's coordinates, followed by a yes-or-no for a gap in each column
    ruler: Ruler

    @property
    def source(self) -> Ints:
        """The column that each axis comes from."""
        return np.concatenate([self.columns[self.encoder.source], self.columns])[self.kept]

    def apply(self, values: Floats) -> Floats:
        used = values[:, self.columns]
        for place, ratings in enumerate(self.ratings, -len(self.ratings)):
            used[:, place] = ratings.apply(used[:, place])
        return self.ruler.apply(_encode(self.encoder, used)[:, self.kept])


def learn_axes(
    values: Floats, categorical: Array, answers: Floats, few: int, rng: np.random.Generator
) -> tuple[Axes, Floats]:
    """The axes, and the rows' places on them had each been new. Over `few` categories are many."""
    widths = np.array(
        [
            len(np.unique(column)) if marked else 1
            for column, marked in zip(values.T, categorical, strict=True)
        ]
    )
    chief, is_rated = chief_answers(answers, MOST_RATINGS), widths > few
    columns = _columns_that_fit(values, categorical, answers, np.where(is_rated, len(chief), widths))
    plain, rated = columns[~is_rated[columns]], columns[is_rated[columns]]
    pairs = [(values[:, column], answer) for column in rated for answer in chief]
    used = np.column_stack([values[:, plain], *(rated_by_others(*pair, rng) for pair in pairs)])
    columns = np.concatenate([plain, rated.repeat(len(chief))])
    encoder = fit_encoder(used, (categorical & ~is_rated)[columns], "minmax")
    points = _encode(encoder, used)
    kept = _telling(points, encoder)
    ruler = standard_ruler(points[:, kept])
    return Axes(columns, [rate(*pair) for pair in pairs], encoder, kept, ruler), ruler.apply(points[:, kept])


def _encode(encoder: Encoder, values: Floats) -> Floats:
    return np.hstack([encoder.apply(values), np.isnan(values)])


def _telling(points: Floats, encoder: Encoder) -> Ints:
    """The coordinates that set enough rows apart, and do not merely repeat another."""
    n_apart = (points != quantiles(points, 3)[:, 1]).sum(axis=0)
    for column, codes in encoder.kinds.items():
        n_apart[len(encoder.source) + column] = 0  # Among categories, a gap has its coordinate already.
        if len(codes) == 2:
            n_apart[np.searchsorted(encoder.source, column) + 1] = 0
    return np.flatnonzero(n_apart >= min(FEWEST_ROWS, len(points) // 20 + 1, n_apart.max()))


def _columns_that_fit(values: Floats, categorical: Array, answers: Floats, widths: Ints) -> Ints:
    """All columns, or of a very wide table those that say most about the answers, each on its own."""
    if widths.sum() <= MOST_AXES:
        return np.arange(len(widths))
    merits = [_merit(column, marked, answers) for column, marked in zip(values.T, categorical, strict=True)]
    best_first = np.argsort(-np.array(merits), kind="stable")
    return np.sort(best_first[widths[best_first].cumsum() <= MOST_AXES])


def _merit(column: Floats, is_category: bool, answers: Floats) -> float:
    """The variance of the answers that a column's categories or quarters explain, beyond chance."""
    groups = column if is_category else np.searchsorted(quantiles(column[:, np.newaxis], 5)[0, 1:-1], column)
    _, sizes = np.unique(groups, return_counts=True)
    sums = np.add.reduceat(answers[np.argsort(groups, kind="stable")], sizes.cumsum() - sizes)
    return float((sums**2).sum(axis=1) @ (1 / sizes)) - (len(sizes) - 1)
