"""Tells a header of years, wavelengths or other numbers from a first row of data."""

from collections import Counter
from itertools import compress

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import Grid, trim
from data.tables.kinds import Cells
from data.tables.units import SIGNS


def numbers_are_names(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first row's numbers are years, wavelengths or the like: in order, and odd in two ways."""
    named = numeric & cells.is_number[rows[0]]
    top, below = cells.values[rows[0], named], cells.values[rows[1:]][:, named]
    if len(below) < 2 or not len(top) or len(set(np.sign(np.diff(top)))) > 1 or len(set(top)) < len(top):
        return False
    first, second = (
        [text[:1] in tuple(SIGNS) for text in compress(grid.row(row), named)] for row in rows[:2]
    )
    is_series = _is_series(top) and not _is_series(below[0])
    signs = [
        is_series,
        is_series and len(top) > 3 and len(below) > 4,
        _is_far(top, below) and (len(below) > 4 or is_series),
        len(below) > 10 and not (top % 1).any() and (below % 1 > 0).mean() > 0.5,
        all(first) and not any(second),
        cells.is_word[rows[0], numeric].any() or _has_new_word(grid, cells, rows),
    ]
    return sum(map(bool, signs)) >= 2


def _is_series(numbers: Floats) -> bool:
    """Years, pandas' 0, 1, or equal steps."""
    steps = np.diff(numbers)
    are_years = (np.abs(numbers - 2000) <= 100).all() and not (numbers % 1).any()
    is_even = len(steps) > 1 and steps[0] != 0 and np.allclose(steps, steps[0], rtol=0.02)
    return bool(are_years or is_even or numbers.tolist() == [0, 1])


def _is_far(top: Floats, below: Floats) -> bool:
    """Whether each number lies well outside the range of those below it."""
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    return bool((np.maximum(low - top, top - high) > 3 * (high - low)).all())


def _has_new_word(grid: Grid, cells: Cells, rows: Ints) -> bool:
    """Whether the first row has a word of its own over a column in which all other words repeat."""
    for column in np.flatnonzero(cells.is_word[rows[0]])[:20]:
        top, *below = trim(grid.column(column, rows)).to_pylist()
        if len(below) > 5 and top not in below and min(Counter(below).values()) > 1:
            return True
    return False
