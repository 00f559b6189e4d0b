"""How an uploaded table was read."""

import pandas as pd
import streamlit as st

from algos import InputError
from algos.words import count, listing
from data.tables.table import Stray, Table
from ui.frame.analysis import Analysis
from ui.text import bold, literal, when
from ui.widgets import show

ROWS_PREVIEWED = COLUMNS_PREVIEWED = 100
MOST_LISTED = 10
LONGEST_STRAY = 40
LONGEST_PREVIEWED = 500
TYPES = {"number": "Numbers", "category": "Categories", "date": "Dates", "text": "Free text", "id": "IDs"}


def summary(analysis: Analysis) -> str:
    data = analysis.data
    label = {
        "none": "no label",
        "classes": f"the label {bold(data.target_name)}, with {count(len(data.classes), 'class', 'classes')}",
        "regression": f"the label {bold(data.target_name)}, a number to predict",
    }[data.task]
    rows, features = count(len(data.points), "row"), count(len(analysis.features), "feature")
    return f"**{rows}** in use, with **{features}** and {label}."


def show_reading(analysis: Analysis, table: Table) -> None:
    used = {*analysis.features, analysis.label}
    show_guesses(table, _column_of_classes(analysis))
    preview(table.written.head(ROWS_PREVIEWED), len(table.written))
    if unused := [name for name in table.types if name not in used]:
        listed = unused[:MOST_LISTED]
        show.table(
            {"Not a feature": listed, "Why": [table.left_out.get(name, "not chosen") for name in listed]}
        )
        if len(unused) > len(listed):
            st.caption(f"And {count(len(unused) - len(listed), 'more column')}.")


def _column_of_classes(analysis: Analysis) -> str | None:
    """There, a word among numbers is one more class and no gap."""
    try:
        return analysis.label if analysis.data.task == "classes" else None
    except InputError:
        return None


def show_guesses(table: Table, classes: str | None = None) -> None:
    """All that the reader worked out, and the words that it took for gaps outside the column of `classes`."""
    header = "with a header" if table.header else "no header"
    by_type = {
        words: [name for name in table.types if table.types[name] == kind] for kind, words in TYPES.items()
    }
    types = [f"{words}: {literal(listing(names))}." for words, names in by_type.items() if names]
    st.caption(f"How it was read: {literal('; '.join([header, *table.notes]))}.  \n{' '.join(types)}")
    if table.open_dates:
        st.warning(
            f"The dates in {literal(listing(table.open_dates))} may start with the day or with the month. "
            "To use them, choose the order of dates."
        )
    _show_strays([stray for stray in table.strays if stray.column != classes])


def _show_strays(strays: list[Stray]) -> None:
    if places := [
        f"“{text[:LONGEST_STRAY]}” in {column}, row {row:,} of the file"
        for column, row, text in strays[:MOST_LISTED]
    ]:
        st.warning(
            f"{count(len(strays), 'cell')} among numbers or dates, read as a gap: "
            f"{literal('; '.join(places))}{when(len(strays) > MOST_LISTED, '; and more')}."
        )


def preview(first_rows: pd.DataFrame, n: int) -> None:
    shown, width = first_rows.iloc[:, :COLUMNS_PREVIEWED], first_rows.shape[1]
    st.dataframe(
        shown.map(lambda cell: cell[:LONGEST_PREVIEWED] if isinstance(cell, str) else cell),
        hide_index=True,
        height=min(300, 38 + 35 * len(shown)),
        placeholder="",
        alt="First rows",
    )
    parts = [f"{len(shown)} of {n:,} rows"] * (n > len(shown))
    parts += [f"{COLUMNS_PREVIEWED} of {width:,} columns"] * (width > COLUMNS_PREVIEWED)
    if parts:
        st.caption(f"The first {listing(parts)}.")
