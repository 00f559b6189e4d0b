"""Choosing the row whose prediction is explained. The link holds only its place among those on offer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import streamlit as st

from algos import InputError
from algos.fast.arrays import Floats, Ints
from data.tables import Table
from ui.frame import link
from ui.frame.analysis import Analysis
from ui.results import datasets, predictions
from ui.results.predictions import Plan, Trial
from ui.views.your_data.corrections import second_reading
from ui.views.your_data.typed_row import type_row
from ui.widgets import controls, uploads

KINDS = {"test": "A test row", "new": "A new row", "typed": "Type a row"}
MOST_LISTED = 1000
NOT_FOUND = "none"


class Query(NamedTuple):
    values: Floats
    texts: Callable[[int], str]  # Its cell, for a place among the model's columns.
    truth: float | None = None  # Only a test row has one.


def choose_row(analysis: Analysis, plan: Plan, trial: Trial) -> Query:
    setup, known = plan.setup, plan.setup.data
    left, right = st.columns([2, 3], gap="medium")
    with left:
        kind = controls.switch("Explain", "why", KINDS)
    if kind == "typed":
        values = type_row(setup, trial.importances)
        return Query(values, lambda place: known.describe(values[place], setup.columns[place]))
    if kind == "test":
        with right:
            row = setup.split.test[_pick(analysis.table, known.rows[setup.split.test])]
        return Query(
            setup.values(row), lambda place: known.text(row, setup.columns[place]), known.target[row]
        )
    reading = second_reading(analysis, uploads.NEW_ROWS) or analysis.reading
    table, asked = datasets.table(reading), predictions.questions(reading, analysis.data, setup.columns)
    if not len(asked.rows):
        raise InputError("There are no new rows yet. Upload a file of them in the first tab, or type one.")
    with right:
        chosen = _pick(table, asked.rows)
    cells = table.written.iloc[asked.rows[chosen]]
    return Query(asked.values[chosen], lambda place: cells[asked.sources[place]])


def _pick(table: Table, rows: Ints) -> int:
    """A place in `rows`. Of very many, the first are listed and any other can be typed."""
    place = int(controls.within("row", 1, 1, len(rows))) - 1
    listed = sorted({*range(min(len(rows), MOST_LISTED)), place})
    titles = dict(zip(_titles(table, rows[listed]), listed, strict=True))

    def changes(text: str) -> dict[str, object]:
        found = [titles[text]] if text in titles else _find(table, rows, text)
        return {"row": found[0] + 1 if found else NOT_FOUND}

    shown = None if link.get("row") == NOT_FOUND else listed.index(place)
    st.selectbox(
        "Row",
        list(titles),
        shown,
        accept_new_options=len(rows) > MOST_LISTED,
        help="Type its number or its ID to find it.",
        **controls.bound(
            "row", None if shown is None else list(titles)[shown], changes, (table.digest, listed)
        ),
    )
    if shown is None:
        raise InputError(f"None of these {len(rows):,} rows has that number or ID. Choose another.")
    return place


def _titles(table: Table, rows: Ints) -> list[str]:
    names = table.written[_id_columns(table)].iloc[rows].to_numpy()
    return [" · ".join([f"row {row + 1}", *name]) for row, name in zip(rows, names, strict=True)]


def _find(table: Table, rows: Ints, text: str) -> list[int]:
    wanted = text.strip()
    by_id = (table.written[_id_columns(table)].iloc[rows] == wanted).any(axis=1)
    by_number = (rows + 1).astype(str) == wanted.removeprefix("row ")
    return [*np.flatnonzero(by_id), *np.flatnonzero(by_number)]


def _id_columns(table: Table) -> list[str]:
    return [name for name, kind in table.types.items() if kind == "id"][:1]
