"""From a DataFrame's columns to numbers: NaN for a gap, a code for a category, days for a date."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from algos.checks import LARGEST_VALUE, InputError
from algos.fast.arrays import Array, Floats, Ints

Cell = float | str

ID_NAME = re.compile(r"(?i:(^|[\W_])(id|key|no|nr|index|row|rownames)$|^(id[\W_]|unnamed: 0$))|[a-z]I[Dd]$")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?")
MOST_STRAYS = 0.1  # With more words than this among its numbers, a column is text.
MOSTLY_DISTINCT = 0.9
FEWEST_NAMES = 10  # Fewer distinct cells than this are no sign of an ID.


@dataclass(frozen=True)
class Column:
    """How one column is read, as learnt from the training rows."""

    name: str
    codes: dict[Cell, int] | None = None  # those of its categories, if it holds categories
    has_strays: bool = False  # words among its numbers, such as "?", which are gaps
    left_out: str = ""  # the reason, if it is not used

    def read(self, series: Any) -> Floats:
        if self.left_out:
            return np.full(len(series), np.nan)
        if self.codes is None:
            return self._numbers(series)
        cells, places = _distinct(series)
        return np.array([*(self.codes.get(cell, len(self.codes)) for cell in cells), np.nan])[places]

    def _numbers(self, series: Any) -> Floats:
        numbers, strays = _as_numbers(series)
        huge = numbers[np.abs(numbers) > LARGEST_VALUE]
        if wrong := [*huge[:1].tolist(), *([] if self.has_strays else strays[:1])]:
            raise InputError(
                f"The column {self.name!r} must hold finite numbers, dates or gaps, but holds {wrong[0]!r}. "
                "Correct that cell, or make it a gap."
            )
        return numbers


def learn_column(name: str, series: Any, *, is_category: bool = False) -> Column:
    """`series` is a column of a DataFrame or of an array."""
    is_category = is_category or str(series.dtype) == "category"
    if not is_category:
        numbers, strays = _as_numbers(series)
        known = numbers[~np.isnan(numbers)]
        if len(strays) <= MOST_STRAYS * len(known):
            is_id = (
                ID_NAME.search(name)
                and (known % 1 == 0).all()
                and _are_names(len(np.unique(known)), len(known))
            )
            return Column(name, has_strays=bool(strays), left_out="an ID" if is_id else "")
    cells, places = _distinct(series)
    if not is_category and _are_names(len(cells), len(places[places >= 0])):
        return Column(name, left_out="an ID or free text: nearly every row has its own")
    in_order = sorted(cells, key=lambda cell: (isinstance(cell, str), cell))
    return Column(name, {cell: code for code, cell in enumerate(in_order)})


def _are_names(n_distinct: int, n: int) -> bool:
    return n_distinct >= max(FEWEST_NAMES, MOSTLY_DISTINCT * n)


def _as_numbers(series: Any) -> tuple[Floats, list[Cell]]:
    """Each cell as a number or NaN, and the cells that are words."""
    kind = series.dtype.kind
    if kind in "mM":
        times = np.asarray(series, f"{kind}8[us]")
        return (times - np.zeros(1, times.dtype)) / np.timedelta64(1, "D"), []
    if kind in "biuf" and isinstance(series.dtype, np.dtype):
        return np.asarray(series, float), []
    cells, places = _distinct(series)
    numbers = np.array([*map(_as_number, cells), np.nan])[places]
    return numbers, np.array(cells, object)[places[np.isnan(numbers) & (places >= 0)]].tolist()


def _as_number(cell: Cell) -> float:
    try:
        if isinstance(cell, str) and (date := ISO_DATE.match(cell)):
            return float((np.datetime64(date[0]) - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
        return float(cell)
    except ValueError:
        return np.nan


def _distinct(series: Any) -> tuple[list[Cell], Ints]:
    """The distinct cells, and each row's place among them, or −1 for a gap."""
    cells: Array = np.asarray(series, object)
    is_gap = (
        np.asarray(series.isna()) if hasattr(series, "isna") else (cells != cells) | (cells == np.array(None))
    )
    known = cells[~is_gap].tolist()
    if not all(issubclass(kind, Hashable) for kind in set(map(type, known))):
        known = list(map(str, known))
    plain: dict[Cell, int] = {}
    place_of = {cell: plain.setdefault(_plain(cell), len(plain)) for cell in dict.fromkeys(known)}
    places = np.full(len(cells), -1)
    places[~is_gap] = list(map(place_of.__getitem__, known))
    return list(plain), places


def _plain(cell: object) -> Cell:
    """One form for 1, 1.0 and True, since a gap elsewhere in a column turns one into another."""
    if isinstance(cell, str):
        return cell.strip()
    return float(cell) if isinstance(cell, Real | np.bool_) else str(cell)
