"""Finds the table among a file's rows: titles, the header, units, the data and footers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from algos.checks import InputError
from algos.fast.arrays import Array, Ints
from algos.words import count
from data.tables.cells import Cells, trim
from data.tables.grid import Grid
from data.tables.headers import column_names, find_header, is_units_row

HEAD_ROWS = 100  # the header is looked for among so many
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|合计|总计|итого):?", re.IGNORECASE)
REMARK = re.compile(r"[#*(©-].*|.*:.*|\S+( \S+){3,}")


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
        header = find_header(grid, cells, filled[:HEAD_ROWS], numeric)
    start = _skip_lead(grid, cells, filled, header, numeric)
    stop = _skip_footer(grid, cells, filled, start)
    rows = filled[start:stop]
    names = column_names(grid, cells, filled[header - 1], rows) if header else [""] * grid.width
    _check_lengths(grid, cells, rows, names)
    used = np.flatnonzero(cells.is_filled[rows].any(axis=0) | np.array(list(map(bool, names))))
    notes = [
        *_skipped(grid, filled[: header - 1 if header else start], "above the table"),
        *_skipped(grid, filled[header or start : start], "under the header"),
        *_skipped(grid, filled[stop:], "below the table"),
        *_unevenness(grid, rows),
    ]
    return Layout(header, names[used[0] : used[-1] + 1], rows, np.arange(used[0], used[-1] + 1), notes)


def _skip_lead(grid: Grid, cells: Cells, filled: Ints, header: int, numeric: Array) -> int:
    """Where the data starts: after a row of units, or after the titles of a table without a header."""
    if header:
        return header + (header + 1 < len(filled) and is_units_row(grid, cells, filled[header], numeric))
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
    text, sample = grid.row(row)[column], others[:HEAD_ROWS]
    # What starts like a number is more likely a row with the wrong separator.
    if not cells.is_word[row, column] or re.match(r"[-+.]?\d", text):
        return False
    if TOTAL.fullmatch(text):
        is_aside = row > others[-1] and len(others) > 1
    else:
        is_sparse = cells.is_filled[row].sum() < np.median(cells.is_filled[sample].sum(axis=1))
        is_misplaced = cells.is_word[sample, column].mean() < 0.5
        is_detached = np.abs(others - row).min() > 1
        signs = [is_sparse, is_misplaced, is_detached, REMARK.fullmatch(text)]
        is_aside = not cells.is_number[row].any() and sum(map(bool, signs)) >= 2
    return is_aside and not pc.any(pc.equal(trim(grid.column(column, others)), text)).as_py()


def _check_lengths(grid: Grid, cells: Cells, rows: Ints, names: list[str]) -> None:
    """Refuse rows whose cells may have slipped into the wrong columns, and a last row that breaks off."""
    if grid.lengths is None:
        return
    lengths = grid.lengths[rows]
    named = max((column + 1 for column, name in enumerate(names) if name), default=0)
    width = max(named, int(np.percentile(lengths, 50, method="lower" if named else "higher")))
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
    return [f"{count(len(rows), 'row')} skipped {where} (row {rows[0] + 1:,}: {text[:40]})"]


def _unevenness(grid: Grid, rows: Ints) -> Iterator[str]:
    if n_empty := rows[-1] - rows[0] + 1 - len(rows):
        yield f"{count(n_empty, 'empty row')} skipped"
    if grid.lengths is not None and len(short := rows[grid.lengths[rows] < np.median(grid.lengths[rows])]):
        yield f"{count(len(short), 'short row')} filled up with gaps at the end (row {short[0] + 1:,})"
