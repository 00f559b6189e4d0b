"""The cells of a file, before anything is known about their meaning."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Ints

TEXT = pa.large_string()  # what pandas keeps text in, so columns pass to it without a copy
BLOCK_CELLS = 200_000  # worked on at a time, so that no step needs a second copy of a large table


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of text cells. Row 0 is the one that a spreadsheet numbers 1."""

    texts: pa.Array  # all cells, row after row, so that one call can work on all the columns
    width: int
    notes: tuple[str, ...] = ()
    # Of a text file:
    separator: str = ""
    lengths: Ints | None = None  # (n,): how many cells each row had before it was padded
    is_open_ended: bool = False  # the last row has no line end
    # Of a workbook:
    stored_numbers: Array | None = None  # like `texts`: True where the cell holds a number, not text
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def row(self, row: int) -> list[str]:
        cells = self.texts.slice(row * self.width, self.width).to_pylist()
        return [" ".join(cell.split()) for cell in cells]

    def column(self, column: int, rows: Ints) -> pa.Array:
        return self.texts.take(rows * self.width + column).cast(TEXT)


def digits(numbers: pa.Array) -> pa.Array:
    """Numbers as text. Whole ones are written out, as they may be IDs."""
    is_whole = pc.and_(pc.equal(numbers, pc.floor(numbers)), pc.less(pc.abs(numbers), 1e15))
    return pc.coalesce(pc.if_else(is_whole, numbers, None).cast(pa.int64()).cast(TEXT), numbers.cast(TEXT))
