"""Taming the tails of a table's columns, so that a few huge values do not decide the clusters."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.record import Record
from algos.splits import sample_rows

FEWEST_ROWS = 20  # Fewer values cannot show which of them are unusual.
FEWEST_VALUES = 12  # Small counts and ratings have no long tail.
MOST_ROWS, MOST_CELLS = 10_000, 4_000_000  # Quantiles need no more.
OUTER_SHARE = 0.02  # The bulk of a column is all but this share at either end.
LONG = 2.5  # A long tail reaches this many times farther above the median than the other does below it.


@dataclass(frozen=True, eq=False)
class Tails(Record):
    """For each column, how it is bent, and which of its values are far outliers."""

    bends: Floats  # (d,): a long-tailed x becomes asinh(x / bend), a logarithm that allows 0. Else 0.
    bulk: Floats  # (2, d): the ends of the bulk, in the column's units
    fences: Floats  # (2, d): what lies beyond is far, and counts as the nearer end of the bulk

    def of(self, column: int) -> "Tails":
        return Tails(self.bends[[column]], self.bulk[:, [column]], self.fences[:, [column]])

    def far(self, values: Floats) -> Array:
        return np.asarray((values < self.fences[0]) | (values > self.fences[1]))

    def apply(self, values: Floats) -> Floats:
        far = self.far(values)
        if not (far.any() or self.bends.any()):  # A large table is spared a copy.
            return values
        tamed = _bend(values, self.bends)
        return np.clip(tamed, *_bend(self.bulk, self.bends), out=tamed, where=far)

    def invert(self, values: Floats) -> Floats:
        return _unbend(values, self.bends)


def quantile_sample(values: Floats) -> Floats:
    return values[sample_rows(len(values), min(MOST_ROWS, MOST_CELLS // values.shape[1]))]


def fit_tails(values: Floats, amounts: Array, *, log: bool) -> Tails:
    """Learn from the columns that `amounts` (d,) marks. Long tails are bent only with `log`.

    A value is far if it lies beyond the bulk by more than the bulk's own width. That is judged on
    the log-like scale either way, since a long tail is no collection of outliers.
    """
    bends, bulk = np.zeros(len(amounts)), np.zeros((2, len(amounts)))
    sample = quantile_sample(values)
    for column in np.flatnonzero(amounts):
        known = np.sort(sample[~np.isnan(sample[:, column]), column])
        if len(known) >= FEWEST_ROWS:
            outer = int(np.ceil(OUTER_SHARE * len(known)))
            bends[column], bulk[:, column] = _bend_for(known), known[[outer, -outer - 1]]
    low, high = _bend(bulk, bends)
    fences = _unbend(np.array([low - (high - low), high + (high - low)]), bends)
    return Tails(bends * log, bulk, np.where(high > low, fences, [[-np.inf], [np.inf]]))


def _bend_for(known: Floats) -> float:
    """Where a long-tailed column turns from straight to logarithmic, or 0 for any other column."""
    low, median, high = np.quantile(known, [0.05, 0.5, 0.95])
    if high <= 0 or high - median <= LONG * (median - low) or len(np.unique(known)) < FEWEST_VALUES:
        return 0
    # Negative values stay on the straight part, or the bend would part them from the positive ones.
    return float(max(np.quantile(known[known > 0], 0.1), -low))


def _bend(values: Floats, bends: Floats) -> Floats:
    bent, result = bends > 0, np.array(values, float)
    result[..., bent] = np.arcsinh(result[..., bent] / bends[bent])
    return result


def _unbend(values: Floats, bends: Floats) -> Floats:
    bent, result = bends > 0, np.array(values, float)
    with np.errstate(over="ignore"):  # A fence past the largest float is no fence.
        result[..., bent] = np.sinh(result[..., bent]) * bends[bent]
    return result
