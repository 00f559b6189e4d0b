"""A table as it was read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from algos.checks import InputError
from algos.fast.arrays import Floats
from algos.record import Record
from data.tables.options import FEATURE_TYPES, ColumnType, Options


class Stray(NamedTuple):
    """A word in a column of numbers or dates, which counts as a gap."""

    column: str
    row: int  # as a spreadsheet numbers the file's rows
    text: str


@dataclass(frozen=True, eq=False)
class Table(Record):
    name: str
    digest: str  # of the content and the options
    frame: pd.DataFrame  # every data row: number columns as floats, the others as text; NaN for gaps
    written: pd.DataFrame  # the same cells as written, in half the room that `raw` takes
    types: dict[str, ColumnType]
    days: dict[str, Floats]  # the date columns whose order of day and month is known
    units: dict[str, str]  # what was left off a column's numbers
    features: list[str]
    label: str | None
    left_out: dict[str, str]  # the reason for each column that is neither a feature nor the label
    strays: list[Stray]
    sheets: list[str]
    options: Options  # the corrections and what was worked out; None where the file raises no such question
    notes: list[str]

    @property
    def raw(self) -> pd.DataFrame:
        return self.written.astype("str")

    @property
    def header(self) -> int:
        return self.options.header or 0

    @property
    def sheet(self) -> str | None:
        return None if self.options.sheet is None else self.sheets[self.options.sheet]

    @property
    def numeric(self) -> list[str]:
        return [name for name, column_type in self.types.items() if column_type == "number"]

    @property
    def usable(self) -> list[str]:
        """The columns that can serve as features, proposed or not."""
        return [name for name, column_type in self.types.items() if column_type in FEATURE_TYPES]

    @property
    def open_dates(self) -> list[str]:
        """The date columns that may start with the day or with the month."""
        return [
            name
            for name, column_type in self.types.items()
            if column_type == "date" and name not in self.days
        ]

    def dates(self, name: str) -> Floats:
        """A column of dates as days since 1970, with NaN for gaps."""
        if name not in self.days:
            raise InputError(
                f"The dates in {name!r}, such as {self.frame[name].dropna().iloc[0]}, may start with the "
                "day or with the month, and the column does not tell which. Choose the order of dates."
            )
        return self.days[name]


def unique_names(names: Iterable[str]) -> list[str]:
    """`x`, `x` become `x`, `x (2)`."""
    taken: dict[str, None] = {}
    for name in names:
        unique, copy = name, 1
        while unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        taken[unique] = None
    return list(taken)
