"""Tells a row of names, or of units, from a row of data."""

import re
from itertools import compress

import numpy as np

from algos.fast.arrays import Array, Ints
from data.tables.cells import Cells
from data.tables.grid import Grid

UNIT_HEADING = re.compile(r"\(.*\)|\[.*\]|[Uu]nits?:?|[-=:]+")
UNIT = re.compile(
    UNIT_HEADING.pattern + r"|[%°€$£]|°[CF]|[kcdmµn]?([gmlLsVW]|Pa|Hz|mol)[23²³]?(/\w+)?|years|days|min|h"
)


def find_header(grid: Grid, cells: Cells, head: Ints, numeric: Array) -> int:
    """The header's place among the rows `head`, from 1, or 0. `numeric` marks the columns of numbers."""
    if header := _header_above_numbers(grid, cells, head, numeric):
        return header
    # Details such as "Year, 2024" look like the data of a narrow table, but an empty row sets them apart.
    for start in np.flatnonzero(np.diff(head[: len(head) // 2 + 1]) > 1) + 1:
        if _header_above_numbers(grid, cells, head[start:], numeric) == 1 and start < 10:
            return int(start) + 1 if cells.is_word[head[start], numeric].all() else 0
    return 0


def _header_above_numbers(grid: Grid, cells: Cells, head: Ints, numeric: Array) -> int:
    """Above the first full row of numbers, the row that names the most columns; of equals, the lowest."""
    numbers, words = (flags[head][:, numeric].sum(axis=1) for flags in (cells.is_number, cells.is_word))
    usual = np.median(numbers[len(head) // 2 :])
    first = int(np.argmax((numbers >= max(usual, 1)) & (numbers > words)))
    if _numbers_are_names(grid, cells, head[first:], numeric):
        return first + 1
    used: Array = cells.is_filled[head[first:]].sum(axis=0) > 0
    ranks = {}
    for place in range(first):
        names = [name for name in compress(grid.row(head[place]), used) if name]
        is_title = len(names) == 1 < used.sum() and cells.is_filled[head[place], used.argmax()]
        has_names = words[place] > numbers[place] or _numbers_are_names(grid, cells, head[place:], numeric)
        if has_names and not is_title and 2 * len(names) >= used.sum():
            ranks[place] = (not is_units_row(grid, cells, head[place], numeric), len(set(names)), place)
    return max(ranks, key=ranks.__getitem__, default=-1) + 1


def _numbers_are_names(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first row's numbers are prices, years or pandas' 0, 1, 2, unlike those below them."""
    named = numeric & cells.is_number[rows[0]]
    top, below = cells.values[rows[0], named], cells.values[rows[1:]][:, named]
    if not below.size or (top % 1).any():
        return False
    has_word = cells.is_word[rows[0]].any()
    first, second = (
        [text[:1] in tuple("$€£") for text in compress(grid.row(row), named)] for row in rows[:2]
    )
    if has_word and all(first) and not any(second):
        return True
    if np.array_equal(top, np.arange(len(top))):
        return len(top) > 1 and len(below) > 10 and (below % 1 > 0).mean() > 0.5
    are_years = (np.abs(top - 2000) <= 100).all() and np.isin(np.abs(np.diff(top)), range(1, 11)).all()
    is_enough = len(top) + cells.is_word[rows[0], numeric].any() + (not named[0]) > 2
    return bool(are_years and is_enough and (np.abs(below - 2000) <= 200).mean() < 0.2)


def is_units_row(grid: Grid, cells: Cells, row: int, numeric: Array) -> bool:
    texts = grid.row(row)
    units = [bool(UNIT.fullmatch(text)) for text in texts if text]
    # A word in a text column may be a class, even if it is "m" or "g".
    has_class = not all(map(UNIT_HEADING.fullmatch, compress(texts, cells.is_word[row] & ~numeric)))
    return 2 * sum(units) > len(units) and not has_class and not cells.is_number[row].any()


def column_names(grid: Grid, cells: Cells, header_row: int, rows: Ints) -> list[str]:
    """The header's cells, each over the column that it names."""
    names = grid.row(header_row)
    if grid.lengths is not None:
        length = grid.lengths[header_row]
        if (grid.lengths[rows] == length + 1).all() and cells.is_filled[rows, length].mean() > 0.5:
            # R leaves out the name over its row names.
            return ["", *names[:-1]] if len(grid.column(0, rows).unique()) == len(rows) else names
    # NumPy sets "# " before the names.
    if names[0].startswith("#") and names[0] != "#":
        return [names[0].removeprefix("# "), *names[1:]]
    if names[0] == "#" and names[-1] and not cells.is_filled[rows, -1].any():
        return [*names[1:], ""]
    return names
