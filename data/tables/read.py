"""Reads a table as people save it, and says how it was read.

The steps: a file becomes a grid of text (`formats`), each cell gets a meaning (`cells`), the table is found
among the rows (`layout`), and its columns get types (`column_types`), `values` and `roles`.
"""

import hashlib
from dataclasses import replace

import pandas as pd
from pandas.arrays import ArrowExtensionArray

from algos.checks import InputError
from algos.fast.progress import stage
from data.limits import check_file, check_shape
from data.tables.cells import read_cells
from data.tables.column import Column, fold
from data.tables.column_types import find_types
from data.tables.formats import read_grid
from data.tables.grid import Grid, as_run
from data.tables.kinds import Cells
from data.tables.layout import Layout, find_layout
from data.tables.options import ColumnType, Options
from data.tables.roles import propose
from data.tables.table import Table, unique_names
from data.tables.values import read_values

DOING = "Reading the table"


def read_table(
    content: bytes, name: str, options: Options | None = None, *, like: Table | None = None
) -> Table:
    """A text file with columns, or a sheet of a workbook. `options` correct what would be worked out.

    What a second file leaves open is settled as in the first, `like`.
    """
    check_file(content)
    with stage(0, DOING):
        grid = read_grid(content, options or Options())
    with stage(0.4, DOING):
        cells = read_cells(grid)
    with stage(0.8, DOING):
        layout = find_layout(grid, cells, like)
        check_shape(len(layout.rows), len(layout.columns))
        columns = _columns(grid, cells, layout)
        types = _types(columns, grid.options, like)
        values = read_values(columns, types, layout.rows, grid.options, like)
        features, label, left_out = propose(columns, types, values)
    return Table(
        name=name,
        digest=_digest(content, name, options, like and like.digest),
        frame=pd.DataFrame({key: values.column(key) for key in columns}, copy=False),
        written=pd.DataFrame({key: ArrowExtensionArray(columns[key].raw) for key in columns}, copy=False),
        types=types,
        days=values.days,
        units={key: columns[key].unit for key in values.numbers if columns[key].unit},
        features=features,
        label=label,
        left_out=left_out,
        strays=values.strays(columns, layout.rows),
        sheets=list(grid.sheets),
        options=replace(values.options, header=layout.header),
        notes=[*grid.notes, *values.notes, *layout.notes],
    )


def _columns(grid: Grid, cells: Cells, layout: Layout) -> dict[str, Column]:
    names = unique_names(heading or f"column {n}" for n, heading in enumerate(layout.names, 1))
    rows, columns = as_run(layout.rows), {}
    for name, heading, n in zip(names, layout.names, layout.columns.tolist(), strict=True):
        raw = grid.column(n, layout.rows)
        columns[name] = Column(
            heading, raw, cells.kinds[rows, n], cells.values[rows, n], cells.units.get(n, "")
        )
    return columns


def _types(columns: dict[str, Column], options: Options, like: Table | None) -> dict[str, ColumnType]:
    """As corrected, or else as in the first file's column of that name, or else as the cells suggest."""
    found, corrected = find_types(list(columns.values())), dict(options.types)
    has_numbers = any(column.n_numbers for column in columns.values())
    if set(found) <= {"text", "id"} and not (has_numbers or corrected or like):
        raise InputError(
            "No column of numbers, categories or dates was found. Use a table with a row for each case, "
            "or choose another separator or sheet."
        )
    known = {fold(name): column_type for name, column_type in like.types.items()} if like else {}
    return {
        name: corrected.get(n) or (column.heading and known.get(fold(name))) or found[n]
        for n, (name, column) in enumerate(columns.items())
    }


def _digest(content: bytes, *reading: object) -> str:
    sha = hashlib.sha256(repr(reading).encode())
    sha.update(content)
    return sha.hexdigest()
