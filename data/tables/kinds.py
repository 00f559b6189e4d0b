"""The kinds of thing that a cell can hold."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa

from algos.fast.arrays import Array, Floats
from data.tables.grid import matches


class Kind(IntEnum):
    BLANK = 0
    GAP = 1  # a word for "missing"
    DOUBT = 2  # a gap among numbers, but among words perhaps a class: none, NA
    DATE = 3
    WORD = 4
    MEASURE = 5  # a number with a unit or a flag, which its column has not accepted: 12 kg
    # All the rest are numbers.
    NUMBER = 6  # the same with either decimal mark: 12
    CODE = 7  # has a spelling that a number would lose: 007
    POINT = 8  # a number only with a decimal point: 1.5 or 1,234,567
    COMMA = 9  # a number only with a decimal comma: 1,5 or 1.234.567
    OPEN_POINT = 10  # a different number with each: 1.234
    OPEN_COMMA = 11  # 1,234


@dataclass(frozen=True, eq=False)
class Cells:
    """The meaning of a grid's cells. All arrays are (n, width)."""

    kinds: Array
    values: Floats  # NaN for all but numbers; 1.234 and 1,234 are read with a decimal point
    units: dict[int, str] = field(default_factory=dict)  # by column: the unit or flags left off its numbers

    @cached_property
    def is_filled(self) -> Array:
        return self.kinds != Kind.BLANK.value

    @cached_property
    def is_number(self) -> Array:
        return self.kinds >= Kind.NUMBER.value

    @cached_property
    def is_word(self) -> Array:
        return (self.kinds >= Kind.DATE.value) & ~self.is_number


def first_match(texts: pa.Array, kinds: dict[str, Kind], otherwise: Kind) -> Array:
    """For each text, the kind of the first pattern that it matches."""
    return np.select([matches(texts, pattern) for pattern in kinds], list(kinds.values()), otherwise)
