"""Reads a table as people save it, and says how it was read.

The steps: a file becomes a grid of text (`formats`), each cell gets a meaning (`cells`), the table is found
among the rows (`layout`), and its columns get types (`column_types`), `values` and `roles`.
"""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd

from algos.checks import InputError
from algos.fast.arrays import Floats, Ints
from data.limits import check_file, check_shape
from data.tables.cells import read_cells
from data.tables.column import Column, fold
from data.tables.column_types import find_types
from data.tables.formats import read_grid
from data.tables.grid import Grid, as_run
from data.tables.kinds import Cells, Kind
from data.tables.layout import Layout, find_layout
from data.tables.options import FEATURE_TYPES, ColumnType, Options
from data.tables.roles import find_label, reason_left_out
from data.tables.table import Stray, Table, unique_names
from data.tables.values import date_columns, number_columns, text_columns


def read_table(
    content: bytes, name: str, options: Options | None = None, *, like: Table | None = None
) -> Table:
    """A text file with columns, or a sheet of a workbook. `options` correct what would be worked out.

    What a second file leaves open is settled as in the first, `like`.
    """
    check_file(content)
    options = options or Options()
    grid = read_grid(content, options)
    cells = read_cells(grid)
    layout = find_layout(grid, cells, like)
    check_shape(len(layout.rows), len(layout.columns))
    sha = hashlib.sha256(repr((name, options, like and like.digest)).encode())
    sha.update(content)
    return _build(name, sha.hexdigest(), grid, _columns(grid, cells, layout), layout, like)


def _columns(grid: Grid, cells: Cells, layout: Layout) -> dict[str, Column]:
    names = unique_names(heading or f"column {n}" for n, heading in enumerate(layout.names, 1))
    rows = as_run(layout.rows)
    return {
        name: Column(
            heading,
            grid.column(n, layout.rows),
            cells.kinds[rows, n],
            cells.values[rows, n],
            cells.units.get(n, ""),
        )
        for name, heading, n in zip(names, layout.names, layout.columns.tolist(), strict=True)
    }


def _types(columns: dict[str, Column], options: Options, like: Table | None) -> dict[str, ColumnType]:
    """As corrected, or else as in the first file's column of that name, or else as the cells suggest."""
    known = {fold(name): column_type for name, column_type in like.types.items()} if like else {}
    corrected, found = dict(options.types), find_types(list(columns.values()))
    types = {
        name: corrected.get(n) or (column.heading and known.get(fold(name))) or found[n]
        for n, (name, column) in enumerate(columns.items())
    }
    if not (
        like
        or corrected
        or set(types.values()) & {*FEATURE_TYPES}
        or any(c.n_numbers for c in columns.values())
    ):
        raise InputError(
            "No column of numbers, categories or dates was found. Use a table with a row for each case, "
            "or choose another separator or sheet."
        )
    return types


def _build(
    name: str, digest: str, grid: Grid, columns: dict[str, Column], layout: Layout, like: Table | None
) -> Table:
    options = grid.options
    types = _types(columns, options, like)
    numeric = {name: column for name, column in columns.items() if types[name] == "number"}
    numbers = number_columns(numeric, layout.rows, options, like)
    texts = text_columns(
        {n: c for n, c in columns.items() if n not in numeric}, [*numeric.values()], options, like
    )
    dates = date_columns({n: c for n, c in columns.items() if types[n] == "date"}, options, like)
    values = numbers.values | texts.values
    frame = pd.DataFrame({name: values[name] for name in columns}, copy=False)
    left_out = _left_out(columns, types, frame, dates.values)
    label = find_label(columns, types, left_out)
    parsed = numbers.values | dates.values
    return Table(
        name=name,
        digest=digest,
        frame=frame,
        raw=pd.DataFrame(
            {name: pd.array(column.raw, dtype="str") for name, column in columns.items()}, copy=False
        ),
        types=types,
        days=dates.values,
        units={name: column.unit for name, column in numeric.items() if column.unit},
        features=[name for name in columns if name not in left_out and name != label],
        label=label,
        left_out={name: reason for name, reason in left_out.items() if name != label},
        strays=[
            stray for name in parsed for stray in _strays(name, columns[name], parsed[name], layout.rows)
        ],
        sheets=list(grid.sheets),
        options=replace(
            options,
            header=layout.header,
            decimal=numbers.decimal,
            na_is_gap=texts.na_is_gap,
            day_first=dates.day_first,
        ),
        notes=[*grid.notes, *numbers.notes, *dates.notes, *texts.notes, *layout.notes],
    )


def _left_out(
    columns: dict[str, Column], types: dict[str, ColumnType], frame: pd.DataFrame, days: dict[str, Floats]
) -> dict[str, str]:
    reasons = {}
    for name, column in columns.items():
        if types[name] == "date" and name not in days:
            reasons[name] = "day or month first?"
        else:
            reasons[name] = reason_left_out(column, types[name], pd.Series(days.get(name, frame[name])))
    return {name: reason for name, reason in reasons.items() if reason}


def _strays(name: str, column: Column, values: Floats, rows: Ints) -> list[Stray]:
    places = np.flatnonzero(np.isnan(values) & (column.kinds > Kind.DOUBT.value))
    found = zip(rows[places].tolist(), column.raw.take(places).to_pylist(), strict=True)
    return [Stray(name, row + 1, text.strip()) for row, text in found]
