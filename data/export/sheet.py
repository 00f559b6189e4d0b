"""A table on its way out, in which every cell is a number, a text or empty."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.pool import blocks
from data.tables.grid import BLOCK_CELLS, TEXT, digits


class SheetColumn(NamedTuple):
    """In each row at most one of the two is not null."""

    numbers: pa.Array
    texts: pa.Array


@dataclass(frozen=True, eq=False)
class Sheet:
    names: tuple[str, ...]
    columns: tuple[SheetColumn, ...]

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].numbers)

    def pieces(self) -> Iterator[tuple[slice, list[SheetColumn]]]:
        """Runs of rows with their numbers written out, so that a writer holds little at a time."""
        for rows in blocks(self.n_rows, max(BLOCK_CELLS // len(self.columns), 500)):
            yield rows, [SheetColumn(digits(numbers[rows]), texts[rows]) for numbers, texts in self.columns]


def concat(*parts: pa.Array | str, between: str = "") -> pa.Array:
    """Join texts row by row. A row is null if any of its parts is."""
    typed = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, between)]
    return pc.binary_join_element_wise(*typed)


def joined(texts: pa.Array) -> bytes:
    """All the texts in one piece of UTF-8."""
    return "".join(texts.to_pylist()).encode()
