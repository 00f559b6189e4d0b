"""Rows that stand among the data without being data: remarks and repeats of the header."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import InputError
from algos.fast.arrays import Array, Ints
from data.tables.grid import Grid, as_mask, trim
from data.tables.kinds import Cells
from data.tables.totals import SUM

SUMMARY = re.compile(rf"(?i)(?:{SUM}|median|count|std|sd):?")
REMARK = re.compile(r"[#*(©+-].*|.*:.*|\S+( \S+){3,}")
SAMPLE_ROWS = 100
MOST_REPEATED_CELLS = 100_000


def is_remark(grid: Grid, cells: Cells, row: int, others: Ints) -> bool:
    """Whether a row at either end is a remark or a summary. In doubt it is data."""
    column = int(cells.is_filled[row].argmax())
    text, sample = grid.row(row)[column], others[:SAMPLE_ROWS]
    # What starts like a number is more likely a row with the wrong separator.
    if not cells.is_word[row, column] or re.match(r"[-+.]?\d(?!\d* rows? )", text):
        return False
    if SUMMARY.fullmatch(text):
        is_aside = row > others[-1] and len(others) > 1 and cells.is_word[row].sum() == 1
    else:
        is_sparse = 2 * cells.is_filled[row].sum() <= np.median(cells.is_filled[sample].sum(axis=1))
        is_misplaced = cells.is_word[sample, column].mean() < 0.5
        is_detached = np.abs(others - row).min() > 1
        signs = [is_sparse, is_misplaced, is_detached, REMARK.fullmatch(text)]
        is_aside = not cells.is_number[row].any() and sum(map(bool, signs)) >= 2
    # A text that the column has elsewhere too is a class.
    return bool(is_aside) and not pc.any(pc.equal(trim(grid.column(column, others)), text)).as_py()


def find_repeats(grid: Grid, rows: Ints, lead: Ints, header_row: int) -> Array:
    """Which rows repeat one of the rows above the data, as they do where two exports were joined."""
    originals, header = [_lower(grid, row) for row in lead], _lower(grid, header_row)
    suspects = rows
    for column in range(grid.width):
        texts = pa.array({row[column] for row in originals} | set(header))
        suspects = suspects[as_mask(pc.is_in(pc.utf8_lower(trim(grid.column(column, suspects))), texts))]
        if not len(suspects):
            break
    found = {row: _lower(grid, row) for row in suspects[: MOST_REPEATED_CELLS // grid.width]}
    for row, texts in found.items():
        if texts not in originals and len(set(texts)) > 2 and sorted(texts) == sorted(header):
            raise InputError(
                f"Row {row + 1:,} repeats the header with its columns in another order. "
                "Put the columns of both parts in one order, or save them as two files."
            )
    return np.isin(rows, [row for row, texts in found.items() if texts in originals])


def _lower(grid: Grid, row: int) -> list[str]:
    return [text.lower() for text in grid.row(row)]
