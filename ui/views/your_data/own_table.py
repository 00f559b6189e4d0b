"""How an uploaded table was read."""

import pandas as pd
import streamlit as st

from data.tables.read import Table
from ui.frame.analysis import Analysis
from ui.text import bold, count, literal, when
from ui.widgets import show

ROWS_PREVIEWED = 100
MOST_STRAYS = 10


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
    header = "with a header" if table.header else "no header"
    st.caption(f"How it was read: {literal('; '.join([*table.notes, header]))}.")
    show_strays(table)
    features, label = analysis.features, analysis.label
    unused = [name for name in table.frame.columns if name not in {*features, label}]
    if unused:
        show.table(
            {"Not a feature": unused, "Why": [table.left_out.get(name, "not chosen") for name in unused]}
        )
    preview(table.raw.head(ROWS_PREVIEWED), len(table.raw))


def show_strays(table: Table) -> None:
    if strays := [
        f"“{stray.text}” in {stray.column}, row {stray.row} of the file"
        for stray in table.strays[:MOST_STRAYS]
    ]:
        st.warning(
            f"{count(len(table.strays), 'word')} among the numbers, read as a gap: "
            f"{literal('; '.join(strays))}{when(len(table.strays) > MOST_STRAYS, '; and more')}."
        )


def preview(first_rows: pd.DataFrame, n: int) -> None:
    st.dataframe(
        first_rows,
        hide_index=True,
        height=min(300, 38 + 35 * len(first_rows)),
        placeholder="",
        alt="First rows",
    )
    if n > len(first_rows):
        st.caption(f"The first {len(first_rows)} of {n:,} rows.")
