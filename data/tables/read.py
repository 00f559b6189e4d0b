"""Reads a table as people save it, and says how it was read.

The steps: a file becomes a grid of text (`delimited`, `workbooks`), each cell gets a meaning (`cells`),
the table is found among the rows (`layout`), and its columns are given roles (`roles`).
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import InputError
from algos.fast.arrays import Array, Floats, Ints
from algos.record import Record
from data.limits import check_file, check_shape
from data.tables.cells import MISSING, Cells, Kind, apply_marks, matches, read_cells, settle_marks, trim
from data.tables.dates import day_orders, to_days
from data.tables.delimited import read_delimited
from data.tables.grid import Grid
from data.tables.layout import Layout, find_layout
from data.tables.options import FEATURE_TYPES, ColumnType, Options
from data.tables.roles import Column, fold, propose
from data.tables.workbooks import XLS, XLSX, read_sheets

STRAY_SHARE = 0.2  # with more words than this among its numbers, a column is text


class Stray(NamedTuple):
    """A word in a number column, which counts as a gap."""

    column: str
    row: int  # as a spreadsheet numbers the file's rows
    text: str


@dataclass(frozen=True, eq=False)
class Table(Record):
    name: str
    digest: str  # of the content and the options
    frame: pd.DataFrame  # every data row: number columns as floats, the others as text; NaN for gaps
    raw: pd.DataFrame  # the same cells as written
    types: dict[str, ColumnType]
    features: list[str]
    label: str | None
    numeric: list[str]  # all that can serve as features, proposed or not
    codes: list[str]  # those of them with digits that a number would lose, such as 007
    left_out: dict[str, str]  # the reason for each column that is neither a feature nor the label
    strays: list[Stray]
    header: int
    sheets: list[str]
    sheet: str | None
    notes: list[str]
    options: Options  # as it was read: the corrections, and what was worked out

    @property
    def usable(self) -> list[str]:
        """The columns that can serve as features, proposed or not."""
        return [name for name, column_type in self.types.items() if column_type in FEATURE_TYPES]

    def dates(self, name: str) -> Floats:
        """A column of dates as days since 1970, with NaN for gaps."""
        texts = trim(pa.array(self.raw[name].tolist(), pa.string()))
        orders = day_orders(texts) if self.options.day_first is None else {self.options.day_first}
        if len(orders) != 1:
            raise InputError(f"The dates in {name!r} may start with the day or the month. Choose which.")
        return to_days(texts, orders.pop())


def read_table(
    content: bytes,
    name: str,
    options: Options | None = None,
    *,
    like: Table | None = None,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
) -> Table:
    """A text file with columns, or a sheet of a workbook. An option left at None is worked out.

    What a second file leaves open is settled as in the first, `like`.
    """
    check_file(content)
    options = options or Options(header=header, decimal=decimal)
    grid, cells = _choose_grid(content, options, sheet or options.sheet)
    layout = find_layout(grid, cells, options.header)
    check_shape(len(layout.rows), len(layout.columns))
    sha = hashlib.sha256(repr((name, grid.sheet, options, like and like.digest)).encode())
    sha.update(content)
    return _build(name, sha.hexdigest(), grid, cells, layout, options, like)


def unique_names(names: Iterable[str]) -> list[str]:
    """`x`, `x` become `x`, `x (2)`."""
    taken: dict[str, None] = {}
    for name in names:
        unique, copy = name, 1
        while unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        taken[unique] = None
    return list(taken)


def _choose_grid(content: bytes, options: Options, sheet: str | int | None) -> tuple[Grid, Cells]:
    """Of several sheets, the first that holds a table of numbers and not just notes."""
    is_workbook = content.startswith((XLSX, XLS))
    best = None
    for grid in read_sheets(content, sheet) if is_workbook else [read_delimited(content, options)]:
        cells = read_cells(grid)
        n_numbers = np.count_nonzero(cells.is_number)
        if cells.is_number.sum(axis=0).max() >= 3:
            return grid, cells
        if n_numbers and (best is None or n_numbers > np.count_nonzero(best[1].is_number)):
            best = grid, cells
    if best is None:
        raise InputError(
            f"No row of numbers was found in {'the file' if sheet is None else f'the sheet {sheet!r}'}. "
            "Use a table with a row for each case and at least one column of numbers."
        )
    return best


def _build(
    name: str, digest: str, grid: Grid, cells: Cells, layout: Layout, options: Options, like: Table | None
) -> Table:
    names = unique_names(heading or f"column {n}" for n, heading in enumerate(layout.names, 1))
    kinds = cells.kinds[layout.rows][:, layout.columns]
    known = {fold(name): column_type for name, column_type in like.types.items()} if like else {}
    given = {n: known[fold(name)] for n, name in enumerate(names) if fold(name) in known} | dict(
        options.types
    )
    numbers, notes = _read_numbers(
        grid, cells, layout, kinds, given, options.decimal, like and like.options.decimal
    )
    mark = "," if "decimal comma" in notes else "." if "decimal point" in notes else None
    raw = {name: grid.column(column, layout.rows) for name, column in zip(names, layout.columns, strict=True)}
    columns = {
        name: Column(heading, kinds[:, n], numbers.get(n), None if n in numbers else _read_texts(raw[name]))
        for n, (name, heading) in enumerate(zip(names, layout.names, strict=True))
    }
    features, label, left_out = propose(columns)
    numeric = [names[n] for n in numbers]
    types = {name: given.get(n) or _type(columns[name], left_out.get(name)) for n, name in enumerate(names)}
    return Table(
        name=name,
        digest=digest,
        frame=_frame({name: c.texts if c.numbers is None else c.numbers for name, c in columns.items()}),
        raw=_frame(raw),
        types=types,
        features=features,
        label=label,
        numeric=numeric,
        codes=[name for name in numeric if (columns[name].kinds == Kind.CODE).any()],
        left_out=left_out,
        strays=[stray for name in numeric for stray in _strays(name, columns[name], raw[name], layout.rows)],
        header=layout.header,
        sheets=list(grid.sheets),
        sheet=grid.sheet,
        notes=[*grid.notes, *notes, *layout.notes],
        options=replace(options, header=layout.header, decimal=mark),
    )


def _type(column: Column, reason: str | None) -> ColumnType:
    if reason == "ID":
        return "id"
    if column.numbers is not None:
        return "number"
    if 2 * np.count_nonzero(column.kinds == Kind.DATE) > column.n_present:
        return "date"
    return "category" if column.n_distinct <= max(0.5 * column.n_present, 5) else "text"


def _read_numbers(
    grid: Grid,
    cells: Cells,
    layout: Layout,
    kinds: Array,
    given: dict[int, ColumnType],
    decimal: str | None,
    usual: str | None,
) -> tuple[dict[int, Floats], list[str]]:
    """The number columns by their place in the table, and notes on the decimal mark."""
    n_numbers = (kinds >= Kind.NUMBER).sum(axis=0)
    n_words = (kinds >= Kind.DATE).sum(axis=0) - n_numbers
    is_few = n_words <= np.maximum(STRAY_SHARE * (n_numbers + n_words), 1)
    found = (n_numbers > 0) & is_few
    places = np.flatnonzero([given[n] == "number" if n in given else found[n] for n in range(len(found))])
    kinds, columns = kinds[:, places], layout.columns[places]
    has_comma, notes = settle_marks(grid, kinds, layout.rows, columns, decimal, usual)
    values = cells.values.T[np.ix_(columns, layout.rows)]
    apply_marks(kinds, values.T, has_comma)
    return dict(zip(places.tolist(), values, strict=True)), notes


def _read_texts(raw: pa.Array) -> pa.Array:
    """Trimmed, with null for gaps."""
    texts = trim(raw)
    is_gap = matches(texts, f"(?i)^(?:{MISSING}|)$")
    if pc.any(pc.equal(texts, "+")).as_py():  # Then a dash is the opposite class.
        is_gap = is_gap & ~matches(texts, "^-$")
    return pc.if_else(is_gap, None, texts)


def _strays(name: str, column: Column, raw: pa.Array, rows: Ints) -> list[Stray]:
    places = np.flatnonzero(np.isnan(np.asarray(column.numbers)) & (column.kinds > Kind.GAP))
    found = zip(rows[places].tolist(), raw.take(places).to_pylist(), strict=True)
    return [Stray(name, row + 1, text.strip()) for row, text in found]


def _frame(columns: dict[str, pa.Array | Floats]) -> pd.DataFrame:
    arrays = {
        name: values if isinstance(values, np.ndarray) else pd.array(values, dtype="str")
        for name, values in columns.items()
    }
    return pd.DataFrame(arrays, copy=False)
