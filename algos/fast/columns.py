"""Work on a table column by column, though it is stored row by row."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from algos.fast.arrays import Floats
from algos.fast.pool import blocks, run_all

Result = TypeVar("Result")

AT_ONCE = 8  # So many numbers of a row come from memory together.
ROWS = 4096  # And so many rows of them stay in the cache.


def each_column(function: Callable[[int, Floats], Result], values: Floats) -> list[Result]:
    """`function(number, column)` for each column of (n, d) values. It gets a copy, and may change that."""

    def some(columns: slice) -> list[Result]:
        copies = np.empty((columns.stop - columns.start, len(values)))
        for rows in blocks(len(values), ROWS):
            copies[:, rows] = values[rows, columns].T
        return [function(number, copy) for number, copy in enumerate(copies, columns.start)]

    parts = run_all(some, blocks(values.shape[1], AT_ONCE), cost=10 * values.size)
    return [result for part in parts for result in part]


def side_by_side(columns: list[Floats]) -> Floats:
    """As `np.column_stack`, which would go through the whole table once for each column."""
    table = np.empty((len(columns[0]), len(columns)))

    def fill(rows: slice) -> None:
        table[rows] = np.array([column[rows] for column in columns]).T

    run_all(fill, blocks(len(table), ROWS // 4), cost=table.size)
    return table
