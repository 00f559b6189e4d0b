"""Finds the table among a file's rows: titles, the header, units, the data and footers."""

import re
from dataclasses import dataclass

import numpy as np

from algos.checks import Array, InputError, Ints
from data.cells import Cells
from data.grid import Grid

HEAD_ROWS = 100  # the header is looked for among so many
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|合计|总计|итого):?", re.IGNORECASE)
REMARK = re.compile(r"[#*(©-].*|.*:.*|\S+( \S+){3,}")
UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-=:%°€$£]+|°[CF]|[kcdmµn]?([gmlLsVAW]|Pa|Hz|mol)[23²³]?(/\w+)?|units?|years?|days?|min|h"
)


@dataclass(frozen=True, eq=False)
class Layout:
    header: int  # the header's place among the non-empty rows, from 1; 0 if there is none
    names: list[str]  # one for each of `columns`, as written, and so perhaps empty or repeated
    rows: Ints  # the data's rows and columns in the grid
    columns: Ints
    notes: list[str]


def find_layout(grid: Grid, cells: Cells, header: int | None) -> Layout:
    filled = np.flatnonzero(cells.is_filled.any(axis=1))
    if len(filled) <= (header or 0):
        raise InputError(
            f"Row {header} cannot be the header, as {len(filled):,} rows are filled. Choose an earlier one."
            if header and len(filled)
            else "The table is empty. Choose another file or sheet."
        )
    # The lower rows tell which columns hold numbers, as titles and the header are not among them.
    lower = filled[max(header or 0, min(len(filled) // 2, HEAD_ROWS)) :]
    numeric = cells.is_number[lower].sum(axis=0) >= np.maximum(cells.is_word[lower].sum(axis=0), 1)
    if header is None:
        header = _find_header(grid, cells, filled[:HEAD_ROWS], numeric)
    start = _skip_lead(grid, cells, filled, header)
    stop = _skip_footer(grid, cells, filled, start)
    rows = filled[start:stop]
    names = _names(grid, cells, filled[header - 1], rows) if header else [""] * grid.width
    _check_lengths(grid, cells, rows, names)
    used = np.flatnonzero(cells.is_filled[rows].any(axis=0) | np.array(list(map(bool, names))))
    notes = [
        *_skipped(grid, filled[: header - 1 if header else start], "above the table"),
        *_skipped(grid, filled[header:start] if header else filled[:0], "under the header"),
        *_skipped(grid, filled[stop:], "below the table"),
    ]
    if n_empty := rows[-1] - rows[0] + 1 - len(rows):
        notes.append(f"{_count(n_empty, 'empty row')} skipped")
    return Layout(header, names[used[0] : used[-1] + 1], rows, np.arange(used[0], used[-1] + 1), notes)


def _find_header(grid: Grid, cells: Cells, head: Ints, numeric: Array) -> int:
    """Above the first row of numbers, the row with the most names where the numbers will be."""
    numbers, words = (flags[head][:, numeric].sum(axis=1) for flags in (cells.is_number, cells.is_word))
    usual = np.median(numbers[len(head) // 2 :])
    first = int(np.argmax((numbers >= max(usual, 1)) & (numbers > words)))
    if _numbers_are_names(cells, head[first:], numeric):
        return first + 1
    rows = {place: grid.row(head[place]) for place in range(first) if words[place] > numbers[place]}
    rows |= {
        place: grid.row(head[place])
        for place in range(first)
        if words[place] and _numbers_are_names(cells, head[place:], numeric)
    }
    width = np.median(cells.is_filled[head[first:]].sum(axis=1))
    names = {place: len(set(row) - {""}) for place, row in rows.items() if 2 * sum(map(bool, row)) >= width}
    # A lone cell at the start of a row is a title, unless the table has just the one column.
    names = {place: n for place, n in names.items() if n > 1 or width < 2 or not rows[place][0]}
    return max(names, key=lambda place: (not _is_units(rows[place]), names[place], place), default=-1) + 1


def _numbers_are_names(cells: Cells, rows: Ints, numeric: Array) -> bool:
    """Whether the first row names columns by year, or counts them as pandas does, unlike the rows below."""
    named = numeric & cells.is_number[rows[0]]
    top, below = cells.values[rows[0], named], cells.values[rows[1:]][:, named]
    if not len(top) or not len(below) or (top % 1).any():
        return False
    if (np.abs(top - 2000) <= 100).all():
        is_apart = len(top) > 1 or cells.is_word[rows[0], numeric].any()
        return bool(is_apart and len(set(top)) == len(top) and not (np.abs(below - 2000) <= 200).any())
    is_count = len(top) > 1 and np.array_equal(top, np.arange(len(top))) and len(below) > 10
    return bool(is_count and ((below % 1 > 0).mean(axis=0) > 0.5).mean() >= 0.5)


def _is_units(row: list[str]) -> bool:
    units = [bool(UNIT.fullmatch(cell)) for cell in row if cell]
    return 2 * sum(units) > len(units)


def _skip_lead(grid: Grid, cells: Cells, filled: Ints, header: int) -> int:
    """Where the data starts: after a row of units, or after the titles of a table without a header."""
    if header:
        row = filled[header]
        is_units = not cells.is_number[row].any() and cells.is_word[row].any() and _is_units(grid.row(row))
        return header + (is_units and header + 1 < len(filled))
    start = 0
    while start < min(len(filled) - 1, HEAD_ROWS) and _is_aside(
        grid, cells, filled[start], filled[start + 1 :]
    ):
        start += 1
    return start


def _skip_footer(grid: Grid, cells: Cells, filled: Ints, start: int) -> int:
    stop = len(filled)
    while stop > max(start + 1, len(filled) - HEAD_ROWS):
        if not _is_aside(grid, cells, filled[stop - 1], filled[start : stop - 1]):
            break
        stop -= 1
    return stop


def _is_aside(grid: Grid, cells: Cells, row: int, others: Ints) -> bool:
    """Whether a row at either end is a remark or a total. In doubt it is data."""
    column = int(cells.is_filled[row].argmax())
    if not cells.is_word[row, column]:
        return False
    text = grid.row(row)[column]
    is_total = bool(TOTAL.fullmatch(text)) and row > others[-1] and len(others) > 1
    is_sparse = cells.is_filled[row].sum() < np.median(cells.is_filled[others[:1000]].sum(axis=1))
    is_misplaced = cells.is_word[others[:1000], column].mean() < 0.5
    is_detached = np.abs(others - row).min() > 1
    is_remark = not cells.is_number[row].any() and (is_misplaced or is_detached or REMARK.fullmatch(text))
    if not (is_total or (is_sparse and is_remark)):
        return False
    return text not in grid.column(column, others).to_pylist()


def _names(grid: Grid, cells: Cells, header_row: int, rows: Ints) -> list[str]:
    names = grid.row(header_row)
    if grid.lengths is not None:
        length = grid.lengths[header_row]
        if (grid.lengths[rows] == length + 1).all() and cells.is_filled[rows, length].mean() > 0.5:
            # R leaves out the name over its row names, and NumPy sets a # before the names.
            return ["", *names[:-1]] if len(grid.column(0, rows).unique()) == len(rows) else names
    if names[0].startswith("#") and names[0] != "#":
        return [names[0].removeprefix("# "), *names[1:]]
    if names[0] == "#" and names[-1] and not cells.is_filled[rows, -1].any():
        return [*names[1:], ""]
    return names


def _check_lengths(grid: Grid, cells: Cells, rows: Ints, names: list[str]) -> None:
    """Refuse rows whose cells may have slipped into the wrong columns, and a last row that breaks off."""
    if grid.lengths is None:
        return
    lengths = grid.lengths[rows]
    named = max((column + 1 for column, name in enumerate(names) if name), default=0)
    width = max(named, int(np.median(lengths)) if named else int(np.ceil(np.median(lengths))))
    if (spills := cells.is_filled[rows, width:].any(axis=1)).any():
        row = rows[spills.argmax()]
        raise InputError(
            f"Row {row + 1:,} has {grid.lengths[row]} cells, but the table has {width} columns. "
            "Remove the extra separator, or put the cell that holds it in quotes."
        )
    is_last = rows[-1] == len(grid.lengths) - 1
    if grid.is_open_ended and is_last and len(rows) > 3 and lengths[-1] < lengths[:-1].min():
        raise InputError(
            f"The file seems cut off: its last row, {rows[-1] + 1:,}, has {lengths[-1]} of {width} cells. "
            "Save it again, or complete that row."
        )


def _skipped(grid: Grid, rows: Ints, where: str) -> list[str]:
    if not len(rows):
        return []
    text = " ".join(filter(None, grid.row(rows[0])))
    return [f"{_count(len(rows), 'row')} skipped {where} (row {rows[0] + 1:,}: {text[:40]})"]


def _count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
