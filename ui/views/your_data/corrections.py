"""The controls that correct how a table is read."""

from dataclasses import replace

import streamlit as st

from data.tables import Table
from ui.frame.analysis import Analysis, correction
from ui.widgets import controls

MARKS = {"": "Find it", ".": "Point: 1.5", ",": "Comma: 1,5"}


def correct_reading(analysis: Analysis, table: Table | None) -> None:
    """`table` is None if the file could not be read, which these controls may mend."""
    options = analysis.reading.options
    if table and len(table.sheets) > 1:
        sheet = table.sheets.index(table.sheet or "")
        arguments = controls.bound(
            "sheet",
            sheet,
            lambda new: correction(replace(options, sheet=new, header=None, types=())),
            table.sheets,
        )
        st.selectbox("Sheet", range(len(table.sheets)), sheet, table.sheets.__getitem__, **arguments)
    with controls.row():
        hint = "The row with the column names, counting only rows that are not empty. 0 means none."
        header = table.header if table else options.header
        arguments = controls.bound("header", header, lambda new: correction(replace(options, header=new)))
        st.number_input("Header row", 0, value=header, help=hint, **arguments)
        mark = options.decimal or ""
        arguments = controls.bound("dec", mark, lambda new: correction(replace(options, decimal=new or None)))
        st.selectbox("Decimal mark", MARKS, list(MARKS).index(mark), MARKS.__getitem__, **arguments)
