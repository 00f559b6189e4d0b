"""The cells of a file, before anything is known about their meaning."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Ints
from data.tables.options import Options

TEXT = pa.string()
BLOCK_CELLS = 200_000  # worked on at a time, so that no step needs a second copy of a large table


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of text cells. Row 0 is the one that a spreadsheet numbers 1."""

    texts: pa.Array  # all cells, column after column, so that one call can work on all the columns
    width: int
    options: Options  # the corrections, and what the file has settled so far
    notes: tuple[str, ...] = ()
    # Of a text file:
    lengths: Ints | None = None  # (n,): how many cells each row had before it was padded
    is_open_ended: bool = False  # the last row has no line end
    # Of a workbook:
    sheets: tuple[str, ...] = ()
    stored_numbers: Array | None = None  # like `texts`: True where the cell holds a number, not text
    uncomputed: Ints | None = None  # (m, 2): the row and column of each formula that has no stored value

    @property
    def height(self) -> int:
        return len(self.texts) // self.width

    def row(self, row: int) -> list[str]:
        cells = trim(self.texts.take(np.arange(self.width) * self.height + row))
        return [" ".join(cell.split()) for cell in cells.to_pylist()]

    def column(self, column: int, rows: Ints) -> pa.Array:
        """The cells in `rows`, which are in order."""
        cells = self.texts.slice(column * self.height, self.height)
        run = as_run(rows)
        return cells[run] if isinstance(run, slice) else cells.take(rows)


def as_run(rows: Ints) -> slice | Ints:
    """Rows that follow each other become a slice, which spares a copy."""
    return slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] == len(rows) - 1 else rows


def as_mask(flags: pa.Array) -> Array:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(texts: pa.Array, pattern: str) -> Array:
    # Compiling a pattern takes longer than most columns do.
    return as_mask(pc.match_substring_regex(texts, pattern)) if len(texts) else np.zeros(0, bool)


def trim(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim(texts, " \t\n\r\0\u00a0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff")


def digits(numbers: pa.Array) -> pa.Array:
    """Numbers as text. Whole ones are written out, as they may be IDs."""
    is_whole = pc.and_(pc.equal(numbers, pc.floor(numbers)), pc.less(pc.abs(numbers), 1e15))
    return pc.coalesce(pc.if_else(is_whole, numbers, None).cast(pa.int64()).cast(TEXT), numbers.cast(TEXT))
