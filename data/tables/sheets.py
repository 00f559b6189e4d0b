"""What the readers of both kinds of workbook give, and how that becomes a grid of text."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Ints
from algos.fast.pool import blocks
from data.limits import check_unpacked
from data.tables.grid import TEXT, as_mask, digits

CHUNK_CELLS = 20_000


def no_cells() -> Ints:
    return np.empty((0, 2), np.int64)


@dataclass(frozen=True, eq=False)
class Outline:
    """What can be told of a sheet without loading it. Cells are given as (m, 2): row and column from 0."""

    is_hidden: bool
    height: int
    width: int
    n_filled: int
    n_numbers: int  # in the column that has the most
    percentages: Ints = field(default_factory=no_cells)
    uncomputed: Ints = field(default_factory=no_cells)


@dataclass(frozen=True, eq=False)
class Contents:
    rows: Iterable[list[object]]  # from the first row and column, as far as the outline says
    merged: list[tuple[int, int, int]]  # a first row, a last row and a column for each upright merged range


def is_percentage(number_format: str) -> bool:
    """A sign in quotes or after a backslash is mere decoration."""
    return "%" in "".join(number_format.replace("\\%", "").split('"')[::2])


def to_texts(outline: Outline, contents: Contents) -> tuple[pa.Array, Array]:
    """The cells column after column, and which of them are stored as numbers."""
    is_percent = np.zeros((outline.height, outline.width), bool)
    is_percent[tuple(outline.percentages.T)] = True
    texts, stored, start, size = [], [], 0, 0
    for cells in _chunks(contents.rows, outline):
        numbers = pa.array([cell if type(cell) is float else None for cell in cells], pa.float64())
        others = [None if type(cell) is float else _as_text(cell) for cell in cells]
        check_unpacked(size := size + sum(map(len, filter(None, others))))
        written = _written(numbers, is_percent.ravel()[start : start + len(cells)])
        texts.append(pc.coalesce(pa.array(others, TEXT), written))
        stored.append(as_mask(numbers.is_valid()))
        start += len(cells)
    joined, order = pa.concat_arrays(texts), _column_order(outline, contents.merged)
    del texts
    check_unpacked(pc.binary_length(joined).to_numpy()[order].sum())
    return joined.take(order), np.concatenate(stored)[order]


def _chunks(rows: Iterable[list[object]], outline: Outline) -> Iterator[list[object]]:
    """A Python object for every cell at once would take ten times the memory."""
    padding: list[object] = [""] * outline.width
    padded = ((row + padding)[: outline.width] for row in chain(rows, repeat([])))
    for block in blocks(outline.height, CHUNK_CELLS // outline.width + 1):
        yield list(chain.from_iterable(islice(padded, block.stop - block.start)))


def _written(numbers: pa.Array, is_percent: Array) -> pa.Array:
    """0.12 shown as a percentage becomes 12%, as it does when the sheet is saved as CSV."""
    if not is_percent.any():
        return digits(numbers)
    shares = numbers.filter(is_percent).to_pylist()
    shown = pa.array([None if share is None else f"{100 * share:.15g}%" for share in shares], TEXT)
    return pc.replace_with_mask(digits(numbers), pa.array(is_percent), shown)


def _column_order(outline: Outline, merged: list[tuple[int, int, int]]) -> Array:
    """Where each cell of the grid comes from. A cell merged over several rows belongs to each of them."""
    places = np.arange(outline.height * outline.width, dtype=np.int32).reshape(outline.height, -1).T.copy()
    done = (-1, -1)
    for column, first, last in sorted((column, first, last) for first, last, column in merged):
        if (column, first) > done and column < outline.width and first < outline.height:
            places[column, first : last + 1], done = places[column, first], (column, last)
    return places.ravel()


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' if cell.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(getattr(cell, "value", cell))  # An error such as #DIV/0! has its text in `value`.
