"""Tells a row of names, or of units, from a row of data."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, compress

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from data.tables.column import fold
from data.tables.grid import Grid, trim
from data.tables.kinds import Cells, Kind
from data.tables.table import Table
from data.tables.units import SIGNS

UNIT_HEADING = re.compile(r"\(.*\)|\[.*\]|\{.*\}|[Uu]nits?:?|[-=:+]+")
UNIT = re.compile(
    UNIT_HEADING.pattern + r"|[%°€$£]|°[CF]|[kcdmµn]?([gmlLsVW]|Pa|Hz|mol)[23²³]?(/\w+)?|years|days|min|h"
)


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
    known = set(like.frame.head(1000).select_dtypes("str").stack()) if like else set()
    recurring = [
        text for n, text in enumerate(top) if text and (text in known or any(row[n] == text for row in below))
    ]
    has_date = (cells.kinds[head[place]] == Kind.DATE).any()
    return 0 if has_date or 2 * len(recurring) >= max(n_filled[place], 1) + (len(top) == 2) else place + 1


def _header_above_numbers(grid: Grid, cells: Cells, head: Ints, numeric: Array) -> int:
    """Above the first full row of numbers, the row that names the most columns."""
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
            ranks[place] = (not _is_units_row(grid, cells, head[place], numeric), len(set(names)))
    return _best_header(cells, head, ranks, used & numeric, is_narrow=used.sum() < 3) + 1 if ranks else 0


def _best_header(
    cells: Cells, head: Ints, ranks: dict[int, tuple[bool, int]], numeric: Array, *, is_narrow: bool
) -> int:
    """Of equally good rows the lowest, unless they touch: then the lower ones describe the top one."""
    place = max(ranks, key=lambda place: (ranks[place], place))
    best = ranks[place]
    for above in range(place - 1, -1, -1):
        if is_narrow or head[above + 1] - head[above] > 1 or above not in ranks:
            break
        place = above if ranks[above] == best and not cells.is_number[head[above]].any() else place
    # A name that spans several columns leaves it to the row below to tell them apart.
    is_spanning = (
        place + 1 in ranks
        and ranks[place + 1][0]
        and (~cells.is_filled[head[place]] & cells.is_filled[head[place + 1]] & numeric)[1:].any()
    )
    return place + bool(is_spanning)


def _numbers_are_names(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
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


def _is_units_row(grid: Grid, cells: Cells, row: int, numeric: Array) -> bool:
    texts = grid.row(row)
    units = [bool(UNIT.fullmatch(text)) for text in texts if text]
    # A word in a text column may be a class, even if it is "m" or "g".
    has_class = not all(map(UNIT_HEADING.fullmatch, compress(texts, cells.is_word[row] & ~numeric)))
    return 2 * sum(units) > len(units) and not has_class and not cells.is_number[row].any()


def describes_columns(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first of `rows` holds units, questions or remarks. In doubt it is data."""
    row = rows[0]
    if _is_units_row(grid, cells, row, numeric):
        return True
    n_words, others = (
        cells.is_word[row, numeric].sum(),
        np.flatnonzero(cells.is_word[row] & ~numeric).tolist(),
    )
    if cells.is_number[row].any() or 2 * n_words < max(numeric.sum(), 1):
        return False
    texts = grid.row(row)
    is_known = any(texts[n] in trim(grid.column(n, rows[1:])).to_pylist() for n in others)
    return not is_known and (n_words > 1 or not len(others) or all(" " in texts[n] for n in others))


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
    is_stacked = header_row > 0 and cells.is_filled[header_row - 1].sum() > 1
    return _with_groups(names, grid.row(header_row - 1)) if is_stacked else names


def _with_groups(names: list[str], above: list[str]) -> list[str]:
    """A missing name is taken from the row above, and a repeated one gets the name of its group."""
    groups: Iterator[str] = accumulate(above, lambda left, text: text or left)
    counts = Counter(names)
    return [
        (f"{group} {name}".strip() if counts[name] > 1 else name) if name else text
        for name, text, group in zip(names, above, groups, strict=True)
    ]
