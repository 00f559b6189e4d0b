"""From a table's columns to points: the one step that fills gaps, scales numbers and spreads out categories.

`values` have shape (n, d), with NaN for a gap and a code from 0 for a category.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError
from algos.counting import largest
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.columns import each_column
from algos.neighbors.scaling import Scaler, fit_scaler
from algos.record import Record

GAP = -1  # Among categories, a gap is one more.
MOST_CATEGORIES = 50  # Each takes a coordinate. Rarer ones share the last, with those never seen in training.
MOST_CELLS = 80_000_000  # 640 MB of coordinates.


@dataclass(frozen=True, eq=False)
class Encoder(Record):
    """A number keeps one coordinate. A category gets one for each kind in training, and one for others."""

    fills: Floats  # (d,): what stands in for a gap: the median, or GAP
    scaler: Scaler  # of all d columns, though only the numbers are scaled by it
    kinds: dict[int, Ints]  # for each column of categories, the codes that have a coordinate
    height: float  # of a row on its own category's coordinate

    @property
    def source(self) -> Ints:
        """(m,): the column that each coordinate of a point comes from."""
        widths = np.ones(len(self.fills), int)
        widths[list(self.kinds)] = [len(codes) + 1 for codes in self.kinds.values()]
        return np.repeat(np.arange(len(widths)), widths)

    def fill(self, values: ArrayLike) -> Floats:
        """The values without gaps, in their own units."""
        return _filled(np.asarray(values, float), self.fills)

    def apply(self, values: ArrayLike) -> Floats:
        """Rows (n, d), or one row (d,), as points with m coordinates."""
        filled = self.fill(values)
        scaled = self.scaler.apply(filled)
        if not self.kinds:
            return scaled
        source = self.source
        _check_room(filled.size // len(self.fills), len(source))
        # Each column sets one coordinate: a number its own, and a category that of its kind.
        places = np.zeros(filled.shape, int) + np.searchsorted(source, range(len(self.fills)))
        for column, codes in self.kinds.items():
            places[..., column] += _place_among(codes, filled[..., column])
        points = np.zeros((*filled.shape[:-1], len(source)))
        scaled[..., list(self.kinds)] = self.height
        np.put_along_axis(points, places, scaled, axis=-1)
        return points

    def invert(self, points: ArrayLike) -> Floats:
        """Points back in the columns' own units. A blend of categories, as in a mean, gives the commonest."""
        points, source = np.asarray(points, float), self.source
        values = self.scaler.invert(points.take(np.searchsorted(source, range(len(self.fills))), axis=-1))
        for column, codes in self.kinds.items():
            commonest = codes[points[..., source == column][..., :-1].argmax(axis=-1)]
            values[..., column] = np.where(commonest == GAP, np.nan, commonest)
        return values


def fit_encoder(values: Floats, categorical: Array | None, scaling: str, *, p: float = 2) -> Encoder:
    """Learn from `values`, which should be training rows only. `categorical` (d,) marks the categories.

    Under the Minkowski distance with this `p`, a change of category counts as a difference of 1.
    """
    columns = [] if categorical is None else np.flatnonzero(categorical).tolist()
    fills = np.array(each_column(lambda _, column: _median(column), values))
    fills[columns] = GAP
    filled = _filled(values, fills)
    kinds = {column: _commonest(filled[:, column]) for column in columns}
    # Two categories differ on two coordinates, and 2 × heightᵖ = 1.
    return Encoder(fills, fit_scaler(filled, scaling), kinds, 0.5 ** (1 / p))


def _place_among(codes: Ints, values: Floats) -> Ints:
    """Where each value stands among the codes, or one past the last if it is none of them."""
    order = np.argsort(codes)
    places = order.take(np.searchsorted(codes[order], values), mode="clip")
    return np.where(codes[places] == values, places, len(codes))


def _check_room(n: int, width: int) -> None:
    if n * width > MOST_CELLS:
        raise InputError(
            f"With a coordinate for each category, these features make {width:,} for each of {n:,} rows, and "
            f"there is room for {MOST_CELLS // n:,}. Choose fewer columns of categories."
        )


def _filled(values: Floats, fills: Floats) -> Floats:
    is_gap = np.isnan(values)
    return np.where(is_gap, fills, values) if is_gap.any() else values


def _median(column: Floats) -> float:
    """0 if it has only gaps."""
    column.sort()  # Gaps come last.
    n = column.searchsorted(np.nan)
    return (column[(n - 1) // 2] + column[n // 2]) / 2 if n else 0.0


def _commonest(column: Floats) -> Ints:
    codes, counts = np.unique(column.astype(np.int64), return_counts=True)
    return codes[largest(counts, MOST_CATEGORIES)]
