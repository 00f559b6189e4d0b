"""Tells a header of years, wavelengths or other numbers from a first row of data."""

from collections import Counter
from itertools import compress

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import Grid, trim
from data.tables.kinds import Cells
from data.tables.units import SIGNS
from data.tables.vocabulary import HEADING


def numbers_are_names(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first row's numbers are in order, and the row differs from those below in two ways."""
    named = numeric & cells.is_number[rows[0]]
    values = cells.values[np.ix_(rows, named)]
    is_other = (values != values[0]).any(axis=1)  # The header may come again.
    top, below, rows = values[0], values[is_other], np.array([rows[0], *rows[is_other]])
    if len(below) < 2 or len(set(np.sign(np.diff(top)))) > 1 or len(set(top)) < len(top):
        return False
    texts, next_texts = grid.row(rows[0]), grid.row(rows[1])
    is_usual = _is_series(below[0]) and np.array_equal(np.diff(top), np.diff(below[0]))
    is_series, is_far = _is_series(top) and not is_usual, _is_far(top, below)
    signs = [
        is_series,
        is_far and (is_series or len(below) > 4),
        len(below) > 4 and ((is_series and len(top) > 3) or (is_far and len(top) > 2)),
        len(below) > 10 and not (top % 1).any() and (below % 1 > 0).mean() > 0.5,
        all(_are_prices(texts, named)) and not any(_are_prices(next_texts, named)),
        any(HEADING.fullmatch(text.lower()) for text in set(texts) - set(next_texts)),
        cells.is_word[rows[0], numeric].any() or has_new_word(grid, cells, rows),
    ]
    return sum(map(bool, signs)) >= 2


def has_new_word(grid: Grid, cells: Cells, rows: Ints) -> bool:
    """Whether the first row has a word of its own over a column in which all other words repeat."""
    for column in np.flatnonzero(cells.is_word[rows[0]])[:20]:
        top, *below = trim(grid.column(column, rows)).to_pylist()
        if len(below) > 5 and top not in below and min(Counter(below).values()) > 1:
            return True
    return False


def _are_prices(texts: list[str], chosen: Array) -> list[bool]:
    return [text.startswith(tuple(SIGNS)) for text in compress(texts, chosen)]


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
