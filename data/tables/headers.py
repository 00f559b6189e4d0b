"""Tells a row of names, or of units, from a row of data."""

import re
from itertools import compress
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Ints
from data.tables.column import fold
from data.tables.grid import Grid, trim
from data.tables.kinds import Cells, Kind
from data.tables.number_names import has_new_word, numbers_are_names
from data.tables.table import Table

UNIT_HEADING = re.compile(r"\(.*\)|\[.*\]|\{.*\}|[Uu]nits?:?|[-=:+]+")
UNIT = re.compile(
    UNIT_HEADING.pattern + r"|[%°€$£]|°[CF]|[kcdmµn]?([gmlLsVW]|Pa|Hz|mol)[23²³]?(/\w+)?|years|days|min|h"
)
IMPORT_ID = re.compile(r'\{ ?"')


class Rank(NamedTuple):
    """How good a header a row would make."""

    has_names: bool  # and not units or amounts
    n_distinct: int
    is_unique: bool


def find_header(grid: Grid, cells: Cells, head: Ints, numeric: Array, like: Table | None) -> int:
    """The header's place among the rows `head`, from 1, or 0. `numeric` marks the columns of numbers."""
    if like and like.header and (header := _header_like(grid, head, like)):
        return header
    if not numeric.any():
        return _header_above_words(grid, cells, head, like)
    header = _header_above_numbers(grid, cells, head, numeric)
    if header and not cells.is_number[head[header - 1]].any():
        return header
    # Details such as "Year, 2024" look like the data of a narrow table, but an empty row sets them apart.
    for start in np.flatnonzero(np.diff(head[: len(head) // 2 + 1]) > 1) + 1:
        if start < 10 and _header_above_numbers(grid, cells, head[start:], numeric) == 1:
            return int(start) + 1 if cells.is_word[head[start], numeric].all() else header
    return header


def _header_like(grid: Grid, head: Ints, like: Table) -> int:
    """The row that has the most of the first file's names, if it has over half of them."""
    names = set(map(fold, like.frame))
    shared = [len(names & set(map(fold, grid.row(row)))) for row in head[:10]]
    return int(np.argmax(shared)) + 1 if 2 * max(shared) > len(names) else 0


def _header_above_words(grid: Grid, cells: Cells, head: Ints, like: Table | None) -> int:
    """The first full row, unless its texts come again as values."""
    n_filled = cells.is_filled[head].sum(axis=1)
    place = int(np.argmax(2 * n_filled > np.median(n_filled)))
    top = grid.row(head[place])
    below = [row for row in map(grid.row, head[place + 1 :]) if row != top]
    known = set(like.frame.head(1000).select_dtypes("str").stack()) - set(like.frame) if like else set()
    recurring = [
        text for n, text in enumerate(top) if text and (text in known or any(row[n] == text for row in below))
    ]
    # One name may well come again as a value, as smoker does among smoker and non-smoker.
    is_data = len(recurring) >= max(n_filled[place] / 2, min(n_filled[place], 2))
    return 0 if is_data or (cells.kinds[head[place]] == Kind.DATE).any() else place + 1


def _header_above_numbers(grid: Grid, cells: Cells, head: Ints, numeric: Array) -> int:
    """Above the first full row of numbers, the row that names the most columns."""
    numbers, words = (flags[head][:, numeric].sum(axis=1) for flags in (cells.is_number, cells.is_word))
    usual = np.median(numbers[len(head) // 2 :])
    first = int(np.argmax((numbers >= max(usual, 1)) & (numbers > words)))
    if numbers_are_names(grid, cells, head[first:], numeric):
        return first + 1
    used: Array = cells.is_filled[head[first:]].sum(axis=0) > 0
    ranks = {
        place: rank
        for place in range(first)
        if (words[place] > numbers[place] or numbers_are_names(grid, cells, head[place:], numeric))
        and (rank := _rank(grid, cells, head[place], used, numeric))
    }
    return _best_header(cells, head, ranks, used & numeric) + 1 if ranks else 0


def _rank(grid: Grid, cells: Cells, row: int, used: Array, numeric: Array) -> Rank | None:
    """None for a title, or for a row that names under half of the columns in use."""
    names = [name for name in compress(grid.row(row), used) if name]
    is_title = len(names) == 1 < used.sum() and cells.is_filled[row, used.argmax()]
    if is_title or 2 * len(names) < used.sum():
        return None
    is_amounts = not cells.is_number[row].any() and _holds_amounts(grid, row, numeric)
    has_names = not (is_amounts or _is_units_row(grid, cells, row, numeric))
    return Rank(has_names, len(set(names)), len(set(names)) == len(names))


def _best_header(cells: Cells, head: Ints, ranks: dict[int, Rank], numeric: Array) -> int:
    """Of equally good rows the lowest, unless they touch: then the lower ones describe the top one."""
    place = max(ranks, key=lambda place: (ranks[place], place))
    best = ranks[place]
    # Above two columns, a row such as "Author, Ann" looks as good as a header.
    may_rise = best.n_distinct > 2 and best.is_unique
    for above in range(place - 1, -1, -1):
        if not may_rise or above not in ranks or head[above + 1] - head[above] > 1:
            break
        if ranks[above] == best and not cells.is_number[head[above]].any():
            place = above
    # A name that spans several columns leaves it to the row below to tell them apart.
    is_left_open = ~cells.is_filled[head[place]] & cells.is_filled[head[place + 1]] & numeric
    return place + bool(place + 1 in ranks and ranks[place + 1].has_names and is_left_open[1:].any())


def _holds_amounts(grid: Grid, row: int, numeric: Array) -> bool:
    """Whether the row's strays are such as <0.5 and 12 g, which rows of data have."""
    return all(re.match(r"[<>~]? ?-?\d*[.,]?\d", text) for text in compress(grid.row(row), numeric))


def _is_units_row(grid: Grid, cells: Cells, row: int, numeric: Array) -> bool:
    texts = grid.row(row)
    units = [bool(UNIT.fullmatch(text)) for text in texts if text]
    # A word in a text column may be a class, even if it is "m" or "g".
    has_class = not all(map(UNIT_HEADING.fullmatch, compress(texts, cells.is_word[row] & ~numeric)))
    return 2 * sum(units) > len(units) and not has_class and not cells.is_number[row].any()


def describes_columns(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first of `rows` holds units, questions or remarks. In doubt it is data."""
    row = rows[0]
    if cells.is_number[row].any():
        return False
    # Survey tools follow their questions with a row of import IDs.
    if _is_units_row(grid, cells, row, numeric) or all(map(IMPORT_ID.match, grid.row(rows[1]))):
        return True
    n_words = cells.is_word[row, numeric].sum()
    if 2 * n_words < max(numeric.sum(), 1) or _holds_amounts(grid, row, numeric):
        return False
    texts, others = grid.row(row), np.flatnonzero(cells.is_word[row] & ~numeric).tolist()
    is_known = any(texts[n] in trim(grid.column(n, rows[1:])).to_pylist() for n in others)
    return not is_known and (n_words > 1 or not others or has_new_word(grid, cells, rows))
