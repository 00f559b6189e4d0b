"""Finds the table among a file's rows: titles, the header, units, the data and footers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Array, Ints
from algos.words import count
from data.tables.asides import find_repeats, is_remark
from data.tables.grid import Grid
from data.tables.headers import describes_columns, find_header
from data.tables.kinds import Cells
from data.tables.names import column_names
from data.tables.table import Table
from data.tables.totals import find_totals

HEAD_ROWS = 100  # the header is looked for among so many
MOST_DESCRIPTIONS = 5  # rows of units and remarks under the header


@dataclass(frozen=True, eq=False)
class Layout:
    header: int  # the header's place among the non-empty rows, from 1; 0 if there is none
    names: list[str]  # one for each of `columns`, as written, and so perhaps empty or repeated
    rows: Ints  # the data's rows and columns in the grid
    columns: Ints
    notes: list[str]


def find_layout(grid: Grid, cells: Cells, like: Table | None) -> Layout:
    filled, header = np.flatnonzero(cells.is_filled.any(axis=1)), grid.options.header
    _check_some(grid, filled, header or 0)
    numeric = _number_columns(cells, filled, header or 0)
    if header is None:
        header = find_header(grid, cells, filled[:HEAD_ROWS], numeric, like)
        _check_some(grid, filled, header)
    rows, skipped = _data_rows(grid, cells, filled, header, numeric)
    names = column_names(grid, cells, filled[header - 1], rows) if header else [""] * grid.width
    _check_lengths(grid, cells, rows, names)
    _check_formulas(grid, rows)
    used = np.flatnonzero(cells.is_filled[rows].any(axis=0) | np.array(list(map(bool, names))))
    notes = [_note(grid, rows, where) for where, rows in skipped.items() if len(rows)]
    notes += _unevenness(grid, filled, rows)
    return Layout(header, names[used[0] : used[-1] + 1], rows, np.arange(used[0], used[-1] + 1), notes)


def _number_columns(cells: Cells, filled: Ints, header: int) -> Array:
    """The lower rows tell which columns hold numbers, as titles and the header are not among them."""
    lower = slice(filled[max(header, min(len(filled) // 2, HEAD_ROWS))], None)
    return cells.is_number[lower].sum(axis=0) >= np.maximum(cells.is_word[lower].sum(axis=0), 1)


def _data_rows(
    grid: Grid, cells: Cells, filled: Ints, header: int, numeric: Array
) -> tuple[Ints, dict[str, Ints]]:
    """The rows of data, and the other rows by where they stand."""
    start = (
        _skip_descriptions(grid, cells, filled, header, numeric)
        if header
        else _skip_titles(grid, cells, filled)
    )
    skipped = {"above the table": filled[: header - 1 if header else start]}
    rows = filled[start:]
    if header:
        is_repeat = find_repeats(grid, rows[1:], filled[max(start - 10, 0) : start], filled[header - 1])
        skipped |= {"under the header": filled[header:start], "for repeating the header": rows[1:][is_repeat]}
        rows = np.delete(rows, np.flatnonzero(is_repeat) + 1)
    stop = _skip_footer(grid, cells, rows)
    is_total = find_totals(grid, cells, rows[:stop], numeric)
    skipped |= {"for holding totals": rows[:stop][is_total], "below the table": rows[stop:]}
    return rows[:stop][~is_total], skipped


def _skip_descriptions(grid: Grid, cells: Cells, filled: Ints, header: int, numeric: Array) -> int:
    start, last = header, min(len(filled) - 1, header + MOST_DESCRIPTIONS)
    while start < last and describes_columns(grid, cells, filled[start : start + HEAD_ROWS], numeric):
        start += 1
    return start


def _skip_titles(grid: Grid, cells: Cells, filled: Ints) -> int:
    start = 0
    while start < min(len(filled) - 1, HEAD_ROWS) and is_remark(
        grid, cells, filled[start], filled[start + 1 :]
    ):
        start += 1
    return start


def _skip_footer(grid: Grid, cells: Cells, rows: Ints) -> int:
    stop = len(rows)
    while stop > max(1, len(rows) - HEAD_ROWS) and is_remark(grid, cells, rows[stop - 1], rows[: stop - 1]):
        stop -= 1
    return stop


def _check_some(grid: Grid, filled: Ints, header: int) -> None:
    if len(filled) > header:
        return
    _check_formulas(grid, np.arange(grid.height + 1))
    if not len(filled):
        raise InputError("The table is empty. Choose another file or sheet.")
    if len(filled) < header:
        raise InputError(
            f"Row {header} cannot be the header, as only {count(len(filled), 'row')} can be found. "
            "Choose an earlier one."
        )
    raise InputError(
        "No row of data was found under the header. Add some rows, or choose another header row."
    )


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
            f"Row {row + 1:,} has {grid.lengths[row]} cells, but the table has {count(width, 'column')}. "
            "Remove the extra separator, or put the cell that holds it in quotes."
        )
    is_last = rows[-1] == len(grid.lengths) - 1
    if grid.is_open_ended and is_last and len(rows) > 3 and lengths[-1] < lengths[:-1].min():
        raise InputError(
            f"The file seems cut off: its last row, {rows[-1] + 1:,}, has {lengths[-1]} of {width} cells. "
            "Save it again, or complete that row."
        )


def _check_formulas(grid: Grid, rows: Ints) -> None:
    """Programs write formulas without working them out. Read as gaps, those would lose data unseen."""
    if grid.uncomputed is not None and len(found := grid.uncomputed[np.isin(grid.uncomputed[:, 0], rows)]):
        raise InputError(
            f"The sheet has {count(len(found), 'formula')} with no stored value, the first in row "
            f"{found[0, 0] + 1:,}, column {found[0, 1] + 1:,}. Open it in Excel or LibreOffice, "
            "and save it again."
        )


def _note(grid: Grid, rows: Ints, where: str) -> str:
    text = " ".join(filter(None, grid.row(rows[0])))
    return f"{count(len(rows), 'row')} skipped {where} (row {rows[0] + 1:,}: {text[:40]})"


def _unevenness(grid: Grid, filled: Ints, rows: Ints) -> Iterator[str]:
    if n_empty := rows[-1] - rows[0] + 1 - np.count_nonzero((filled >= rows[0]) & (filled <= rows[-1])):
        yield f"{count(n_empty, 'empty row')} skipped"
    if grid.lengths is not None and len(short := rows[grid.lengths[rows] < np.median(grid.lengths[rows])]):
        yield f"{count(len(short), 'short row')} filled up with gaps at the end (row {short[0] + 1:,})"
