"""Finds the rows that sum up others. A name alone will not do, as Total is also a firm."""

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import Grid, as_run, matches, trim
from data.tables.kinds import Cells

SUM = (
    r"(?:sub|grand)?[- ]?(?:totals?|totale|totaal)|sum|(?:zwischen|gesamt|teil)?(?:summe|ergebnis)|gesamt"
    r"|result|итого|всего|[合总小][计計]|mean|average|avg|mittelwert|moyenne|平均值?"
)
NAME = rf"(?i)^(?:{SUM})(?:$|[ :(])| (?:{SUM}):?$"
COLUMNS_CHECKED = 20


def find_totals(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> Array:
    """Which of `rows` are subtotals or totals."""
    numbers, texts = np.flatnonzero(numeric)[:COLUMNS_CHECKED], np.flatnonzero(~numeric)[:COLUMNS_CHECKED]
    if len(rows) < 3 or not len(numbers):
        return np.zeros(len(rows), bool)
    values, is_blank = cells.values[:, as_run(numbers)][as_run(rows)], ~cells.is_filled[np.ix_(rows, texts)]
    if (is_named := _named(grid, cells, rows, sorted({0, *texts[:3]}))).any():
        is_total = is_named if _lack_a_text(is_blank, is_named) else _adding_up(values, is_named, least=0.5)
    else:
        lacks_text = is_blank[:, is_blank.mean(axis=0) < 0.34].sum(axis=1) > 0
        is_total = _adding_up(values, lacks_text, least=1)
    if not is_total[-1] and len(rows) > 5:
        sums = np.sum(values[:-1], axis=0, where=~np.isnan(values[:-1]) & ~is_total[:-1, None])
        is_total[-1] = _share_equal(values[-1:], sums, least_count=2)[0] == 1
    return is_total


def _named(grid: Grid, cells: Cells, rows: Ints, columns: list[int]) -> Array:
    is_named = np.zeros(len(rows), bool)
    for column in columns:
        has_word = cells.is_word[rows, column]
        words = grid.column(column, rows[has_word]).dictionary_encode()
        is_named[has_word] |= matches(trim(words.dictionary), NAME)[words.indices.to_numpy()]
    return is_named


def _lack_a_text(is_blank: Array, is_named: Array) -> bool:
    """Whether some column is blank in all the named rows, and in next to none of the others."""
    others = is_blank[~is_named]
    return len(others) > 1 and bool((is_blank[is_named].all(axis=0) & (others.mean(axis=0) < 0.05)).any())


def _adding_up(values: Floats, is_suspect: Array, *, least: float) -> Array:
    """The suspects with at `least` this share of numbers that sum up the group above, that below, or all."""
    if not is_suspect.any() or is_suspect.mean() > 0.5:
        return np.zeros(len(values), bool)
    claimed, groups = values[is_suspect], np.cumsum(is_suspect)[~is_suspect]
    columns = np.nan_to_num(values[~is_suspect]).T
    sums: Array = np.column_stack([np.bincount(groups, column, len(claimed) + 1) for column in columns])
    # Without a name to vouch for it, one number may add up by chance.
    least_count = 2 if least == 1 else 1
    shares = [_share_equal(claimed, total, least_count) for total in (sums[:-1], sums[1:], sums.sum(axis=0))]
    adds_up, is_total = np.max(shares, axis=0) >= least, is_suspect.copy()
    is_total[is_suspect] = adds_up & (adds_up.mean() >= 0.5)  # So may one row in many.
    return is_total


def _share_equal(claimed: Floats, sums: Floats, least_count: int) -> Floats:
    """For each row, the share of its numbers that equal the sums. Zeros prove nothing."""
    is_equal = np.isclose(claimed, sums, rtol=1e-3, atol=0)
    share = is_equal.sum(axis=1) / np.maximum(np.isfinite(claimed).sum(axis=1), 1)
    return np.where((is_equal & (claimed != 0)).sum(axis=1) >= least_count, share, 0)
