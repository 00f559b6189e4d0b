"""Reads the columns of each type: numbers by their decimal mark, dates by their order, text with its gaps."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from algos.checks import InputError
from algos.fast.arrays import Floats, Ints
from algos.words import listing
from data.tables.column import Column, fold
from data.tables.column_types import names_places
from data.tables.dates import day_orders, to_days
from data.tables.kinds import Kind
from data.tables.marks import settle_marks
from data.tables.numbers import with_mark
from data.tables.options import ColumnType, Options
from data.tables.table import Stray, Table
from data.tables.units import units_differ


@dataclass
class Values:
    """The columns as they are read, by name, and what was settled on the way."""

    options: Options
    numbers: dict[str, Floats] = field(default_factory=dict)
    texts: dict[str, pa.Array] = field(default_factory=dict)  # of dates too
    days: dict[str, Floats] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def column(self, name: str) -> Floats | pd.api.extensions.ExtensionArray:
        return self.numbers[name] if name in self.numbers else pd.array(self.texts[name], dtype="str")

    def strays(self, columns: dict[str, Column], rows: Ints) -> list[Stray]:
        found = []
        for name, values in (self.numbers | self.days).items():
            places = np.flatnonzero(np.isnan(values) & (columns[name].kinds > Kind.DOUBT.value))
            cells = zip(rows[places].tolist(), columns[name].raw.take(places).to_pylist(), strict=True)
            found += [Stray(name, row + 1, text.strip()) for row, text in cells]
        return found


def read_values(
    columns: dict[str, Column], types: dict[str, ColumnType], rows: Ints, options: Options, like: Table | None
) -> Values:
    values = Values(options)
    numeric = {name: column for name, column in columns.items() if types[name] == "number"}
    others = {name: column for name, column in columns.items() if name not in numeric}
    _read_numbers(values, numeric, rows, like)
    _read_texts(values, others, like, numbers_have_na=any(column.has_na for column in numeric.values()))
    _read_dates(values, [name for name in others if types[name] == "date"], like)
    return values


def _read_numbers(values: Values, columns: dict[str, Column], rows: Ints, like: Table | None) -> None:
    if like:
        _check_units(columns, like)
    usual = like.options.decimal if like else None
    marks, decimal, notes = settle_marks(list(columns.values()), rows, values.options, usual)
    for (name, column), mark in zip(columns.items(), marks, strict=True):
        values.numbers[name] = with_mark(column.kinds, column.values, mark)
    if units := [f"{column.unit} in {name}" for name, column in columns.items() if column.unit]:
        notes.append(f"numbers read without their unit or flag ({listing(units, 4)})")
    values.options = replace(values.options, decimal=decimal)
    values.notes += notes


def _check_units(columns: dict[str, Column], like: Table) -> None:
    known = {fold(name): unit for name, unit in like.units.items()}
    for name, column in columns.items():
        if units_differ(column.unit, unit := known.get(fold(name), "")):
            raise InputError(
                f"The column {name!r} is in {column.unit} here, but in {unit} in {like.name}. "
                "Write both in one unit."
            )


def _read_texts(
    values: Values, columns: dict[str, Column], like: Table | None, *, numbers_have_na: bool
) -> None:
    """NA is a gap, unless it stands among places in a file whose numbers have no such gaps."""
    with_na = [name for name, column in columns.items() if column.has_na]
    if values.options.na_is_gap is not None:
        kept = [] if values.options.na_is_gap else with_na
    elif like and like.options.na_is_gap is not None:
        had_it = {fold(name) for name in like.types if like.frame[name].eq("NA").any()}
        kept = [name for name in with_na if fold(name) in had_it]
    else:
        kept = [name for name in with_na if not numbers_have_na and names_places(columns[name])]
    values.texts = {name: column.texts for name, column in columns.items()}
    values.texts |= {name: columns[name].texts_with_na for name in kept}
    if with_na:
        readings = {"a value": kept, "a gap": [name for name in with_na if name not in kept]}
        values.notes += [f"NA is {what} in {listing(names, 4)}" for what, names in readings.items() if names]
        values.options = replace(values.options, na_is_gap=not kept)


def _read_dates(values: Values, names: list[str], like: Table | None) -> None:
    """A column's own dates tell whether the day comes first; else the other columns, or the first file."""
    allowed = {name: orders for name in names if (orders := day_orders(values.texts[name])) is not None}
    shown = {name: min(orders) for name, orders in allowed.items() if len(orders) == 1}
    usual = _only(set(shown.values())) if shown or not like else like.options.day_first
    settled = {name: shown.get(name, usual if orders else None) for name, orders in allowed.items()}
    if values.options.day_first is not None:
        settled = dict.fromkeys(allowed, values.options.day_first)
    for name in names:
        if (day_first := settled.get(name, True)) is not None:
            values.days[name] = to_days(values.texts[name], day_first)
    if used := {order for order in settled.values() if order is not None}:
        values.notes += [f"dates start with the {'day' if order else 'month'}" for order in sorted(used)]
        values.options = replace(values.options, day_first=_only(used))


def _only(orders: set[bool]) -> bool | None:
    return min(orders) if len(orders) == 1 else None
