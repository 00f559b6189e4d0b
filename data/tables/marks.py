"""Settles which mark sets off the decimals in each column of numbers."""

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Ints
from data.tables.column import Column
from data.tables.kinds import Kind
from data.tables.options import MARKS, Options


def settle_marks(
    columns: list[Column], rows: Ints, options: Options, usual: str | None
) -> tuple[list[str], str | None, list[str]]:
    """Each column's mark, the mark of the whole file if it has one, and notes on them.

    A column's own cells decide. Failing that the other columns do, then the `usual` mark, then the separator.
    """
    own = [options.decimal or column.mark for column in columns]
    marks = sorted(set(filter(None, own)), reverse=True)
    shared = marks[0] if len(marks) == 1 else usual
    notes = [f"decimal {MARKS[mark]}" for mark in marks]
    unsettled = [column for column, mark in zip(columns, own, strict=True) if not mark]
    if len(marks) != 1 and (doubts := _open_cells(unsettled, rows)):
        notes += [_explain(cell, kind, usual, options.separator) for kind, cell in doubts.items()]
        shared = shared or "."
    return [mark or shared or "." for mark in own], shared if len(marks) < 2 else None, notes


def _open_cells(columns: list[Column], rows: Ints) -> dict[Kind, str]:
    """An example of 1,234 and one of 1.234, as far as there are any."""
    found = {}
    for kind in (Kind.OPEN_COMMA, Kind.OPEN_POINT):
        if column := next((column for column in columns if column.counts[kind]), None):
            row = int(np.argmax(column.kinds == kind))
            found[kind] = f"{column.raw[row].as_py().strip()} in row {rows[row] + 1:,}"
    return found


def _explain(cell: str, kind: Kind, usual: str | None, separator: str | None) -> str:
    """A note on a cell that nothing in the file explains, or a refusal where neither reading is usual."""
    if not usual and separator != "," and (separator == ";" or kind == Kind.OPEN_COMMA):
        raise InputError(
            f"The mark in {cell} may set off decimals or thousands, and no other cell tells which. "
            "Choose the decimal mark, or write the numbers with a decimal point and no thousands marks."
        )
    reading = "decimals" if (kind == Kind.OPEN_COMMA) == (usual == ",") else "thousands"
    reason = ", as in the first file" if usual else ": if it does not, choose the decimal mark"
    return f"the mark in {cell} is taken to set off {reading}{reason}"
