"""A table on its way out."""

from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa


class SheetColumn(NamedTuple):
    """A workbook takes a cell's number if it has one, and CSV its text. Null in both is an empty cell."""

    numbers: pa.Array
    texts: pa.Array
    decimals: int = 0  # how many a workbook is to show, so that 1.10 stays 1.10; 0 leaves it to the number


@dataclass(frozen=True, eq=False)
class Sheet:
    names: tuple[str, ...]
    columns: tuple[SheetColumn, ...]

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].numbers)
