"""Reads the columns of each type: numbers by their decimal mark, dates by their order, text with its gaps."""

from typing import NamedTuple

import pandas as pd

from algos.fast.arrays import Floats, Ints
from data.tables.column import Column, fold
from data.tables.column_types import has_na, names_places
from data.tables.dates import day_orders, to_days
from data.tables.marks import settle_marks
from data.tables.numbers import with_mark
from data.tables.options import Options
from data.tables.table import Table


class Numbers(NamedTuple):
    values: dict[str, Floats]
    decimal: str | None
    notes: list[str]


class Texts(NamedTuple):
    values: dict[str, pd.Series]
    na_is_gap: bool | None
    notes: list[str]


class Dates(NamedTuple):
    values: dict[str, Floats]
    day_first: bool | None
    notes: list[str]


def number_columns(columns: dict[str, Column], rows: Ints, options: Options, like: Table | None) -> Numbers:
    usual = like.options.decimal if like else None
    marks, decimal, notes = settle_marks(list(columns.values()), rows, options, usual)
    values = {
        name: with_mark(column.kinds, column.values, mark)
        for (name, column), mark in zip(columns.items(), marks, strict=True)
    }
    if units := [f"{column.unit} in {name}" for name, column in columns.items() if column.unit]:
        notes.append(f"numbers read without their unit or flag: {_some(units)}")
    return Numbers(values, decimal, notes)


def text_columns(
    columns: dict[str, Column], numbers: list[Column], options: Options, like: Table | None
) -> Texts:
    """NA is a gap, unless it stands among places and no column of `numbers` has it for its gaps."""
    with_na = [name for name, column in columns.items() if has_na(column)]
    if options.na_is_gap is not None:
        kept = [] if options.na_is_gap else with_na
    elif like and like.options.na_is_gap is not None:
        had_it = {fold(name) for name in like.frame if like.frame[name].eq("NA").any()}
        kept = [name for name in with_na if fold(name) in had_it]
    else:
        kept = [name for name in with_na if names_places(columns[name]) and not any(map(has_na, numbers))]
    values = {
        name: pd.Series(column.texts(na_is_gap=name not in kept), dtype="str")
        for name, column in columns.items()
    }
    readings = {"a value": kept, "a gap": [name for name in with_na if name not in kept]}
    notes = [f"NA is {reading} in {_some(names)}" for reading, names in readings.items() if names]
    return Texts(values, not kept if with_na else options.na_is_gap, notes)


def date_columns(columns: dict[str, Column], options: Options, like: Table | None) -> Dates:
    """A column's own dates tell whether the day comes first; else the other columns, or the first file."""
    texts = {name: column.texts() for name, column in columns.items()}
    orders = {name: day_orders(dates) for name, dates in texts.items()}
    shown = {order for allowed in orders.values() if allowed and len(allowed) == 1 for order in allowed}
    usual = shown.pop() if len(shown) == 1 else like.options.day_first if like else None
    settled = {name: _order(allowed, options.day_first, usual) for name, allowed in orders.items()}
    values = {name: to_days(texts[name], order) for name, order in settled.items() if order is not None}
    used = {order for name, order in settled.items() if orders[name] is not None and order is not None}
    notes = [f"dates start with the {'day' if order else 'month'}" for order in sorted(used)]
    return Dates(values, used.pop() if len(used) == 1 else options.day_first, notes)


def _order(allowed: set[bool] | None, chosen: bool | None, usual: bool | None) -> bool | None:
    if allowed is None:
        return True  # Either will do.
    if chosen is not None:
        return chosen
    return min(allowed) if len(allowed) == 1 else usual if allowed else None


def _some(items: list[str]) -> str:
    return ", ".join(items[:3]) + (f" and {len(items) - 3:,} more" if len(items) > 3 else "")
